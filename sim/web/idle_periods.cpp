#include "web/idle_periods.h"

#include "web/event_loop.h"
#include "web/links.h"

#include <algorithm>
#include <array>

namespace loopsim::web {
namespace {

constexpr Rule idle_period{
    "idle-period",
    "With no task to run the loop is idle, until the next timer or frame and for 50 ms at most.",
    HTML_LOOP "#event-loop-processing-model"};
constexpr Rule one_task_each{
    "idle-callback",
    "Each idle callback is a task of its own; one requested meanwhile waits for the next period.",
    IDLE_CALLBACKS "#invoke-idle-callbacks-algorithm"};
constexpr Rule timeout_came{
    "idle-timeout",
    "An idle callback whose timeout has come runs as an ordinary task, idle or not.",
    IDLE_CALLBACKS "#invoke-idle-callback-timeout-algorithm"};

constexpr Duration longest_period = Duration::milliseconds(50);

} // namespace

IdlePeriods::IdlePeriods(EventLoop& loop)
    : loop_(loop), callbacks_(loop.labels().intern("idle callbacks")) {}

HostId IdlePeriods::request(Callback callback, Duration timeout) {
    const DocumentId document = loop_->document();
    const HostId request =
        callbacks_.add(*loop_, {.callback = callback, .by = loop_->running(), .document = document},
                       loop_->is_fully_active(document));
    if (timeout > Duration{}) {
        callbacks_.find(request)->timeout = loop_->waits().start(
            {.kind = WaitKind::idle_timeout,
             .task = TaskKind::idle_timeout,
             .document = document,
             // An engine keeps the timeout among its timers.
             .source = loop_->profile().picks_any_queue ? Source::idle_task : Source::delayed_timer,
             .callback = named(callback.name),
             .by = loop_->running(),
             .subject = subject_of(request),
             .delay = timeout},
            &timeout_came);
    }
    return request;
}

void IdlePeriods::cancel(HostId request) {
    if (callbacks_.find(request) != nullptr) {
        loop_->waits().cancel(
            callbacks_.take(*loop_, request, EventType::callback_cancelled).timeout);
    }
}

void IdlePeriods::activity_changed(DocumentId document) {
    callbacks_.set_active(*loop_, document, loop_->is_fully_active(document));
}

// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
Time IdlePeriods::deadline() const {
    return std::min({period_start_ + longest_period, loop_->waits().next_timer(),
                     loop_->rendering().clock().next_frame()});
}

Duration IdlePeriods::time_remaining(std::int64_t deadline) const {

    if (deadline != periods_ || !is_in_period_) {
        return {};
    }
    const Time end = loop_->profile().idle_deadline_is_fixed ? given_deadline_ : this->deadline();
    return std::max(end - loop_->now(), Duration{});
}

/// The browser may put an idle period off, and an engine does so for a frame that is about to come.
bool IdlePeriods::puts_off_period() {
    const FrameClock& clock = loop_->rendering().clock();
    if (clock.next_frame() == Time::never() || !clock.is_prompt()) {
        return false;
    }
    static constexpr std::array<Option, 2> options{
        {{"the idle period waits for the frame"}, {"an idle period starts before the frame"}}};
    if (loop_->choose(ChoiceKind::idle_period, options) == 1) {
        return false;
    }
    not_before_ = clock.next_frame();
    return true;
}

// https://w3c.github.io/requestidlecallback/#start-an-idle-period-algorithm
void IdlePeriods::start_period() {
    if (puts_off_period()) {
        return;
    }
    is_in_period_ = true;
    period_start_ = loop_->now();
    ++periods_;
    callbacks_.start_round();
    if (loop_->is_tracing()) {
        loop_->emit({.type = EventType::idle_start, .due = deadline(), .rule = &idle_period});
    }
    queue_next_callback();
}

void IdlePeriods::queue_next_callback() {
    loop_->queue(Source::idle_task,
                 {.kind = TaskKind::idle_callbacks,
                  .callback = named(loop_->words().idle_period),
                  .by = loop_->running()},
                 &one_task_each);
}

// https://w3c.github.io/requestidlecallback/#invoke-idle-callbacks-algorithm
void IdlePeriods::invoke_next_callback() {
    const HostId next = callbacks_.next_of_round();
    if (next != HostId::none && loop_->now() < deadline()) {
        const CallbackRequest request =
            callbacks_.take(*loop_, next, EventType::callback_run, &one_task_each);
        loop_->waits().cancel(request.timeout);
        given_deadline_ = deadline();
        call(request, periods_);
        if (callbacks_.next_of_round() != HostId::none) {
            queue_next_callback();
            return;
        }
    }
    end_period();
}

void IdlePeriods::end_period() {
    is_in_period_ = false;
    if (loop_->is_tracing()) {
        loop_->emit({.type = EventType::idle_end});
    }
    const Time now = loop_->now();
    const Time end = deadline();
    if (!callbacks_.has_active() || end <= now) {
        return;
    }
    // Callbacks requested during a period wait until its deadline has passed.
    const Profile& profile = loop_->profile();
    const bool is_quiet = end == period_start_ + longest_period;
    not_before_ = is_quiet ? period_start_ + profile.quiet_idle_cycle : end;
    if (profile.picks_any_queue && loop_->has_chooser() &&
        (!loop_->prunes() || loop_->is_waiting() || loop_->rendering().may_run_scripts() ||
         loop_->tasks().has_runnable_task() ||
         loop_->world().next_time_of_others(loop_->agent()) != Time::never())) {
        const Duration pause =
            loop_->spend_slack({.kind = ChoiceKind::unseen_time,
                                .on_time = "the next idle period waits for this one's deadline",
                                .late = "the next idle period starts after only {time}"});
        not_before_ = pause == Duration{} ? not_before_ : now + pause;
    }
}

void IdlePeriods::frame_ended() {
    not_before_ = earlier_of(not_before_, loop_->now());
}

// https://w3c.github.io/requestidlecallback/#invoke-idle-callback-timeout-algorithm
void IdlePeriods::invoke_timed_out(HostId request) {
    if (callbacks_.find(request) != nullptr) {
        call(callbacks_.take(*loop_, request, EventType::callback_run, &timeout_came), timed_out);
    }
}

void IdlePeriods::call(const CallbackRequest& request, std::int64_t deadline) {
    loop_->set_scheduling_state(
        pack({.priority = Priority::background, .document = request.document}));
    loop_->call(request.callback, {.number = deadline});
}

void IdlePeriods::show_roots(RootFinder& finder) const {
    callbacks_.show_roots(finder);
}

void IdlePeriods::walk(StateWalker& walker) const {
    const Time now = loop_->now();
    callbacks_.walk(walker);
    walker.number(is_in_period_);
    walker.duration(is_in_period_ ? now - period_start_ : later_of(not_before_, now) - now);
}

} // namespace loopsim::web
