// How tasks come to be queued: by a script, from outside, or because their time has come.

#include "core/error.h"
#include "web/event_loop.h"
#include "web/links.h"

#include <array>
#include <string>

namespace loopsim::web {
namespace {

constexpr Rule spinning{
    "spin-the-event-loop",
    "Spinning saves the stack and ends the task; a later task restores the stack and goes on.",
    HTML_LOOP "#spin-the-event-loop"};

struct InputKind {
    std::string_view type;
    FrameStep step;
};

/// Input that is delivered by a frame. Only some engines hold back the kinds under `input`.
constexpr std::array<InputKind, 7> frame_inputs{{{"resize", FrameStep::resize},
                                                 {"scroll", FrameStep::scroll},
                                                 {"fullscreenchange", FrameStep::fullscreen},
                                                 {"mousemove", FrameStep::input},
                                                 {"pointermove", FrameStep::input},
                                                 {"touchmove", FrameStep::input},
                                                 {"wheel", FrameStep::input}}};

} // namespace

DocumentId EventLoop::document() const {
    return documents_.empty() ? DocumentId::main : unpack(scheduling_state()).document;
}

Task EventLoop::make_task(TaskKind kind, Callback callback, std::uint64_t subject) const {
    return {kind, document(), next_in_chain(), callback, running(), subject};
}

Age EventLoop::queue(Source source, const Task& task, const Rule* rule) {
    catch_up_before(source, task.callback.name);
    return tasks_.push(source, task, rule);
}

void EventLoop::queue_task(Source source, Callback callback, Duration delay) {
    if (delay == Duration{}) {
        queue(source, make_task(TaskKind::callback, callback));
        return;
    }
    let_time_slip_before(callback.name, delay);
    waits_.start({.kind = WaitKind::delayed_task,
                  .document = document(),
                  .source = source,
                  .callback = callback,
                  .by = running(),
                  .delay = delay});
}

void EventLoop::queue_event(Source source, Label type, TargetId target, Handle payload,
                            const Rule* rule) {
    queue(source, make_task(TaskKind::event, {payload, type}, subject_of(type, target)), rule);
}

void EventLoop::queue_task_at(Time time, Source source, Callback callback, DocumentId document) {
    waits_.start_at(
        time,
        {.kind = WaitKind::outside, .document = document, .source = source, .callback = callback});
}

void EventLoop::input_at(Time time, Label type, TargetId target, SourcePosition position) {
    const std::string name = std::string(labels().text(type)) + " on " +
                             std::string(labels().text(events_.name(target)));
    waits_.start_at(time, {.kind = WaitKind::outside,
                           .task = TaskKind::input,
                           .source = Source::user_interaction,
                           .callback = named(labels().intern(name, position)),
                           .subject = subject_of(type, target)});
}

void EventLoop::dispatch_input(const Wait& input) {
    const Label type = event_type_in(input.subject);
    const TargetId target = target_in(input.subject);
    raise_to(statistics().worst_input_delay, now() - input.due);
    const auto* kind =
        std::find_if(frame_inputs.begin(), frame_inputs.end(),
                     [&](const InputKind& each) { return each.type == labels().text(type); });
    const bool is_discrete = kind == frame_inputs.end();
    if (!is_discrete && (kind->step != FrameStep::input || profile_->aligns_moves_with_frames)) {
        rendering_.queue_event(kind->step, target, type);
        return;
    }
    events_.dispatch({.type = type, .target = target, .bubbles = true, .is_cancelable = true});
    if (is_discrete) {
        rendering_.input_was_handled();
    }
}

void EventLoop::fetch(Callback on_response, const DurationRange& takes) {
    fetch(on_response, takes, TargetId::none);
}

HostId EventLoop::fetch(Callback on_response, const DurationRange& takes, TargetId signal) {
    require(Feature::timers, "fetch", labels().position(on_response.name));
    if (signals_.is_aborted(signal)) {
        invoke(on_response, {.value = signals_.reason(signal), .is_failure = true});
        return HostId::none;
    }

    const Wait wait{.kind = WaitKind::response,
                    .task = TaskKind::response,
                    .document = document(),
                    .chain = takes.shortest == Duration{} ? next_in_chain() : ChainLength::none,
                    .source = Source::networking,
                    .callback = on_response,
                    .by = running(),
                    .delay = draw(takes, on_response.name)};
    const HostId request = varies(takes) ? waits_.start_open(wait, takes) : waits_.start(wait);
    signals_.add_dependant(signal, request);
    return request;
}

void EventLoop::check_can_spin(SourcePosition position) const {
    if (!can_spin_) {
        throw InputError("the event loop cannot be spun from this callback",
                         "spin it from a script, a task, a timeout or a message: in a microtask, "
                         "a listener, an interval or a frame the browser has more to do afterwards",
                         position);
    }
}

// https://html.spec.whatwg.org/multipage/webappapis.html#spin-the-event-loop
HostId EventLoop::spin(Callback resume, std::optional<Duration> limit) {
    note("spinning the event loop", resume.name, &spinning);
    const bool is_first_task = stage_ == Stage::in_script;
    return waits_.start_at(
        limit ? now() + *limit : Time::never(),
        {.kind = WaitKind::spin,
         .document = document(),
         .chain = next_in_chain(),
         .source = is_first_task ? Source::dom_manipulation : tasks_.running_source(),
         .callback = resume,
         .by = running(),
         .delay = limit.value_or(Duration{})},
        &spinning);
}

void EventLoop::stop_spinning(HostId spin) {
    waits_.hasten(spin);
}

bool EventLoop::is_active_by(Time time) const {
    return is_busy() || idle_.has_callbacks() || world().next_time_of_others(agent()) <= time ||
           (rendering_.may_run_scripts() &&
            (rendering_.clock().is_open() || rendering_.next_frame() <= time));
}

/// Lets the chooser pass time unseen, if that would make something due. With a `source`, only what
/// could then get ahead of a task from it counts.
void EventLoop::let_time_slip(std::optional<Source> source, Label before) {
    const Time limit = now() + world().slack_left();
    Time next = waits_.first_due_after(now(), limit, source);
    const bool frame_counts = !source || !(profile_->picks_any_queue || profile_->frames_go_first);
    if (frame_counts && rendering_.may_run_scripts() && !rendering_.clock().is_open() &&
        rendering_.next_frame() > now()) {
        next = std::min(next, rendering_.next_frame());
    }
    if (!source && !profile_->picks_any_queue) {
        next = std::min(next, tasks_.next_change_of_policy());
    }
    // An interval that is running is not listed, though it may soon be due again.
    if (!prunes() || (source && running_period_ <= world().slack_left())) {
        next = std::min(next, now() + one_millisecond);
    }
    if (next <= limit) {
        advance_to(now() + spend_slack({.kind = ChoiceKind::unseen_time,
                                        .on_time = source ? "no time passes before {name} is queued"
                                                          : "no time passes before the next task",
                                        .late = source ? "{time} passes before {name} is queued"
                                                       : "{time} passes before the next task",
                                        .name = before,
                                        .first = next - now()}));
    }
}

void EventLoop::let_time_slip_before(Label name, Duration longest) {
    if (!has_chooser() || world().slack_left() == Duration{}) {
        return;
    }
    if (!prunes() ||
        waits_.has_due_between(now() + longest, now() + longest + world().slack_left())) {
        advance_to(now() + spend_slack({.kind = ChoiceKind::unseen_time,
                                        .on_time = "no time passes before {name} is asked for",
                                        .late = "{time} passes before {name} is asked for",
                                        .name = name}));
    }
}

void EventLoop::catch_up_before(Source source, Label name) {
    if (has_chooser()) {
        let_time_slip(source, name);
        if (!profile_->picks_any_queue || tasks_.share_a_queue(source, Source::networking) ||
            !prunes()) {
            waits_.list_open_that_ended();
        }
    }
    // Where only the age of a frame's task gives it its place, it matters when in a task it comes.
    const bool age_matters = !profile_->picks_any_queue && !profile_->frames_go_first;
    is_about_to_queue_ = true;
    queue_what_is_due(!profile_->notices_timers_between_tasks, age_matters);
    is_about_to_queue_ = false;
}

void EventLoop::catch_up_between_tasks() {
    waits_.list_open_that_ended();
    queue_what_is_due(true, true);
    if (has_chooser() && (tasks_.has_runnable_task() || idle_.next_period() <= now())) {
        const Time before = now();
        let_time_slip(std::nullopt, Label::none);
        if (now() != before) {
            waits_.list_open_that_ended();
            queue_what_is_due(true, true);
        }
    }
}

void EventLoop::queue_what_is_due(bool with_timers, bool may_hasten_frame) {
    const bool with_frame = !renders_in_turn();
    if (with_frame && rendering_.clock().is_open() &&
        (may_hasten_frame || rendering_.next_frame() <= now())) [[unlikely]] {
        rendering_.settle_frame(now());
    }
    // A worker's port is opened only once its script has run.
    const bool with_arrivals =
        stage_ == Stage::running || agent() == AgentId::main || profile_->early_messages_go_first;
    for (;;) {
        const Time timer = with_timers ? waits_.next_timer() : Time::never();
        const Time arrival = with_arrivals ? waits_.next_arrival() : Time::never();
        const Time frame = with_frame ? rendering_.next_frame() : Time::never();
        const Time first = earlier_of(arrival, earlier_of(timer, frame));
        if (first > now()) {
            return;
        }
        // What another thread posts is ahead of a timer that only this thread can notice.
        const bool timer_is_last = profile_->notices_timers_between_tasks;
        if (arrival == first || (timer_is_last && arrival <= std::min(frame, now()))) {
            waits_.queue_next_arrival();
        } else if (timer == first && !(timer_is_last && frame < now())) {
            waits_.queue_next_timer();
        } else {
            rendering_.queue_frame();
        }
    }
}

void EventLoop::prepare_to_sleep() {
    tasks_.fall_idle();
    if (rendering_.clock().is_open()) [[unlikely]] {
        rendering_.settle_frame(std::max(now(), std::min(next_wait(), idle_.next_period())));
    }
    if (waits_.has_open()) [[unlikely]] {
        waits_.list_open_that_wakes(next_turn_time());
    }
    if (is_tracing()) [[unlikely]] {
        const Time next = next_turn_time();
        if (next > now() && next != Time::never()) {
            emit({.type = EventType::wait});
        }
    }
}

} // namespace loopsim::web
