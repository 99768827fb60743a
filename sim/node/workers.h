#pragma once

#include "loop/root_finder.h"
#include "node/ports.h"

#include <map>

namespace loopsim::node {

class NodeHost;

/// One thread's dealings with the others. Each has a port for each thread that writes to it.
/// https://nodejs.org/api/worker_threads.html
class Workers {
public:
    explicit Workers(NodeHost& host) : host_(host) {}

    /// On the main thread, before it starts. It lives until the worker has ended.
    void adopt(AgentId worker);
    /// On a worker, before it starts. It waits for messages until no thread can send any more.
    void listen_to_parent();
    /// False if it was not listening.
    bool stop_listening();

    void post(AgentId to, Callback handler);
    void terminate(AgentId worker);
    /// These tell the main thread. Its own errors need no telling.
    void send_error(Handle thrown);
    void send_exit(AgentId worker);

    void receive(const Message& message);
    /// Emits `error` or `exit` on the emitter named after the worker.
    Completion hear(const PortMessage& message);

    bool has_running_workers() const { return running_ > 0; }
    bool holds_loop() const { return running_ > 0 || is_listening_; }
    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;

private:
    struct Link {
        HostId port = HostId::none;
        bool is_running = false;
    };

    Link& link_to(AgentId agent);
    void send(AgentId to, Callback handler, Letter letter, std::uint32_t detail);

    Fixed<NodeHost> host_;
    std::map<AgentId, Link> links_;
    std::size_t running_ = 0;
    bool is_listening_ = false;
};

} // namespace loopsim::node
