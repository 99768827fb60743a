#pragma once

#include "loop/fixed.h"
#include "loop/root_finder.h"
#include "loop/slots.h"
#include "web/task.h"
#include "web/tree.h"

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace loopsim::web {

enum class LayoutObserverKind : std::uint8_t { resize, intersection };

/// A ResizeObserverEntry or an IntersectionObserverEntry.
struct LayoutEntry {
    TargetId target = TargetId::none;
    Size size{};
    bool is_intersecting = false;
};

/// ResizeObserver and IntersectionObserver, which both look at the layout of each frame.
class LayoutObservers {
public:
    explicit LayoutObservers(EventLoop& loop) : loop_(loop) {}

    /// `callback` gets the number of entries as Argument::number, and finds them in `delivered`.
    HostId create(LayoutObserverKind kind, Callback callback);
    void observe(HostId observer, TargetId element);
    void unobserve(HostId observer, TargetId element);
    void disconnect(HostId observer);
    /// Disconnects an observer that will not be used again. A dead id does nothing.
    void destroy(HostId observer);
    /// IntersectionObserver.takeRecords()
    std::vector<LayoutEntry> take_records(HostId observer);
    /// The entries for the observer that is being called.
    std::span<const LayoutEntry> delivered() const { return delivered_; }
    /// A script has read a size, so the observers that are still to be called see its changes.
    void layout_was_forced();

    // For the event loop.
    /// Collected observers count, so that a collection changes nothing that a run does.
    bool empty() const { return observers_.empty() && !has_collected_observers_; }
    /// A size or an intersection may be a new one.
    void layout_changed() { may_have_news_ = true; }
    /// Whether that is so since this was last asked. If not, a frame need not look at any element.
    bool take_news() { return std::exchange(may_have_news_, false); }
    /// An element has come into the document.
    void wake(TargetId element);
    /// Returns true if changes are left over for the next frame.
    bool run_resize_loop();
    void update_intersections();
    void notify_intersections();
    /// For the collector. A dead id does nothing.
    void forget(HostId observer);
    void forget_vacant();
    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;

private:
    struct Observation {
        /// What was last reported.
        LayoutEntry last;
        bool is_new = true;
        bool is_active = false;
        /// As of the last layout, which a callback's changes do not reach.
        Size laid_out{};
    };

    /// Oldest first.
    using Observations = std::map<std::uint64_t, Observation>;

    struct Observer {
        LayoutObserverKind kind;
        Callback callback;
        std::uint64_t order;
        Observations awake{};
        /// These have nothing to report until a script puts their element into the document. They
        /// cost a frame nothing, and do not keep the element from being collected.
        Observations dormant{};
        /// Each element's key in one of the two.
        std::unordered_map<TargetId, std::uint64_t> keys{};
        std::vector<LayoutEntry> entries{};

        bool is_idle() const { return awake.empty() && entries.empty(); }
    };

    struct Gathered {
        bool has_active = false;
        bool has_skipped = false;
    };

    /// Calls `update(observation)` on each that is awake, which returns whether it has more to
    /// report.
    template <class Update> void update_each(HostId observer, Update update);
    std::vector<HostId> in_creation_order(LayoutObserverKind kind);
    Gathered gather_resized(std::uint32_t depth);
    std::uint32_t depth_of(TargetId element) const;
    std::uint32_t broadcast_resized();
    void deliver(HostId observer);

    Fixed<EventLoop> loop_;
    Slots<Observer, pool::layout_observers> observers_;
    /// By order of creation, all that are not idle and some that are.
    std::map<std::uint64_t, HostId> busy_;
    /// The dormant observations by element, and some that have ended.
    std::set<std::pair<TargetId, HostId>> dormant_;
    std::vector<LayoutEntry> delivered_;
    std::uint64_t created_ = 0;
    bool is_task_queued_ = false;
    bool may_have_news_ = false;
    bool is_broadcasting_ = false;
    bool has_collected_observers_ = false;
};

} // namespace loopsim::web
