#pragma once

#include "loop/agenda.h"
#include "loop/runtime.h"
#include "loop/slots.h"

#include <vector>

namespace loopsim::node {

struct Timer {
    Callback callback;
    Label by = Label::none;
    /// Always a whole millisecond.
    Time start{};
    Duration delay{};
    /// The list it is in, or was last in.
    HostId list = HostId::none;
    /// Means nothing in the first timer of a list, so that taking that one touches no other.
    HostId previous = HostId::none;
    HostId next = HostId::none;
    bool is_in_list = false;
    bool repeats = false;
    bool has_ref = true;
    /// It has fired and is kept only for `refresh`.
    bool is_spent = false;
    bool is_kept = false;
    /// Node 10, once it has been unref'd.
    bool has_own_handle = false;

    Time due() const { return start + delay; }
};

/// The timers of one delay, in the order in which they were started.
struct TimerList {
    Duration delay{};
    Time expiry{};
    HostId first = HostId::none;
    HostId last = HostId::none;
    HostId next_in_bucket = HostId::none;
    /// Holds one timer, and is not found by its delay.
    bool is_private = false;
    /// Node 10: it was found less than a millisecond short of due.
    bool is_spinning = false;
};

/// A list for each delay, and a queue of the lists by expiry, then by when that was set.
/// https://github.com/nodejs/node/blob/main/lib/internal/timers.js
class TimerLists {
public:
    Slots<Timer, 1> timers;

    TimerList* find(HostId list) { return lists_.find(list); }
    /// HostId::none if there is no list for this delay.
    HostId find(Duration delay) const;
    /// The list that expires first. There must be one.
    HostId front() const { return queue_.front(); }
    Time next_expiry() const { return queue_.next_due(); }
    std::size_t waiting() const { return waiting_; }

    HostId add(Duration delay, Time expiry);
    HostId add_private(Time expiry);
    void remove(HostId list);
    /// Queues the front list again, behind others with the same expiry.
    void postpone_front(Time expiry);

    void append(HostId list_id, HostId id) {
        TimerList& list = lists_[list_id];
        Timer& timer = timers[id];
        timer.list = list_id;
        timer.is_in_list = true;
        timer.previous = list.last;
        timer.next = HostId::none;
        (list.last == HostId::none ? list.first : timers[list.last].next) = id;
        list.last = id;
        ++waiting_;
    }

    /// Leaves the list's expiry as it is, and the list queued even if it is now empty.
    void unlink(HostId id) {
        Timer& timer = timers[id];
        TimerList& list = lists_[timer.list];
        timer.is_in_list = false;
        --waiting_;
        if (list.first != id) {
            timers[timer.previous].next = timer.next;
            (list.last == id ? list.last : timers[timer.next].previous) = timer.previous;
        } else if (list.first = timer.next; list.first == HostId::none) {
            list.last = HostId::none;
        } else {
            timers.prefetch(list.first);
        }
    }

    /// Whether a pass that began at `latest` could run a timer that one at `now` would not.
    bool has_timer_due_between(Time now, Time latest);

    /// Calls `visit(list)` in order of expiry. Not for hot paths.
    template <class Visitor> void for_each_list(Visitor visit) const {
        queue_.for_each([&](Time /*expiry*/, HostId id) {
            if (const TimerList* list = lists_.find(id)) {
                visit(*list);
            }
        });
    }
    std::size_t list_count() const { return lists_.size(); }

private:
    std::size_t bucket_of(Duration delay) const;
    HostId find_by_comparing(Duration delay) const;
    void index(HostId id);
    void drop_removed_from_front();

    Slots<TimerList, 2> lists_;
    /// May hold removed lists, but never at its front.
    Agenda<HostId> queue_;
    /// A hash table by delay, chained through the lists so that a new list allocates nothing.
    std::vector<HostId> buckets_;
    std::size_t waiting_ = 0;
    bool has_symbolic_delay_ = false;
};

} // namespace loopsim::node
