#pragma once

#include "loop/agenda.h"
#include "loop/fixed.h"
#include "loop/open_waits.h"
#include "loop/root_finder.h"
#include "loop/slots.h"
#include "web/task.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace loopsim::web {

enum class WaitKind : std::uint8_t {
    // Timers: https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#run-steps-after-a-timeout
    timeout,
    interval,
    signal_timeout,
    task_delay,
    // What is awaited in parallel, or comes from outside the agent.
    response,
    message,
    idle_timeout,
    delayed_task,
    spin,
    outside,
};

/// A task that will be queued at a later time.
struct Wait {
    WaitKind kind = WaitKind::timeout;
    TaskKind task = TaskKind::callback;
    DocumentId document = DocumentId::main;
    std::uint8_t nesting_level = 0;
    /// For what is not a timer.
    ChainLength chain = ChainLength::none;
    Source source = Source::timer;
    Callback callback{};
    Label by = Label::none;
    /// The task's subject; for a message, its sender. A task of the kinds timer, response and input
    /// names the wait instead, which then lasts until the task has run.
    std::uint64_t subject = 0;
    Duration delay{};

    // Filled in by Waits.
    enum class Stage : std::uint8_t { waiting, late, suspended, queued, running };
    Stage stage = Stage::waiting;
    bool has_leeway = false;
    /// Its delay was drawn from a range, so OpenWaits says whether it is late.
    bool is_open = false;
    /// Tells apart the tasks that started waits.
    std::uint32_t starter = 0;
    Time due{};
    /// Counts the waits started; once queued, it is the task's Age.
    std::uint64_t order = 0;
    /// Its `order` when it began, which an interval keeps for as long as it keeps its beat.
    std::uint64_t first_order = 0;

    bool is_timer() const {
        return kind <= WaitKind::task_delay || source == Source::delayed_timer;
    }
};

/// Everything in one event loop that waits for a time, and the ways in which it can be late.
class Waits {
public:
    /// With many timers their records are not in the cache, so each is asked for this many early.
    static constexpr std::size_t prefetch_distance = 12;

    explicit Waits(EventLoop& loop);

    /// Starts a wait of `wait.delay` from now. A timer with no delay is queued at once.
    HostId start(const Wait& wait, const Rule* rule = nullptr);
    HostId start_at(Time due, const Wait& wait, const Rule* rule = nullptr);
    /// The same for a response whose delay is drawn from this range.
    HostId start_open(Wait wait, const DurationRange& range);
    /// Starts a wait again, once its task has been taken.
    void restart(HostId id, Time due, const Rule* rule);
    /// Ends a wait, at any stage. A dead id does nothing.
    void cancel(HostId id);
    /// Ends a wait now, and queues its task.
    void hasten(HostId id);
    void clear();

    Wait* find(HostId id) { return records_.find(id); }
    void prefetch(HostId id) const { records_.prefetch(id); }
    /// Ends a wait whose task has been taken.
    Wait take(HostId id);

    /// When the next timer wakes, throttling included.
    Time next_timer() const { return is_throttled_ ? throttled_wake() : first_timer_due(); }
    Time next_arrival() const { return arrivals_.next_due(); }
    void queue_next_timer();
    void queue_next_arrival();
    /// An open wait counts as an arrival only once one of these two has found that it ends next.
    bool has_open() const { return !open_.empty(); }
    void list_open_that_ended() {
        if (has_open()) [[unlikely]] {
            list_each_open_that_ended();
        }
    }
    void list_open_that_wakes(Time wakeup);
    /// The first time after `after` at which a task falls due; with a `source`, one that would then
    /// be ahead of a task from it. Times past `limit` may be overlooked.
    Time first_due_after(Time after, Time limit, std::optional<Source> source) const;
    /// Both ends count.
    bool has_due_between(Time from, Time to) const;

    void set_throttled(bool is_throttled);
    void activity_changed(DocumentId document);
    /// Call as each task starts.
    void next_starter() { ++starter_; }

    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;
    /// `walk` leaves out a wait whose task is queued, which is walked with that task.
    void walk_record(HostId id, StateWalker& walker) const;
    void list_waiting(std::vector<Label>& names) const;

private:
    /// An entry of an agenda. It repeats what decides a timer's turn, to spare a look at the
    /// record.
    struct Listing {
        HostId id;
        std::uint64_t first_order : 63;
        std::uint64_t has_leeway : 1;
    };
    /// A wait that the chooser made late. Those that must follow it are held until the same time.
    struct Late {
        HostId id;
        Time until;
    };
    struct Suspended {
        HostId id;
        Duration left;
    };

    Agenda<Listing>& agenda_of(const Wait& wait) { return wait.is_timer() ? timers_ : arrivals_; }
    Time first_timer_due() const {
        const bool has_leeway =
            leeway_ != Duration{} && !timers_.empty() && timers_.front().has_leeway != 0;
        return has_leeway ? timers_.next_due() - leeway_ : timers_.next_due();
    }
    Duration leeway_of(const Wait& wait) const { return wait.has_leeway ? leeway_ : Duration{}; }
    void list(HostId id, Time time);
    bool is_live(const Listing& listing) const { return records_.find(listing.id) != nullptr; }
    void add_timer(HostId id);
    bool has_interval() const;
    void list_each_open_that_ended();
    void sort_first_timers();
    void queue_timers_due_together();
    void ripen(HostId id, Time time, ChainLength chain);
    void queue_task(HostId id, ChainLength chain);
    void drop_cancelled(Agenda<Listing>& agenda);
    void trace(EventType type, const Wait& wait, const Rule* rule = nullptr) const;
    void walk_agenda(const Agenda<Listing>& agenda, StateWalker& walker) const;
    void walk_first_orders(StateWalker& walker) const;
    void walk_start_order(std::vector<HostId>& cluster, StateWalker& walker) const;

    // Lateness.
    bool hold_back(HostId id, Time time);
    bool must_follow(const Wait& later, const Wait& earlier) const;
    bool could_be_overtaken(const Wait& wait, Time time) const;

    // Throttling.
    Time throttled_wake() const;
    bool is_exempt(const Wait& wait) const;
    bool hold_for_a_minute(HostId id);

    Fixed<EventLoop> loop_;
    Duration leeway_;
    Slots<Wait, pool::waits> records_;
    /// The first entry of each is always waiting; others may have been cancelled. A timer is listed
    /// at its due time plus its leeway, and only the first is ever looked at.
    Agenda<Listing> timers_;
    Agenda<Listing> arrivals_;
    OpenWaits<HostId> open_;
    std::vector<Late> late_;
    std::vector<Suspended> suspended_;
    std::uint64_t started_ = 0;
    std::uint32_t starter_ = 0;
    bool has_kept_a_beat_ = false;
    /// The timers that are listed at this time are in their `first_order`.
    Time sorted_at_ = Time::never();
    bool is_throttled_ = false;
    Time throttled_since_;
    Time last_wake_;
};

} // namespace loopsim::web
