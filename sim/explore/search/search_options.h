#pragma once

#include "core/crew.h"
#include "run/simulation.h"

#include <cstdint>
#include <functional>
#include <string_view>

namespace loopsim::explore {

inline constexpr std::uint64_t default_max_states = 1'000'000;
struct SearchOptions {
    /// What is open, and the bound on each run's steps. The seed is the first that sampling uses,
    /// and the schedule is ignored.
    RunOptions run{};
    /// Bounds the search, and in proportion its time and memory: the default is about ten seconds'
    /// worth, and a state that is large or slow to reach counts as several. 0 is no bound.
    std::uint64_t max_states = default_max_states;
    /// If not 0, this many seeded runs are made in place of a search.
    std::uint64_t samples = 0;
    /// Called a few times a second with a count so far, and its noun: "state" or "run".
    std::function<void(std::uint64_t, std::string_view)> on_progress{};
    /// For a search of JavaScript, whose result is the same on any number. Null is one thread.
    SpareCores* spare_cores = nullptr;
};

} // namespace loopsim::explore
