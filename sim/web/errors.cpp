#include "web/errors.h"

#include "web/event_loop.h"
#include "web/links.h"

#include <string>

namespace loopsim::web {
namespace {

constexpr Rule notify{
    "rejections-task",
    "A checkpoint that ends with unhandled rejections queues one task to report them.",
    HTML_LOOP "#notify-about-rejected-promises"};
constexpr Rule still_unhandled{
    "unhandled-rejection",
    "A rejection is reported if it still has no handler when that task runs.",
    HTML_LOOP "#notify-about-rejected-promises"};
constexpr Rule handled_late{"rejection-handled",
                            "Handling a rejection that was reported queues a task to say so.",
                            HTML_LOOP "#the-hostpromiserejectiontracker-implementation"};

} // namespace

// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
void Errors::report(Handle thrown, Label thrower, const Rule* rule) {
    loop_->trace_exception(thrown, thrower, rule);
    if (loop_->kind() != AgentKind::dedicated_worker) {
        fire_error_or_fail(thrown, thrower);
    } else if (fire_error(thrown, {})) {
        loop_->report_to_owner(thrown);
    }
}

void Errors::fire_error_or_fail(Handle thrown, Label thrower) {
    // The value may not outlast the listeners.
    Failure failure = loop_->failure_of(Failure::Kind::exception, thrown, thrower);
    if (fire_error(thrown, {})) {
        loop_->fail(std::move(failure));
    }
}

void Errors::report(std::string_view message, const Rule* rule) {
    loop_->note("error", Label::none, rule, message);
    fire_error({}, message);
}

void Errors::report_from_worker(Handle thrown) {
    fire_error_or_fail(thrown, Label::none);
}

/// Returns false if a listener handled the error.
bool Errors::fire_error(Handle thrown, std::string_view message) {
    if (is_reporting_ || !loop_->events().has_listeners()) {
        return true;
    }
    is_reporting_ = true;
    const bool is_unhandled = loop_->events().dispatch({.type = loop_->words().error,
                                                        .is_cancelable = true,
                                                        .payload = thrown,
                                                        .message = message});
    is_reporting_ = false;
    return is_unhandled;
}

// https://html.spec.whatwg.org/multipage/webappapis.html#notify-about-rejected-promises
void Errors::notify_about_rejected_promises() {
    Fifo<RejectedPromise>& unhandled = loop_->pending_rejections().unhandled(loop_->runtime());
    const std::size_t count = unhandled.size();
    if (count == 0) {
        return;
    }
    while (!unhandled.empty()) {
        to_report_.push_back(unhandled.pop_front());
    }
    // The lists are taken in order, so no document may hold one of these tasks back.
    Task task = loop_->make_task(TaskKind::unhandled_rejections,
                                 named(loop_->words().notify_rejections), count);
    task.document = DocumentId::main;
    loop_->queue(Source::dom_manipulation, task, &notify);
}

void Errors::fire_unhandled_rejections(std::size_t count) {
    Runtime& runtime = loop_->runtime();
    for (; count > 0; --count) {
        const RejectedPromise rejected = to_report_.front();
        loop_->world().charge_steps(2);
        if (!runtime.is_handled(rejected.promise)) {
            ++loop_->statistics().unhandled_rejections;
            announce(rejected, loop_->words().unhandled_rejection);
            if (!runtime.is_handled(rejected.promise)) {
                runtime.mark_reported(rejected.promise);
            }
        }
        to_report_.pop_front();
    }
}

// https://html.spec.whatwg.org/multipage/webappapis.html#the-hostpromiserejectiontracker-implementation
void Errors::queue_rejection_handled(RejectedPromise rejected) {
    loop_->queue(Source::dom_manipulation,
                 loop_->make_task(TaskKind::rejection_handled,
                                  {rejected.promise, loop_->words().rejection_handled},
                                  subject_of(rejected.name, TargetId::window)),
                 &handled_late);
}

void Errors::fire_rejection_handled(RejectedPromise rejected) {
    announce(rejected, loop_->words().rejection_handled);
}

void Errors::announce(RejectedPromise rejected, Label type) {
    const bool is_unhandled = type == loop_->words().unhandled_rejection;
    if (loop_->is_tracing()) {
        Runtime& runtime = loop_->runtime();
        const std::string reason = runtime.describe(runtime.reason_of(rejected.promise));
        loop_->emit({.type = EventType::rejection,
                     .name = rejected.name,
                     .detail = is_unhandled ? "unhandled" : "handled",
                     .text = reason,
                     .rule = is_unhandled ? &still_unhandled : &handled_late});
    }
    const bool is_canceled =
        loop_->events().has_listeners() &&
        !loop_->events().dispatch(
            {.type = type, .is_cancelable = is_unhandled, .payload = rejected.promise});
    if (is_unhandled && !is_canceled) {
        loop_->fail(loop_->failure_of(Failure::Kind::rejection,
                                      loop_->runtime().reason_of(rejected.promise), rejected.name));
    }
}

void Errors::show_roots(RootFinder& finder) const {
    to_report_.for_each([&](const RejectedPromise& each) { finder.handle(each.promise); });
}

void Errors::walk(StateWalker& walker) const {
    to_report_.for_each([&](const RejectedPromise& each) { walker.handle(each.promise); });
}

} // namespace loopsim::web
