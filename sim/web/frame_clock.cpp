#include "web/frame_clock.h"

#include "web/event_loop.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace loopsim::web {
namespace {

constexpr Duration one_second = Duration::seconds(1);
/// How long a page has been without a frame when a run starts.
constexpr Duration quiet_at_start = Duration::milliseconds(50);
/// Longer ago than any rule looks back.
constexpr Time long_ago = Time{} - Duration::seconds(10);

constexpr std::array<Option, 2> page_was_quiet{
    {{"the first frame waits its turn"},
     {"the page had long been without a frame, so the first one is urgent"}}};
constexpr std::array<Option, 2> last_frame_was_early{
    {{"the frame waits its turn"}, {"the last paint came earlier, so the frame is urgent"}}};
constexpr std::array<Option, 2> last_frame_was_late{
    {{"the frame is urgent"}, {"the last paint came later, so the frame waits its turn"}}};

Option option_for(Time frame, Time now) {
    if (frame == Time::never()) {
        return {"the frame comes later"};
    }
    if (frame == now) {
        return {"the frame comes now"};
    }
    return frame < now ? Option{"the frame fell due {time} ago", Label::none, now - frame}
                       : Option{"the frame comes in {time}", Label::none, frame - now};
}

} // namespace

FrameClock::FrameClock(EventLoop& loop, RenderOpportunities opportunities)
    : loop_(loop), opportunities_(std::move(opportunities)),
      last_opportunity_(Time{} - Duration::microseconds(opportunities_.hz == 0 ? 1 : 0)),
      last_frame_(Time{} - quiet_at_start), last_frame_from_(long_ago), paint_until_(long_ago),
      is_phase_known_(opportunities_.hz == 0) {}

Duration FrameClock::since_last_frame() const {
    return loop_->now() - last_frame_;
}

Duration FrameClock::period() const {
    return tick(1) - tick(0);
}

/// Ticks are counted from `origin_`, or through the list of times, whose first is tick 0.
Time FrameClock::tick(std::int64_t number) const {
    const std::int64_t hz = opportunities_.hz;
    if (hz == 0) {
        const auto index = static_cast<std::size_t>(number);
        return opportunities_.at && index < opportunities_.at->size() ? (*opportunities_.at)[index]
                                                                      : Time::never();
    }
    return origin_ + Duration::microseconds((number * one_second.in_microseconds() + hz / 2) / hz);
}

/// The number of the first tick after `time`.
std::int64_t FrameClock::first_tick_after(Time time) const {
    if (!has_rate()) {
        const auto& at = opportunities_.at;
        return at ? std::upper_bound(at->begin(), at->end(), time) - at->begin() : 0;
    }
    // The quotient may be too low, but spares a search the exact value of a symbolic time.
    const Duration since = later_of(time, origin_) - origin_;
    std::int64_t number = since.is_symbolic() ? since / (period() + Duration::microseconds(1))
                                              : since * opportunities_.hz / one_second;
    while (tick(number) <= time) {
        ++number;
    }
    return number;
}

// Where durations vary, to place a tick among them would make a search try each time apart. So a
// paint that the program cannot tell the time of is not held to a tick.
bool FrameClock::ignores_ticks() const {
    return has_rate() && !is_observable() && loop_->world().open_durations().are_varied();
}

void FrameClock::request_unseen_paint() {
    opportunity_ = next_frame_ = open_from_ = loop_->now();
    open_until_ = open_from_ + period();
    is_prompt_ = false;
}

void FrameClock::request() {
    if (next_frame_ != Time::never()) {
        return;
    }
    if (ignores_ticks()) {
        request_unseen_paint();
        return;
    }
    const Time now = loop_->now();
    const Profile& profile = loop_->profile();
    // For the same reason, the display's phase is open again after a pause.
    if (has_rate() && loop_->world().open_durations().are_varied() &&
        now - last_opportunity_ > period() * 2) {
        origin_ = now;
        last_opportunity_ = now - period() * 2;
        is_phase_known_ = false;
    }
    // By the standard, an opportunity that came during this task has already queued a frame. An
    // engine listens to the display only once it has something to show.
    const Time since = profile.renders_promptly ? now : loop_->task_start();
    const Time after = std::max(last_opportunity_, since - Duration::microseconds(1));
    next_frame_ = tick(first_tick_after(after));
    is_prompt_ = profile.renders_promptly && has_rate() &&
                 (!has_rendered_ || now - last_opportunity_ >= period());
    open_from_ = now;
    if (is_prompt_) {
        next_frame_ = now + profile.prompt_frame_delay;
        open_until_ = now + std::max(has_seen_frame_ ? one_millisecond : period(),
                                     profile.prompt_frame_delay);
    } else if (!is_phase_known_) {
        // Ticks more than a period ago would only repeat the phases of the later ones.
        const Duration whole_period = one_millisecond * (period() / one_millisecond + 1);
        open_from_ = std::max({since, last_opportunity_, now - whole_period});
        open_until_ = std::max(next_frame_, (has_seen_frame_ ? last_opportunity_ : now) + period());
    }
    opportunity_ = next_frame_;
}

void FrameClock::withdraw() {
    next_frame_ = open_until_ = next_frame_from_ = Time::never();
}

/// The usual one first. Time::never() stands for any time after the horizon.
std::vector<Time> FrameClock::times_on_offer(Time usual, Time horizon, Stake stake) const {
    const Time last = std::min(horizon, open_until_);
    const Time latest = horizon < open_until_ ? Time::never() : last;
    std::vector<Time> times{usual};
    const auto offer = [&](Time time) {
        if (time != usual && time != times.back()) {
            times.push_back(time);
        }
    };
    if (stake == Stake::paint) {
        offer(open_from_);
        offer(latest);
    } else if (stake != Stake::next_frame) {
        for (Time time = open_from_; time < last; time += one_millisecond) {
            offer(time);
        }
        offer(last);
        offer(latest);
    } else if (horizon <= open_until_ && loop_->profile().renders_promptly) {
        // In an engine, a frame that is still to come can get ahead of what the next task queues,
        // and hold up an idle period.
        offer(latest);
    }
    return times;
}

/// The next frame may come as much later than usual as the paint before it could have.
void FrameClock::allow_for_late_paint() {
    static constexpr std::array<Option, 2> options{
        {{"the frame is prompt"}, {"the last paint came later, so the frame waits for a tick"}}};
    if (paint_until_ + period() <= open_until_) {
        return;
    }
    if (is_prompt_) {
        if (loop_->choose(ChoiceKind::frame, options) == 0) {
            paint_until_ = long_ago;
            return;
        }
        is_prompt_ = false;
        last_frame_ = last_frame_from_ = paint_until_;
    }
    open_until_ = paint_until_ + period();
}

void FrameClock::settle(Time horizon, Stake stake) {
    const Time now = loop_->now();
    const bool usually_comes = next_frame_ <= horizon;
    Time chosen = usually_comes ? next_frame_ : Time::never();
    if (stake == Stake::scripts) {
        allow_for_late_paint();
    } else if (stake == Stake::next_frame) {
        next_frame_from_ = std::min(next_frame_from_, now);
        paint_until_ = std::min(horizon, open_until_);
    }
    if (stake != Stake::nothing && open_from_ <= std::min(horizon, open_until_)) {
        const std::vector<Time> times = times_on_offer(chosen, horizon, stake);
        std::vector<Option> options(times.size());
        std::transform(times.begin(), times.end(), options.begin(),
                       [&](Time time) { return option_for(time, now); });
        chosen = times[loop_->choose(stake == Stake::paint ? ChoiceKind::paint : ChoiceKind::frame,
                                     options)];
    }
    if (chosen == Time::never()) {
        open_from_ = std::max(open_from_, horizon);
        if (usually_comes) {
            opportunity_ = next_frame_ = open_until_;
        }
        return;
    }
    opportunity_ = next_frame_ = chosen;
    open_until_ = Time::never();
}

bool FrameClock::is_starved(bool matters) {
    if (ignores_ticks()) {
        return false;
    }
    const Time limit = loop_->now() - loop_->profile().frame_starved_after;
    const bool usually_is = last_frame_ <= limit;
    if (!matters || (usually_is ? paint_until_ <= limit : last_frame_from_ > limit)) {
        return usually_is;
    }
    const auto& options = usually_is      ? last_frame_was_late
                          : has_rendered_ ? last_frame_was_early
                                          : page_was_quiet;
    return usually_is == (loop_->choose(ChoiceKind::frame, options) == 0);
}

bool FrameClock::put_off() {
    const Time limit = next_frame_ + loop_->world().slack_left();
    const bool has_rival = !loop_->prunes() || loop_->has_open_waits() ||
                           loop_->tasks().has_runnable_task() || loop_->running() != Label::none ||
                           loop_->next_wait() <= limit;
    if (!loop_->has_chooser() || is_prompt_ || !is_phase_known_ || next_frame_ != opportunity_ ||
        limit <= loop_->now() || !has_rival) {
        return false;
    }
    next_frame_ += loop_->spend_slack({.kind = ChoiceKind::lateness,
                                       .on_time = "the frame is on time",
                                       .late = "the frame is {time} late"});
    return next_frame_ != opportunity_;
}

FrameClock::Frame FrameClock::start_frame(bool runs_scripts) {
    const Time now = loop_->now();
    if (ignores_ticks()) {
        withdraw();
        return {now, 0};
    }
    const Time old_origin = origin_;
    std::int64_t wanted = first_tick_after(opportunity_) - 1;
    if (has_rate() && tick(wanted) != opportunity_) {
        origin_ = opportunity_;
        wanted = 0;
    }
    Frame frame{opportunity_, 0};
    if (now != opportunity_) {
        const std::int64_t latest = first_tick_after(now) - 1;
        frame = {tick(latest), latest - wanted};
    }
    // A prompt frame is out of step with the display, and one that no script sees shows nothing.
    if (has_rate()) {
        is_phase_known_ = !is_prompt_ && (is_phase_known_ || runs_scripts);
    }
    // While the phase stays open, runs that differ only in an unseen frame can meet again.
    if (!is_phase_known_ && !is_prompt_) {
        origin_ = old_origin;
    }
    has_rendered_ = true;
    has_seen_frame_ = has_seen_frame_ || runs_scripts;
    last_opportunity_ = frame.time;
    last_frame_ = now;
    last_frame_from_ = runs_scripts ? now : std::min(now, next_frame_from_);
    withdraw();
    return frame;
}

void FrameClock::walk(StateWalker& walker) const {
    const Time now = loop_->now();
    const Profile& profile = loop_->profile();
    const bool is_wanted = next_frame_ != Time::never();
    walker.number(subject_of(is_wanted) | subject_of(is_open()) << 1U |
                  subject_of(is_phase_known_) << 2U | subject_of(has_rendered_) << 3U |
                  subject_of(has_seen_frame_) << 4U | subject_of(is_wanted && is_prompt_) << 5U);
    if (is_wanted) {
        walker.duration(next_frame_ - now);
        walker.duration(opportunity_ - now);
    }
    if (is_open()) {
        walker.duration(open_from_ - now);
        walker.duration(open_until_ - now);
    }
    if (ignores_ticks()) {
        return;
    }
    if (!has_rate()) {
        if (tick(first_tick_after(last_opportunity_)) != Time::never()) {
            walker.duration(now.since_start());
            walker.number(first_tick_after(last_opportunity_));
        }
    } else if (loop_->may_render()) {
        // Ticks are rounded to microseconds, in a pattern that repeats.
        const std::int64_t second = one_second.in_microseconds();
        walker.duration((now - origin_) %
                        Duration::microseconds(second / std::gcd(second, opportunities_.hz)));
        walker.duration(std::min(now - last_opportunity_, period()));
        walker.duration(std::min(now - std::max(paint_until_, last_opportunity_), period()));
    }
    if (loop_->may_render() && profile.frame_starved_after != Duration{}) {
        for (const Time time : {last_frame_, last_frame_from_, std::max(paint_until_, last_frame_),
                                std::min(next_frame_from_, now)}) {
            walker.duration(std::min(now - time, profile.frame_starved_after));
        }
    }
}

} // namespace loopsim::web
