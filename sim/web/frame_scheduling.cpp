// Whether a page wants a frame, and how that frame takes its turn among the tasks.

#include "web/event_loop.h"
#include "web/links.h"
#include "web/rendering.h"

#include <array>

namespace loopsim::web {
namespace {

constexpr Rule opportunity{
    "rendering-opportunity",
    "When the display is ready for a frame, the browser queues a task to update the rendering.",
    HTML_LOOP "#rendering-opportunity"};
constexpr Rule prompt_frame{"engine-prompt-frame",
                            "A page that is not animating gets its frame at once, not at a tick.",
                            HTML_LOOP "#rendering-opportunity"};
constexpr Rule frame_after_input{
    "chromium-frame-after-input",
    "After input Chromium holds ordinary tasks back until the frame that shows its effect.",
    CHROMIUM_SCHEDULER};

} // namespace

void Rendering::input_was_handled() {
    if (loop_->profile().tasks_wait_for_frame_after_input && clock_.next_frame() != Time::never()) {
        loop_->note("tasks wait for the frame", Label::none, &frame_after_input);
        loop_->tasks().prefer(Source::rendering, Preference::starved_frame);
        if (clock_.has_rate() && !loop_->tasks().is_shared(Source::rendering)) {
            loop_->tasks().set_floor(Preference::user_blocking);
        }
    }
}

bool Rendering::has_scripts() const {
    return callbacks_.has_active() || !events_.empty() || !animations_.empty() ||
           ((needs_layout_ || needs_paint_) && !loop_->layout_observers().empty());
}

bool Rendering::may_run_scripts() const {
    return has_scripts() ||
           (clock_.is_observable() && clock_.next_frame() != Time::never() && !clock_.is_open());
}

void Rendering::reconsider() {
    if (is_updating_) {
        return;
    }
    if (!is_hidden_ && !is_blocked_ && (needs_paint_ || has_scripts())) {
        if (clock_.next_frame() == Time::never() && clock_.has_rate() && has_scripts() &&
            loop_->running() != Label::none) {
            loop_->let_time_slip_before(loop_->words().update_the_rendering, clock_.period());
        }
        clock_.request();
        return;
    }
    clock_.withdraw();
    if (task_ != Age::none) {
        loop_->tasks().remove(Source::rendering, task_);
    }
    stop_waiting();
}

void Rendering::stop_waiting() {
    task_ = Age::none;
    if (loop_->profile().frame_starved_after != Duration{}) {
        loop_->tasks().prefer(Source::rendering, Preference::normal);
        loop_->tasks().set_floor(Preference::idle);
    }
}

FrameClock::Stake Rendering::stake() const {
    using Stake = FrameClock::Stake;
    if (!loop_->has_chooser()) {
        return Stake::nothing;
    }
    if (!has_scripts() && !clock_.is_observable()) {
        return loop_->is_busy() || loop_->is_waiting() ? Stake::paint : Stake::nothing;
    }
    if (!loop_->prunes()) {
        return has_scripts() ? Stake::scripts : Stake::possible_scripts;
    }
    // How long ago it fell due decides how soon the one after it comes, rival or no rival.
    const bool may_be_overdue = clock_.open_from() < loop_->now();
    const bool is_busy = loop_->is_busy() || loop_->has_open_waits() ||
                         (may_be_overdue && loop_->next_wait() <= loop_->now()) ||
                         loop_->world().next_time_of_others(loop_->agent()) != Time::never();
    const bool has_rival = is_busy || loop_->next_wait() != Time::never() ||
                           loop_->idle().has_callbacks() || loop_->world().until() != Time::never();
    if (!has_rival && !(may_be_overdue && has_scripts())) {
        return Stake::nothing;
    }
    if (has_scripts()) {
        return Stake::scripts;
    }
    // An idle period waits for a prompt frame, and ends at any other.
    return is_busy || loop_->idle().has_callbacks() ? Stake::possible_scripts : Stake::next_frame;
}

void Rendering::settle_frame(Time horizon) {
    clock_.settle(horizon, stake());
}

void Rendering::queue_frame() {
    if (!loop_->profile().picks_any_queue && may_run_scripts() && clock_.put_off()) {
        return;
    }
    task_ = loop_->tasks().push(
        Source::rendering,
        {.kind = TaskKind::rendering, .callback = named(loop_->words().update_the_rendering)},
        clock_.is_prompt() ? &prompt_frame : &opportunity);
}

bool Rendering::is_due_in_turn() {
    if (clock_.is_open()) {
        settle_frame(loop_->now());
    }
    if (clock_.next_frame() > loop_->now()) {
        return false;
    }
    if (!loop_->profile().picks_any_queue || !loop_->tasks().has_runnable_task()) {
        return true;
    }
    static constexpr std::array<Option, 2> options{
        {{"the page renders in this turn"}, {"rendering is put off for another task"}}};
    return loop_->choose(may_run_scripts() ? ChoiceKind::frame : ChoiceKind::paint, options) == 0;
}

} // namespace loopsim::web
