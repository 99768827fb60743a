#include "web/scheduler.h"

#include "web/collector.h"
#include "web/event_loop.h"
#include "web/links.h"
#include "web/records.h"

#include <algorithm>
#include <map>

namespace loopsim::web {
namespace {

constexpr Rule posted{
    "post-task", "A posted task waits behind all of higher priority, and older ones of its own.",
    SCHEDULING_APIS "#schedule-a-posttask-task"};
constexpr Rule continuation{
    "scheduler-yield",
    "A continuation inherits its task's priority, and goes ahead of tasks of that priority.",
    SCHEDULING_APIS "#schedule-a-yield-continuation"};

} // namespace

Source Scheduler::rank_of(const Scheduled& task) const {
    const Context& context = task.context;
    Priority priority = context.priority.value_or(Priority::user_visible);
    if (!context.priority && context.signal != TargetId::none) {
        priority = loop_->signals().priority(context.signal);
    }
    return static_cast<Source>(subject_of(Source::user_blocking_continuation) +
                               2 * subject_of(priority) +
                               subject_of(task.callback.handle.tag != 0));
}

// https://wicg.github.io/scheduling-apis/#schedule-a-posttask-task
void Scheduler::post_task(Callback callback, Callback settle, const PostTaskOptions& options) {
    schedule(callback, settle, {options.priority, options.signal, loop_->document()},
             options.delay);
}

// https://wicg.github.io/scheduling-apis/#schedule-a-yield-continuation
void Scheduler::yield(Callback settle) {
    schedule(named(settle.name), settle, unpack(loop_->scheduling_state()), {});
}

void Scheduler::schedule(Callback callback, Callback settle, const Context& context,
                         Duration delay) {
    const HostId id = tasks_.add({callback, settle, context, loop_->running(), ++scheduled_});
    if (loop_->signals().is_aborted(context.signal)) {
        abort(id, loop_->signals().reason(context.signal));
        return;
    }
    loop_->signals().add_dependant(context.signal, id);
    if (delay <= Duration{}) {
        loop_->catch_up_before(rank_of(tasks_[id]), callback.name);
        delay_ended(id, loop_->next_in_chain());
        return;
    }
    const bool is_timer = loop_->profile().task_delays_are_timers;
    const HostId wait =
        loop_->waits().start({.kind = WaitKind::task_delay,
                              .task = is_timer ? TaskKind::scheduled_delay : TaskKind::scheduled,
                              .document = context.document,
                              .callback = named(callback.name),
                              .by = loop_->running(),
                              .subject = subject_of(id),
                              .delay = delay});
    tasks_[id].delay = wait;
    tasks_[id].posted = is_timer ? loop_->tasks().next_age() : Age::none;
}

void Scheduler::delay_ended(HostId id, ChainLength chain) {
    Scheduled* task = tasks_.find(id);
    if (task == nullptr) {
        return;
    }
    task->rank = rank_of(*task);
    task->age = loop_->tasks().push(task->rank,
                                    {TaskKind::scheduled, task->context.document, chain,
                                     named(task->callback.name), task->by, subject_of(id)},
                                    task->callback ? &posted : &continuation);
    if (task->posted != Age::none) {
        task->age = task->posted;
        loop_->tasks().backdate_last(task->rank, task->age);
    }
}

void Scheduler::run(HostId id) {
    Scheduled& task = tasks_[id];
    task.age = Age::none;
    Completion result;
    if (const Callback callback = task.callback) {
        loop_->set_scheduling_state(pack(task.context));
        result = loop_->call_and_clean_up(callback);
    }
    settle(id, result);
}

void Scheduler::abort(HostId id, Handle reason) {
    const Scheduled& task = tasks_[id];
    loop_->waits().cancel(task.delay);
    if (task.age != Age::none) {
        loop_->tasks().remove(task.rank, task.age);
    }
    settle(id, {reason, true});
}

void Scheduler::settle(HostId id, const Completion& result) {
    // A task that aborts its own signal has been settled by that.
    if (!is_pending(id)) {
        return;
    }
    const Callback settler = tasks_[id].settle;
    tasks_.remove(id);
    loop_->invoke(settler, {.value = result.value, .is_failure = result.threw});
}

void Scheduler::priority_changed(std::span<const HostId> tasks) {
    loop_->world().charge_steps(static_cast<std::int64_t>(tasks.size()));
    std::map<std::pair<Source, Source>, std::vector<Age>> moves;
    for (const HostId id : tasks) {
        Scheduled* task = tasks_.find(id);
        if (task != nullptr && task->age != Age::none && rank_of(*task) != task->rank) {
            moves[{task->rank, rank_of(*task)}].push_back(task->age);
            task->rank = rank_of(*task);
        }
    }
    for (auto& [ranks, ages] : moves) {
        std::sort(ages.begin(), ages.end());
        loop_->tasks().move(ages, ranks.first, ranks.second);
    }
}

void Scheduler::show_roots(RootFinder& finder) const {
    tasks_.for_each([&](HostId /*id*/, const Scheduled& task) {
        finder.callback(task.callback);
        finder.callback(task.settle);
        show_held(task.context.signal, finder);
    });
}

void Scheduler::walk(StateWalker& walker) const {
    walk_in_order(tasks_, walker, [&](const Scheduled& task) {
        walker.callback(task.callback);
        walker.callback(task.settle);

        walker.number(subject_of(pack(task.context)) << 1U |
                      subject_of(task.delay != HostId::none));
    });
}

} // namespace loopsim::web
