#include "explore/explain/reasoning.h"

#include <algorithm>
#include <set>

namespace loopsim::explore {

namespace {

/// That one moment comes before another, and the steps that led to the need to show it.
struct Claim {
    Moment earlier;
    Moment later;
    std::size_t from = 0;
    std::vector<Step> steps{};
};

/// Searches breadth first from the claim to be shown, back through those that would imply it.
class Reasoner {
public:
    Reasoner(const History& history, bool survives_delays, const Labels& labels)
        : history_(history), survives_delays_(survives_delays), labels_(labels) {}

    Reasoning run(const Moment& earlier, const Moment& later);

private:
    const Activity& at(ActivityIndex index) const { return history_.activities[index]; }
    bool settles(const Claim& claim);
    bool settles_between(ActivityIndex one, ActivityIndex other);
    bool settles_by_queues(ActivityIndex one, ActivityIndex other);
    ActivityIndex owner_of(const Moment& moment) const {
        return moment.during == no_activity ? no_activity : at(moment.during).owner;
    }
    Step step(Ground ground, ActivityIndex one, ActivityIndex other) const {
        return {ground, one, other, claims_[current_].earlier, claims_[current_].later};
    }
    Ground ground_within_activity(const Claim& claim) const;
    bool conclude(const Step& step);
    void need(const Step& step, const Moment& earlier, const Moment& later);
    bool really_waits(const Activity& activity) const;
    std::vector<Reason> reasons_for(std::size_t claim, std::vector<Step> steps) const;

    const History& history_;
    bool survives_delays_;
    const Labels& labels_;
    std::vector<Claim> claims_;
    std::set<std::pair<std::size_t, std::size_t>> claimed_;

    // For the claim at hand.
    std::size_t current_ = 0;
    std::vector<Step> steps_;
    bool has_ground_ = false;
};

Reasoning Reasoner::run(const Moment& earlier, const Moment& later) {
    claims_.push_back({earlier, later});
    std::size_t closest = 0;
    std::vector<Step> closest_steps;
    std::vector<Step> outright_steps;
    Duration margin = Time::never().since_start();
    for (; current_ < claims_.size(); ++current_) {
        const Claim claim = claims_[current_];
        steps_.clear();
        has_ground_ = false;
        if (settles(claim)) {
            return {true, reasons_for(current_, steps_)};
        }
        steps_.push_back(step(Ground::clock, owner_of(claim.earlier), owner_of(claim.later)));
        if (current_ == 0) {
            outright_steps = steps_;
            outright_steps.back().ground = Ground::survives_delays;
        }
        if (const Duration gap = claim.later.time - claim.earlier.time;
            !has_ground_ && gap < margin) {
            margin = gap;
            closest = current_;
            closest_steps = steps_;
        }
    }
    if (survives_delays_) {
        return {true, reasons_for(0, outright_steps)};
    }
    return {false, reasons_for(closest, closest_steps),
            std::max(margin, later.time - earlier.time)};
}

bool Reasoner::conclude(const Step& step) {
    steps_.push_back(step);
    return true;
}

void Reasoner::need(const Step& step, const Moment& earlier, const Moment& later) {
    const bool comes_from_outside = later.during == no_activity && earlier.during != no_activity;
    if (earlier.event >= later.event || comes_from_outside) {
        return;
    }
    has_ground_ = true;
    if (claimed_.insert({earlier.event, later.event}).second) {
        claims_.push_back({earlier, later, current_, steps_});
        claims_.back().steps.push_back(step);
    }
}

/// Returns true if the claim needs no other. Otherwise adds those of which any one would do.
bool Reasoner::settles(const Claim& claim) {
    const ActivityIndex one = claim.earlier.during;
    const ActivityIndex other = claim.later.during;
    if (one == no_activity || other == no_activity) {
        // What the scenario sets up comes before all that runs, and arrives in its own order.
        return one == no_activity && (other == no_activity || history_.activities.empty() ||
                                      claim.earlier.event < at(0).start.event);
    }
    if (one == other) {
        return conclude(step(ground_within_activity(claim), one, other));
    }
    if (at(one).agent != at(other).agent) {
        need(step(Ground::queued_later, one, other), claim.earlier, at(other).cause);
        return false;
    }
    if (at(one).owner == other) {
        return conclude(step(Ground::checkpoint_empties, one, other));
    }
    if (at(other).owner == one) {
        return conclude(step(Ground::checkpoint_follows, one, other));
    }
    if (at(one).owner == at(other).owner) {
        return settles_between(one, other);
    }
    if (claim.later.within.added_during == one) {
        return conclude(step(Ground::listener_added, one, other));
    }
    if (at(one).owner != one) {
        steps_.push_back(step(Ground::checkpoint_empties, one, at(other).owner));
    }
    return settles_between(at(one).owner, at(other).owner);
}

Ground Reasoner::ground_within_activity(const Claim& claim) const {
    const ListenerCall& one = claim.earlier.within;
    const ListenerCall& other = claim.later.within;
    if (one.listener != Label::none && other.listener != Label::none &&
        one.dispatch == other.dispatch && one.call != other.call) {
        return Ground::listener_order;
    }
    return current_ == 0 || claim.steps.back().ground == Ground::queued_later
               ? Ground::same_activity
               : Ground::asked_in_order;
}

/// The same, for the claim that `one` starts before `other`.
bool Reasoner::settles_between(ActivityIndex one, ActivityIndex other) {
    const Activity& first = at(one);
    const Activity& second = at(other);
    const auto on = [&](Ground ground) { return step(ground, one, other); };
    if (second.cause.during == one || owner_of(second.cause) == one) {
        return conclude(on(Ground::queued_by));
    }
    if (first.task == second.task && first.queue != second.queue) {
        return conclude(on(first.kind == Activity::Kind::microtask ? Ground::preferred_queue
                                                                   : Ground::same_task));
    }
    if (first.task != second.task && second.cause.during != no_activity &&
        at(second.cause.during).task == first.task) {
        return conclude(on(Ground::queued_in_task));
    }
    if (one == 0) {
        return conclude(on(Ground::first_task));
    }
    if (second.kind == Activity::Kind::host_call && history_.is_on_node) {
        const ListenerCall& call = second.start.within;
        if (first.start.within.dispatch == call.dispatch && call.listener != Label::none) {
            return conclude({Ground::listener_order, one, other, first.start, second.start});
        }
        return conclude(on(Ground::loop_is_over));
    }
    return settles_by_queues(one, other);
}

/// The same, where neither lies within the other's task or waits for it to end.
bool Reasoner::settles_by_queues(ActivityIndex one, ActivityIndex other) {
    const Activity& first = at(one);
    const Activity& second = at(other);
    const auto on = [&](Ground ground) { return step(ground, one, other); };
    const bool has_same_queue = first.queue == second.queue;
    if (first.wait && second.wait && first.wait->list == second.wait->list) {
        const bool is_set_up = first.cause.during == no_activity && has_same_queue;
        if (is_set_up && second.cause.during == no_activity) {
            return conclude(on(Ground::same_queue));
        }
        const bool are_timers =
            first.wait->api.starts_with("set") && second.wait->api.starts_with("set");
        // On Node a timer can join the list of an older one, and run early with it.
        const bool may_run_early = history_.is_on_node && first.wait->delay != second.wait->delay &&
                                   second.wait->first_alike < first.cause.event;
        if (first.wait->delay <= second.wait->delay &&
            ((are_timers && !may_run_early) || survives_delays_)) {
            need(on(Ground::timer_order), first.cause, second.cause);
        }
    } else if (has_same_queue && !first.wait) {
        need(on(Ground::same_queue), first.cause, second.cause);
    }
    need(on(Ground::queued_later), first.start, second.cause);
    if (has_same_queue || !survives_delays_) {
        return false;
    }
    if (!history_.is_on_node) {
        // A browser shows its preference only where it passes over a task and has no choice.
        return !at(first.task).had_rivals && at(second.task).queued < at(first.task).start.event &&
               conclude(on(Ground::preferred_queue));
    }
    if (!really_waits(first)) {
        if (owner_of(first.cause) == owner_of(second.cause)) {
            return conclude(on(Ground::preferred_queue));
        }
        need(on(Ground::preferred_queue), first.cause, second.start);
    }
    return false;
}

/// Whether it still had a time to wait for when the task that asked for it ended.
bool Reasoner::really_waits(const Activity& activity) const {
    if (activity.cause.during == no_activity) {
        return activity.start.time > Time{};
    }
    return activity.kind == Activity::Kind::listed_callback ||
           (activity.wait && activity.wait->due > at(at(activity.cause.during).owner).end);
}

std::vector<Reason> Reasoner::reasons_for(std::size_t claim, std::vector<Step> steps) const {
    std::reverse(steps.begin(), steps.end());
    for (; claim != 0; claim = claims_[claim].from) {
        steps.insert(steps.end(), claims_[claim].steps.rbegin(), claims_[claim].steps.rend());
    }
    std::vector<Reason> reasons;
    reasons.reserve(steps.size());
    std::reverse(steps.begin(), steps.end());
    for (const Step& each : steps) {
        reasons.push_back(reason_for(each, history_, labels_));
    }
    return reasons;
}

ActivityIndex first_cause_of(const Moment& moment, const History& history) {
    ActivityIndex first = moment.during;
    while (first != no_activity && history.activities[first].cause.during != no_activity) {
        first = history.activities[first].cause.during;
    }
    return first;
}

/// Whether a task comes from outside at a time of its own, with `later` not waiting on it.
bool is_free_arrival(ActivityIndex index, const Moment& later, const History& history) {
    if (index == no_activity || index == 0 || later.during == no_activity ||
        index == first_cause_of(later, history)) {
        return false;
    }
    const std::vector<Activity>& all = history.activities;
    const Activity& task = all[index];
    const Activity& other = all[all[later.during].owner];
    // As when a page is shown again: the loop was idle, with the other overdue.
    const bool releases_other = all[all[index - 1].owner].end < task.start.time &&
                                arrival_of(other) < task.start.time && other.start.time == task.end;
    return task.kind == Activity::Kind::task && task.agent == Label::none &&
           arrival_of(task) > Time{} && !releases_other;
}

} // namespace

Reasoning reason_about(const History& history, const Moment& earlier, const Moment& later,
                       bool survives_delays, const Labels& labels) {
    // A search does not move what the scenario says comes from outside, but the world would.
    const ActivityIndex root = first_cause_of(earlier, history);
    const bool has_own_arrival = is_free_arrival(root, later, history);
    Reasoning reasoning =
        Reasoner(history, survives_delays && !has_own_arrival, labels).run(earlier, later);
    if (has_own_arrival && survives_delays && !reasoning.is_by_rules) {
        const ActivityIndex other = history.activities[later.during].owner;
        reasoning.reasons = {reason_for({Ground::arrival, root, other}, history, labels)};
        reasoning.margin =
            history.activities[other].start.time - arrival_of(history.activities[root]);
    }
    return reasoning;
}

} // namespace loopsim::explore
