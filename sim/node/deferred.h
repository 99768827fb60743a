#pragma once

#include "loop/root_finder.h"
#include "loop/state_walker.h"
#include "node/task.h"

#include <vector>

namespace loopsim::node {

class NodeHost;

/// The callbacks that libuv puts off to the pending phase and to the close phase.
class Deferred {
public:
    explicit Deferred(NodeHost& host);

    /// As socket.end does with its callback.
    void add_pending(Callback callback);
    /// uv_close. If the handle is a message port, name it.
    void close(Callback on_close, HostId port = HostId::none);
    /// uv_close, for a handle that no script knows of.
    void close_silently() { has_silent_close_ = true; }

    bool has_pending() const { return !pending_.empty(); }
    bool holds_loop() const { return has_pending() || !closing_.empty() || has_silent_close_; }
    void run_pending();
    void run_closing();

    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;
    void list_waiting(std::vector<Label>& names) const;

private:
    struct Closing {
        Task task;
        HostId port = HostId::none;
    };

    Fixed<NodeHost> host_;
    Label pending_name_;
    Label closing_name_;
    Fifo<Task> pending_;
    Fifo<Closing> closing_;
    /// What this close phase has yet to finish.
    Fifo<Closing> closing_now_;
    bool has_silent_close_ = false;
};

} // namespace loopsim::node
