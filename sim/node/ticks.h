#pragma once

#include "loop/root_finder.h"
#include "node/process.h"
#include "node/task.h"

#include <vector>

namespace loopsim::node {

class NodeHost;

/// What a drain follows.
enum class DrainPoint : std::uint8_t {
    main_script,
    module_body,
    callback,
    timer_list,
    immediate_batch,
    first_poll,
    check_phase,
    exit,
};

/// process.nextTick, and the drain that runs ticks and microtasks and reports rejections.
/// https://github.com/nodejs/node/blob/main/lib/internal/process/task_queues.js
class Ticks {
public:
    explicit Ticks(NodeHost& host);

    void next_tick(Callback callback);
    /// A tick that throws `thrown.handle`.
    void rethrow(Callback thrown);
    /// A tick that emits a process warning.
    void warn(Warning warning);
    void handled_after_report(RejectedPromise rejected) { handled_late_.push_back(rejected); }

    /// Says nothing of microtasks and new rejections, which Host keeps.
    bool is_idle() const { return queue_.empty() && handled_late_.empty() && reporting_.empty(); }
    Unwound drain(DrainPoint point);

    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;
    void list_waiting(std::vector<Label>& names) const;

private:
    enum class Kind : std::uint8_t { callback, rethrow, warning };

    struct Tick {
        Callback callback;
        Label by = Label::none;
        Kind kind = Kind::callback;
        Warning warning{};
    };

    void add(const Tick& tick);
    bool has_rejections_to_report();
    Completion run_until_empty();
    Completion run_ticks();
    Completion report_late_handlers();
    Completion report_unhandled();
    Completion report(RejectedPromise rejected);

    Fixed<NodeHost> host_;
    Label queue_name_;
    Label warning_name_;
    Fifo<Tick> queue_;
    Fifo<RejectedPromise> handled_late_;
    /// The batch of rejections that is being reported.
    Fifo<RejectedPromise> reporting_;
    Label thrower_ = Label::none;
};

} // namespace loopsim::node
