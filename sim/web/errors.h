#pragma once

#include "loop/fifo.h"
#include "loop/fixed.h"
#include "loop/rejections.h"
#include "loop/root_finder.h"
#include "web/task.h"

#include <cstddef>
#include <string_view>

namespace loopsim::web {

/// Uncaught exceptions and unhandled rejections.
/// https://html.spec.whatwg.org/multipage/webappapis.html#runtime-script-errors
class Errors {
public:
    explicit Errors(EventLoop& loop) : loop_(loop) {}

    /// "Report an exception", which is also reportError(). Fires `error` at the global.
    void report(Handle thrown, Label thrower, const Rule* rule = nullptr);
    /// The same for an error of the host's own, which has no value. `message` has static storage.
    void report(std::string_view message, const Rule* rule);

    // For the event loop.

    /// Fires `error` for what a worker threw and did not handle.
    void report_from_worker(Handle thrown);
    void notify_about_rejected_promises();
    void fire_unhandled_rejections(std::size_t count);
    void queue_rejection_handled(RejectedPromise rejected);
    void fire_rejection_handled(RejectedPromise rejected);
    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;

private:
    void announce(RejectedPromise rejected, Label type);
    bool fire_error(Handle thrown, std::string_view message);
    void fire_error_or_fail(Handle thrown, Label thrower);

    Fixed<EventLoop> loop_;
    /// The lists of the queued tasks that will report them, end to end.
    Fifo<RejectedPromise> to_report_;
    bool is_reporting_ = false;
};

} // namespace loopsim::web
