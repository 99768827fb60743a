#include "js/clock.h"

#include "loop/host.h"

#include <algorithm>
#include <utility>

namespace loopsim::js {

namespace {

/// A reading takes a microsecond more after each so many.
constexpr std::int64_t readings_in_callback_per_step = 10;
constexpr std::int64_t readings_in_a_row_per_step = 10'000;
/// In one callback: enough to measure a stretch of it. Any more are most likely a loop that waits.
constexpr std::int64_t readings_that_may_be_late = 2;
/// The finest step of performance.now() in a browser. Less than this is not worth an event.
constexpr Duration longest_reading = Duration::microseconds(100);

} // namespace

Time Clock::read(Host& host) {
    if (readings_in_callback_ < readings_that_may_be_late) {
        host.let_time_pass_before_reading();
    }
    // A script is shown a number, so a symbolic time takes a value here.
    const Time now(Duration::microseconds((host.now() + unspent_).since_start().in_microseconds()));
    if (now != last_reading_) {
        readings_in_a_row_ = 0;
    }
    const std::int64_t steps = std::max(readings_in_callback_++ / readings_in_callback_per_step,
                                        readings_in_a_row_++ / readings_in_a_row_per_step);
    const Duration takes = std::min(Duration::microseconds(1 + steps), longest_reading);
    unspent_ += takes;
    last_reading_ = now + takes;
    if (last_reading_ > host.world().until()) {
        host.work(std::exchange(unspent_, {}));
    }
    return now;
}

void Clock::catch_up(Host& host) {
    const Duration spent = std::exchange(unspent_, {});
    if (spent >= longest_reading) {
        host.work(spent);
    } else {
        host.advance_to(host.now() + spent);
    }
}

void Clock::walk(StateWalker& walker) const {
    walker.duration(last_reading_.since_start());
    walker.number(readings_in_a_row_);
}

} // namespace loopsim::js
