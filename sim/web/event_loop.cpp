// The processing model: turns, tasks, callbacks and microtask checkpoints.

#include "web/event_loop.h"

#include "core/invariant.h"
#include "web/collector.h"
#include "web/links.h"

#include <utility>

namespace loopsim::web {
namespace {

constexpr Rule script_first{"script-first", "The script is the first task, and runs to its end.",
                            HTML_LOOP "#run-a-classic-script"};
constexpr Rule after_task{"checkpoint-after-task",
                          "After each task, microtasks run until none is left, new ones included.",
                          HTML_LOOP "#perform-a-microtask-checkpoint"};
constexpr Rule after_script{
    "checkpoint-on-empty-stack",
    "Whenever a script or callback returns and leaves the stack empty, all microtasks run.",
    HTML_LOOP "#clean-up-after-running-script"};
constexpr Rule rendering_step{"rendering-in-turn",
                              "Here rendering is no task, but the last step of a turn of the loop.",
                              HTML_LOOP "#event-loop-processing-model"};
constexpr Rule long_task{"long-task",
                         "A task that takes 50 ms or more, with its microtasks, is a long task.",
                         "https://w3c.github.io/longtasks/#report-long-tasks"};
constexpr Rule script_threw{"script-exception",
                            "What a script throws is reported before its microtasks run.",
                            HTML_LOOP "#run-a-classic-script"};
constexpr Rule callback_threw{
    "callback-exception",
    "What a callback throws is reported once it has been cleaned up after, and the loop goes on.",
    "https://webidl.spec.whatwg.org/#invoke-a-callback-function"};
constexpr Rule engine_callback_threw{
    "engine-callback-exception",
    "Engines report what a callback throws before its microtasks run; the standards say after.",
    HTML_LOOP "#report-an-exception"};

constexpr Duration long_task_threshold = Duration::milliseconds(50);
constexpr std::int64_t steps_for_a_task = 4;

} // namespace

Time EventLoop::next_turn_time() const {
    if (stage_ != Stage::running) [[unlikely]] {
        return stage_ == Stage::closed ? Time::never() : std::max(now(), task_start_);
    }
    if (tasks_.has_runnable_task()) {
        return now();
    }
    return later_of(
        now(), earlier_of(next_wait(), earlier_of(rendering_.next_frame(), idle_.next_period())));
}

// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
void EventLoop::turn() {
    // A microtask left over would hold a scheduling state that no walk shows.
    if (events_.wants_collection() && !has_microtasks()) [[unlikely]] {
        collect_targets(*this);
    }
    bool had_task = true;
    if (stage_ == Stage::before_script) [[unlikely]] {
        run_first_task();
    } else {
        catch_up_between_tasks();
        had_task = tasks_.has_runnable_task();
        if (had_task) {
            run_task(tasks_.take_next());
        }
    }
    if (stage_ == Stage::closed) [[unlikely]] {
        discard_work();
        return;
    }
    if (renders_in_turn() && rendering_.is_due_in_turn()) {
        render_in_turn(had_task);
    } else if (!had_task && idle_.next_period() <= now()) {
        idle_.start_period();
    }
    if (!tasks_.has_runnable_task()) {
        prepare_to_sleep();
    }
}

void EventLoop::run_first_task() {
    stage_ = Stage::in_script;
    if (is_tracing()) {
        const Label queue = labels().intern("script");
        const Label name = script_.name;
        emit({.type = EventType::task_queued, .queue = queue, .name = name});
        emit({.type = EventType::turn, .queue = queue, .rule = &script_first});
        emit({.type = EventType::task_run, .queue = queue, .name = name, .rule = &script_first});
    }
    run_task({.kind = TaskKind::script, .callback = std::exchange(script_, {})});
    if (stage_ == Stage::in_script) {
        stage_ = Stage::running;
        begin_agent();
    }
}

void EventLoop::begin_steps(const Task& task) {
    enter_chain(task.chain, [&] {
        return waits_.has_open() ? now() : std::min(next_wait(), rendering_.next_frame());
    });
    world().charge_steps(steps_for_a_task);
    task_start_ = now();
    task_handle_ = task.callback.handle;
    waits_.next_starter();
    set_running(task.callback.name);
    set_scheduling_state(pack({.document = task.document}));
}

void EventLoop::end_steps(Label name) {
    timer_nesting_level_ = 0;
    task_handle_ = {};
    set_running(Label::none);
    set_scheduling_state(SchedulingState::none);
    const Duration took = now() - task_start_;
    if (took.is_symbolic() || took == Duration{}) {
        return;
    }
    raise_to(statistics().longest_task, took);
    if (took >= long_task_threshold && kind_ == AgentKind::window) {
        ++statistics().long_tasks;
        if (is_tracing()) {
            emit(
                {.type = EventType::long_task, .name = name, .duration = took, .rule = &long_task});
        }
    }
}

void EventLoop::run_task(const Task& task) {
    ++statistics().tasks;
    begin_steps(task);
    perform_steps(task);
    perform_microtask_checkpoint("the task ended", after_task);
    assert_that(stack_entries_ == 0 && kept_.empty(), "a task leaves nothing on the stack");
    if (is_tracing()) [[unlikely]] {
        emit({.type = EventType::task_end, .name = task.callback.name});
    }
    end_steps(task.callback.name);
}

void EventLoop::render_in_turn(bool had_task) {
    const Label name = words_.update_the_rendering;
    if (is_tracing() && !had_task) {
        emit({.type = EventType::turn, .rule = &rendering_step});
    }
    begin_steps({.callback = named(name)});
    rendering_.update();
    end_steps(name);
    if (stage_ == Stage::closed) {
        discard_work();
    }
}

void EventLoop::perform_steps(const Task& task) {
    switch (task.kind) {
    case TaskKind::cancelled:
        return;
    case TaskKind::script:
        can_spin_ = true;
        run_script(task.callback);
        can_spin_ = false;
        return;
    case TaskKind::callback:
        return run_whole_task(task.callback);
    case TaskKind::event:
        events_.dispatch({.type = event_type_in(task.subject),
                          .target = target_in(task.subject),
                          .payload = task.callback.handle});
        return;
    case TaskKind::signal_timeout:
        return signals_.abort(target_in(task.subject), task.callback.handle);
    case TaskKind::rendering:
        return rendering_.update();
    case TaskKind::visibility:
        return rendering_.update_visibility(task.subject != 0);
    case TaskKind::intersections:
        return layout_observers_.notify_intersections();
    case TaskKind::idle_callbacks:
        return idle_.invoke_next_callback();
    case TaskKind::port_message:
        return messages_.deliver_next(target_in(task.subject));
    case TaskKind::unhandled_rejections:
        return errors_.fire_unhandled_rejections(task.subject);
    case TaskKind::rejection_handled:
        return errors_.fire_rejection_handled({task.callback.handle, event_type_in(task.subject)});
    case TaskKind::worker_error:
        return errors_.report_from_worker(task.callback.handle);
    case TaskKind::parser:
        return page_load_.parse();
    case TaskKind::async_script:
        return page_load_.run_async_script(task.subject);
    case TaskKind::content_loaded:
        return page_load_.fire_content_loaded();
    case TaskKind::load:
        return page_load_.fire_load();
    case TaskKind::timer:
        return run_timer(task.id());
    case TaskKind::response:
        return run_whole_task(waits_.take(task.id()).callback);
    case TaskKind::input:
        return dispatch_input(waits_.take(task.id()));
    case TaskKind::idle_timeout:
        return idle_.invoke_timed_out(task.id());
    case TaskKind::scheduled:
        return scheduler_.run(task.id());
    case TaskKind::scheduled_delay:
        return scheduler_.delay_ended(task.id(), ChainLength::none);
    case TaskKind::database_request:
        return transactions_.fire_success(task.id(), task.callback);
    }
}

void EventLoop::run_whole_task(Callback callback) {
    can_spin_ = true;
    call(callback);
    can_spin_ = false;
}

// https://webidl.spec.whatwg.org/#invoke-a-callback-function
void EventLoop::call(Callback callback, const Argument& argument) {
    const bool was_called_as_host = std::exchange(is_called_as_host_, false);
    const Completion completion = invoke(callback, argument);
    is_called_as_host_ = was_called_as_host;
    if (!completion.threw) [[likely]] {
        clean_up_after_script();
    } else if (profile_->reports_errors_before_microtasks) {
        report_and_clean_up(completion.value, callback.name, engine_callback_threw);
    } else {
        clean_up_keeping(completion.value);
        errors_.report(completion.value, callback.name, &callback_threw);
    }
}

bool EventLoop::dispatch_as_host(const DomEvent& event) {
    const bool was_called_as_host = std::exchange(is_called_as_host_, true);
    const bool is_not_canceled = events_.dispatch(event);
    is_called_as_host_ = was_called_as_host;
    return is_not_canceled;
}

Completion EventLoop::call_and_clean_up(Callback callback) {
    const Completion completion = invoke(callback);
    clean_up_keeping(completion.value);
    return completion;
}

// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-classic-script
void EventLoop::run_script(Callback script) {
    const Completion completion = script ? invoke(script) : Completion{};
    if (completion.threw) {
        report_and_clean_up(completion.value, script.name, script_threw);
    } else {
        clean_up_after_script();
    }
}

void EventLoop::report_and_clean_up(Handle thrown, Label thrower, const Rule& rule) {
    {
        const StackEntry still_running(*this);
        errors_.report(thrown, thrower, &rule);
    }
    clean_up_after_script();
}

void EventLoop::clean_up_keeping(Handle value) {
    kept_.push_back(value);
    clean_up_after_script();
    kept_.pop_back();
}

// https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script
void EventLoop::clean_up_after_script() {
    if (!is_in_script() && stack_entries_ == 0) {
        can_spin_ = false;
        perform_microtask_checkpoint("the stack is empty", after_script);
    }
}

// https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint
void EventLoop::perform_microtask_checkpoint(std::string_view reason, const Rule& rule) {
    if (is_performing_checkpoint_) {
        return;
    }
    is_performing_checkpoint_ = true;
    if (is_tracing()) [[unlikely]] {
        emit({.type = EventType::checkpoint_start, .detail = reason, .rule = &rule});
    }
    if (has_microtasks()) {
        // Each microtask is the currently running task in its turn, and afterwards nothing is.
        if (!profile_->microtasks_inherit_nesting_level) {
            timer_nesting_level_ = 0;
        }
        run_microtasks();
    }
    if (!pending_rejections().empty()) [[unlikely]] {
        errors_.notify_about_rejected_promises();
    }
    if (transactions_.needs_cleanup()) [[unlikely]] {
        transactions_.clean_up();
    }
    if (weak_references_.has_kept_objects()) [[unlikely]] {
        weak_references_.clear_kept_objects();
    }
    if (is_tracing()) [[unlikely]] {
        emit({.type = EventType::checkpoint_end});
    }
    is_performing_checkpoint_ = false;
}

void EventLoop::microtask_threw(Handle thrown, Label thrower) {
    errors_.report(thrown, thrower, &callback_threw);
}

void EventLoop::run_host_microtask(Handle /*job*/) {
    mutation_observers_.notify();
}

void EventLoop::handled_after_report(RejectedPromise rejected) {
    errors_.queue_rejection_handled(rejected);
}

} // namespace loopsim::web
