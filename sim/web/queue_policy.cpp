// Which task queue goes next: the standard's free choice, and Chromium's policy.

#include "web/event_loop.h"
#include "web/links.h"
#include "web/task_queues.h"

#include <algorithm>

namespace loopsim::web {
namespace {

constexpr Rule any_queue{
    "any-queue", "The browser may pick any queue that has a task; the standard sets no order.",
    HTML_LOOP "#event-loop-processing-model"};
constexpr Rule given_priority{"queue-priority",
                              "The scenario's `queues` gives this queue the highest priority.",
                              HTML_LOOP "#task-queue"};
constexpr Rule scheduler_rank{
    "scheduler-priority",
    "Scheduled tasks run strictly by priority, a continuation ahead of tasks of its own priority.",
    SCHEDULING_APIS "#select-the-next-scheduler-task-queue-from-all-schedulers"};
constexpr Rule chromium_order{"chromium-priority",
                              "Chromium runs the oldest task among the queues of highest priority.",
                              CHROMIUM_SCHEDULER};
constexpr Rule starved_frame{
    "chromium-urgent-frame",
    "Chromium moves a frame ahead of other tasks after input, or after 100 ms without one.",
    CHROMIUM_SCHEDULER};
constexpr Rule delayed_timer_limit{
    "chromium-timer-limit", "After three delayed timers in a row Chromium lets a waiting task in.",
    CHROMIUM_SOURCE "base/task/sequence_manager/task_queue_selector.h"};

/// A trace lists no more rivals than this, or it would grow with the square of the queues.
constexpr std::size_t most_rivals_traced = 32;

} // namespace

bool TaskQueues::has_task_above_floor() const {
    return line_.front().priority > 0 || line_.front().preference >= floor_;
}

bool TaskQueues::has_scheduler_task_above(Source rank) const {
    for (auto higher = subject_of(Source::user_blocking_continuation); higher < subject_of(rank);
         ++higher) {
        if (has_task(static_cast<Source>(higher))) {
            return true;
        }
    }
    return false;
}

/// The queues that the standard would let go next, in the order in which they would usually go.
std::vector<TaskQueues::Ticket> TaskQueues::candidates(std::size_t most) const {
    std::vector<Ticket> found;
    found.reserve(std::min(most, line_.size()));
    for (const Ticket& ticket : line_) {
        const Queue& queue = queues_[ticket.queue];
        if (is_valid(ticket) && ticket.priority == line_.front().priority &&
            !(is_scheduler_rank(queue.source) && has_scheduler_task_above(queue.source))) {
            found.push_back(ticket);
            if (found.size() == most) {
                break;
            }
        }
    }
    std::sort(found.rbegin(), found.rend());
    return found;
}

TaskQueues::Pick TaskQueues::pick_freely() {
    if (runnable_queues_ == 1) {
        return {line_.front().queue, &only_queue};
    }
    if (!loop_->has_chooser()) {
        return {line_.front().queue, &any_queue};
    }
    const std::vector<Ticket> tickets = candidates(line_.size());
    std::vector<Option> options;
    options.reserve(tickets.size());
    for (const Ticket& ticket : tickets) {
        const Queue& queue = queues_[ticket.queue];
        const Task& task = queue.tasks.front();
        options.push_back({.phrase = "the {name} queue goes next",
                           .name = queue.name,
                           .commutes = task.kind == TaskKind::callback &&
                                       !loop_->renders_in_turn() &&
                                       loop_->runtime().only_logs(task.callback.handle)});
    }
    return {tickets[loop_->choose(ChoiceKind::task_queue, options)].queue, &any_queue};
}

TaskQueues::Pick TaskQueues::pick_as_chromium() {
    if (has_task(Source::rendering) &&
        loop_->rendering().clock().is_starved(line_.front().queue != index_of(Source::rendering) &&
                                              loop_->rendering().may_run_scripts())) {
        prefer(Source::rendering, Preference::starved_frame);
    }
    const Ticket& first = line_.front();
    Pick pick{first.queue, &chromium_order};
    if (runnable_queues_ == 1) {
        pick.rule = &only_queue;
    } else if (first.preference == Preference::starved_frame) {
        pick.rule = &starved_frame;
    }
    return limit_delayed_timers(pick);
}

Time TaskQueues::next_change_of_policy() const {
    const Profile& profile = loop_->profile();
    const Time now = loop_->now();
    const Rendering& rendering = loop_->rendering();
    const Fifo<Task>& timers = queue_of(Source::timer).tasks;
    Time change = Time::never();
    if (profile.frame_starved_after != Duration{} && rendering.may_run_scripts()) {
        change = now + profile.frame_starved_after - rendering.clock().since_last_frame();
    } else if (runnable_queues_ > 1 && !timers.empty() && timers.front().age <= batch_last_) {
        change = batch_start_ + profile.timer_batch;
    }
    return change > now ? change : Time::never();
}

bool TaskQueues::is_delayed(const Ticket& ticket) const {
    const Queue& queue = queues_[ticket.queue];
    return queue.source == Source::delayed_timer ||
           (!queue.tasks.empty() && queue.tasks.front().kind == TaskKind::scheduled &&
            loop_->scheduler().was_delayed(queue.tasks.front().id()));
}

/// From this node of the heap down: the oldest that ranks with the first and was not delayed.
const TaskQueues::Ticket* TaskQueues::oldest_not_delayed(std::size_t node) const {
    if (node >= line_.size() || line_[node].priority != line_.front().priority ||
        line_[node].preference != line_.front().preference) {
        return nullptr;
    }
    const Ticket& ticket = line_[node];
    if (is_valid(ticket) && !is_delayed(ticket)) {
        return &ticket;
    }
    const Ticket* left = oldest_not_delayed(2 * node + 1);
    const Ticket* right = oldest_not_delayed(2 * node + 2);
    return left == nullptr || (right != nullptr && *left < *right) ? right : left;
}

TaskQueues::Pick TaskQueues::limit_delayed_timers(Pick pick) {
    const Ticket* rival =
        runnable_queues_ > 1 && is_delayed(line_.front()) ? oldest_not_delayed(0) : nullptr;
    if (rival != nullptr && delayed_in_a_row_++ < loop_->profile().delayed_timers_in_a_row) {
        return pick;
    }
    delayed_in_a_row_ = 0;
    return rival != nullptr ? Pick{rival->queue, &delayed_timer_limit} : pick;
}

void TaskQueues::trace_turn(const Pick& pick) const {
    std::vector<Label> others;
    const Rule* rule = pick.rule;
    if (rule == &any_queue) {
        for (const Ticket& ticket : candidates(most_rivals_traced)) {
            if (ticket.queue != pick.queue) {
                others.push_back(queues_[ticket.queue].name);
            }
        }
        if (others.empty()) {
            rule =
                is_scheduler_rank(queues_[pick.queue].source) ? &scheduler_rank : &given_priority;
        }
    }
    loop_->emit({.type = EventType::turn,
                 .queue = queues_[pick.queue].name,
                 .others = others,
                 .rule = rule});
}

} // namespace loopsim::web
