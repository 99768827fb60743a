#include "node/workers.h"

#include "node/node_host.h"

#include <string>
#include <utility>

namespace loopsim::node {

namespace {

constexpr Rule own_loop{
    "worker-has-own-loop",
    "Each worker thread has a loop of its own, and takes the message in its next poll phase.",
    "https://nodejs.org/api/worker_threads.html#workerpostmessagevalue-transferlist"};
constexpr Rule terminated{
    "worker-terminated", "terminate() stops the worker wherever it is, without its exit listeners.",
    "https://nodejs.org/api/worker_threads.html#workerterminate"};

/// Message::kind holds the Letter in these bits. Above them is the thread that has ended, for an
/// exit, or else the ChainLength.
constexpr unsigned letter_bits = 2;

} // namespace

Workers::Link& Workers::link_to(AgentId agent) {
    Link& link = links_[agent];
    if (link.port == HostId::none) {
        link.port = host_->ports().open_listening_port();
    }
    return link;
}

void Workers::adopt(AgentId worker) {
    link_to(worker).is_running = true;
    ++running_;
}

void Workers::listen_to_parent() {
    link_to(AgentId::main);
    is_listening_ = true;
}

bool Workers::stop_listening() {
    return std::exchange(is_listening_, false);
}

void Workers::send(AgentId to, Callback handler, Letter letter, std::uint32_t detail) {
    const std::uint32_t kind = detail << letter_bits | static_cast<std::uint32_t>(letter);
    host_->world().send(to, {handler, host_->running(), host_->agent(), host_->now(), kind});
}

void Workers::post(AgentId to, Callback handler) {
    if (to == host_->agent()) {
        host_->ports().post_on_fresh_channel(handler);
        return;
    }
    if (host_->is_tracing()) {
        host_->emit({.type = EventType::message_sent,
                     .name = handler.name,
                     .text = host_->world().host(to).agent_text(),
                     .rule = &own_loop});
    }
    send(to, handler, Letter::for_listener, static_cast<std::uint32_t>(host_->next_in_chain()));
}

void Workers::terminate(AgentId worker) {
    if (host_->is_tracing()) {
        host_->emit({.type = EventType::note,
                     .name = host_->world().host(worker).agent_name(),
                     .detail = "worker terminated",
                     .rule = &terminated});
    }
    if (worker == host_->agent()) {
        send_exit(worker);
        host_->stop();
        throw AgentStopped{};
    }
    host_->world().terminate(host_->agent(), worker);
    send_exit(worker);
}

void Workers::send_error(Handle thrown) {
    if (host_->agent() != AgentId::main) {
        const Label name = host_->labels().intern("worker error");
        send(AgentId::main, {thrown, name}, Letter::worker_error, 0);
    }
}

void Workers::send_exit(AgentId worker) {
    send(AgentId::main, {{}, host_->labels().intern("worker exit")}, Letter::worker_exit,
         static_cast<std::uint32_t>(worker));
}

void Workers::receive(const Message& message) {
    const auto letter = static_cast<Letter>(message.kind & ((1U << letter_bits) - 1));
    const std::uint32_t detail = message.kind >> letter_bits;
    const bool is_exit = letter == Letter::worker_exit;
    const AgentId from = is_exit ? AgentId{detail} : message.from;
    const Task task{message.handler, message.by, is_exit ? ChainLength::none : ChainLength{detail}};
    host_->ports().receive(link_to(from).port, {task, letter, from});
}

Completion Workers::hear(const PortMessage& message) {
    Labels& labels = host_->labels();
    const Label worker = labels.intern(labels.text(host_->world().host(message.from).agent_name()));
    const bool is_exit = message.letter == Letter::worker_exit;
    const EventName event{worker, labels.intern(is_exit ? "exit" : "error")};
    const Handle thrown = message.task.callback.handle;
    if (is_exit) {
        // A worker may be terminated twice, or after it has ended.
        if (!std::exchange(link_to(message.from).is_running, false)) {
            return {};
        }
        --running_;
    }
    if (host_->emitters().has_listeners(event)) {
        return host_->emitters().emit(event, {.value = thrown});
    }
    return {thrown, !is_exit};
}

void Workers::show_roots(RootFinder& finder) const {
    for (const auto& [agent, link] : links_) {
        finder.reference(link.port);
    }
}

void Workers::walk(StateWalker& walker) const {
    walker.number(is_listening_);
    walker.number(links_.size());
    for (const auto& [agent, link] : links_) {
        walker.number(agent);
        walker.reference(link.port);
        walker.number(link.is_running);
    }
}

} // namespace loopsim::node
