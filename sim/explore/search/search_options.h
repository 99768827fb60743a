#pragma once

#include "run/simulation.h"

#include <cstdint>
#include <functional>

namespace loopsim::explore {

inline constexpr std::uint64_t default_max_states = 1'000'000;
/// Each millisecond of slack is one more option at every timing choice.
inline constexpr Duration most_slack = Duration::seconds(2);

struct SearchOptions {
    /// The slack and the bound on each run's steps. The seed is the first that sampling uses, and
    /// the schedule is ignored.
    RunOptions run{};
    /// Bounds the search, and in proportion its time and memory: the default is about ten seconds'
    /// worth, and a state that is large or slow to reach counts as several. 0 is no bound.
    std::uint64_t max_states = default_max_states;
    /// If not 0, this many seeded runs are made in place of a search.
    std::uint64_t samples = 0;
    /// Called a few times a second with the number of states, or samples, so far.
    std::function<void(std::uint64_t)> on_progress{};
};

} // namespace loopsim::explore
