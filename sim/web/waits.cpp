#include "web/waits.h"

#include "web/event_loop.h"
#include "web/links.h"
#include "web/records.h"

#include <array>
#include <span>
#include <utility>

namespace loopsim::web {
namespace {

constexpr Rule at_least_the_delay{
    "timer-delay",
    "A timer waits at least its delay, and after every earlier timer whose delay is no longer.",
    HTML_TIMERS "#run-steps-after-a-timeout"};
constexpr Rule due_is_not_run{
    "timer-due", "A timer that is due only queues a task, which must still wait for its turn.",
    HTML_TIMERS "#timer-initialisation-steps"};
constexpr Rule noticed_between_tasks{
    "chromium-timer-noticed",
    "Chromium notices a delayed timer only between tasks, so it joins behind what they posted.",
    CHROMIUM_SOURCE "base/task/sequence_manager/task_queue_impl.cc"};
constexpr Rule with_leeway{
    "chromium-timer-leeway",
    "Chromium lets a long or inexact delay wait for exact timers that are due up to 8 ms later.",
    CHROMIUM_SOURCE "third_party/blink/renderer/core/scheduler/dom_timer.cc"};
constexpr Rule in_parallel{
    "in-parallel", "The browser waits outside the event loop, then queues a task with the result.",
    HTML_STANDARD "infrastructure.html#in-parallel"};

constexpr Duration shortest_inexact_timer = Duration::milliseconds(32);

/// By WaitKind. Those with no name are not of the program's making, and stay out of the trace.
constexpr std::array<std::string_view, static_cast<std::size_t>(WaitKind::outside) + 1> apis{
    "setTimeout", "setInterval",         "AbortSignal.timeout", "postTask",      "fetch",
    "",           "requestIdleCallback", "queueTask",           "spinEventLoop", ""};

} // namespace

Waits::Waits(EventLoop& loop) : loop_(loop), leeway_(loop.profile().timer_leeway) {}

HostId Waits::start(const Wait& wait, const Rule* rule) {
    return start_at(loop_->now() + wait.delay, wait, rule);
}

HostId Waits::start_at(Time due, const Wait& wait, const Rule* rule) {
    if (wait.is_timer() && due == loop_->now()) {
        loop_->catch_up_before(wait.source, wait.callback.name);
        due = loop_->now();
    }
    const HostId id = records_.add(wait);
    restart(id, due, rule);
    return id;
}

HostId Waits::start_open(Wait wait, const DurationRange& range) {
    if (open_.is_full()) {
        return start(wait);
    }
    wait.is_open = true;
    const HostId id = start(wait);
    open_.add(wait.callback.name, loop_->now(), range, records_[id].due, id);
    return id;
}

void Waits::list_each_open_that_ended() {
    while (const auto ended = open_.take_ended(*loop_, [](HostId) { return true; })) {
        list(ended->entry, ended->due);
    }
}

void Waits::list_open_that_wakes(Time wakeup) {
    if (const auto ended = open_.take_before(*loop_, wakeup, [](HostId) { return true; })) {
        list(ended->entry, ended->due);
    }
}

void Waits::restart(HostId id, Time due, const Rule* rule) {
    Wait& wait = records_[id];
    const bool keeps_beat = wait.stage == Wait::Stage::running &&
                            loop_->profile().interval_rule == IntervalRule::original_grid &&
                            wait.delay != Duration{} && (due - wait.due) % wait.delay == Duration{};
    has_kept_a_beat_ |= keeps_beat;
    wait.due = due;
    wait.order = ++started_;
    wait.first_order = keeps_beat ? wait.first_order : wait.order;
    wait.starter = starter_;
    wait.stage = Wait::Stage::waiting;
    if (loop_->is_tracing()) [[unlikely]] {
        const Rule* usual = wait.is_timer() ? &at_least_the_delay : &in_parallel;
        trace(EventType::timer_set, wait, rule != nullptr ? rule : usual);
    }
    if (!wait.is_timer()) {
        if (!wait.is_open && due != Time::never()) {
            list(id, due);
        }
    } else if (!loop_->is_fully_active(wait.document)) [[unlikely]] {
        wait.stage = Wait::Stage::suspended;
        suspended_.push_back({id, due - loop_->now()});
    } else if (due <= loop_->now() && (!is_throttled_ || is_exempt(wait))) {
        ripen(id, due, loop_->next_in_chain());
    } else {
        if (timers_.empty()) {
            last_wake_ = loop_->now();
        }
        wait.has_leeway = leeway_ != Duration{} && !is_throttled_ &&
                          (wait.kind > WaitKind::interval || wait.delay >= shortest_inexact_timer);
        add_timer(id);
    }
}

void Waits::list(HostId id, Time time) {
    const Wait& wait = records_[id];
    agenda_of(wait).push(time, {id, wait.first_order, subject_of(wait.has_leeway)});
}

void Waits::add_timer(HostId id) {
    const Time listed = records_[id].due + leeway_of(records_[id]);
    list(id, listed);
    sorted_at_ = listed.is_symbolic() || sorted_at_.is_symbolic() || listed == sorted_at_
                     ? Time::never()
                     : sorted_at_;
}

/// A real clock moves on between two calls, so of timers that are due at one instant here, the one
/// that was started first is really due first: for an interval, on every beat.
[[gnu::noinline]] void Waits::sort_first_timers() {
    sorted_at_ = timers_.next_due();
    const std::span<Listing> tied = timers_.first_due();
    // Those that the chooser made late stay where it put them.
    const auto is_late = [&](const Listing& each) {
        return is_live(each) && records_[each.id].stage == Wait::Stage::late;
    };
    const auto end = loop_->has_chooser() || !late_.empty()
                         ? std::find_if(tied.begin(), tied.end(), is_late)
                         : tied.end();
    const auto began_first = [](const Listing& left, const Listing& right) {
        return left.first_order < right.first_order;
    };
    if (!std::is_sorted(tied.begin(), end, began_first)) {
        std::stable_sort(tied.begin(), end, began_first);
        drop_cancelled(timers_);
    }
}

void Waits::cancel(HostId id) {
    const Wait* found = records_.find(id);
    if (found == nullptr) {
        return;
    }
    const Wait wait = take(id);
    if (wait.stage == Wait::Stage::queued) {
        loop_->tasks().remove(wait.source, Age{wait.order});
    } else if (wait.stage == Wait::Stage::running) {
        loop_->note("interval cleared", wait.callback.name);
    } else {
        trace(EventType::timer_cleared, wait);
        if (wait.is_open) {
            open_.remove_if([&](HostId each) { return each == id; });
        }
        drop_cancelled(agenda_of(wait));
    }
}

void Waits::hasten(HostId id) {
    if (records_.find(id) == nullptr) {
        return;
    }
    loop_->catch_up_before(records_[id].source, records_[id].callback.name);
    if (records_.find(id) != nullptr) {
        queue_task(id, loop_->next_in_chain());
        drop_cancelled(arrivals_);
    }
}

void Waits::clear() {
    std::vector<std::pair<std::uint64_t, HostId>> ids;
    records_.for_each([&](HostId id, const Wait& wait) { ids.emplace_back(wait.order, id); });
    std::sort(ids.begin(), ids.end());
    for (const auto& [order, id] : ids) {
        const Wait wait = take(id);
        if (wait.stage < Wait::Stage::queued) {
            trace(EventType::timer_cleared, wait);
        }
    }
    timers_ = {};
    arrivals_ = {};
    open_ = {};
    late_.clear();
    suspended_.clear();
}

Wait Waits::take(HostId id) {
    const Wait wait = records_[id];
    records_.remove(id);
    return wait;
}

void Waits::drop_cancelled(Agenda<Listing>& agenda) {
    while (!agenda.empty() && !is_live(agenda.front())) {
        agenda.pop();
    }
    if (is_worth_sweeping(agenda.size(), records_.size())) [[unlikely]] {
        agenda.remove_if([&](const Listing& each) { return !is_live(each); });
    }
}

/// For when none of them can be held back.
[[gnu::flatten]] void Waits::queue_timers_due_together() {
    const Time time = timers_.next_due();
    const std::uint64_t has_leeway = timers_.front().has_leeway;
    while (timers_.next_due() == time && timers_.front().has_leeway == has_leeway) {
        if (const Listing* later = timers_.peek(prefetch_distance)) {
            prefetch(later->id);
        }
        if (const Listing next = timers_.pop(); is_live(next)) {
            queue_task(next.id, ChainLength::none);
        }
    }
    drop_cancelled(timers_);
}

void Waits::queue_next_timer() {
    if (has_kept_a_beat_ &&
        !sorted_at_.since_start().is_identical_to(timers_.next_due().since_start())) [[unlikely]] {
        // Another may now be first, and not yet due.
        sort_first_timers();
        return;
    }
    if (!is_throttled_ && !loop_->has_chooser() && late_.empty()) {
        queue_timers_due_together();
        return;
    }
    const Time time = timers_.next_due();
    const HostId id = timers_.pop().id;
    if (!is_throttled_ || !hold_for_a_minute(id)) {
        ripen(id, time, ChainLength::none);
    }
    drop_cancelled(timers_);
    if (is_throttled_ && first_timer_due() > loop_->now()) {
        last_wake_ = loop_->now();
    }
}

void Waits::queue_next_arrival() {
    const Time time = arrivals_.next_due();
    const HostId id = arrivals_.pop().id;
    ripen(id, time, records_[id].chain);
    drop_cancelled(arrivals_);
}

void Waits::ripen(HostId id, Time time, ChainLength chain) {
    if ((loop_->has_chooser() || !late_.empty()) && hold_back(id, time)) {
        return;
    }
    queue_task(id, chain);
}

void Waits::queue_task(HostId id, ChainLength chain) {
    Wait& wait = records_[id];
    const bool is_delayed_timer = wait.is_timer() && wait.delay != Duration{};
    const bool is_noticed = is_delayed_timer && loop_->profile().notices_timers_between_tasks;
    if (loop_->is_tracing()) [[unlikely]] {
        const Rule* rule = is_noticed ? &noticed_between_tasks : &due_is_not_run;
        const Duration late_by = loop_->now() - wait.due;
        rule = late_by > Duration{} && late_by < leeway_of(wait) ? &with_leeway : rule;
        trace(EventType::timer_due, wait, wait.is_timer() ? rule : &in_parallel);
    }
    if (wait.is_timer()) {
        wait.source = is_noticed ? Source::delayed_timer : Source::timer;
    }
    if (names_its_wait(wait.task)) {
        wait.stage = Wait::Stage::queued;
        wait.order =
            subject_of(loop_->tasks().push(wait.source, {wait.task, wait.document, chain,
                                                         wait.callback, wait.by, subject_of(id)}));
        return;
    }
    if (wait.task == TaskKind::scheduled) {
        loop_->scheduler().delay_ended(HostId{wait.subject}, chain);
    } else {
        loop_->tasks().push(
            wait.source, {wait.task, wait.document, chain, wait.callback, wait.by, wait.subject});
    }
    records_.remove(id);
}

// Only the time that a document spends fully active counts towards its timers.
void Waits::activity_changed(DocumentId document) {
    const Time now = loop_->now();
    loop_->world().charge_steps(static_cast<std::int64_t>(timers_.size() + suspended_.size()));
    if (!loop_->is_fully_active(document)) {
        timers_.remove_if([&](const Listing& each) {
            Wait* wait = records_.find(each.id);
            if (wait != nullptr && wait->document == document) {
                wait->stage = Wait::Stage::suspended;
                suspended_.push_back({each.id, std::max(wait->due, now) - now});
            }
            return wait == nullptr || wait->document == document;
        });
        return;
    }
    for (const Suspended& each : std::exchange(suspended_, {})) {
        const Wait* wait = records_.find(each.id);
        if (wait != nullptr && wait->document == document) {
            trace(EventType::timer_cleared, *wait);
            restart(each.id, now + each.left, nullptr);
        } else if (wait != nullptr) {
            suspended_.push_back(each);
        }
    }
}

[[gnu::noinline]] void Waits::trace(EventType type, const Wait& wait, const Rule* rule) const {
    const std::string_view api = apis[static_cast<std::size_t>(wait.kind)];
    if (!loop_->is_tracing() || api.empty() || wait.due == Time::never()) {
        return;
    }
    const Words& words = loop_->words();
    Event event{.type = type,
                .queue = wait.kind == WaitKind::response ? words.network : words.timers,
                .name = wait.callback.name,
                .by = wait.by,
                .due = wait.due,
                .rule = rule};
    if (type == EventType::timer_set) {
        event.detail = api;
        event.duration = wait.delay;
    }
    loop_->emit(event);
}

} // namespace loopsim::web
