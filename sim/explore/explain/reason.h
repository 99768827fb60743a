#pragma once

#include "explore/explain/history.h"

#include <cstdint>
#include <string>

namespace loopsim::explore {

/// Why an order holds, given that of two earlier moments or with nothing more to show.
enum class Ground : std::uint8_t {
    same_activity,
    asked_in_order,
    listener_order,
    checkpoint_follows,
    checkpoint_empties,
    same_task,
    first_task,
    loop_is_over,
    queued_by,
    queued_in_task,
    listener_added,
    queued_later,
    same_queue,
    timer_order,
    preferred_queue,
    phase_order,
    idle_waits,
    clock,
    /// `one` comes from outside the program, at a time that the scenario gives.
    arrival,
};

/// One step of the reasoning about two moments: `one` is ahead of `other` on this ground.
struct Step {
    Ground ground = Ground::clock;
    ActivityIndex one = no_activity;
    ActivityIndex other = no_activity;
    Moment earlier{};
    Moment later{};
};

struct Reason {
    /// What happens in this program, as a printable sentence.
    std::string fact;
    /// What makes that decide the order.
    const Rule* rule = nullptr;
};

Reason reason_for(const Step& step, const History& history, const Labels& labels);

} // namespace loopsim::explore
