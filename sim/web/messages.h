#pragma once

#include "loop/fifo.h"
#include "loop/fixed.h"
#include "loop/root_finder.h"
#include "web/task.h"

#include <cstddef>
#include <utility>
#include <vector>

namespace loopsim::web {

/// Message ports and window.postMessage, within one agent.
/// https://html.spec.whatwg.org/multipage/web-messaging.html
class Messages {
public:
    explicit Messages(EventLoop& loop) : loop_(loop) {}

    /// Fires `message` at the window from a task, with `data` as the event's payload.
    void post_to_window(Handle data);
    /// One message on a MessageChannel of its own, whose `onmessage` is `handler`.
    void post_on_fresh_channel(Callback handler);

    /// Two entangled ports, each an event target. With one name, both have it.
    std::pair<TargetId, TargetId> create_channel(Label name, Label twin_name = Label::none);
    /// The other end of a port's channel.
    TargetId twin(TargetId port) const { return at(port).twin; }
    /// Sends to the twin of `port`, which fires `message` with `data` as the event's payload, or
    /// calls `handler` instead if there is one.
    void post(TargetId port, Handle data, Callback handler = {});
    /// start(), or setting `onmessage`.
    void start(TargetId port);
    void close(TargetId port);

    // For the event loop.
    void deliver_next(TargetId port);
    void forget_vacant();
    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;

private:
    struct Posted {
        Handle data{};
        Callback handler{};
        Label by = Label::none;
        ChainLength chain = ChainLength::none;
        Age task = Age::none;
    };

    struct Port {
        TargetId target = TargetId::none;
        TargetId twin = TargetId::none;
        Fifo<Posted> messages{};
        /// How many of the messages have a task.
        std::size_t queued = 0;
        bool is_started = false;
        bool is_entangled = true;
        bool is_delivering = false;
    };

    Port& at(TargetId port);
    const Port& at(TargetId port) const;
    void queue_tasks(TargetId port, bool takes_backlog = false);

    Fixed<EventLoop> loop_;
    std::vector<Port> ports_;
};

} // namespace loopsim::web
