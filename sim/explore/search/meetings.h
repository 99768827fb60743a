#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace loopsim::explore {

/// Runs that come together in a stretch that asks nothing are seen to if they make a state after
/// the same number of tasks. So those numbers are round, and the rounder the longer the stretch.
inline std::uint64_t next_meeting(std::uint64_t tasks, std::uint64_t tasks_when_asked) {
    constexpr std::uint64_t least_tasks_between = 16;
    const std::uint64_t unit =
        std::bit_floor(std::max(least_tasks_between, tasks - tasks_when_asked));
    return (tasks / unit + 1) * unit;
}

} // namespace loopsim::explore
