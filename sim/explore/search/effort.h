#pragma once

#include "explore/search/search_options.h"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace loopsim::explore {

/// The work that one pass of a search may do, in the steps of World::charge_steps. Whatever is
/// kept is charged for too, so this bounds memory as well as time, alike on every machine.
class Effort {
public:
    /// See SearchOptions::max_states.
    explicit Effort(std::uint64_t max_states)
        : bound_(max_states == 0 || max_states > endless / steps_per_state
                     ? endless
                     : max_states * steps_per_state) {}
    explicit Effort(const SearchOptions& options) : Effort(options.max_states) {}

    void charge(std::uint64_t steps) { spent_ += steps; }
    std::uint64_t spent() const { return spent_; }
    bool is_spent() const { return spent_ > bound_; }
    /// Leaves a tenth of the bound, however much was spent.
    void extend() { bound_ = std::min(endless, spent_ + bound_ / 10); }

    std::uint64_t bound() const { return bound_; }

    static constexpr std::uint64_t steps_per_state = 1000;
    static constexpr std::uint64_t steps_per_run = 2000;
    static constexpr std::uint64_t steps_per_realm = 100'000;
    /// What a run from the start counts as. The steps of an engine take longer than any others.
    static constexpr std::uint64_t cost_of_run(std::uint64_t steps, bool needs_engine) {
        return needs_engine ? steps_per_realm + 20 * std::min(steps, slow_steps) + 3 * steps
                            : steps_per_run + steps / 2;
    }

private:
    /// Until its code has warmed up, an engine is slower still.
    static constexpr std::uint64_t slow_steps = 20'000;
    static constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max() / 2;

    std::uint64_t bound_;
    std::uint64_t spent_ = 0;
};

} // namespace loopsim::explore
