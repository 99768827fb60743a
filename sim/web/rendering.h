#pragma once

#include "loop/fixed.h"
#include "loop/root_finder.h"
#include "web/callback_list.h"
#include "web/frame_clock.h"
#include "web/task.h"

#include <compare>
#include <cstdint>
#include <set>
#include <vector>

namespace loopsim::web {

/// The steps of a frame that fire events, in their order. All precede the animation frame
/// callbacks.
enum class FrameStep : std::uint8_t {
    input,
    resize,
    scroll,
    media_queries,
    animations,
    fullscreen
};

/// What a page has to show, and "update the rendering".
/// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
class Rendering {
public:
    Rendering(EventLoop& loop, RenderOpportunities opportunities);

    /// `callback` gets the frame's time, in microseconds, as Argument::number.
    HostId request_animation_frame(Callback callback);
    void cancel_animation_frame(HostId request);

    /// Fires an event in the next frame: once, however often it is asked for before then.
    void queue_event(FrameStep step, TargetId target, Label type);
    /// An animation that begins in the next frame and keeps the page rendering while it lasts.
    /// Fires `start` (unless that is Label::none) and `end` at `target`.
    void animate(TargetId target, Duration duration, Label start, Label end);
    /// Fires `resize` in the next frame, if the width is a new one.
    void resize_viewport(std::int64_t width);
    /// A MediaQueryList for (min-width: …). A frame fires `change` at it if its answer is a new
    /// one.
    TargetId match_media(Label name, std::int64_t min_width);
    /// The page needs a paint. `mutations` is how many more of them the paint will show.
    void invalidate(std::int64_t mutations = 0);

    bool is_hidden() const { return is_hidden_; }
    /// Queues the task that changes the state and fires visibilitychange. Before the first turn it
    /// sets how the page starts.
    void set_hidden(bool is_hidden);

    // For the event loop.

    /// A page that is render-blocked has no frames.
    void set_blocked(bool is_blocked);
    /// An observer has something new to look at.
    void request_layout();
    void activity_changed(DocumentId document);
    void update_visibility(bool is_hidden);
    void clear();
    void input_was_handled();
    void forget_vacant();

    FrameClock& clock() { return clock_; }
    const FrameClock& clock() const { return clock_; }
    /// When the next frame is to be queued or run; Time::never() if it is already queued.
    Time next_frame() const { return task_ == Age::none ? clock_.next_frame() : Time::never(); }
    /// Whether the next frame calls a script, or may by the time it comes, so that its timing can
    /// change an order.
    bool may_run_scripts() const;
    /// A frame is due: queue its task.
    void queue_frame();
    /// See FrameClock::settle.
    void settle_frame(Time horizon);
    /// Where rendering is a step of the turn: whether this turn has it.
    bool is_due_in_turn();
    void update();

    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;
    void list_waiting(std::vector<Label>& names) const;

private:
    struct FrameEvent {
        FrameStep step;
        TargetId target;
        Label type;

        auto operator<=>(const FrameEvent&) const = default;
    };

    struct Animation {
        TargetId target;
        Duration duration;
        Label start;
        Label end;
        Time ends = Time::never();
    };

    struct MediaQuery {
        TargetId target;
        std::int64_t min_width;
        bool matched;
    };

    bool has_scripts() const;
    void reconsider();
    void stop_waiting();
    FrameClock::Stake stake() const;

    void count(const FrameClock::Frame& frame);
    void fire_events(FrameStep step);
    void evaluate_media_queries();
    void update_animations(Time frame);
    void run_animation_frame_callbacks(Time frame);
    void update_layout();
    void paint();

    Fixed<EventLoop> loop_;
    FrameClock clock_;
    CallbackList<pool::animation_frames> callbacks_;
    std::vector<FrameEvent> events_;
    /// Those of `events_` that came through `queue_event`.
    std::set<FrameEvent> asked_for_;
    std::vector<FrameEvent> firing_;
    std::vector<Animation> animations_;
    std::vector<MediaQuery> media_queries_;
    Age task_ = Age::none;
    std::int64_t mutations_ = 0;
    bool needs_paint_ = false;
    bool needs_layout_ = false;
    bool was_resized_ = false;
    bool is_hidden_ = false;
    bool is_blocked_ = false;
    bool is_updating_ = false;
};

} // namespace loopsim::web
