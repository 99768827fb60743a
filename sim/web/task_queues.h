#pragma once

#include "loop/fifo.h"
#include "loop/fixed.h"
#include "loop/root_finder.h"
#include "web/links.h"
#include "web/preference.h"
#include "web/queue_layout.h"
#include "web/scheduler_runnables.h"
#include "web/task.h"
#include "web/timer_executor.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace loopsim::web {

inline constexpr Rule only_queue{"only-queue", "Only one task queue has a task that can run.",
                                 HTML_LOOP "#event-loop-processing-model"};

/// The task queues of one event loop, and the choice among them.
/// https://html.spec.whatwg.org/multipage/webappapis.html#task-queue
class TaskQueues {
public:
    TaskQueues(EventLoop& loop, const QueueLayout& layout);

    /// Puts a task at the back of its source's queue, and does nothing else: see EventLoop::queue.
    /// https://html.spec.whatwg.org/multipage/webappapis.html#queue-a-task
    Age push(Source source, const Task& task, const Rule* rule = nullptr) {
        // Inline, so that the task is built in its place.
        const QueueIndex index = open(source);
        queues_[index].tasks.push_back(task);
        return admit_last(index, source, rule);
    }
    /// An age for a task that is not yet queued.
    Age next_age() { return Age{++ages_}; }
    /// Moves the task that was pushed last to where it would be if it had this age.
    void backdate_last(Source source, Age age);
    /// Takes a task out, if it is still queued.
    void remove(Source source, Age age);
    /// Moves tasks, given oldest first, to another queue, in which they keep their age.
    void move(std::span<const Age> ages, Source from, Source to);
    void clear();
    /// A document became fully active, or stopped being so.
    void activity_changed(DocumentId document);

    bool has_runnable_task() const {
        return runnable_queues_ != 0 && (floor_ == Preference::idle || has_task_above_floor());
    }
    bool has_task(Source source) const { return !queue_of(source).tasks.empty(); }
    /// Chooses a queue and takes its first runnable task. There must be one.
    Task take_next();
    /// The loop has no task to run.
    void fall_idle() {
        if (!executor_.empty() || !scheduler_runnables_.empty()) {
            drop_spare_runnables();
        }
    }
    /// A source that feeds the queue of the task taken last.
    Source running_source() const { return queues_[running_queue_].source; }
    bool share_a_queue(Source one, Source other) const {
        return layout_->queue_fed_by(one) == layout_->queue_fed_by(other);
    }
    bool is_shared(Source source) const { return layout_->is_shared(source); }

    /// When the passing of time alone could make an engine pick another queue.
    Time next_change_of_policy() const;
    void prefer(Source source, Preference preference);
    /// Queues of a lower preference are not picked until the floor is lowered again.
    void set_floor(Preference floor) { floor_ = floor; }

    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;
    void list_waiting(std::vector<Label>& names) const;

private:
    /// A place in `queues_`. It depends on the order of opening, and so decides no result.
    using QueueIndex = std::uint32_t;
    /// An empty queue that stands for all those not yet opened.
    static constexpr QueueIndex unopened = 0;

    struct Queue {
        /// Oldest first. The first is never cancelled, and always runnable.
        Fifo<Task> tasks{};
        /// Its place in line: that of its first task, or of the TimerExecutor.
        Age age = Age::none;
        /// The number of its one valid ticket.
        std::uint32_t ticket = 0;
        std::uint32_t cancelled = 0;
        std::int32_t priority = 0;
        QueueNumber number{};
        Label name = Label::none;
        Source source = Source::timer;
        Preference preference = Preference::normal;
    };

    /// A queue's claim to go next. It is void once the queue has been given another.
    struct Ticket {
        std::int32_t priority;
        Preference preference;
        Age age;
        QueueIndex queue;
        std::uint32_t number;

        /// Whether this one goes later.
        bool operator<(const Ticket& other) const;
    };

    struct PassedOver {
        Task task;
        QueueIndex queue;
    };

    struct Pick {
        QueueIndex queue;
        const Rule* rule;
    };

    QueueIndex index_of(Source source) const {
        return source < Source::first_own ? standard_[subject_of(source)] : index_of_own(source);
    }
    QueueIndex index_of_own(Source source) const;
    /// A queue is opened when first used, so that many agents and many sources do not multiply.
    QueueIndex open(Source source) {
        const QueueIndex index = index_of(source);
        return index != unopened ? index : add_queue(source);
    }
    QueueIndex add_queue(Source source);
    const Queue& queue_of(Source source) const { return queues_[index_of(source)]; }
    bool is_valid(const Ticket& ticket) const {
        return ticket.number == queues_[ticket.queue].ticket;
    }
    Task* find(QueueIndex index, Age age);
    Age admit_last(QueueIndex index, Source source, const Rule* rule);
    void trace_queued(Source source, const Rule* rule) const;
    void merge(QueueIndex index, std::span<const Task> tasks);
    void front_changed(QueueIndex index);
    void skip_what_cannot_run(QueueIndex index);
    void line_up(QueueIndex index, Age age);
    void issue_ticket(QueueIndex index);
    void walk_task(const Task& task, StateWalker& walker) const;
    void trace(EventType type, QueueIndex index, const Task& task, const Rule* rule) const;

    // Picking.
    bool has_task_above_floor() const;
    std::vector<Ticket> candidates(std::size_t most) const;
    Pick pick_freely();
    Pick pick_as_chromium();
    bool is_delayed(const Ticket& ticket) const;
    const Ticket* oldest_not_delayed(std::size_t node) const;
    Pick limit_delayed_timers(Pick pick);
    bool has_scheduler_task_above(Source rank) const;
    void walk_policy(StateWalker& walker) const;
    void trace_turn(const Pick& pick) const;

    // Firefox's runnables.
    void add_runnable(QueueIndex index, const Task& task);
    Age place_of_timers();
    Pick pick_as_firefox();
    std::optional<Pick> run_first_runnable();
    std::optional<Pick> pick_scheduled_task(SchedulerRunnables::Place place) const;
    Pick start_timer_batch();
    bool continues_timer_batch();
    void drop_spare_runnables();

    Fixed<EventLoop> loop_;
    Fixed<const QueueLayout> layout_;
    std::vector<Queue> queues_;
    std::map<QueueNumber, QueueIndex> opened_;
    /// The same for the standard's sources, by Source.
    std::array<QueueIndex, subject_of(Source::first_own)> standard_{};
    /// A heap, with one valid ticket for each queue that has a task. The first is always valid.
    std::vector<Ticket> line_;
    std::vector<PassedOver> passed_over_;
    std::uint64_t ages_ = 0;
    std::uint32_t runnable_queues_ = 0;
    QueueIndex running_queue_ = unopened;
    Preference floor_ = Preference::idle;
    std::uint8_t delayed_in_a_row_ = 0;
    /// The queue whose tasks run in batches, by way of `executor_`. On most hosts, none.
    QueueIndex batched_ = unopened;
    TimerExecutor executor_;
    SchedulerRunnables scheduler_runnables_;
    /// Since the last batch began. It decides only which rule a trace cites.
    bool was_first_timer_cleared_ = false;
    /// The youngest timer of the batch that is running, if one is.
    Age batch_last_ = Age::none;
    Time batch_start_;
};

} // namespace loopsim::web
