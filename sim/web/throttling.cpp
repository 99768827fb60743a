// How the timers of a hidden page are held back.

#include "web/event_loop.h"
#include "web/waits.h"

#include <algorithm>

namespace loopsim::web {
namespace {

constexpr Duration throttled_period = Duration::seconds(1);
constexpr Duration intensive_period = Duration::seconds(60);
constexpr std::uint8_t intensive_nesting_level = 5;

Time rounded_up(Time time, Time origin, Duration period) {
    const Duration since = std::max(time, origin) - origin;
    return origin + period * ((since + period - Duration::microseconds(1)) / period);
}

} // namespace

void Waits::set_throttled(bool is_throttled) {
    const bool held_some = is_throttled_ && loop_->now() - throttled_since_ >= intensive_period;
    is_throttled_ = is_throttled;
    loop_->set_any_delay_telling(is_throttled_);
    throttled_since_ = last_wake_ = loop_->now();
    if (!held_some) {
        return;
    }
    std::vector<HostId> ids;
    timers_.for_each([&](Time /*due*/, const Listing& each) {
        if (is_live(each)) {
            ids.push_back(each.id);
        }
    });
    loop_->world().charge_steps(static_cast<std::int64_t>(ids.size()));
    timers_ = {};
    for (const HostId id : ids) {
        add_timer(id);
    }
}

Time Waits::throttled_wake() const {
    if (timers_.empty()) {
        return Time::never();
    }
    if (loop_->profile().throttling == Throttling::minimum_delay) {
        return std::max(first_timer_due(), last_wake_ + throttled_period);
    }
    return rounded_up(first_timer_due(), throttled_since_, throttled_period);
}

bool Waits::is_exempt(const Wait& wait) const {
    return wait.delay == Duration{} && loop_->profile().throttling != Throttling::minimum_delay;
}

bool Waits::hold_for_a_minute(HostId id) {
    const Time now = loop_->now();
    Wait& wait = records_[id];
    if (loop_->profile().throttling != Throttling::aligned_and_intensive ||
        wait.nesting_level < intensive_nesting_level || now - throttled_since_ < intensive_period) {
        return false;
    }
    const Time wake = rounded_up(wait.due, throttled_since_, intensive_period);
    if (wake > now) {
        list(id, wake + leeway_of(wait));
    }
    return wake > now;
}

} // namespace loopsim::web
