#include "web/rendering.h"

#include "web/collector.h"
#include "web/event_loop.h"
#include "web/links.h"

#include <algorithm>
#include <array>
#include <utility>

namespace loopsim::web {
namespace {

constexpr Rule step_order{
    "rendering-steps",
    "A frame fires resize, scroll, media query and animation events, in that order, before its "
    "callbacks.",
    HTML_LOOP "#update-the-rendering"};
constexpr Rule aligned_input{
    "chromium-aligned-input", "Chromium delivers moves and wheels at the start of the next frame.",
    CHROMIUM_SOURCE "third_party/blink/renderer/platform/widget/input/main_thread_event_queue.cc"};
constexpr Rule frame_callbacks{
    "animation-frame-callbacks",
    "A frame runs the callbacks requested before it, in order; new requests wait for the next one.",
    HTML_STANDARD "imagebitmap-and-animations.html#run-the-animation-frame-callbacks"};
constexpr Rule style_and_layout{
    "style-and-layout",
    "Style and layout are worked out once, after the animation frame callbacks.",
    HTML_LOOP "#update-the-rendering"};
constexpr Rule one_paint{"paint", "One paint shows all the changes made since the last one.",
                         HTML_LOOP "#update-the-rendering"};
constexpr Rule frames_lost{
    "frames-dropped", "No frame can start while a task runs, so these opportunities were lost.",
    HTML_LOOP "#rendering-opportunity"};
constexpr Rule hidden_page{"page-hidden",
                           "A hidden page is not rendered, and its timers are throttled.",
                           HTML_STANDARD "interaction.html#update-the-visibility-state"};

constexpr std::int64_t steps_for_a_frame = 10;

/// By FrameStep.
constexpr std::array<std::string_view, 6> step_names{"input",         "resize",     "scroll",
                                                     "media queries", "animations", "fullscreen"};

void trace_step(EventLoop& loop, std::string_view step, const Rule& rule) {
    if (loop.is_tracing()) {
        loop.emit({.type = EventType::render_step, .detail = step, .rule = &rule});
    }
}

} // namespace

Rendering::Rendering(EventLoop& loop, RenderOpportunities opportunities)
    : loop_(loop), clock_(loop, std::move(opportunities)),
      callbacks_(loop.labels().intern("animation frames")) {}

HostId Rendering::request_animation_frame(Callback callback) {
    const HostId request = callbacks_.add(
        *loop_, {.callback = callback, .by = loop_->running(), .document = loop_->document()},
        loop_->is_fully_active(loop_->document()));
    reconsider();
    return request;
}

void Rendering::cancel_animation_frame(HostId request) {
    if (callbacks_.find(request) != nullptr) {
        callbacks_.take(*loop_, request, EventType::callback_cancelled);
        reconsider();
    }
}

void Rendering::queue_event(FrameStep step, TargetId target, Label type) {
    const FrameEvent event{step, target, type};
    if (asked_for_.insert(event).second) {
        events_.push_back(event);
        loop_->note("event waits for a frame", type, &step_order);
        invalidate();
    }
}

void Rendering::animate(TargetId target, Duration duration, Label start, Label end) {
    if (animations_.size() == limits::pending_work) {
        throw LimitReached(Limit::pending_work);
    }
    animations_.push_back({target, duration, start, end});
    reconsider();
}

void Rendering::resize_viewport(std::int64_t width) {
    if (width != loop_->tree().viewport_width()) {
        loop_->tree().set_width(TargetId::document, width);
        was_resized_ = true;
        queue_event(FrameStep::resize, TargetId::window, loop_->labels().intern("resize"));
    }
}

TargetId Rendering::match_media(Label name, std::int64_t min_width) {
    media_queries_.push_back({loop_->events().create_target(name, 0, TargetKind::media_query),
                              min_width, loop_->tree().viewport_width() >= min_width});
    return media_queries_.back().target;
}

void Rendering::forget_vacant() {
    loop_->events().compact(media_queries_);
}

// https://drafts.csswg.org/cssom-view/#evaluate-media-queries-and-report-changes
void Rendering::evaluate_media_queries() {
    if (!std::exchange(was_resized_, false)) {
        return;
    }
    loop_->world().charge_steps(static_cast<std::int64_t>(media_queries_.size()));
    for (MediaQuery& query : media_queries_) {
        const bool matches = loop_->tree().viewport_width() >= query.min_width;
        if (std::exchange(query.matched, matches) != matches) {
            events_.push_back(
                {FrameStep::media_queries, query.target, loop_->labels().intern("change")});
        }
    }
}

void Rendering::invalidate(std::int64_t mutations) {
    mutations_ += mutations;
    if (!needs_paint_) {
        needs_paint_ = true;
        reconsider();
    }
}

void Rendering::request_layout() {
    needs_layout_ = true;
    reconsider();
}

void Rendering::set_hidden(bool is_hidden) {
    if (!loop_->has_started()) {
        is_hidden_ = is_hidden;
        loop_->waits().set_throttled(is_hidden);
        return;
    }
    const Callback name = named(loop_->labels().intern("visibilitychange"));
    Task task = loop_->make_task(TaskKind::visibility, name, subject_of(is_hidden));
    task.document = DocumentId::main;
    loop_->queue(Source::user_interaction, task);
}

// https://html.spec.whatwg.org/multipage/interaction.html#update-the-visibility-state
void Rendering::update_visibility(bool is_hidden) {
    if (is_hidden_ == is_hidden) {
        return;
    }
    is_hidden_ = is_hidden;
    loop_->note(is_hidden ? "page hidden" : "page visible", Label::none, &hidden_page);
    loop_->waits().set_throttled(is_hidden);
    reconsider();
    loop_->events().dispatch({.type = loop_->labels().intern("visibilitychange"),
                              .target = TargetId::document,
                              .bubbles = true});
}

void Rendering::set_blocked(bool is_blocked) {
    is_blocked_ = is_blocked;
    reconsider();
}

void Rendering::activity_changed(DocumentId document) {
    callbacks_.set_active(*loop_, document, loop_->is_fully_active(document));
    reconsider();
}

void Rendering::clear() {
    callbacks_.clear(*loop_);
    task_ = Age::none;
    clock_.withdraw();
}

// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
void Rendering::update() {
    const FrameClock::Frame frame = clock_.start_frame(has_scripts());
    stop_waiting();
    count(frame);
    is_updating_ = true;
    fire_events(FrameStep::input);
    fire_events(FrameStep::resize);
    fire_events(FrameStep::scroll);
    evaluate_media_queries();
    fire_events(FrameStep::media_queries);
    update_animations(frame.time);
    fire_events(FrameStep::animations);
    fire_events(FrameStep::fullscreen);
    run_animation_frame_callbacks(frame.time);
    update_layout();
    paint();
    is_updating_ = false;
    reconsider();
    loop_->idle().frame_ended();
}

void Rendering::count(const FrameClock::Frame& frame) {
    loop_->world().charge_steps(steps_for_a_frame);
    loop_->world().note_running(loop_->words().update_the_rendering);
    ++loop_->statistics().frames;
    loop_->statistics().frames_dropped += static_cast<std::uint64_t>(frame.dropped);
    if (frame.dropped != 0 && loop_->is_tracing()) {
        loop_->emit(
            {.type = EventType::frames_dropped, .count = frame.dropped, .rule = &frames_lost});
    }
}

void Rendering::fire_events(FrameStep step) {
    if (events_.empty()) {
        return;
    }
    const auto others = std::stable_partition(
        events_.begin(), events_.end(), [&](const FrameEvent& each) { return each.step != step; });
    firing_.assign(others, events_.end());
    events_.erase(others, events_.end());
    for (const FrameEvent& event : firing_) {
        asked_for_.erase(event);
    }
    if (!firing_.empty()) {
        trace_step(*loop_, step_names[static_cast<std::size_t>(step)],
                   step == FrameStep::input ? aligned_input : step_order);
    }
    for (const FrameEvent& event : firing_) {
        const bool bubbles = step == FrameStep::scroll
                                 ? event.target == TargetId::document
                                 : step != FrameStep::resize && step != FrameStep::media_queries;
        loop_->events().dispatch({.type = event.type, .target = event.target, .bubbles = bubbles});
    }
    firing_.clear();
}

// https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events
void Rendering::update_animations(Time frame) {
    if (animations_.empty()) {
        return;
    }
    loop_->world().charge_steps(static_cast<std::int64_t>(animations_.size()));
    needs_paint_ = true;
    // Events are sent in the order of the times for which they were scheduled.
    std::vector<std::pair<Time, FrameEvent>> due;
    for (Animation& animation : animations_) {
        if (animation.ends == Time::never()) {
            animation.ends = frame + animation.duration;
            due.push_back({frame, {FrameStep::animations, animation.target, animation.start}});
        }
        if (animation.ends <= frame) {
            due.push_back(
                {animation.ends, {FrameStep::animations, animation.target, animation.end}});
        }
    }
    std::erase_if(animations_, [&](const Animation& each) { return each.ends <= frame; });
    std::stable_sort(due.begin(), due.end(),
                     [](const auto& left, const auto& right) { return left.first < right.first; });
    for (const auto& [time, event] : due) {
        if (event.type != Label::none) {
            events_.push_back(event);
        }
    }
}

// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#run-the-animation-frame-callbacks
void Rendering::run_animation_frame_callbacks(Time frame) {
    callbacks_.start_round();
    if (callbacks_.next_of_round() == HostId::none) {
        return;
    }
    trace_step(*loop_, "animation frame callbacks", frame_callbacks);
    std::optional<EventLoop::StackEntry> no_checkpoints;
    if (loop_->kind() != AgentKind::window &&
        !loop_->profile().checkpoints_between_worker_frame_callbacks) {
        no_checkpoints.emplace(*loop_);
    }
    for (HostId id{}; (id = callbacks_.next_of_round()) != HostId::none;) {
        const CallbackRequest request =
            callbacks_.take(*loop_, id, EventType::callback_run, &frame_callbacks);
        loop_->set_scheduling_state(pack({.document = request.document}));
        loop_->call(request.callback, {.number = frame.since_start().in_microseconds()});
    }
    loop_->set_scheduling_state(SchedulingState::none);
    if (no_checkpoints) {
        no_checkpoints.reset();
        loop_->clean_up_after_script();
    }
}

void Rendering::update_layout() {
    const bool was_requested = std::exchange(needs_layout_, false);
    if (!was_requested && !needs_paint_) {
        return;
    }
    trace_step(*loop_, "style and layout", style_and_layout);
    if (loop_->layout_observers().take_news() || was_requested) {
        needs_layout_ = loop_->layout_observers().run_resize_loop();
        loop_->layout_observers().update_intersections();
    }
}

void Rendering::paint() {
    if (!std::exchange(needs_paint_, false)) {
        return;
    }
    ++loop_->statistics().paints;
    if (loop_->is_tracing()) {
        loop_->emit({.type = EventType::paint,
                     .count = mutations_ == 0 ? std::nullopt : std::optional(mutations_),
                     .rule = &one_paint});
    }
    mutations_ = 0;
}

void Rendering::show_roots(RootFinder& finder) const {
    callbacks_.show_roots(finder);
    for (const FrameEvent& event : events_) {
        show_held(event.target, finder);
    }
    for (const FrameEvent& event : firing_) {
        show_held(event.target, finder);
    }
    for (const Animation& animation : animations_) {
        show_held(animation.target, finder);
    }
}

void Rendering::walk(StateWalker& walker) const {
    clock_.walk(walker);
    callbacks_.walk(walker);
    walker.number(events_.size() << 32U | animations_.size() << 5U | subject_of(needs_paint_) |
                  subject_of(needs_layout_) << 1U | subject_of(is_hidden_) << 2U |
                  subject_of(is_blocked_) << 3U);
    for (const FrameEvent& event : events_) {
        walker.number(event.step);
        walker.number(subject_of(event.type, event.target));
    }

    for (const MediaQuery& query : media_queries_) {
        walker.number(subject_of(query.min_width) << 1U | subject_of(query.matched));
    }
    for (const Animation& animation : animations_) {
        const bool has_begun = animation.ends != Time::never();
        walker.number(subject_of(has_begun ? Label::none : animation.start, animation.target));

        walker.number(subject_of(animation.end) << 1U | subject_of(has_begun));
        walker.duration(has_begun ? animation.ends - loop_->now() : animation.duration);
    }
}

void Rendering::list_waiting(std::vector<Label>& names) const {
    callbacks_.list_waiting(names);
    if (needs_paint_ && task_ == Age::none) {
        names.push_back(loop_->words().update_the_rendering);
    }
}

} // namespace loopsim::web
