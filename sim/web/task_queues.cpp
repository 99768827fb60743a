#include "web/task_queues.h"

#include "web/event_loop.h"
#include "web/links.h"
#include "web/records.h"

#include <algorithm>
#include <tuple>

namespace loopsim::web {
namespace {

constexpr Rule first_in_first_out{"task-order",
                                  "Tasks of one source run in the order in which they were queued.",
                                  HTML_LOOP "#task-source"};
constexpr Rule passed_over{
    "task-not-runnable",
    "A task whose document is not fully active stays in its queue, and later tasks go past it.",
    HTML_LOOP "#concept-task-runnable"};

Preference preference_of(Source source, const Profile& profile) {
    if (profile.queues_runnables && is_scheduler_rank(source)) {
        return Preference::by_runnable;
    }
    switch (source) {
    case Source::rendering:
        return profile.frames_go_first ? Preference::frame : Preference::normal;
    case Source::user_interaction:
        return profile.input_goes_first ? Preference::input : Preference::normal;
    case Source::user_blocking_continuation:
        return Preference::user_blocking_continuation;
    case Source::user_blocking:
        return Preference::user_blocking;
    case Source::user_visible_continuation:
        return Preference::user_visible_continuation;
    case Source::background_continuation:
        return Preference::background_continuation;
    case Source::background:
        return Preference::background;
    case Source::idle_task:
        return profile.picks_any_queue ? Preference::normal : Preference::idle;
    default:
        return Preference::normal;
    }
}

bool is_older(const Task& left, const Task& right) {
    return left.age < right.age;
}

/// Of the first task that is no older than `age`.
std::size_t position_of(const Fifo<Task>& tasks, Age age) {
    std::size_t low = 0;
    for (std::size_t high = tasks.size(); low < high;) {
        const std::size_t middle = low + (high - low) / 2;
        if (tasks[middle].age < age) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

} // namespace

bool TaskQueues::Ticket::operator<(const Ticket& other) const {
    return std::tie(priority, preference, other.age) <
           std::tie(other.priority, other.preference, age);
}

TaskQueues::TaskQueues(EventLoop& loop, const QueueLayout& layout)
    : loop_(loop), layout_(layout), executor_(loop.kind() == AgentKind::window) {
    queues_.reserve(4);
    queues_.emplace_back();
    // Their preferences change, and a walk shows those whether or not they have had a task.
    open(Source::timer);
    open(Source::rendering);
    if (loop.profile().queues_runnables && queue_of(Source::timer).source == Source::timer) {
        batched_ = index_of(Source::timer);
    }
}

TaskQueues::QueueIndex TaskQueues::index_of_own(Source source) const {
    const auto found = opened_.find(layout_->queue_fed_by(source));
    return found != opened_.end() ? found->second : unopened;
}

[[gnu::noinline]] TaskQueues::QueueIndex TaskQueues::add_queue(Source source) {
    const auto index = static_cast<QueueIndex>(queues_.size());
    const QueueNumber number = layout_->queue_fed_by(source);
    const QueueLayout::Queue& planned = layout_->queue(number);
    queues_.push_back({.priority = planned.priority,
                       .number = number,
                       .name = planned.name,
                       .source = planned.source,
                       .preference = is_shared(source) ? Preference::normal
                                                       : preference_of(source, loop_->profile())});
    opened_.emplace(number, index);
    for (std::size_t each = 0; each < standard_.size(); ++each) {
        if (layout_->queue_fed_by(static_cast<Source>(each)) == number) {
            standard_[each] = index;
        }
    }
    return index;
}

Age TaskQueues::admit_last(QueueIndex index, Source source, const Rule* rule) {
    Fifo<Task>& tasks = queues_[index].tasks;
    const Age age = tasks.back().age = next_age();
    if (loop_->is_tracing()) [[unlikely]] {
        trace_queued(source, rule);
    }
    if (loop_->profile().queues_runnables) {
        add_runnable(index, tasks.back());
    }
    if (tasks.size() == 1) {
        front_changed(index);
    }
    return age;
}

[[gnu::noinline]] void TaskQueues::trace_queued(Source source, const Rule* rule) const {
    const Queue& queue = queue_of(source);
    const Label name = layout_->name_of(source);
    const bool is_merged = name != queue.name && source < Source::first_own;
    loop_->emit({.type = EventType::task_queued,
                 .queue = queue.name,
                 .name = queue.tasks.back().callback.name,
                 .by = queue.tasks.back().by,
                 .detail = is_merged ? loop_->labels().text(name) : std::string_view{},
                 .rule = rule != nullptr ? rule : &first_in_first_out});
}

Task* TaskQueues::find(QueueIndex index, Age age) {
    Fifo<Task>& tasks = queues_[index].tasks;
    const std::size_t low = position_of(tasks, age);
    const bool is_there =
        low < tasks.size() && tasks[low].age == age && tasks[low].kind != TaskKind::cancelled;
    return is_there ? &tasks[low] : nullptr;
}

void TaskQueues::remove(Source source, Age age) {
    const QueueIndex index = index_of(source);
    Queue& queue = queues_[index];
    Task* task = find(index, age);
    if (task == nullptr) {
        loop_->world().charge_steps(static_cast<std::int64_t>(passed_over_.size()));
        const auto found =
            std::find_if(passed_over_.begin(), passed_over_.end(),
                         [&](const PassedOver& each) { return each.task.age == age; });
        if (found != passed_over_.end()) {
            trace(EventType::task_removed, index, found->task, nullptr);
            passed_over_.erase(found);
        }
        return;
    }
    trace(EventType::task_removed, index, *task, nullptr);
    task->kind = TaskKind::cancelled;
    ++queue.cancelled;
    if (task == &queue.tasks.front()) {
        // While a batch runs, its running timer is the first.
        if (index == batched_ && batch_last_ == Age::none) {
            executor_.cancel();
            was_first_timer_cleared_ = true;
        }
        front_changed(index);
    } else if (is_worth_sweeping(queue.tasks.size(), queue.tasks.size() - queue.cancelled)) {
        queue.tasks.remove_if([](const Task& each) { return each.kind == TaskKind::cancelled; });
        queue.cancelled = 0;
    }
}

void TaskQueues::move(std::span<const Age> ages, Source from, Source to) {
    const QueueIndex target = open(to);
    std::vector<Task> moved;
    for (const Age age : ages) {
        if (const Task* task = find(index_of(from), age)) {
            moved.push_back(*task);
            remove(from, age);
            trace(EventType::task_queued, target, moved.back(), nullptr);
        }
    }
    for (PassedOver& each : passed_over_) {
        if (std::binary_search(ages.begin(), ages.end(), each.task.age)) {
            trace(EventType::task_removed, each.queue, each.task, nullptr);
            each.queue = target;
            trace(EventType::task_queued, each.queue, each.task, nullptr);
        }
    }
    merge(target, moved);
}

void TaskQueues::backdate_last(Source source, Age age) {
    Task task = queues_[index_of(source)].tasks.pop_back();
    task.age = age;
    merge(index_of(source), std::span(&task, 1));
}

void TaskQueues::merge(QueueIndex index, std::span<const Task> tasks) {
    if (tasks.empty()) {
        return;
    }
    Fifo<Task>& queued = queues_[index].tasks;
    std::vector<Task> tail(tasks.rbegin(), tasks.rend());
    while (!queued.empty() && is_older(tasks.front(), queued.back())) {
        tail.push_back(queued.pop_back());
    }
    loop_->world().charge_steps(static_cast<std::int64_t>(tail.size()));
    const auto middle = tail.rend() - static_cast<std::ptrdiff_t>(tasks.size());
    std::inplace_merge(tail.rbegin(), middle, tail.rend(), is_older);
    const bool changes_front = queued.empty();
    std::for_each(tail.rbegin(), tail.rend(), [&](const Task& task) { queued.push_back(task); });
    if (changes_front) {
        front_changed(index);
    }
}

void TaskQueues::clear() {
    for (const PassedOver& each : passed_over_) {
        trace(EventType::task_removed, each.queue, each.task, nullptr);
    }
    passed_over_.clear();
    for (const auto& entry : opened_) {
        const QueueIndex index = entry.second;
        Queue& queue = queues_[index];
        queue.tasks.for_each([&](const Task& task) {
            if (task.kind != TaskKind::cancelled) {
                trace(EventType::task_removed, index, task, nullptr);
            }
        });
        queue.tasks.clear();
        queue.cancelled = 0;
        front_changed(index);
    }
}

void TaskQueues::activity_changed(DocumentId document) {
    loop_->world().charge_steps(static_cast<std::int64_t>(queues_.size() + passed_over_.size()));
    if (!loop_->is_fully_active(document)) {
        for (const auto& [number, index] : opened_) {
            const Fifo<Task>& tasks = queues_[index].tasks;
            if (!tasks.empty() && tasks.front().document == document) {
                front_changed(index);
            }
        }
        return;
    }
    const auto revived = std::stable_partition(
        passed_over_.begin(), passed_over_.end(),
        [&](const PassedOver& each) { return each.task.document != document; });
    std::sort(revived, passed_over_.end(), [](const PassedOver& left, const PassedOver& right) {
        return std::tie(left.queue, left.task.age) < std::tie(right.queue, right.task.age);
    });
    const std::vector<PassedOver> runnable(revived, passed_over_.end());
    passed_over_.erase(revived, passed_over_.end());
    std::vector<Task> tasks;
    for (std::size_t index = 0; index < runnable.size(); ++index) {
        tasks.push_back(runnable[index].task);
        if (queues_[runnable[index].queue].preference == Preference::by_runnable) {
            scheduler_runnables_.add({Preference::normal, next_age()});
        }
        if (index + 1 == runnable.size() || runnable[index + 1].queue != runnable[index].queue) {
            merge(runnable[index].queue, tasks);
            tasks.clear();
        }
    }
}

void TaskQueues::front_changed(QueueIndex index) {
    const Fifo<Task>& tasks = queues_[index].tasks;
    if (!tasks.empty() && (tasks.front().kind == TaskKind::cancelled ||
                           tasks.front().document != DocumentId::main)) [[unlikely]] {
        skip_what_cannot_run(index);
    }
    line_up(index, tasks.empty()       ? Age::none
                   : index == batched_ ? place_of_timers()
                                       : tasks.front().age);
}

[[gnu::noinline]] void TaskQueues::skip_what_cannot_run(QueueIndex index) {
    Queue& queue = queues_[index];
    while (!queue.tasks.empty()) {
        const Task& task = queue.tasks.front();
        if (task.kind == TaskKind::cancelled) {
            --queue.cancelled;
        } else if (!loop_->is_fully_active(task.document)) {
            loop_->note("task passed over", task.callback.name, &passed_over);
            passed_over_.push_back({task, index});
        } else {
            break;
        }
        queue.tasks.pop_front();
    }
}

void TaskQueues::line_up(QueueIndex index, Age age) {
    Queue& queue = queues_[index];
    runnable_queues_ += static_cast<std::uint32_t>(age != Age::none);
    runnable_queues_ -= static_cast<std::uint32_t>(queue.age != Age::none);
    queue.age = age;
    // Most of the time one queue has the line to itself.
    if (line_.size() > 1 || (!line_.empty() && line_.front().queue != index)) {
        issue_ticket(index);
    } else if (age == Age::none) {
        line_.clear();
    } else {
        (line_.empty() ? line_.emplace_back() : line_.front()) = {queue.priority, queue.preference,
                                                                  age, index, queue.ticket};
    }
}

[[gnu::noinline]] void TaskQueues::issue_ticket(QueueIndex index) {
    Queue& queue = queues_[index];
    ++queue.ticket;
    const auto is_void = [&](const Ticket& ticket) { return !is_valid(ticket); };
    while (!line_.empty() && is_void(line_.front())) {
        std::pop_heap(line_.begin(), line_.end());
        line_.pop_back();
    }
    if (is_worth_sweeping(line_.size(), runnable_queues_)) [[unlikely]] {
        std::erase_if(line_, is_void);
        std::make_heap(line_.begin(), line_.end());
    }
    if (queue.age != Age::none) {
        line_.emplace_back() = {queue.priority, queue.preference, queue.age, index, queue.ticket};
        std::push_heap(line_.begin(), line_.end());
    }
}

void TaskQueues::prefer(Source source, Preference preference) {
    const QueueIndex index = open(source);
    Queue& queue = queues_[index];
    // A queue of the author's making has the priority that the author gave it.
    if (queue.preference != preference && !is_shared(source)) {
        queue.preference = preference;
        line_up(index, queue.age);
    }
}

Task TaskQueues::take_next() {
    const Profile& profile = loop_->profile();
    const Pick pick = profile.picks_any_queue    ? pick_freely()
                      : profile.queues_runnables ? pick_as_firefox()
                                                 : pick_as_chromium();
    if (loop_->is_tracing()) [[unlikely]] {
        trace_turn(pick);
        trace(EventType::task_run, pick.queue, queues_[pick.queue].tasks.front(),
              &first_in_first_out);
    }
    running_queue_ = pick.queue;
    Fifo<Task>& tasks = queues_[pick.queue].tasks;
    if (tasks.size() > Waits::prefetch_distance) {
        if (const Task& later = tasks[Waits::prefetch_distance]; later.kind == TaskKind::timer) {
            loop_->waits().prefetch(later.id());
        }
    }
    const Task task = tasks.pop_front();
    front_changed(pick.queue);
    return task;
}

void TaskQueues::trace(EventType type, QueueIndex index, const Task& task, const Rule* rule) const {
    if (loop_->is_tracing()) {
        loop_->emit({.type = type,
                     .queue = queues_[index].name,
                     .name = task.callback.name,
                     .by = task.by,
                     .rule = rule});
    }
}

} // namespace loopsim::web
