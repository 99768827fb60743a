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
    explicit Effort(const SearchOptions& options)
        : bound_(options.max_states == 0 || options.max_states > endless / steps_per_state
                     ? endless
                     : options.max_states * steps_per_state) {}

    void charge(std::uint64_t steps) { spent_ += steps; }
    std::uint64_t spent() const { return spent_; }
    bool is_spent() const { return spent_ > bound_; }
    /// Leaves a tenth of the bound, however much was spent.
    void extend() { bound_ = std::min(endless, spent_ + bound_ / 10); }

    static constexpr std::uint64_t steps_per_state = 1000;

private:
    static constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max() / 2;

    std::uint64_t bound_;
    std::uint64_t spent_ = 0;
};

} // namespace loopsim::explore
