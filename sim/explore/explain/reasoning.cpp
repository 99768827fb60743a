#include "explore/explain/reasoning.h"

#include <algorithm>
#include <array>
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
    Reasoner(const History& history, const Labels& labels) : history_(history), labels_(labels) {}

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
    void follow_phases(ActivityIndex one, ActivityIndex other);
    void follow_preference(ActivityIndex one, ActivityIndex other);
    bool is_ready_at_once(const Activity& activity) const;
    std::vector<Reason> reasons_for(std::size_t claim, std::vector<Step> steps) const;

    const History& history_;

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

    Duration margin = Time::never().since_start();
    for (; current_ < claims_.size(); ++current_) {
        const Claim claim = claims_[current_];
        steps_.clear();
        has_ground_ = false;
        if (settles(claim)) {
            return {true, reasons_for(current_, steps_)};
        }
        steps_.push_back(step(Ground::clock, owner_of(claim.earlier), owner_of(claim.later)));
        if (const Duration gap = claim.later.time - claim.earlier.time;
            !has_ground_ && gap < margin) {
            margin = gap;
            closest = current_;
            closest_steps = steps_;
        }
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
        // On Node a timer can join the list of an older one, and run early with it.
        const bool may_run_early = history_.is_on_node && first.wait->delay != second.wait->delay &&
                                   second.wait->first_alike < first.cause.event;
        if (is_timer(first) && is_timer(second) && !may_run_early &&
            first.wait->delay + first.wait->spread <= second.wait->delay) {
            need(on(Ground::timer_order), first.cause, second.cause);
        }
    } else if (has_same_queue && !first.wait) {
        need(on(Ground::same_queue), first.cause, second.cause);
    }
    need(on(Ground::queued_later), first.start, second.cause);
    if (!has_same_queue && is_ready_at_once(first)) {
        history_.is_on_node ? follow_phases(one, other) : follow_preference(one, other);
    }
    return false;
}

/// Whether it needs nothing more to run, once the task that asked for it has ended.
bool Reasoner::is_ready_at_once(const Activity& activity) const {
    if (activity.cause.during == no_activity || activity.kind != Activity::Kind::task ||
        at(activity.cause.during).agent != activity.agent) {
        return false;
    }
    if (!activity.wait) {
        return true;
    }
    // Node looks at the clock itself. In a browser, another thread has to notice that time is up.
    const Time latest = activity.wait->due + activity.wait->spread;
    return is_timer(activity) &&
           latest <= (history_.is_on_node ? at(at(activity.cause.during).owner).end
                                          : activity.cause.time);
}

// https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop
void Reasoner::follow_phases(ActivityIndex one, ActivityIndex other) {
    static constexpr std::array<std::string_view, 6> phases{"",     "timers", "pending",
                                                            "poll", "check",  "close"};
    const auto place = [](const Activity& activity) {
        return std::find(phases.begin(), phases.end(), activity.phase) - phases.begin();
    };
    // The phase that the loop is in comes last, as it does not take what is new.
    const auto distance = [&](const Moment& from, const Activity& to) {
        return (place(to) - place(at(from.during)) + std::ssize(phases) - 1) % std::ssize(phases);
    };
    const Activity& first = at(one);
    const Activity& second = at(other);
    const auto is_sooner_from = [&](const Moment& moment) {
        return distance(moment, first) < distance(moment, second);
    };
    const Step ground = step(Ground::phase_order, one, other);
    if (second.kind != Activity::Kind::task || second.phase.empty()) {
        return;
    }
    if (at(first.cause.during).phase != second.phase && is_sooner_from(first.cause)) {
        need(ground, first.cause, second.start);
    }
    if (second.cause.during == no_activity || at(second.cause.during).agent != second.agent) {
        return;
    }
    // A port takes messages until it has none.
    const bool may_run_in_this_phase =
        at(second.cause.during).phase == second.phase &&
        (is_timer(second) ? history_.repeats_timers_phase : !second.wait && second.phase == "poll");
    if (!may_run_in_this_phase && is_sooner_from(second.cause)) {
        // Or else the second could be asked for in an earlier phase, and run before the first is.
        if (owner_of(first.cause) == owner_of(second.cause)) {
            need(ground, at(owner_of(first.cause)).start, second.start);
        } else {
            need(ground, first.cause, second.cause);
        }
    }
}

// A browser shows its preference where it passes over a task and has no choice.
void Reasoner::follow_preference(ActivityIndex one, ActivityIndex other) {
    const Activity& first = at(one);
    const Activity& second = at(other);
    if (second.is_idle && !first.had_rivals && !second.wait) {
        need(step(Ground::idle_waits, one, other), first.cause, second.start);
    }
    if (second.kind != Activity::Kind::task || first.had_rivals) {
        return;
    }
    const Step ground = step(Ground::preferred_queue, one, other);
    if (second.queued < first.queued) {
        need(ground, first.cause, second.start);
    } else if (second.queued < first.start.event) {
        // It may have been taken for its age.
        need(ground, first.cause, second.cause);
    }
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
                       const Labels& labels) {
    // A search does not move what the scenario says comes from outside, but the world would.
    const ActivityIndex root = first_cause_of(earlier, history);
    Reasoning reasoning = Reasoner(history, labels).run(earlier, later);
    if (!reasoning.is_by_rules && is_free_arrival(root, later, history)) {
        reasoning.rests_on_arrival = true;
        const ActivityIndex other = history.activities[later.during].owner;
        reasoning.reasons = {reason_for({Ground::arrival, root, other}, history, labels)};
        reasoning.margin =
            history.activities[other].start.time - arrival_of(history.activities[root]);
    }
    return reasoning;
}

} // namespace loopsim::explore
