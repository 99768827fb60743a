#include "web/messages.h"

#include "web/collector.h"
#include "web/event_loop.h"
#include "web/links.h"

namespace loopsim::web {
namespace {

constexpr Rule to_window{"window-message",
                         "window.postMessage queues one task, with no delay and no clamp.",
                         HTML_STANDARD "web-messaging.html#window-post-message-steps"};
constexpr Rule to_port{
    "port-message", "Each message to a port is a task, and the ports of one agent share a queue.",
    HTML_STANDARD "web-messaging.html#unshipped-port-message-queue"};
constexpr Rule one_at_a_time{
    "engine-port-message",
    "Engines queue one message of a port at a time, so its next one joins the back of the queue.",
    HTML_STANDARD "web-messaging.html#port-message-queue"};
constexpr Rule backlog{
    "chromium-port-backlog",
    "Once a port's message has been handled, Chromium queues all the others that wait on it.",
    CHROMIUM_SOURCE "mojo/public/cpp/bindings/lib/connector.cc"};
constexpr Rule not_started{"port-not-started", "A port holds its messages until it is started.",
                           HTML_STANDARD "web-messaging.html#dom-messageport-start"};
constexpr Rule closed{"port-closed", "Closing a port loses whatever is sent afterwards.",
                      HTML_STANDARD "web-messaging.html#dom-messageport-close"};

} // namespace

Messages::Port& Messages::at(TargetId port) {
    return ports_[loop_->events().record(port)];
}

const Messages::Port& Messages::at(TargetId port) const {
    return ports_[loop_->events().record(port)];
}

void Messages::post_to_window(Handle data) {
    loop_->queue_event(Source::posted_message, loop_->words().message, TargetId::window, data,
                       &to_window);
}

void Messages::post_on_fresh_channel(Callback handler) {
    loop_->queue(Source::port_message, loop_->make_task(TaskKind::callback, handler), &to_port);
}

std::pair<TargetId, TargetId> Messages::create_channel(Label name, Label twin_name) {
    const auto record = static_cast<std::uint32_t>(ports_.size());
    const TargetId first = loop_->events().create_target(name, record, TargetKind::port);
    const TargetId second = loop_->events().create_target(
        twin_name != Label::none ? twin_name : name, record + 1, TargetKind::port);
    ports_.push_back({.target = first, .twin = second});
    ports_.push_back({.target = second, .twin = first});
    return {first, second};
}

// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
void Messages::post(TargetId port, Handle data, Callback handler) {
    if (!handler) {
        handler.name = loop_->words().message;
    }
    if (!at(port).is_entangled) {
        loop_->note("message lost", handler.name, &closed);
        return;
    }
    const TargetId receiver = twin(port);
    at(receiver).messages.push_back({data, handler, loop_->running(), loop_->next_in_chain()});
    if (!at(receiver).is_started) {
        loop_->note("message held", handler.name, &not_started);
    }
    queue_tasks(receiver);
}

void Messages::start(TargetId port) {
    if (!std::exchange(at(port).is_started, true)) {
        loop_->note("port started", loop_->events().name(port));
        queue_tasks(port);
    }
}

void Messages::close(TargetId port) {
    loop_->note("port closed", loop_->events().name(port), &closed);
    at(port).is_entangled = at(twin(port)).is_entangled = false;
    if (loop_->profile().closing_a_port_drops_its_messages) {
        for (std::size_t index = 0; index < at(port).queued; ++index) {
            loop_->tasks().remove(Source::port_message, at(port).messages[index].task);
        }
        at(port).queued = 0;
        at(port).messages.clear();
    }
}

void Messages::queue_tasks(TargetId id, bool takes_backlog) {
    Port& port = at(id);
    const bool is_one_at_a_time =
        loop_->profile().ports_queue_one_message_at_a_time && !takes_backlog;
    const Rule* rule = takes_backlog ? &backlog : is_one_at_a_time ? &one_at_a_time : &to_port;
    while (port.is_started && port.queued < port.messages.size() &&
           !(is_one_at_a_time && (port.queued != 0 || port.is_delivering))) {
        Posted& message = port.messages[port.queued++];
        message.task = loop_->queue(Source::port_message,
                                    {.kind = TaskKind::port_message,
                                     .chain = message.chain,
                                     .callback = named(message.handler.name),
                                     .by = message.by,
                                     .subject = subject_of(id)},
                                    rule);
    }
}

void Messages::deliver_next(TargetId port) {
    const Posted message = at(port).messages.pop_front();
    --at(port).queued;
    at(port).is_delivering = true;
    if (message.handler) {
        loop_->call(message.handler);
    } else {
        loop_->events().dispatch(
            {.type = loop_->words().message, .target = port, .payload = message.data});
    }
    at(port).is_delivering = false;
    queue_tasks(port, loop_->profile().ports_queue_their_backlog);
}

void Messages::forget_vacant() {
    loop_->events().compact(ports_);
}

void Messages::show_roots(RootFinder& finder) const {
    for (const Port& port : ports_) {
        finder.held_by(host_id(port.target), [&] {
            show_held(port.twin, finder);
            port.messages.for_each([&](const Posted& message) {
                finder.handle(message.data);
                finder.callback(message.handler);
            });
        });
    }
}

void Messages::walk(StateWalker& walker) const {
    for (const Port& port : ports_) {
        walker.number(port.messages.size() << 2U | subject_of(port.is_started) << 1U |
                      subject_of(port.is_entangled));

        port.messages.for_each([&](const Posted& message) {
            walker.handle(message.data);
            walker.callback(message.handler);
            walker.number(message.chain);
        });
    }
}

} // namespace loopsim::web
