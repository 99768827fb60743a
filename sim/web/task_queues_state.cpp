// The task queues as others see them: walked, or listed in the report on a runaway.

#include "web/collector.h"
#include "web/event_loop.h"
#include "web/task_queues.h"
#include "web/waiting_names.h"

#include <algorithm>
#include <utility>

namespace loopsim::web {

void TaskQueues::walk_policy(StateWalker& walker) const {
    walker.number(subject_of(floor_) << 24U | subject_of(delayed_in_a_row_) << 16U |
                  subject_of(queue_of(Source::rendering).preference) << 8U |
                  subject_of(queue_of(Source::timer).preference));
    const Fifo<Task>& timers = queue_of(Source::timer).tasks;
    std::size_t in_batch = 0;
    for (std::size_t index = 0; index < timers.size() && timers[index].age <= batch_last_;
         ++index) {
        in_batch += static_cast<std::size_t>(timers[index].kind != TaskKind::cancelled);
    }
    walker.number(in_batch);
    if (batched_ != unopened) {
        executor_.walk(walker);
    }
    if (in_batch != 0) {
        walker.duration(loop_->now() - batch_start_);
    }
}

void TaskQueues::walk_task(const Task& task, StateWalker& walker) const {
    walker.number(subject_of(task.chain) << 16U | subject_of(task.document) << 8U |
                  subject_of(task.kind));
    walker.callback(task.callback);
    if (!task.has_id()) {
        walker.number(task.subject);

    } else if (names_its_wait(task.kind)) {
        loop_->waits().walk_record(task.id(), walker);
    } else {
        walker.reference(task.id());
    }
}

void TaskQueues::show_roots(RootFinder& finder) const {
    const auto show = [&](const Task& task) {
        if (task.kind == TaskKind::cancelled) {
            return;
        }
        finder.callback(task.callback);
        if (task.has_id()) {
            finder.reference(task.id());
        } else if (names_a_target(task.kind)) {
            show_held(target_in(task.subject), finder);
        }
    };
    for (const auto& [number, index] : opened_) {
        queues_[index].tasks.for_each(show);
    }
    for (const PassedOver& each : passed_over_) {
        show(each.task);
    }
}

void TaskQueues::walk(StateWalker& walker) const {
    // Ages are shown as the order in which the queues' entries arrived.
    std::vector<std::pair<Age, std::uint64_t>> arrivals;
    // With a free choice they decide only which order is tried first.
    const bool shows_ages = runnable_queues_ + passed_over_.size() +
                                    subject_of(!executor_.empty()) +
                                    subject_of(!scheduler_runnables_.empty()) >
                                1 &&
                            (!loop_->profile().picks_any_queue || !passed_over_.empty());
    const auto walk_entry = [&](const Task& task, std::uint64_t place) {
        walk_task(task, walker);
        if (shows_ages) {
            arrivals.emplace_back(task.age, place);
        }
    };
    walker.number(runnable_queues_);
    for (const auto& [number, index] : opened_) {
        const Queue& queue = queues_[index];
        if (queue.tasks.empty()) {
            continue;
        }
        const std::uint64_t place = subject_of(number);
        walker.number(place << 32U | (queue.tasks.size() - queue.cancelled));
        queue.tasks.for_each([&](const Task& task) {
            if (task.kind != TaskKind::cancelled) {
                walk_entry(task, place);
            }
        });
    }
    executor_.for_each_place([&](Age age) { arrivals.emplace_back(age, ~std::uint64_t{0}); });
    scheduler_runnables_.for_each([&](SchedulerRunnables::Place place, std::uint64_t count) {
        arrivals.emplace_back(place.age,
                              std::uint64_t{1} << 62U | count << 8U | subject_of(place.preference));
    });
    walker.number(passed_over_.size());
    for (const PassedOver& each : passed_over_) {
        const QueueNumber number = queues_[each.queue].number;
        walk_entry(each.task, layout_->queue_count() + subject_of(number));
        walker.number(number);
    }
    std::sort(arrivals.begin(), arrivals.end());
    walker.number(arrivals.size());
    for (const auto& [age, place] : arrivals) {
        walker.number(place);
    }
    walk_policy(walker);
}

void TaskQueues::list_waiting(std::vector<Label>& waiting) const {
    WaitingNames<Age> oldest;
    for (const Queue& queue : queues_) {
        queue.tasks.for_each([&](const Task& task) {
            if (task.kind != TaskKind::cancelled) {
                oldest.add(task.callback.name, task.age);
            }
        });
    }
    oldest.append_to(waiting);
}

} // namespace loopsim::web
