// Timers, animation frames, idle callbacks, the scheduler, signals and requests.

#include "js/script_runtime.h"
#include "js/snippet.h"
#include "js/web/natives.h"

namespace loopsim::js {

namespace {

void start_timer(Call& call) {
    web::EventLoop& loop = loop_of(call);
    const bool repeats = call.flag(3);
    const HostId timer = loop.set_timer(call.callback(0, repeats ? "setInterval" : "setTimeout", 1),
                                        call.number(2), repeats ? Repeat::yes : Repeat::no);
    const auto is_live = [&](HostId earlier) { return loop.waits().find(earlier) != nullptr; };
    call.give_number(static_cast<double>(call.runtime().timer_numbers().add(timer, is_live)));
}

void stop_timer(Call& call) {
    call.host().clear_timer(call.runtime().timer_numbers().find(call.integer(0)));
}

void request_frame(Call& call) {
    call.runtime().check_foreseen(loop_of(call).may_render() &&
                                      call.runtime().snippet().may_read_clock(),
                                  "requestAnimationFrame");
    call.give_id(loop_of(call).rendering().request_animation_frame(
        call.receiver(0, "requestAnimationFrame", 1)));
}

void request_idle(Call& call) {
    call.runtime().check_foreseen(loop_of(call).may_render() && loop_of(call).timers_have_rivals(),
                                  "requestIdleCallback");
    call.give_id(loop_of(call).idle().request(call.receiver(0, "requestIdleCallback", 1),
                                              call.milliseconds(2)));
}

void idle_deadline(Call& call) {
    web::EventLoop& loop = loop_of(call);
    call.give_duration(loop.now().since_start() + loop.idle().time_remaining(call.integer(0)));
}

web::Priority priority_at(const Call& call, std::size_t index) {
    return static_cast<web::Priority>(call.integer(index));
}

void post_task(Call& call) {
    web::PostTaskOptions options{.signal = target_at(call, 3), .delay = call.milliseconds(4)};
    if (call.number(2) >= 0) {
        options.priority = priority_at(call, 2);
    }
    const Callback task = call.callback(0, "postTask", 0);
    loop_of(call).scheduler().post_task(task, call.receiver(1, "settle postTask", 1), options);
}

web::Signals& signals_of(const Call& call) {
    return loop_of(call).signals();
}

void create_dependent_signal(Call& call) {
    std::vector<web::TargetId> sources;
    for (std::size_t index = 1; target_at(call, index) != web::TargetId::none; ++index) {
        sources.push_back(target_at(call, index));
    }
    give_target(call, signals_of(call).create_dependent(call.label(0), sources));
}

void abort_after(Call& call) {
    call.runtime().check_foreseen(loop_of(call).timers_have_rivals(), "AbortSignal.timeout");
    signals_of(call).abort_after(target_at(call, 0), call.milliseconds(1), call.value(2));
}

void request(Call& call) {
    call.give_id(
        loop_of(call).fetch(call.receiver(0, "request", 1), call.duration(2), target_at(call, 3)));
}

constexpr Native table[] = {
    {"clockResolution",
     [](Call& call) {
         call.give_number(
             static_cast<double>(loop_of(call).profile().clock_resolution.in_microseconds()));
     }},
    {"startTimer", start_timer},
    {"stopTimer", stop_timer},
    {"requestFrame", request_frame},
    {"cancelFrame",
     [](Call& call) { loop_of(call).rendering().cancel_animation_frame(call.id(0)); }},
    {"requestIdle", request_idle},
    {"cancelIdle", [](Call& call) { loop_of(call).idle().cancel(call.id(0)); }},
    {"idleDeadline", idle_deadline, false},
    {"postTask", post_task},
    {"yield",
     [](Call& call) { loop_of(call).scheduler().yield(call.receiver(0, "scheduler.yield", 0)); }},
    {"createSignal",
     [](Call& call) {
         give_target(call, signals_of(call).create(call.label(0), priority_at(call, 1)));
     }},
    {"createDependentSignal", create_dependent_signal},
    {"abort", [](Call& call) { signals_of(call).abort(target_at(call, 0), call.value(1)); }},
    {"abortAfter", abort_after},
    {"isAborted",
     [](Call& call) { call.give_flag(signals_of(call).is_aborted(target_at(call, 0))); }, false},
    {"abortReason",
     [](Call& call) { call.give_value(signals_of(call).reason(target_at(call, 0))); }},
    {"priority",
     [](Call& call) {
         call.give_number(static_cast<int>(signals_of(call).priority(target_at(call, 0))));
     }},
    {"setPriority",
     [](Call& call) {
         call.give_flag(signals_of(call).set_priority(target_at(call, 0), priority_at(call, 1)));
     }},
    {"request", request},
    {"cancelRequest", [](Call& call) { loop_of(call).waits().cancel(call.id(0)); }},
};

} // namespace

std::span<const Native> scheduling_natives() {
    return table;
}

} // namespace loopsim::js
