#pragma once

#include "loop/root_finder.h"
#include "node/task.h"
#include "node/timer_lists.h"

#include <map>
#include <vector>

namespace loopsim::node {

class NodeHost;

/// setTimeout and setInterval, and the timers phase.
class Timers {
public:
    explicit Timers(NodeHost& host);

    HostId set(Callback callback, double delay_in_milliseconds, Repeat repeat);
    HostId set(Callback callback, Duration delay, Repeat repeat);
    void clear(HostId id);
    /// Starts the delay again. False if the timer was cleared, or has fired and was not kept.
    bool refresh(HostId id);
    void set_ref(HostId id, Ref ref);
    /// From now on, the newest timer of each name can be refreshed after it has fired.
    void keep_fired_timers() { keeps_fired_timers_ = true; }

    bool holds_loop() const { return with_ref_ > 0; }
    /// When libuv next calls back, which may be for a timer that has since been cleared.
    Time next_wakeup() const;
    /// No timer that waits, and no interval that is running, can be due before this.
    Time earliest_due() const;
    void run_phase();

    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;
    void list_waiting(std::vector<Label>& names) const;

private:
    /// uv_update_time: libuv's clock counts whole milliseconds.
    Time read_clock();
    Duration coerce(double delay_in_milliseconds);
    HostId start(Callback callback, Duration delay, Repeat repeat, const Rule& rule);
    void insert(HostId id, Time start, const Rule& rule);
    void take_out(HostId id);
    void remove_list_if_empty(HostId list);
    void keep(HostId id);
    void retire(HostId id);
    Completion fire(HostId id, const Rule& rule);
    void trace(EventType type, const Timer& timer, const Rule* rule);
    void emit(EventType type, const Timer& timer, const Rule* rule);
    /// The clock as the JavaScript side reads it, on being called by libuv.
    Time begin_pass();

    // From Node 11: one handle for all the lists.
    void run_shared_handle();
    Unwound run_due_lists(Time now);
    Unwound run_list(HostId list_id, Time now);

    // Node 10: a handle for each list.
    void run_handle_of_each_list();
    Unwound run_whole_list(HostId list_id, Time now);
    void postpone_whole_list(TimerList& list);
    void run_own_handle(HostId list_id);
    void move_to_own_handle(HostId id);
    void start_own_handle(HostId id, Time start);

    Fixed<NodeHost> host_;
    Label waiting_list_name_;
    Label queue_name_;
    TimerLists lists_;
    std::size_t with_ref_ = 0;
    /// libuv's cached time.
    Time loop_time_;
    Time handle_due_ = Time::never();
    /// What the handle was last started for. Only a list that expires sooner starts it again.
    Time next_expiry_ = Time::never();
    HostId last_fired_ = HostId::none;
    bool keeps_fired_timers_ = false;
    std::map<Label, HostId> kept_;
};

} // namespace loopsim::node
