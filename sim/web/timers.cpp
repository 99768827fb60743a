// setTimeout and setInterval.
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps

#include "web/event_loop.h"
#include "web/links.h"

#include <array>
#include <cmath>

namespace loopsim::web {
namespace {

constexpr Rule nesting_clamp{"timer-clamp",
                             "A timer set from deep in a chain of timers waits at least 4 ms.",
                             HTML_TIMERS "#timer-nesting-level"};
constexpr Rule hidden_page{"timer-throttled",
                           "A hidden page's timers are held back, and wake once a second at most.",
                           HTML_TIMERS "#run-steps-after-a-timeout"};
constexpr Rule period_after_callback{
    "interval-period", "An interval is set again after its callback, for a full period from then.",
    HTML_TIMERS "#timer-initialisation-steps"};
constexpr Rule period_from_start{
    "firefox-interval", "Firefox counts an interval's next period from the start of its callback.",
    FIREFOX_TIMERS};
constexpr Rule original_grid{
    "chromium-interval",
    "Chromium sets an interval again before its callback, for the next beat of its first rhythm.",
    CHROMIUM_SOURCE "third_party/blink/renderer/platform/timer.cc"};

constexpr Duration clamped_delay = Duration::milliseconds(4);
/// No rule tells deeper levels apart, and equal states should look equal.
constexpr std::uint8_t deepest_level = 6;

// https://webidl.spec.whatwg.org/#js-long
Duration to_delay(double milliseconds) {
    constexpr double modulus = 4294967296.0;
    if (!(milliseconds >= 0 && milliseconds < modulus / 2)) [[unlikely]] {
        milliseconds = std::fmod(std::trunc(milliseconds), modulus);
        milliseconds += milliseconds < 0 ? modulus : 0;
        milliseconds = milliseconds < modulus / 2 ? milliseconds : 0;
    }
    return Duration::milliseconds(static_cast<std::int64_t>(milliseconds));
}

/// A late interval's next beat and another timer are due at one instant. Real clocks would set
/// them microseconds apart, either way round.
Time beside_timer(EventLoop& loop, const Wait& interval, Time due) {
    const std::array<Option, 3> options{
        {{"the next beat of {name} and another timer go by which began first",
          interval.callback.name},
         {"the next beat of {name} comes just before another timer", interval.callback.name},
         {"the next beat of {name} comes just after another timer", interval.callback.name}}};
    constexpr std::array<std::int64_t, 3> shifts{0, -1, 1};
    return due + Duration::microseconds(shifts[loop.choose(ChoiceKind::lateness, options)]);
}

} // namespace

/// Sets the timer's nesting level and clamps its delay. Returns the rule, if one stands out.
const Rule* EventLoop::nest(Wait& timer) const {
    timer.nesting_level = std::min<std::uint8_t>(timer_nesting_level_ + 1, deepest_level);
    if (timer_nesting_level_ > profile_->clamps_above_nesting_level &&
        timer.delay < clamped_delay) {
        timer.delay = clamped_delay;
        return &nesting_clamp;
    }
    return rendering_.is_hidden() && timer.delay != Duration{} ? &hidden_page : nullptr;
}

HostId EventLoop::set_timer(Callback callback, double delay_in_milliseconds, Repeat repeat) {
    return set_timer(callback, to_delay(delay_in_milliseconds), repeat);
}

HostId EventLoop::set_timer(Callback callback, Duration delay, Repeat repeat) {
    if (kind_ == AgentKind::worklet) [[unlikely]] {
        require(Feature::timers, "timers", labels().position(callback.name));
    }
    Wait timer{.kind = repeat == Repeat::yes ? WaitKind::interval : WaitKind::timeout,
               .task = TaskKind::timer,
               .document = document(),
               .callback = callback,
               .by = running(),
               .delay = delay};
    // An interval remembers the period that it was asked for.
    timer.subject = repeat == Repeat::yes ? subject_of(timer.delay.in_microseconds()) : 0;
    const Rule* rule = nest(timer);
    return waits_.start(timer, rule);
}

void EventLoop::clear_timer(HostId timer) {
    const Wait* wait = waits_.find(timer);
    if (wait != nullptr && wait->task == TaskKind::timer) {
        // What clearing does to a TimerExecutor depends on which timers are due by then.
        if (profile_->queues_runnables) {
            queue_what_is_due(true, false);
        }
        waits_.cancel(timer);
    }
}

void EventLoop::run_timer(HostId id) {
    Wait& timer = *waits_.find(id);
    const Callback callback = timer.callback;
    Statistics& counts = statistics();
    ++counts.timers_fired;
    raise_to(counts.worst_timer_lateness, now() - timer.due);
    timer_nesting_level_ = timer.nesting_level;
    if (timer.kind == WaitKind::timeout) {
        waits_.take(id);
        run_whole_task(callback);
        return;
    }
    timer.stage = Wait::Stage::running;
    running_period_ = timer.delay;
    const bool restarts_first = profile_->interval_rule == IntervalRule::original_grid;
    if (restarts_first) {
        restart_interval(id);
    }
    call(callback);
    running_period_ = Time::never().since_start();
    if (!restarts_first && waits_.find(id) != nullptr) {
        restart_interval(id);
    }
}

void EventLoop::restart_interval(HostId id) {
    Wait* timer = waits_.find(id);
    const Duration last_delay = timer->delay;
    timer->delay = Duration::microseconds(static_cast<std::int64_t>(timer->subject));
    timer->by = timer->callback.name;
    const Rule* special = nest(*timer);
    const Duration period = timer->delay;
    const Rule* rule = &period_after_callback;
    Time due = now() + period;
    if (profile_->interval_rule == IntervalRule::period_from_start) {
        rule = &period_from_start;
        due = std::max(task_start_ + period, now());
    } else if (profile_->interval_rule == IntervalRule::original_grid) {
        rule = &original_grid;
        if (period == last_delay && period != Duration{} && now() != timer->due) {
            due = due - (now() - timer->due) % period;
            due = due == waits_.next_timer() ? beside_timer(*this, *timer, due) : due;
        }
    }
    if (due == now()) {
        catch_up_before(Source::timer, timer->callback.name);
        due = now();
    }
    waits_.restart(id, due, special != nullptr ? special : rule);
}

} // namespace loopsim::web
