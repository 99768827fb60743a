#pragma once

#include "explore/explain/reason.h"

#include <vector>

namespace loopsim::explore {

/// Why one moment of a run came before another.
struct Reasoning {
    /// Whether rules alone lead from the two moments back to a common cause. If not, the reasons
    /// end where only the clock keeps two things apart.
    bool is_by_rules = false;
    std::vector<Reason> reasons;
    /// How far apart it keeps them.
    Duration margin{};
};

/// This is about one run. `survives_delays` says that a search found no delay that reverses the two
/// moments, which is the only evidence of what the host prefers where no simple rule applies.
Reasoning reason_about(const History& history, const Moment& earlier, const Moment& later,
                       bool survives_delays, const Labels& labels);

} // namespace loopsim::explore
