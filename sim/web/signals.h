#pragma once

#include "loop/fixed.h"
#include "loop/root_finder.h"
#include "web/task.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace loopsim::web {

/// https://wicg.github.io/scheduling-apis/#sec-task-priorities
enum class Priority : std::uint8_t { user_blocking, user_visible, background };

/// AbortSignal and TaskSignal, each of which is an event target. An AbortSignal is a TaskSignal
/// whose priority stays user-visible. https://dom.spec.whatwg.org/#interface-AbortSignal
class Signals {
public:
    explicit Signals(EventLoop& loop) : loop_(loop) {}

    TargetId create(Label name, Priority priority = Priority::user_visible);
    /// AbortSignal.any()
    TargetId create_dependent(Label name, std::span<const TargetId> sources);

    /// Removes the signal's listeners elsewhere, rejects its tasks and requests, then fires
    /// `abort`.
    void abort(TargetId signal, Handle reason);
    /// AbortSignal.timeout()
    void abort_after(TargetId signal, Duration delay, Handle reason);
    /// False for TargetId::none.
    bool is_aborted(TargetId signal) const;
    Handle reason(TargetId signal) const { return at(signal).reason; }

    Priority priority(TargetId signal) const { return at(signal).priority; }
    /// Moves the signal's tasks and fires `prioritychange`, if the priority is a new one.
    /// Returns false, for a NotAllowedError, when called from that event.
    bool set_priority(TargetId signal, Priority priority);

    /// For the parts of the host: `dependant` is a listener, a scheduled task or a request, and
    /// ends when the signal is aborted. TargetId::none does nothing.
    void add_dependant(TargetId signal, HostId dependant);
    void forget_vacant();
    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;

private:
    struct Signal {
        TargetId target;
        Priority priority;
        bool is_aborted = false;
        bool is_changing_priority = false;
        Handle reason{};
        /// Some may have ended by themselves.
        std::vector<HostId> dependants{};
        std::size_t live_at_last_sweep = 0;
        /// One that is collected could never have been aborted, and is dropped.
        std::vector<TargetId> sources{};
        /// No more than `sources` would have had with no collection. Steps go by this.
        std::int64_t least_sources = 0;
        bool has_had_follower = false;
        std::vector<TargetId> followers{};
    };

    Signal& at(TargetId signal);
    const Signal& at(TargetId signal) const;
    bool is_live(HostId dependant) const;
    bool is_heeded(const Signal& signal) const;
    void run_abort_steps(TargetId signal, bool is_follower);
    void show_holdings(const Signal& signal, RootFinder& finder) const;

    Fixed<EventLoop> loop_;
    std::vector<Signal> signals_;
    /// Those whose abort steps are under way, innermost last.
    std::vector<TargetId> aborting_;
};

} // namespace loopsim::web
