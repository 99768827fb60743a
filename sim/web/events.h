#pragma once

#include "loop/fixed.h"
#include "loop/root_finder.h"
#include "loop/slots.h"
#include "web/task.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

namespace loopsim::web {

/// Names one dispatch of an event, and no other.
enum class DispatchId : std::int64_t { none = 0 };

/// The values are those of Event.eventPhase.
enum class EventPhase : std::uint8_t { none, capturing, at_target, bubbling };

/// https://dom.spec.whatwg.org/#concept-event
struct DomEvent {
    Label type = Label::none;
    TargetId target = TargetId::window;
    bool bubbles = false;
    bool is_cancelable = false;
    /// Made by the host, not by a script.
    bool is_trusted = true;
    /// For a host's events. message: the data. error: what was thrown, if anything was.
    /// unhandledrejection and rejectionhandled: the promise.
    Handle payload{};
    /// For an error event with no payload.
    std::string_view message{};
    /// prioritychange: the previous Priority.
    std::int64_t detail = 0;
    /// The runtime's own object for this event. It may set this when the first listener is called.
    Handle object{};

    // A script sets these three while the event is being dispatched.
    bool stops_propagation = false;
    bool stops_immediate_propagation = false;
    /// Counts only if the event is cancelable.
    bool is_canceled = false;

    // Filled in by Events::dispatch.
    DispatchId id = DispatchId::none;
    TargetId current_target = TargetId::none;
    EventPhase phase = EventPhase::none;
};

struct ListenerOptions {
    bool capture = false;
    bool once = false;
    /// Aborting this signal removes the listener.
    TargetId signal = TargetId::none;
};

/// A target that is collected leaves its id vacant. A plain one is a node or an EventTarget that a
/// script made.
enum class TargetKind : std::uint8_t { lasting, plain, signal, port, media_query, vacant };

/// A target as something that a script's name can stand for, and back. HostId::none is no target.
HostId host_id(TargetId target);
TargetId target_id(HostId id);

/// Event targets, their listeners, and dispatch. https://dom.spec.whatwg.org/#events
class Events {
public:
    explicit Events(EventLoop& loop);

    /// `record` is for the part of the host that makes a special one.
    TargetId create_target(Label name, std::uint32_t record = 0,
                           TargetKind kind = TargetKind::lasting);
    /// Vacant ids included.
    std::size_t target_count() const { return targets_.size(); }
    TargetKind kind(TargetId target) const { return at(target).kind; }
    Label name(TargetId target) const { return at(target).name; }
    /// The next target on an event's path: a node's parent, or the document's window.
    TargetId parent(TargetId target) const { return at(target).parent; }
    void set_parent(TargetId target, TargetId parent) { at(target).parent = parent; }
    std::uint32_t record(TargetId target) const { return at(target).record; }

    /// `callback` gets the DispatchId as Argument::number, and the payload as Argument::value.
    /// Handles cannot be compared, so leaving out a duplicate is the runtime's business.
    /// Returns HostId::none if the signal is already aborted.
    HostId add_listener(TargetId target, Label type, Callback callback,
                        const ListenerOptions& options = {});
    /// A dead id does nothing.
    void remove_listener(HostId listener);
    bool is_listening(HostId listener) const { return listeners_.find(listener) != nullptr; }
    /// Collected listeners count, so that a collection changes nothing that a run does.
    bool has_listeners() const { return !listeners_.empty() || has_collected_listeners_; }
    bool has_listeners(TargetId target) const;
    /// TargetId::none for a dead id.
    TargetId target_of(HostId listener) const;

    /// Calls the listeners and reports what they throw. A microtask checkpoint follows each if the
    /// stack is then empty. Returns false if the event was canceled.
    bool dispatch(const DomEvent& event);
    /// Shows a dispatch in the trace, which is all that there is to one that no listener hears.
    void trace_dispatch(const DomEvent& event);
    /// HTMLElement.click(): does nothing during the same element's click().
    void click(TargetId element);
    /// Null once that dispatch is over. Valid until the next call into the host.
    DomEvent* find(DispatchId id);

    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;

    // For the collector.

    bool wants_collection() const { return creations_left_ <= 0; }
    void collect_after(std::int64_t creations) { creations_left_ = creations; }
    bool is_searched() const { return is_searched_; }
    void set_searched(bool is_searched) { is_searched_ = is_searched; }
    /// Frees a target and its listeners.
    void vacate(TargetId target);
    /// Drops the lists that have lost their listeners. Gives the types still in use, sorted.
    std::vector<Label> forget_unused_types();
    /// Drops the records whose `target` is vacant, and tells the other targets where theirs now is.
    template <class Record> void compact(std::vector<Record>& records) {
        std::erase_if(records,
                      [&](const Record& each) { return kind(each.target) == TargetKind::vacant; });
        for (std::uint32_t index = 0; index < records.size(); ++index) {
            at(records[index].target).record = index;
        }
    }

private:
    struct Listener {
        Callback callback;
        TargetId target;
        Label type;
        bool capture;
        bool once;
    };

    struct List {
        Label type;
        std::uint32_t live = 0;
        /// How many of those capture.
        std::uint32_t capturing = 0;
        /// How many dispatches are going through it, which is when it must not be swept.
        std::uint32_t readers = 0;
        std::vector<HostId> listeners{};
    };

    struct Target {
        Label name;
        TargetId parent = TargetId::none;
        std::uint32_t record = 0;
        TargetKind kind = TargetKind::vacant;
        bool is_being_clicked = false;
        /// Sorted by type.
        std::vector<List> lists{};
    };

    Target& at(TargetId target) { return targets_[static_cast<std::size_t>(target)]; }
    const Target& at(TargetId target) const { return targets_[static_cast<std::size_t>(target)]; }
    List* find_list(TargetId target, Label type);
    List& list_of(TargetId target, Label type);
    void invoke(TargetId target, EventPhase pass);
    void sweep(List& list);

    Fixed<EventLoop> loop_;
    std::vector<Target> targets_;
    /// Counts the changes after which a pointer to a List must be looked up again.
    std::uint64_t list_moves_ = 0;
    std::vector<TargetId> vacant_;
    std::int64_t creations_left_ = std::numeric_limits<std::int64_t>::max();
    bool has_collected_listeners_ = false;
    /// Until a listener has captured, a dispatch can leave that phase out.
    bool has_had_capture_ = false;
    bool has_vacated_ = false;
    bool is_searched_ = false;
    Slots<Listener, pool::listeners> listeners_;
    /// The events being dispatched, innermost last, and their paths, end to end.
    std::vector<DomEvent> dispatching_;
    std::vector<TargetId> paths_;
    std::int64_t dispatches_ = 0;
};

} // namespace loopsim::web
