#include "node/timers.h"

#include "node/node_host.h"
#include "node/timer_rules.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace loopsim::node {

namespace {

constexpr double longest_delay = 2'147'483'647;

bool is_valid_delay(double milliseconds) {
    return milliseconds >= 1 && milliseconds <= longest_delay;
}

} // namespace

Timers::Timers(NodeHost& host)
    : host_(host), waiting_list_name_(host.labels().intern("timer lists")),
      queue_name_(host.labels().intern("timers")) {}

void Timers::trace(EventType type, const Timer& timer, const Rule* rule) {
    if (host_->is_tracing()) [[unlikely]] {
        emit(type, timer, rule);
    }
}

Time Timers::read_clock() {
    return loop_time_ = host_->now() - host_->now().since_start() % one_millisecond;
}

Duration Timers::coerce(double delay_in_milliseconds) {
    if (!is_valid_delay(delay_in_milliseconds)) {
        if (delay_in_milliseconds != 0) {
            host_->process().warn_of_delay(delay_in_milliseconds);
        }
        return one_millisecond;
    }
    if (host_->version().has_handle_for_each_list) {
        return Duration::microseconds(std::llround(delay_in_milliseconds * 1000));
    }
    return Duration::milliseconds(static_cast<std::int64_t>(delay_in_milliseconds));
}

HostId Timers::set(Callback callback, double delay_in_milliseconds, Repeat repeat) {
    return start(callback, coerce(delay_in_milliseconds), repeat,
                 is_valid_delay(delay_in_milliseconds) ? timer_rules::starts
                                                       : timer_rules::coerced);
}

HostId Timers::set(Callback callback, Duration delay, Repeat repeat) {
    return delay < one_millisecond ? start(callback, one_millisecond, repeat, timer_rules::coerced)
                                   : start(callback, delay, repeat, timer_rules::starts);
}

HostId Timers::start(Callback callback, Duration delay, Repeat repeat, const Rule& rule) {
    host_->world().charge_steps(4);
    host_->unseen_time().before_timer_starts(callback.name, delay);
    const HostId id = lists_.timers.add({.callback = callback,
                                         .by = host_->running(),
                                         .delay = delay,
                                         .repeats = repeat == Repeat::yes});
    ++with_ref_;
    insert(id, read_clock(), rule);
    if (keeps_fired_timers_) {
        keep(id);
    }
    return id;
}

void Timers::insert(HostId id, Time start, const Rule& rule) {
    Timer& timer = lists_.timers[id];
    timer.start = start;
    HostId list = lists_.find(timer.list) != nullptr ? timer.list : lists_.find(timer.delay);
    if (list == HostId::none) {
        const Duration whole_delay = timer.delay - timer.delay % one_millisecond;
        const bool has_handle = host_->version().has_handle_for_each_list;
        const Time expiry = (has_handle ? loop_time_ : start) + whole_delay;
        list = lists_.add(timer.delay, expiry);
        if (!has_handle && expiry < next_expiry_) {
            handle_due_ = loop_time_ + whole_delay;
            next_expiry_ = expiry;
        }
    }
    lists_.append(list, id);
    trace(EventType::timer_set, timer, &rule);
}

void Timers::take_out(HostId id) {
    if (const Timer& timer = lists_.timers[id]; timer.is_in_list) {
        trace(EventType::timer_cleared, timer, nullptr);
        lists_.unlink(id);
    }
}

void Timers::remove_list_if_empty(HostId list) {
    if (const TimerList* found = lists_.find(list); found && found->first == HostId::none) {
        lists_.remove(list);
    }
}

void Timers::clear(HostId id) {
    const Timer* timer = lists_.timers.find(id);
    if (timer == nullptr) {
        return;
    }
    if (!timer->is_spent) {
        take_out(id);
        const std::size_t lists = lists_.list_count();
        const bool has_handle = host_->version().has_handle_for_each_list;
        if (timer->has_ref || has_handle) {
            remove_list_if_empty(timer->list);
        }
        if (has_handle && (timer->has_own_handle || lists_.list_count() < lists)) {
            host_->deferred().close_silently();
        }
        with_ref_ -= timer->has_ref ? 1 : 0;
    }
    lists_.timers.remove(id);
}

bool Timers::refresh(HostId id) {
    Timer* timer = lists_.timers.find(id);
    if (timer == nullptr) {
        return false;
    }
    take_out(id);
    host_->unseen_time().before_timer_starts(timer->callback.name, timer->delay);
    if (std::exchange(timer->is_spent, false) && timer->has_ref) {
        ++with_ref_;
    }
    timer->by = host_->running();
    if (timer->has_own_handle) {
        start_own_handle(id, loop_time_);
    } else {
        insert(id, read_clock(), timer_rules::refreshed);
    }
    return true;
}

void Timers::set_ref(HostId id, Ref ref) {
    Timer* timer = lists_.timers.find(id);
    const bool has_ref = ref == Ref::yes;
    if (timer == nullptr || std::exchange(timer->has_ref, has_ref) == has_ref || timer->is_spent) {
        return;
    }
    with_ref_ = has_ref ? with_ref_ + 1 : with_ref_ - 1;
    host_->trace_ref(timer->callback.name, ref);
    if (!has_ref && !timer->has_own_handle && host_->version().has_handle_for_each_list) {
        move_to_own_handle(id);
    }
}

void Timers::keep(HostId id) {
    Timer& timer = lists_.timers[id];
    timer.is_kept = true;
    const HostId older = std::exchange(kept_[timer.callback.name], id);
    if (Timer* displaced = lists_.timers.find(older)) {
        displaced->is_kept = false;
        if (displaced->is_spent) {
            lists_.timers.remove(older);
        }
    }
}

void Timers::retire(HostId id) {
    Timer& timer = lists_.timers[id];
    with_ref_ -= timer.has_ref ? 1 : 0;
    timer.is_spent = true;
    if (!timer.is_kept) {
        lists_.timers.remove(id);
    }
}

/// Leaves an interval's `start` at the start of its next period.
Completion Timers::fire(HostId id, const Rule& rule) {
    Timer& timer = lists_.timers[id];
    host_->end_task();
    lists_.unlink(id);
    Statistics& statistics = host_->statistics();
    ++statistics.timers_fired;
    raise_to(statistics.worst_timer_lateness, host_->now() - timer.due());

    const Task task{timer.callback, timer.by};
    trace(EventType::timer_due, timer, nullptr);
    host_->trace_task(EventType::task_queued, queue_name_, task);
    last_fired_ = HostId::none;
    if (timer.repeats) {
        host_->unseen_time().before_timer_starts(timer.callback.name, timer.delay);
        timer.start = read_clock();
        timer.by = timer.callback.name;
    }
    last_fired_ = id;
    host_->begin_task(queue_name_, task, rule);
    return host_->invoke(timer.callback);
}

Time Timers::next_wakeup() const {
    return host_->version().has_handle_for_each_list ? lists_.next_expiry() : handle_due_;
}

Time Timers::earliest_due() const {
    // A list with a handle of its own wakes the loop even once it is empty.
    const Time waiting = lists_.waiting() > 0 || host_->version().has_handle_for_each_list
                             ? lists_.next_expiry()
                             : Time::never();
    const Timer* fired = lists_.timers.find(last_fired_);
    const bool is_running_interval =
        fired != nullptr && fired->repeats && !fired->is_in_list && !fired->is_spent;
    return is_running_interval ? std::min(waiting, fired->due()) : waiting;
}

Time Timers::begin_pass() {
    UnseenTime& unseen = host_->unseen_time();
    if (unseen.can_pass() &&
        (!host_->prunes() || lists_.has_timer_due_between(read_clock(), unseen.horizon()))) {
        unseen.before_timers_are_picked();
    }
    return read_clock();
}

// https://github.com/libuv/libuv/blob/v1.x/src/timer.c, uv__run_timers
void Timers::run_phase() {
    host_->unseen_time().before_timers_phase();
    read_clock();
    if (host_->version().has_handle_for_each_list) {
        run_handle_of_each_list();
        return;
    }
    while (handle_due_ <= loop_time_) {
        run_shared_handle();
        if (host_->version().fixes_due_handles_on_entry) {
            return;
        }
    }
}

// https://github.com/nodejs/node/blob/main/src/env.cc, Environment::RunTimers
void Timers::run_shared_handle() {
    handle_due_ = Time::never();
    const Time now = begin_pass();
    while (run_due_lists(now) == Unwound::yes) {
    }
    if (lists_.next_expiry() != Time::never()) {
        next_expiry_ = lists_.next_expiry();
        handle_due_ = std::max(next_expiry_, loop_time_ + one_millisecond);
    }
    host_->drain(DrainPoint::callback);
}

// processTimers
Unwound Timers::run_due_lists(Time now) {
    next_expiry_ = Time::never();
    for (bool is_first = true; lists_.next_expiry() <= now; is_first = false) {
        const HostId list = lists_.front();
        if (!is_first && host_->drain(DrainPoint::callback) == Unwound::yes) {
            return Unwound::yes;
        }
        if (run_list(list, now) == Unwound::yes) {
            return Unwound::yes;
        }
    }
    return Unwound::no;
}

// listOnTimeout
Unwound Timers::run_list(HostId list_id, Time now) {
    bool is_first = true;
    while (const TimerList* list = lists_.find(list_id)) {
        const HostId id = list->first;
        if (id == HostId::none) {
            lists_.remove(list_id);
            break;
        }
        if (const Time due = lists_.timers[id].due(); due > now) {
            lists_.postpone_front(due);
            break;
        }
        // The timer is picked before this drain, which can still clear it but not refresh it.
        if (!std::exchange(is_first, false) && host_->drain(DrainPoint::callback) == Unwound::yes) {
            return Unwound::yes;
        }
        if (lists_.timers.find(id) == nullptr) {
            continue;
        }
        const Completion completion = fire(id, timer_rules::list_order);
        if (const Timer* timer = lists_.timers.find(id); timer != nullptr && timer->repeats) {
            take_out(id);
            insert(id, timer->start, timer_rules::rearmed);
        } else if (timer != nullptr && !timer->is_in_list) {
            retire(id);
        }
        if (host_->report_if_thrown(completion) == Unwound::yes) {
            return Unwound::yes;
        }
    }
    return Unwound::no;
}

void Timers::emit(EventType type, const Timer& timer, const Rule* rule) {
    Event event{.type = type,
                .queue = waiting_list_name_,
                .name = timer.callback.name,
                .by = timer.by,
                .due = timer.due(),
                .rule = rule};
    if (type == EventType::timer_set) {
        event.detail = timer.repeats ? "setInterval" : "setTimeout";
        event.duration = timer.delay;
    }
    host_->emit(event);
}

void Timers::show_roots(RootFinder& finder) const {
    lists_.timers.for_each(
        [&](HostId /*id*/, const Timer& timer) { finder.callback(timer.callback); });
}

void Timers::walk(StateWalker& walker) const {
    const auto walk_timer = [&](HostId id, const Timer& timer) {
        walker.identity(id);
        walker.callback(timer.callback);
        walker.duration(timer.delay);
        for (const bool flag : {timer.repeats, timer.has_ref, timer.has_own_handle}) {
            walker.number(flag);
        }
    };
    walker.duration(host_->time_until(handle_due_));
    walker.duration(host_->time_until(next_expiry_));
    walker.number(lists_.list_count());
    lists_.for_each_list([&](const TimerList& list) {
        walker.duration(list.delay);
        walker.duration(host_->time_until(list.expiry));
        for (HostId id = list.first; id != HostId::none; id = lists_.timers[id].next) {
            walker.number(true);
            walker.duration(host_->time_until(lists_.timers[id].start));
            walk_timer(id, lists_.timers[id]);
        }
        walker.number(false);
    });
    for (const auto& [name, id] : kept_) {
        if (const Timer* timer = lists_.timers.find(id); timer != nullptr && timer->is_spent) {
            walker.number(true);
            walk_timer(id, *timer);
        }
    }
    walker.number(false);
}

void Timers::list_waiting(std::vector<Label>& names) const {
    lists_.for_each_list([&](const TimerList& list) {
        for (HostId id = list.first; id != HostId::none; id = lists_.timers[id].next) {
            names.push_back(lists_.timers[id].callback.name);
        }
    });
}

} // namespace loopsim::node
