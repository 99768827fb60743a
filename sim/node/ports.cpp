#include "node/ports.h"

#include "node/node_host.h"

#include <algorithm>
#include <utility>

namespace loopsim::node {

namespace {

constexpr Rule waits_for_poll{"message-waits-for-poll",
                              "A message waits on its port until a poll phase visits that port.",
                              "https://github.com/nodejs/node/blob/main/src/node_messaging.cc"};
constexpr Rule port_order{
    "message-port-order",
    "The poll phase empties one port after another, oldest port first, whatever the order in "
    "which the messages were posted.",
    "https://github.com/libuv/libuv/blob/v1.x/src/unix/async.c"};

/// One visit to a port takes this many messages, or its backlog on entry if that is more.
constexpr std::size_t messages_in_one_visit = 1000;

} // namespace

Ports::Ports(NodeHost& host) : host_(host), queue_name_(host.labels().intern("messages")) {}

HostId Ports::open(const Port& port) {
    host_->world().charge_steps(2);
    const HostId id = ports_.add(port);
    ports_[id].place = handles_.add(id);
    return id;
}

void Ports::remove(HostId id) {
    handles_.remove(ports_[id].place);
    ports_.remove(id);
}

Channel Ports::open_channel() {
    const HostId port1 = open({});
    const HostId port2 = open({.peer = port1});
    ports_[port1].peer = port2;
    return {port1, port2};
}

HostId Ports::open_listening_port() {
    return open({.hold = Hold::while_messages_wait, .is_listening = true});
}

void Ports::signal(Port& port) {
    if (!port.is_closing) {
        port.is_signalled = is_signalled_ = true;
        handles_.signal(port.place);
    }
}

void Ports::update_hold(Port& port) {
    const bool holds =
        !port.is_closing &&
        (port.hold == Hold::always || (port.hold == Hold::while_messages_wait && port.backlog > 0));
    if (std::exchange(port.is_holding, holds) != holds) {
        holding_ = holds ? holding_ + 1 : holding_ - 1;
    }
}

void Ports::set_listening(HostId id, bool is_listening) {
    if (Port* port = ports_.find(id)) {
        port->is_listening = is_listening;
        if (is_listening && port->backlog > 0) {
            signal(*port);
        }
    }
}

void Ports::set_hold(HostId id, Hold hold) {
    if (Port* port = ports_.find(id)) {
        port->hold = hold;
        update_hold(*port);
    }
}

void Ports::set_close_listener(HostId id, Callback listener) {
    if (Port* port = ports_.find(id)) {
        port->close_listener = listener;
    }
}

void Ports::post(HostId id, Callback handler, Letter letter) {
    const Port* port = ports_.find(id);
    if (port != nullptr && ports_.find(port->peer) != nullptr &&
        (!port->is_closing || host_->version().posts_from_closing_port)) {
        receive(port->peer, {{handler, host_->running(), host_->next_in_chain()}, letter});
    }
}

void Ports::post_on_fresh_channel(Callback handler) {
    const HostId id = open_listening_port();
    ports_[id].is_for_one_message = true;
    receive(id, {{handler, host_->running(), host_->next_in_chain()}});
}

void Ports::receive(HostId id, const PortMessage& message) {
    host_->world().charge_steps(2);
    Port& port = ports_[id];
    const HostId queued = messages_.add({message});
    (port.backlog++ == 0 ? port.first : messages_[port.last].next) = queued;
    port.last = queued;
    signal(port);
    update_hold(port);
    host_->trace_task(EventType::task_queued, queue_name_, message.task, &waits_for_poll);
}

PortMessage Ports::take_message(Port& port) {
    const Queued queued = messages_[port.first];
    messages_.remove(std::exchange(port.first, queued.next));
    --port.backlog;
    update_hold(port);
    return queued.message;
}

Handle Ports::take(HostId id) {
    Port* port = ports_.find(id);
    if (port == nullptr || port->backlog == 0) {
        return {};
    }
    const Task task = take_message(*port).task;
    host_->trace_task(EventType::task_removed, queue_name_, task);
    return task.callback.handle;
}

// MessagePort::TransferForMessaging
HostId Ports::detach(HostId id) {
    Port& old = ports_[id];
    const HostId moved = ports_.add({.peer = std::exchange(old.peer, HostId::none),
                                     .first = old.first,
                                     .last = old.last,
                                     .backlog = std::exchange(old.backlog, 0),
                                     .has_lost_peer = old.has_lost_peer});
    if (Port* peer = ports_.find(ports_[moved].peer)) {
        peer->peer = moved;
    }
    in_transit_.insert(moved);
    close(id);
    return moved;
}

void Ports::attach(HostId id) {
    in_transit_.erase(id);
    ports_[id].place = handles_.add(id);
    signal(ports_[id]);
}

void Ports::close(HostId id) {
    Port* port = ports_.find(id);
    if (port != nullptr && !std::exchange(port->is_closing, true)) {
        port->is_signalled = false;
        update_hold(*port);
        host_->deferred().close(std::exchange(port->close_listener, {}), id);
    }
}

// MessagePort::OnClose
void Ports::finish_closing(HostId id) {
    Port* port = ports_.find(id);
    if (port == nullptr) {
        return;
    }
    while (port->backlog > 0) {
        host_->trace_task(EventType::task_removed, queue_name_, take_message(*port).task);
    }
    if (Port* peer = ports_.find(port->peer)) {
        peer->has_lost_peer = true;
        signal(*peer);
    }
    remove(id);
}

void Ports::abandon(HostId id) {
    if (Port* port = ports_.find(id); port != nullptr && collects_) {
        port->is_abandoned = true;
        free_if_unused(id);
    }
}

void Ports::forget(HostId id) {
    if (ports_.find(id) != nullptr) {
        remove(id);
    }
}

bool Ports::is_idle(HostId id, const Port& port) const {
    return id != visiting_ && port.backlog == 0 && !port.is_signalled && !port.is_closing &&
           !port.is_holding;
}

void Ports::free_if_unused(HostId id) {
    const auto is_unused = [&](HostId each) {
        const Port* port = ports_.find(each);
        return port != nullptr && port->is_abandoned && is_idle(each, *port);
    };
    if (is_unused(id) && is_unused(peer_of(id))) {
        remove(peer_of(id));
        remove(id);
    }
}

void Ports::begin_sweep() {
    is_signalled_ = false;
    handles_.begin_sweep();
}

// It charges no steps: whatever signals a port has paid for the visit.
void Ports::finish_sweep() {
    for (HostId id = handles_.advance(); id != HostId::none; id = handles_.advance()) {
        if (std::exchange(ports_[id].is_signalled, false)) {
            visiting_ = id;
            visit(id);
            visiting_ = HostId::none;
            free_if_unused(id);
        }
    }
}

// MessagePort::OnMessage
void Ports::visit(HostId id) {
    std::size_t allowance = std::max(ports_[id].backlog, messages_in_one_visit);
    while (ports_[id].backlog > 0 && ports_[id].is_listening) {
        if (allowance-- == 0 || deliver(take_message(ports_[id])) == Unwound::yes) {
            signal(ports_[id]);
            break;
        }
    }
    const Port& port = ports_[id];
    if (port.is_for_one_message) {
        remove(id);
    } else if (port.has_lost_peer && port.backlog == 0) {
        close(id);
    }
}

Unwound Ports::deliver(const PortMessage& message) {
    Completion completion;
    if (message.letter == Letter::worker_error || message.letter == Letter::worker_exit) {
        host_->begin_task(queue_name_, message.task, port_order);
        completion = host_->workers().hear(message);
    } else {
        completion = host_->run_task(queue_name_, message.task, port_order);
    }
    if (completion.threw && message.letter == Letter::for_listener &&
        host_->version().rethrows_from_event_targets_in_a_tick) {
        host_->ticks().rethrow({completion.value, message.task.callback.name});
    } else if (host_->report_if_thrown(completion) == Unwound::yes) {
        return Unwound::yes;
    }
    return host_->drain(DrainPoint::callback);
}

template <class Visitor> void Ports::for_each_port(Visitor visit_port) const {
    handles_.for_each([&](HostId id) { visit_port(id, ports_[id]); });
    for (const HostId id : in_transit_) {
        visit_port(id, ports_[id]);
    }
}

void Ports::walk_port(const Port& port, StateWalker& walker) const {
    walker.reference(port.peer);
    walker.callback(port.close_listener);
    walker.number(port.hold);
    for (const bool flag : {port.is_listening, port.is_signalled, port.is_closing,
                            port.has_lost_peer, port.is_for_one_message}) {
        walker.number(flag);
    }
    walker.number(port.backlog);
    for (HostId next = port.first; next != HostId::none; next = messages_[next].next) {
        const PortMessage& message = messages_[next].message;
        message.task.walk(walker);
        walker.number(message.letter);
        walker.number(message.from);
    }
}

void Ports::show_roots(RootFinder& finder) const {
    for_each_port([&](HostId id, const Port& port) {
        if (!is_idle(id, port)) {
            finder.reference(id);
        }
        finder.held_by(id, [&] {
            finder.reference(port.peer);
            finder.callback(port.close_listener);
            for (HostId next = port.first; next != HostId::none; next = messages_[next].next) {
                finder.callback(messages_[next].message.task.callback);
            }
        });
    });
}

void Ports::walk(StateWalker& walker) const {
    walker.number(is_signalled_);
    walker.number(ports_.size());
    for_each_port([&](HostId id, const Port& port) {
        walker.identity(id);
        walk_port(port, walker);
    });
}

void Ports::list_waiting(std::vector<Label>& names) const {
    for_each_port([&](HostId /*id*/, const Port& port) {
        for (HostId next = port.first; next != HostId::none; next = messages_[next].next) {
            names.push_back(messages_[next].message.task.callback.name);
        }
    });
}

} // namespace loopsim::node
