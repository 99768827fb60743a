#pragma once

#include "loop/root_finder.h"
#include "loop/slots.h"
#include "node/async_handles.h"
#include "node/task.h"

#include <set>
#include <vector>

namespace loopsim::node {

class NodeHost;

/// When a port keeps the loop alive.
enum class Hold : std::uint8_t { never, while_messages_wait, always };

/// What a message on a port is.
enum class Letter : std::uint8_t {
    /// Its callback is a scenario's listener.
    for_listener,
    /// Its callback calls a port's listeners itself, and deals with what they throw.
    for_dispatcher,
    /// Its callback's handle is what a worker threw.
    worker_error,
    worker_exit,
};

struct PortMessage {
    Task task;
    Letter letter = Letter::for_listener;
    AgentId from = AgentId::main;
};

struct Channel {
    HostId port1;
    HostId port2;
};

/// Message ports, which the poll phase visits in turn.
/// https://github.com/nodejs/node/blob/main/src/node_messaging.cc
class Ports {
public:
    explicit Ports(NodeHost& host);

    /// The ports deliver nothing and hold nothing until they are told to.
    Channel open_channel();
    /// A port that delivers at once, and holds the loop while it has something to deliver.
    HostId open_listening_port();
    HostId peer_of(HostId id) const { return ports_[id].peer; }
    void set_listening(HostId id, bool is_listening);
    void set_hold(HostId id, Hold hold);
    void set_close_listener(HostId id, Callback listener);

    /// Sends a message to the port at the other end.
    void post(HostId id, Callback handler, Letter letter);
    /// Sends it on a channel of its own, which closes once it has been delivered.
    void post_on_fresh_channel(Callback handler);
    /// Adds a message to this port's own queue.
    void receive(HostId id, const PortMessage& message);
    /// receiveMessageOnPort: the handle of the oldest message, which will not be delivered.
    Handle take(HostId id);
    /// A transfer closes the port, and gives its messages and its peer to the one returned.
    HostId detach(HostId id);
    /// The transferred port has arrived, and only now takes its place among the others.
    void attach(HostId id);
    void close(HostId id);
    /// In the close phase. Does nothing with HostId::none.
    void finish_closing(HostId id);

    /// From now on `abandon` frees channels.
    void allow_collection() { collects_ = true; }
    /// The script can no longer reach this port. A channel is freed once that is true of both its
    /// ports and it has nothing left to do. A dead id does nothing.
    void abandon(HostId id);
    /// Frees a port that nothing holds but its peer, which goes too. It changes nothing that a run
    /// does, not even its steps. A dead id does nothing.
    void forget(HostId id);

    bool holds_loop() const { return holding_ > 0; }
    /// Whether the poll phase has a port to visit.
    bool is_signalled() const { return is_signalled_; }
    /// The thread pool is visited between these two, so its callbacks' new ports go first.
    void begin_sweep();
    void finish_sweep();

    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;
    void list_waiting(std::vector<Label>& names) const;

private:
    struct Queued {
        PortMessage message;
        HostId next = HostId::none;
    };

    struct Port {
        HostId peer = HostId::none;
        HostId first = HostId::none;
        HostId last = HostId::none;
        std::size_t backlog = 0;
        /// None while it is in transit.
        AsyncHandles::Place place = AsyncHandles::Place::none;
        Callback close_listener{};
        Hold hold = Hold::never;
        bool is_holding = false;
        bool is_listening = false;
        bool is_signalled = false;
        bool is_closing = false;
        bool has_lost_peer = false;
        bool is_for_one_message = false;
        bool is_abandoned = false;
    };

    HostId open(const Port& port);
    void remove(HostId id);
    void signal(Port& port);
    void update_hold(Port& port);
    PortMessage take_message(Port& port);
    void visit(HostId id);
    bool is_idle(HostId id, const Port& port) const;
    void free_if_unused(HostId id);
    void walk_port(const Port& port, StateWalker& walker) const;
    Unwound deliver(const PortMessage& message);
    template <class Visitor> void for_each_port(Visitor visit_port) const;

    Fixed<NodeHost> host_;
    Label queue_name_;
    Slots<Port, 4> ports_;
    Slots<Queued, 5> messages_;
    AsyncHandles handles_;
    /// Between `detach` and `attach`.
    std::set<HostId> in_transit_;
    HostId visiting_ = HostId::none;
    std::size_t holding_ = 0;
    bool collects_ = false;
    bool is_signalled_ = false;
};

} // namespace loopsim::node
