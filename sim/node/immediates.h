#pragma once

#include "loop/root_finder.h"
#include "loop/slots.h"
#include "node/task.h"

#include <vector>

namespace loopsim::node {

class NodeHost;

/// setImmediate, and the check phase.
class Immediates {
public:
    explicit Immediates(NodeHost& host);

    HostId set(Callback callback);
    void clear(HostId id);
    void set_ref(HostId id, Ref ref);
    /// What Node queues after an uncaught exception, so that a check phase and a drain follow.
    void set_empty();

    bool empty() const { return immediates_.empty(); }
    bool holds_loop() const { return with_ref_ > 0; }
    void run_phase();

    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;
    void list_waiting(std::vector<Label>& names) const;

private:
    struct Immediate {
        Task task;
        bool has_ref = true;
    };

    HostId add(Callback callback, const Rule& rule);
    Task take(HostId id);
    /// Drops cleared immediates from the front of the batch.
    bool batch_has_more();
    Unwound run_batch();

    Fixed<NodeHost> host_;
    Label queue_name_;
    Label empty_name_;
    Slots<Immediate, 3> immediates_;
    /// Both may hold cleared immediates.
    Fifo<HostId> queue_;
    Fifo<HostId> batch_;
    std::size_t with_ref_ = 0;
};

} // namespace loopsim::node
