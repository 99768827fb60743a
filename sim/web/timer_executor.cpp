#include "web/timer_executor.h"

namespace loopsim::web {

void TimerExecutor::schedule(Cause cause, Age age) {
    if (awaited_ != Cause::none) {
        return;
    }
    awaited_ = cause;
    if (!empty() && runnables_.back().cause == cause &&
        (takes_turns_ || runnables_.back().places.is_followed_by(age))) {
        ++runnables_.back().places.count;
    } else {
        runnables_.push_back({cause, {age}});
    }
}

void TimerExecutor::cancel() {
    // The runnable of a cancelled delay stays in line, but can never fire a timer.
    if (awaited_ == Cause::delay_ended) {
        runnables_.back().cause = Cause::none;
    }
    awaited_ = Cause::none;
}

void TimerExecutor::take_first(Age back) {
    awaited_ = first_fires() ? Cause::none : awaited_;
    if (!runnables_.front().places.drop_first()) {
        runnables_.pop_front();
    }
    if (takes_turns_ && !empty()) {
        runnables_.front().places.first = back;
    }
}

void TimerExecutor::walk(StateWalker& walker) const {
    walker.number(runnables_.size() << 2U | subject_of(awaited_));
    runnables_.for_each([&](const Runnables& each) {
        walker.number(each.places.count << 2U | subject_of(each.cause));
    });
}

} // namespace loopsim::web
