// Which task queue goes next in Firefox, where timers and scheduled tasks wait through runnables.

#include "web/event_loop.h"
#include "web/links.h"
#include "web/task_queues.h"

namespace loopsim::web {
namespace {

constexpr Rule firefox_order{
    "firefox-priority",
    "Firefox runs frames, then input, then the oldest task of highest priority.",
    FIREFOX_SOURCE "xpcom/threads/EventQueue.h"};
constexpr Rule timer_batch{"firefox-timer-batch",
                           "Firefox runs all the timers that are due back to back, for up to 4 ms.",
                           FIREFOX_TIMERS};
constexpr Rule spare_runnable{
    "firefox-timer-place",
    "In Firefox a timer that is cleared once it is due leaves its place in line to the next one.",
    FIREFOX_SOURCE "dom/base/TimeoutExecutor.cpp"};
constexpr Rule lost_place{
    "firefox-timers-requeued",
    "In Firefox, clearing the first timer once it is due can send the other timers to the back.",
    FIREFOX_SOURCE "dom/base/TimeoutExecutor.cpp"};
constexpr Rule borrowed_place{"firefox-task-place",
                              "In Firefox each scheduled task adds a place in line, which the task "
                              "of highest priority takes.",
                              FIREFOX_SOURCE "dom/webscheduling/WebTaskSchedulerMainThread.cpp"};
constexpr Rule delay_has_ended{
    "firefox-delayed-task",
    "When a postTask's delay ends, Firefox runs a scheduled task ahead of all else that waits.",
    FIREFOX_SOURCE "dom/webscheduling/WebTaskScheduler.h"};

// INTEROP: Firefox never sets the priority of a delayed task's runnable. In practice it goes first.
Preference preference_of_runnable(Source rank, bool was_delayed) {
    return was_delayed                   ? Preference::delayed_task
           : rank < Source::user_visible ? Preference::user_blocking
           : rank > Source::user_visible ? Preference::background
                                         : Preference::normal;
}

} // namespace

void TaskQueues::add_runnable(QueueIndex index, const Task& task) {
    const bool was_delayed = task.chain == ChainLength::none;
    if (index == batched_) {
        executor_.schedule(was_delayed ? TimerExecutor::Cause::delay_ended
                                       : TimerExecutor::Cause::due_at_once,
                           task.age);
    } else if (const Source rank = queues_[index].source; is_scheduler_rank(rank)) {
        // A worker's runnables have no priorities.
        const bool is_window = loop_->kind() == AgentKind::window;
        scheduler_runnables_.add(
            {is_window ? preference_of_runnable(rank, was_delayed) : Preference::normal, task.age});
    }
}

/// There must be one that is due.
Age TaskQueues::place_of_timers() {
    const Age first = queues_[batched_].tasks.front().age;
    if (first <= batch_last_) {
        return first;
    }
    if (executor_.awaited() == TimerExecutor::Cause::none) {
        executor_.schedule(TimerExecutor::Cause::due_at_once, next_age());
    }
    return executor_.place();
}

TaskQueues::Pick TaskQueues::pick_as_firefox() {
    if (continues_timer_batch()) {
        return {batched_, &timer_batch};
    }
    std::optional<Pick> pick;
    while (!pick) {
        pick = run_first_runnable();
    }
    return {pick->queue, runnable_queues_ == 1 ? &only_queue : pick->rule};
}

/// Gives nothing if the runnable found no task to run.
std::optional<TaskQueues::Pick> TaskQueues::run_first_runnable() {
    Ticket first = line_.front();
    if (!scheduler_runnables_.empty()) {
        const SchedulerRunnables::Place place = scheduler_runnables_.first();
        first = std::max(first, Ticket{0, place.preference, place.age, unopened, 0});
    }
    const Queue& timers = queues_[batched_];
    if (!executor_.empty() &&
        !(Ticket{timers.priority, timers.preference, executor_.place(), batched_, 0} < first)) {
        const bool gives_way = loop_->kind() != AgentKind::window && timers.priority == 0 &&
                               has_scheduler_task_above(Source::background_continuation);
        if (!timers.tasks.empty() && executor_.first_fires() && !gives_way) {
            return start_timer_batch();
        }
        executor_.take_first(next_age());
        front_changed(batched_);
        return std::nullopt;
    }
    if (first.queue != unopened) {
        const bool passes_timers = was_first_timer_cleared_ && !timers.tasks.empty() &&
                                   first.preference == timers.preference &&
                                   timers.tasks.front().age < first.age;
        return Pick{first.queue, passes_timers ? &lost_place : &firefox_order};
    }
    scheduler_runnables_.take_first();
    return pick_scheduled_task({first.preference, first.age});
}

std::optional<TaskQueues::Pick>
TaskQueues::pick_scheduled_task(SchedulerRunnables::Place place) const {
    for (auto rank = subject_of(Source::user_blocking_continuation);
         rank <= subject_of(Source::background); ++rank) {
        const QueueIndex index = index_of(static_cast<Source>(rank));
        if (const Fifo<Task>& tasks = queues_[index].tasks; !tasks.empty()) {
            return Pick{index, place.preference == Preference::delayed_task ? &delay_has_ended
                               : place.age == tasks.front().age             ? &firefox_order
                                                                            : &borrowed_place};
        }
    }
    return std::nullopt;
}

TaskQueues::Pick TaskQueues::start_timer_batch() {
    const Fifo<Task>& timers = queues_[batched_].tasks;
    const Rule* rule = executor_.place() < timers.front().age ? &spare_runnable : &firefox_order;
    executor_.take_first(next_age());
    batch_last_ = timers.back().age;
    batch_start_ = loop_->now();
    was_first_timer_cleared_ = false;
    return {batched_, rule};
}

bool TaskQueues::continues_timer_batch() {
    if (batch_last_ == Age::none) {
        return false;
    }
    const Fifo<Task>& timers = queue_of(Source::timer).tasks;
    const bool has_more = !timers.empty() && timers.front().age <= batch_last_;
    if (has_more && loop_->now() - batch_start_ < loop_->profile().timer_batch &&
        !has_scheduler_task_above(Source::background_continuation)) {
        return true;
    }
    batch_last_ = Age::none;
    if (has_more) {
        // The rest go to the back, or to where a timer with no delay has its place.
        if (executor_.awaited() == TimerExecutor::Cause::delay_ended) {
            executor_.cancel();
        }
        front_changed(batched_);
    }
    return false;
}

void TaskQueues::drop_spare_runnables() {
    while (!executor_.empty()) {
        executor_.take_first(next_age());
    }
    scheduler_runnables_.clear();
}

} // namespace loopsim::web
