// The natives that every host has; native.d.ts says what each does.

#include "core/error.h"
#include "js/binding.h"
#include "js/mendings.h"
#include "js/script_runtime.h"
#include "js/snippet.h"

#include <algorithm>

namespace loopsim::js {

namespace {

/// So that a runaway is stopped as soon whether its lines are long or short.
constexpr std::size_t logged_bytes_per_step = 4;

void log(Call& call) {
    const std::string text = call.text(0);
    call.runtime().first_write().before_write(call.host(), call.runtime().snippet());
    call.host().world().charge_steps(
        static_cast<std::int64_t>(text.size() / logged_bytes_per_step));
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        call.host().log(std::string_view(text).substr(start, end - start));
        start = end + 1;
    }
}

void set_timer(Call& call) {
    const bool repeats = call.flag(3);
    call.runtime().first_write().timer_was_set(call.number(2));
    const Callback callback = call.callback(0, repeats ? "setInterval" : "setTimeout", 1);
    call.give_id(
        call.host().set_timer(callback, call.number(2), repeats ? Repeat::yes : Repeat::no));
}

void queue_microtask(Call& call) {
    call.runtime().contexts().note_job(call.host().scheduling_state());
    call.host().queue_microtask({call.job(0), call.name("queueMicrotask", 1)});
}

void close_with(Call& call) {
    call.runtime().close_with(call.job(0), call.host().scheduling_state());
}

// Every event is stamped, and a stamp that nothing reads must not keep two states apart.
void time(Call& call) {
    const bool is_read = call.runtime().snippet().may_read_clock() || !call.host().has_chooser();
    call.give_duration(is_read ? call.host().now().since_start() : Duration{});
}

void read_stamp(Call& call) {
    call.host().world().openness().reads_stamp = true;
    call.runtime().check_foreseen(call.runtime().snippet().may_read_clock(), "the clock");
}

void random(Call& call) {
    Host& host = call.host();
    if (host.is_tracing() && host.has_chooser()) {
        host.set_position(call.runtime().position());
    }
    call.give_number(call.runtime().draws().next(host));
}

void given_time(Call& call) {
    if (const DurationRange range = call.duration(0); !call.host().varies(range)) {
        call.give_duration(range.usual);
    }
}

void work(Call& call) {
    call.host().work(call.host().draw(call.duration(0), call.name("request", 1)));
}

void fail_assertion(Call& call) {
    call.host().fail({Failure::Kind::assertion, call.text(0), call.runtime().position()});
}

void refuse(Call& call) {
    throw InputError(call.text(0), call.text(1), call.runtime().position());
}

const HostName& host_name(const Call& call) {
    return call.runtime().snippet().program().host;
}

constexpr Native table[] = {
    {"log", log},
    {"setTimer", set_timer},
    {"clearTimer", [](Call& call) { call.host().clear_timer(call.id(0)); }},
    {"queueMicrotask", queue_microtask},
    {"fetch",
     [](Call& call) { call.host().fetch(call.callback(0, "fetch", 1), call.duration(2)); }},
    {"givenTime", given_time},
    {"time", time},
    {"readStamp", read_stamp},
    {"random", random, false},
    {"refuse", refuse},
    {"hostName", [](Call& call) { call.give_text(host_name(call).text); }},
    {"nodeVersion", [](Call& call) { call.give_number(host_name(call).version); }},
    {"isModule",
     [](Call& call) { call.give_flag(call.runtime().snippet().code().goal == Goal::module); }},
    {"source",
     [](Call& call) {
         call.give_text(call.runtime().snippet().program().javascript->source.text);
     }},
    {"awaitsPromisesDirectly",
     [](Call& call) { call.give_flag(call.host().awaits_promises_directly()); }},
    {"closesRejectingIterators",
     [](Call& call) { call.give_flag(closes_rejecting_iterators(host_name(call))); }},
    {"closeWith", close_with},
    {"work", work},
    {"failAssertion", fail_assertion},
    {"watchModule", [](Call& call) { call.runtime().watch_module(call.value(0)); }},
    {"hurryNextJob", [](Call& call) { call.runtime().hurry_next_job(); }},
};

} // namespace

std::span<const Native> shared_natives() {
    return table;
}

} // namespace loopsim::js
