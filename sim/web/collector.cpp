#include "web/collector.h"

#include "loop/holdings.h"
#include "web/event_loop.h"

#include <algorithm>
#include <vector>

namespace loopsim::web {
namespace {

/// Each round walks all that the runtime's names hold, so a long chain is not followed to its end.
constexpr int most_rounds = 8;

std::size_t least_creations_between_collections(const Events& events) {
    return events.is_searched() ? 32 : 1024;
}

/// Finds the targets that the hosts and the runtime hold. The runtime does not say whose an id or
/// a scheduling state is, so every agent's count, which at worst keeps a few targets more.
class Marker final : public RootFinder {
public:
    explicit Marker(EventLoop& loop)
        : loop_(&loop), holdings_(loop), is_marked_(loop.events().target_count()) {
        for (const Holding& holding : holdings_.all()) {
            if (!is_collectable(target_id(holding.owner))) {
                follow(holding);
            }
        }
        // The listeners of what one round finds may hold promises that have inherited signals.
        for (int round = 0; round == 0 || !to_visit_.empty(); ++round) {
            if (round == most_rounds) {
                for (const Holding& holding : holdings_.all()) {
                    handle(holding.handle);
                }
            }
            visit_marked();
            loop.runtime().show_roots(*this);
        }
    }

    bool is_garbage(TargetId target) const {
        return is_collectable(target) && !is_marked_[subject_of(target)];
    }
    /// How many places hold something that is in use.
    std::size_t places() const { return places_; }

private:
    bool is_collectable(TargetId target) const {
        const Events& events = loop_->events();
        if (subject_of(target) >= events.target_count()) {
            return false;
        }
        const TargetKind kind = events.kind(target);
        if (kind == TargetKind::media_query) {
            // A trace shows `change` being fired, even with no listener.
            return !loop_->may_resize() || !(loop_->is_tracing() || events.has_listeners(target));
        }
        return kind != TargetKind::lasting && kind != TargetKind::vacant;
    }

    void visit_marked() {
        while (!to_visit_.empty()) {
            const TargetId target = to_visit_.back();
            to_visit_.pop_back();
            for (const Holding& holding : holdings_.of(host_id(target))) {
                follow(holding);
            }
        }
    }

    void follow(const Holding& holding) {
        handle(holding.handle);
        reference(holding.id);
    }

    void handle(Handle value) override {
        if (value) {
            loop_->runtime().reach(value);
        }
    }

    void reference(HostId id) override {
        ++places_;
        // A listener that has a name can yet be removed from its target.
        for (const TargetId target : {target_id(id), loop_->events().target_of(id)}) {
            if (is_garbage(target)) {
                is_marked_[subject_of(target)] = true;
                to_visit_.push_back(target);
            }
        }
    }

    EventLoop* loop_;
    Holdings holdings_;
    std::vector<bool> is_marked_;
    std::vector<TargetId> to_visit_;
    std::size_t places_ = 0;
};

} // namespace

void allow_collection(EventLoop& loop, bool is_searched) {
    Events& events = loop.events();
    events.set_searched(is_searched);
    events.collect_after(static_cast<std::int64_t>(least_creations_between_collections(events)));
}

void collect_targets(EventLoop& loop) {
    Events& events = loop.events();
    if (events.is_searched() && loop.tasks().has_runnable_task()) {
        return;
    }
    const Marker marker(loop);
    std::vector<HostId> garbage;
    std::size_t vacant = 0;
    for (std::size_t index = 0; index < events.target_count(); ++index) {
        const auto target = static_cast<TargetId>(index);
        if (marker.is_garbage(target)) {
            garbage.push_back(host_id(target));
        }
        vacant += marker.is_garbage(target) || events.kind(target) == TargetKind::vacant ? 1 : 0;
    }
    free_garbage(loop, garbage);

    // The next collection waits until it costs a constant for each creation. Garbage does not count
    // towards that cost, or else the garbage of each wait would make the next one longer.
    const std::size_t places = marker.places() + loop.world().agent_count();
    const std::size_t wait = std::max({least_creations_between_collections(events), vacant,
                                       events.target_count() - vacant + places / 4});
    events.collect_after(static_cast<std::int64_t>(wait));
}

void free_garbage(EventLoop& loop, std::span<const HostId> garbage) {
    for (const HostId id : garbage) {
        if (const TargetId target = target_id(id); target != TargetId::none) {
            loop.events().vacate(target);
        } else {
            loop.mutation_observers().forget(id);
            loop.layout_observers().forget(id);
        }
    }
    loop.tree().forget_vacant();
    loop.signals().forget_vacant();
    loop.messages().forget_vacant();
    loop.rendering().forget_vacant();
    loop.mutation_observers().forget_vacant();
    loop.layout_observers().forget_vacant();
}

void show_held(TargetId target, RootFinder& finder) {
    finder.reference(host_id(target));
}

void show_held(SchedulingState state, RootFinder& finder) {
    show_held(unpack(state).signal, finder);
}

} // namespace loopsim::web
