#include "explore/explain/reason.h"
#include "explore/report/wording.h"

#include <fmt/core.h>

namespace loopsim::explore {

namespace {

constexpr Rule run_to_completion{
    "run-to-completion",
    "Code runs from top to bottom, and once it has started, no other callback runs until it ends.",
    "https://tc39.es/ecma262/#sec-jobs"};

constexpr Rule cause_comes_first{
    "cause-comes-first", "A callback cannot run before it is queued.",
    "https://html.spec.whatwg.org/multipage/webappapis.html#queue-a-task"};

constexpr Rule event_path{
    "event-path",
    "An event visits capturing listeners from the window down to its target, then the others from "
    "the target up. Those of one element go in the order in which they were added.",
    "https://dom.spec.whatwg.org/#concept-event-dispatch"};

constexpr Rule emitter_order{
    "emitter-order",
    "An emitter calls its listeners one after another, in the order in which they were added.",
    "https://nodejs.org/api/events.html#asynchronous-vs-synchronous"};

constexpr Rule exit_events{
    "exit-events",
    "Node emits beforeExit, and at last exit, only once nothing keeps its loop alive.",
    "https://nodejs.org/api/process.html#event-beforeexit"};

const Rule* either(const Rule* rule, const Rule* otherwise) {
    return rule != nullptr ? rule : otherwise;
}

/// Words a step whose two activities are known.
class Wording {
public:
    Wording(const Step& step, const History& history, const Labels& labels)
        : step_(step), history_(history), labels_(labels), first_(history.activities[step.one]),
          second_(history.activities[step.other]), one_(name_of(first_, labels)),
          other_(name_of(second_, labels)) {}

    Reason reason() const;

private:
    std::string doer(const Moment& moment) const;
    std::string askers() const;
    Reason in_one_callback() const;
    Reason by_listeners() const;
    Reason by_checkpoint() const;
    Reason by_preference() const;

    const Step& step_;
    const History& history_;
    const Labels& labels_;
    const Activity& first_;
    const Activity& second_;
    std::string one_;
    std::string other_;
};

Reason Wording::reason() const {
    switch (step_.ground) {
    case Ground::same_activity:
    case Ground::asked_in_order:
        return in_one_callback();
    case Ground::listener_order:
        return by_listeners();
    case Ground::checkpoint_follows:
        return {fmt::format("{} waits in {} until {} has returned.", other_,
                            queue_of(second_, labels_), doer(step_.earlier)),
                either(second_.turn_rule, &run_to_completion)};
    case Ground::checkpoint_empties:
        return by_checkpoint();
    case Ground::same_task:
        return {fmt::format("{} and {} are steps of one task, in that order.", one_, other_),
                either(second_.queue_rule, either(first_.queue_rule, &run_to_completion))};
    case Ground::first_task:
        return {
            fmt::format("{} is the first task of all, and ends before {} starts.", one_, other_),
            &run_to_completion};
    case Ground::loop_is_over:
        return {fmt::format("{} is not called until {} is over.", other_, one_), &exit_events};
    case Ground::queued_by:
        return {fmt::format("{} is asked for during {}, and cannot start until that has ended.",
                            other_, one_),
                &run_to_completion};
    case Ground::queued_in_task:
        return {fmt::format("{} is a step of {}, and {} cannot start until that task has ended.",
                            one_, name_of(history_.activities[first_.task], labels_), other_),
                &run_to_completion};
    case Ground::listener_added:
        return {fmt::format("{} is added during {}, and hears only events that come after that.",
                            doer(step_.later), one_),
                history_.is_on_node ? &emitter_order : &event_path};
    case Ground::queued_later:
        return {fmt::format("{} is asked for only after {} has started.", other_, one_),
                &cause_comes_first};
    case Ground::same_queue:
        return {fmt::format("{} joins {} before {} does.{}", one_, queue_of(first_, labels_),
                            other_, askers()),
                either(first_.queue_rule, first_.turn_rule)};
    case Ground::timer_order:
        return {fmt::format("{} is set before {}, and its delay is no longer: {} against {}.{}",
                            one_, other_, to_text(first_.wait->delay), to_text(second_.wait->delay),
                            askers()),
                either(first_.wait->start_rule, first_.queue_rule)};
    case Ground::preferred_queue:
        return by_preference();
    case Ground::phase_order:
        return {fmt::format("{} is ready for the {} phase, which the loop comes to before the next "
                            "{} phase, where {} runs.",
                            one_, first_.phase, second_.phase, other_),
                either(first_.turn_rule, first_.queue_rule)};
    case Ground::idle_waits:
        return {
            fmt::format("{} is ready to run, so the loop is not idle, and {} waits until it is.",
                        one_, other_),
            either(second_.turn_rule, second_.queue_rule)};
    case Ground::arrival:
        return {fmt::format("{} comes from outside the program at {}, and {} starts at {}. No rule "
                            "says that it cannot come later.",
                            one_, to_text(arrival_of(first_)), other_,
                            to_text(second_.start.time))};
    case Ground::clock:
        break;
    }
    return {fmt::format("No rule that loopsim knows keeps {} (at {}) ahead of {} (at {}).", one_,
                        to_text(step_.earlier.time), other_, to_text(step_.later.time))};
}

/// The listener in which a moment lies, or else its activity.
std::string Wording::doer(const Moment& moment) const {
    return moment.within.listener != Label::none
               ? name_of(moment.within.listener, labels_)
               : name_of(history_.activities[moment.during], labels_);
}

/// Names the two activities that the next step is about, if they are two.
std::string Wording::askers() const {
    const ActivityIndex one = first_.cause.during;
    const ActivityIndex other = second_.cause.during;
    if (one == other || one == no_activity || other == no_activity) {
        return "";
    }
    return fmt::format(" They come from {} and from {}.",
                       name_of(history_.activities[one], labels_),
                       name_of(history_.activities[other], labels_));
}

Reason Wording::in_one_callback() const {
    const Moment& earlier = step_.earlier;
    const Moment& later = step_.later;
    if (earlier.entry != Label::none && later.entry != Label::none &&
        earlier.entered != later.entered) {
        // The parser runs one script after another, under the rule that it waited by.
        const bool follows_wait = first_.wait && later.within.listener == Label::none;
        return {fmt::format("One {} runs {} to its end, and then {}.",
                            first_.kind == Activity::Kind::microtask ? "microtask" : "task",
                            name_of(earlier.entry, labels_), name_of(later.entry, labels_)),
                either(follows_wait ? first_.wait->start_rule : nullptr, &run_to_completion)};
    }
    const SourcePosition from = earlier.position;
    const SourcePosition to = later.position;
    const std::string lines = from.is_known() && to.is_known() && from.line != to.line
                                  ? fmt::format(" (line {}, then line {})", from.line, to.line)
                                  : "";
    return {step_.ground == Ground::asked_in_order
                ? fmt::format("Both are asked for during {}, in that order{}.", one_, lines)
                : fmt::format("Both happen during {}, one after the other{}.", one_, lines),
            &run_to_completion};
}

Reason Wording::by_listeners() const {
    const std::string one = doer(step_.earlier);
    const std::string other = doer(step_.later);
    return {fmt::format("One {} event calls the listener {} and then {}.",
                        name_of(step_.earlier.within.event_type, labels_), one,
                        one == other ? "another of that name" : "the listener " + other),
            history_.is_on_node ? &emitter_order : &event_path};
}

Reason Wording::by_checkpoint() const {
    const Rule* rule = either(first_.turn_rule, first_.queue_rule);
    const std::string queue = queue_of(first_, labels_);
    if (first_.owner != step_.other) {
        return {fmt::format("{} is in {}, which is emptied after {} and before {} starts.", one_,
                            queue, name_of(history_.activities[first_.owner], labels_), other_),
                rule};
    }
    return {fmt::format("{} is in {}, which is emptied before {} {}.", one_, queue,
                        doer(step_.later),
                        step_.later.within.listener != Label::none ? "is called" : "goes on"),
            rule};
}

Reason Wording::by_preference() const {
    const std::string queue = queue_of(first_, labels_);
    const std::string other_queue = queue_of(second_, labels_);
    const bool is_microtask = first_.kind == Activity::Kind::microtask;
    // A browser may take a task for its age, and not for its queue.
    return {is_microtask
                ? fmt::format("{} is ready in {}, which is served before {}, where {} goes.", one_,
                              queue, other_queue, other_)
                : fmt::format("{} is taken from {} while {} waits in {}.", one_, queue, other_,
                              other_queue),
            is_microtask ? either(first_.queue_rule, first_.turn_rule)
                         : either(first_.turn_rule, first_.queue_rule)};
}

} // namespace

Reason reason_for(const Step& step, const History& history, const Labels& labels) {
    if (step.one == no_activity || step.other == no_activity) {
        return {step.ground == Ground::clock
                    ? "The rest depends on when something comes from outside the program."
                    : "The rest is the host's own doing."};
    }
    return Wording(step, history, labels).reason();
}

} // namespace loopsim::explore
