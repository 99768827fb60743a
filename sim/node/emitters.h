#pragma once

#include "loop/host.h"
#include "loop/slots.h"

#include <compare>
#include <map>
#include <vector>

namespace loopsim::node {

/// One event of one emitter. Both labels are interned without a position.
struct EventName {
    Label emitter = Label::none;
    Label type = Label::none;

    auto operator<=>(const EventName&) const = default;
};

enum class Once : std::uint8_t { no, yes };

/// The listeners of `process`, of workers, and of a scenario's own EventEmitters.
/// https://nodejs.org/api/events.html#class-eventemitter
class Emitters {
public:
    explicit Emitters(Host& host) : host_(host) {}

    HostId add(EventName event, Callback listener, Once once);
    void remove(HostId id);
    bool has_listeners(EventName event) const { return list_with_listeners(event) != nullptr; }
    /// Calls the listeners that there are now, and stops at one that throws.
    Completion emit(EventName event, const Argument& argument = {});

    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;

private:
    struct Listener {
        EventName event;
        Callback callback;
        Once once = Once::no;
        bool is_removed = false;
        bool has_fired = false;
        /// How often it is in `emitting_`. Even once removed, it is kept until that is never.
        std::uint16_t emits_in_progress = 0;
    };

    struct List {
        /// May hold removed listeners.
        std::vector<HostId> ids;
        std::size_t live = 0;
    };

    bool is_live(HostId id) const;
    /// Null if nothing listens.
    const List* list_with_listeners(EventName event) const;
    void free_if_unused(HostId id);

    Fixed<Host> host_;
    Slots<Listener, 6> listeners_;
    /// A list outlasts its listeners, so that `once` after `once` allocates nothing.
    std::map<EventName, List> lists_;
    /// The lists of the emits in progress, copied, one after another.
    std::vector<HostId> emitting_;
};

} // namespace loopsim::node
