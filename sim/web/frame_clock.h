#pragma once

#include "loop/fixed.h"
#include "web/task.h"

#include <cstdint>
#include <memory>
#include <vector>

namespace loopsim::web {

/// When a page may render.
struct RenderOpportunities {
    /// Per second. 0 leaves only those in `at`.
    std::int64_t hz = 60;
    /// In order. May be null.
    std::shared_ptr<const std::vector<Time>> at{};
    /// False if the program can neither run a script in a frame nor wait for one, so that
    /// every choice about a frame is of ChoiceKind::paint.
    bool are_observable = true;
};

/// Decides when the next frame comes. It keeps no time for a page that wants none.
/// https://html.spec.whatwg.org/multipage/webappapis.html#rendering-opportunity
class FrameClock {
public:
    FrameClock(EventLoop& loop, RenderOpportunities opportunities);

    /// Time::never() if no frame is wanted, or if none will come.
    Time next_frame() const { return next_frame_; }
    bool is_prompt() const { return is_prompt_; }
    bool has_rate() const { return opportunities_.hz != 0; }
    bool is_observable() const { return opportunities_.are_observable; }
    Duration since_last_frame() const;

    /// The page has something to show, or has no longer.
    void request();
    void withdraw();
    Duration period() const;

    /// Whether the chooser may still move the next frame.
    bool is_open() const { return open_until_ != Time::never(); }
    /// If so, the earliest time that it can have.
    Time open_from() const { return open_from_; }
    /// What the time of a frame could change.
    enum class Stake : std::uint8_t {
        nothing,
        /// It only paints, in a program that can never tell when.
        paint,
        /// It only paints, and no script can run before the horizon.
        next_frame,
        /// It only paints so far, but a script that runs first may give it a callback.
        possible_scripts,
        scripts,
    };
    /// Decides whether the next frame comes by `horizon`, and if so when.
    void settle(Time horizon, Stake stake);
    /// Whether Profile::frame_starved_after has passed since the last frame. Where that is open,
    /// the chooser is asked if it `matters`.
    bool is_starved(bool matters);
    /// Asks whether a frame that is due comes late, and returns true if so.
    bool put_off();

    struct Frame {
        /// The latest opportunity.
        Time time;
        /// Those that went by while it waited.
        std::int64_t dropped;
    };
    /// The frame that was wanted starts now.
    Frame start_frame(bool runs_scripts);

    void walk(StateWalker& walker) const;

private:
    std::int64_t first_tick_after(Time time) const;
    Time tick(std::int64_t number) const;
    void allow_for_late_paint();
    void request_unseen_paint();
    /// Whether the ticks play no part in when a frame comes.
    bool ignores_ticks() const;
    std::vector<Time> times_on_offer(Time usual, Time horizon, Stake stake) const;

    Fixed<EventLoop> loop_;
    RenderOpportunities opportunities_;
    Time next_frame_ = Time::never();
    /// The tick that `next_frame_` stands for, which is earlier if the frame is late.
    Time opportunity_;
    Time last_opportunity_;
    Time last_frame_;
    /// A time at which the display ticks.
    Time origin_;
    /// The times between which the chooser may still put the next frame.
    Time open_from_;
    Time open_until_ = Time::never();
    /// To ask about each frame that only paints would multiply the states of a search. These keep
    /// the times that it could have had, for when a later frame runs a script: the earliest for
    /// the next frame and for the last, and the latest for either.
    Time next_frame_from_ = Time::never();
    Time last_frame_from_;
    Time paint_until_;
    bool is_phase_known_ = false;
    bool has_rendered_ = false;
    /// A script has run in a frame.
    bool has_seen_frame_ = false;
    bool is_prompt_ = false;
};

} // namespace loopsim::web
