#pragma once

#include "loop/fixed.h"
#include "loop/root_finder.h"
#include "loop/slots.h"
#include "web/task.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace loopsim::web {

enum class MutationKind : std::uint8_t { attributes, character_data, child_list };

struct MutationOptions {
    bool attributes = false;
    bool character_data = false;
    bool child_list = false;
    bool subtree = false;
    std::optional<std::vector<Label>> attribute_filter{};

    bool operator==(const MutationOptions&) const = default;
};

/// https://dom.spec.whatwg.org/#mutation-observers
class MutationObservers {
public:
    explicit MutationObservers(EventLoop& loop) : loop_(loop) {}

    /// `callback` gets the number of records as Argument::number, and finds them in `delivered`.
    HostId create(Callback callback);
    /// Observing the same node again replaces the options.
    void observe(HostId observer, TargetId node, const MutationOptions& options);
    void disconnect(HostId observer);
    /// Disconnects an observer that will not be used again. A dead id does nothing.
    void destroy(HostId observer);
    std::vector<Handle> take_records(HostId observer);
    /// The records for the observer that is being called.
    std::span<const Handle> delivered() const { return delivered_; }

    /// "Queue a mutation record". The page then needs a paint, if the node is in the document.
    /// `record` is the runtime's description of the change, and may be no handle.
    void mutated(TargetId node, MutationKind kind, Label attribute = Label::none,
                 Handle record = {});

    /// For Tree: observers of a subtree go on seeing a node taken out of it, until they are called.
    void leaving(TargetId node, TargetId parent);
    /// The one microtask.
    void notify();
    /// For the collector. A dead id does nothing.
    void forget(HostId observer);
    void forget_vacant();
    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;

private:
    struct Observer {
        Callback callback;
        std::uint64_t order;
        std::vector<Handle> records{};
        /// The mutation that gave it its latest record, since one gives it at most one.
        std::uint64_t last_mutation = 0;
        /// Registrations made before its latest disconnection are void.
        std::uint32_t connection = 0;
        bool has_nodes = false;
        bool is_pending = false;
    };

    struct Registration {
        HostId observer;
        std::uint32_t connection;
        MutationOptions options;
        bool is_transient = false;

        bool operator==(const Registration&) const = default;
    };

    std::vector<Registration>& registrations_of(TargetId node);
    bool is_live(const Registration& registration) const;
    void offer(HostId observer, Handle record);
    void queue_notification();

    Fixed<EventLoop> loop_;
    Slots<Observer, pool::mutation_observers> observers_;
    /// By TargetId.
    std::vector<std::vector<Registration>> registrations_;
    std::vector<TargetId> nodes_with_transients_;
    std::vector<HostId> pending_;
    std::vector<HostId> notifying_;
    std::vector<Handle> delivered_;
    std::uint64_t created_ = 0;
    std::uint64_t mutations_ = 0;
    bool is_microtask_queued_ = false;
};

} // namespace loopsim::web
