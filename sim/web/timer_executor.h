#pragma once

#include "loop/fifo.h"
#include "web/age_run.h"
#include "web/task.h"

#include <cstdint>

namespace loopsim::web {

/// Firefox queues no task for a timer. It queues a runnable that fires whatever is then due, so all
/// of a global's timers share one place in line. Clearing the first timer does not take its
/// runnable back: that becomes spare, and may yet fire a later timer or hold one up.
/// https://searchfox.org/mozilla-central/source/dom/base/TimeoutExecutor.cpp
class TimerExecutor {
public:
    /// How a runnable came to be queued. It fires timers only if that is what they now wait for.
    enum class Cause : std::uint8_t { none, due_at_once, delay_ended };

    /// A window's runnables take turns: each joins the line only when the one before leaves it.
    /// https://searchfox.org/mozilla-central/source/xpcom/threads/ThrottledEventQueue.h
    explicit TimerExecutor(bool takes_turns) : takes_turns_(takes_turns) {}

    bool empty() const { return runnables_.empty(); }
    /// That of the first runnable, of which there must be one.
    Age place() const { return runnables_.front().places.first; }
    Cause awaited() const { return awaited_; }
    bool first_fires() const {
        return awaited_ != Cause::none && runnables_.front().cause == awaited_;
    }

    /// Queues a runnable, unless one is awaited already.
    void schedule(Cause cause, Age age);
    void cancel();
    /// The first runnable leaves the line, whose end is at `back`.
    void take_first(Age back);

    /// Calls `visit(age)` for each place in line.
    template <class Visitor> void for_each_place(Visitor visit) const {
        for (std::size_t index = 0; index < (takes_turns_ && !empty() ? 1 : runnables_.size());
             ++index) {
            visit(runnables_[index].places.first);
        }
    }
    void walk(StateWalker& walker) const;

private:
    /// Alike and in a row.
    struct Runnables {
        Cause cause = Cause::none;
        AgeRun places{};
    };

    Fifo<Runnables> runnables_;
    Cause awaited_ = Cause::none;
    bool takes_turns_;
};

} // namespace loopsim::web
