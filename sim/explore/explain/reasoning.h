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
    /// If not by rules: whether the earlier comes from outside, at a time that no search moves.
    bool rests_on_arrival = false;
};

/// This is about one run. In another, the two moments may have other causes.
Reasoning reason_about(const History& history, const Moment& earlier, const Moment& later,
                       const Labels& labels);

} // namespace loopsim::explore
