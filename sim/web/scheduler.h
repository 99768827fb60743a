#pragma once

#include "loop/fixed.h"
#include "loop/root_finder.h"
#include "loop/slots.h"
#include "web/signals.h"
#include "web/task.h"

#include <cstdint>
#include <optional>
#include <span>

namespace loopsim::web {

/// What running code hands on to its continuations: the meaning of a SchedulingState.
struct Context {
    /// Left out, it follows the signal.
    std::optional<Priority> priority{};
    TargetId signal = TargetId::none;
    DocumentId document = DocumentId::main;
};

/// Eight bits of document, two of priority and the signal's 22, such that the default is zero.
constexpr SchedulingState pack(const Context& context) {
    const std::uint64_t priority = context.priority ? subject_of(*context.priority) + 1 : 0;
    const std::uint64_t signal = subject_of(context.signal) ^ subject_of(TargetId::none);
    return static_cast<SchedulingState>(signal << 10U | priority << 8U |
                                        subject_of(context.document));
}

constexpr Context unpack(SchedulingState state) {
    const std::uint64_t bits = subject_of(state);
    const std::uint64_t priority = bits >> 8U & 3U;
    return {priority == 0 ? std::nullopt : std::optional(static_cast<Priority>(priority - 1)),
            static_cast<TargetId>(bits >> 10U ^ subject_of(TargetId::none)),
            static_cast<DocumentId>(bits & 0xFFU)};
}

struct PostTaskOptions {
    /// Left out, it follows the signal.
    std::optional<Priority> priority{};
    TargetId signal = TargetId::none;
    Duration delay{};
};

/// scheduler.postTask and scheduler.yield. https://wicg.github.io/scheduling-apis/
///
/// Each `settle` settles the promise that the script was given. It is called once, perhaps before
/// the request returns, with the result, the exception or the signal's reason as Argument::value,
/// and Argument::is_failure for the last two.
class Scheduler {
public:
    explicit Scheduler(EventLoop& loop) : loop_(loop) {}

    void post_task(Callback callback, Callback settle, const PostTaskOptions& options = {});
    void yield(Callback settle);

    // For the event loop.

    bool is_pending(HostId task) const { return tasks_.find(task) != nullptr; }
    bool was_delayed(HostId task) const { return tasks_[task].delay != HostId::none; }
    void delay_ended(HostId task, ChainLength chain);
    void run(HostId task);
    void abort(HostId task, Handle reason);
    /// `tasks` may hold other ids too.
    void priority_changed(std::span<const HostId> tasks);
    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;

private:
    struct Scheduled {
        /// A continuation has only a name.
        Callback callback;
        Callback settle;
        Context context;
        Label by;
        std::uint64_t order;
        HostId delay = HostId::none;
        /// Where it is queued, once it is.
        Source rank = Source::user_visible;
        Age age = Age::none;
        /// Where a delay ends among the timers, the task ranks by when it was posted.
        Age posted = Age::none;
    };

    void schedule(Callback callback, Callback settle, const Context& context, Duration delay);
    Source rank_of(const Scheduled& task) const;
    void settle(HostId id, const Completion& result);

    Fixed<EventLoop> loop_;
    Slots<Scheduled, pool::scheduled_tasks> tasks_;
    std::uint64_t scheduled_ = 0;
};

} // namespace loopsim::web
