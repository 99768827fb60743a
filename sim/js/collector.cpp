#include "js/collector.h"

#include "js/script_runtime.h"
#include "loop/holdings.h"

#include <algorithm>
#include <new>

namespace loopsim::js {

namespace {

/// About what a target takes outside the engine, with a listener.
constexpr std::size_t bytes_per_creation = 512;
constexpr std::size_t least_bytes_between_collections = std::size_t{6} << 20U;
constexpr std::size_t creations_per_measurement = 16;

} // namespace

void Collector::bind(HostId id, Handle object, Lifetime lifetime) {
    if (bound_.try_emplace(id, Bound{object, lifetime}).second) {
        runtime_->handles().keep(object);
    }
}

Handle Collector::object_of(HostId id) const {
    const auto found = bound_.find(id);
    return found == bound_.end() ? Handle{} : found->second.object;
}

// It waits for as much as is in use, so that it costs a constant for each byte.
bool Collector::is_due() {
    return is_allowed_ && ++creations_ % creations_per_measurement == 0 &&
           runtime_->realm().heap_bytes() + creations_ * bytes_per_creation >
               2 * bytes_in_use_ + least_bytes_between_collections;
}

std::optional<std::vector<HostId>> Collector::collect_if_due() {
    return is_due() ? std::optional(collect()) : std::nullopt;
}

void Collector::add_holdings(Reachability& reachability) const {
    const Holdings holdings(runtime_->host());
    for (const Holding& holding : holdings.all()) {
        const Handle held = holding.handle ? holding.handle : object_of(holding.id);
        if (!Handles::is_stored(held)) {
            continue;
        }
        if (const Handle owner = object_of(holding.owner)) {
            reachability.ties.push_back({slot_of(owner), slot_of(held)});
        } else {
            reachability.is_root[held.index] = true;
        }
    }
}

std::vector<HostId> Collector::collect() {
    Handles& handles = runtime_->handles();
    Realm& realm = runtime_->realm();
    ReactionContexts& contexts = runtime_->contexts();

    const std::vector<ReactionContexts::Carrier> carriers = contexts.take_carriers();
    Reachability reachability{.is_root = handles.pinned_or_kept()};
    const auto tie = [&](Handle owner, Handle held) {
        if (held) {
            reachability.ties.push_back({slot_of(owner), slot_of(held)});
        }
    };
    for (const auto& [id, bound] : bound_) {
        reachability.is_root[bound.object.index] = bound.lifetime == Lifetime::whole_run;
        tie(bound.object, bound.object);
    }
    for (const ReactionContexts::Carrier& carrier : carriers) {
        tie(carrier.object, carrier.object);
        tie(carrier.object, object_of(carrier.signal));
    }
    for (const HostId signal : contexts.signals_of_jobs()) {
        if (const Handle object = object_of(signal)) {
            reachability.is_root[object.index] = true;
        }
    }
    add_holdings(reachability);
    std::stable_sort(reachability.ties.begin(), reachability.ties.end(),
                     [](const Tie& left, const Tie& right) { return left.owner < right.owner; });
    if (!realm.collect(reachability)) {
        throw std::bad_alloc();
    }

    std::vector<HostId> garbage;
    for (const auto& [id, bound] : bound_) {
        if (realm.is_empty(slot_of(bound.object))) {
            garbage.push_back(id);
            handles.release(bound.object);
        }
    }
    std::sort(garbage.begin(), garbage.end());
    for (const HostId id : garbage) {
        bound_.erase(id);
    }
    contexts.put_back(carriers, garbage);
    creations_ = 0;
    bytes_in_use_ = realm.heap_bytes() + bound_.size() * bytes_per_creation;
    return garbage;
}

} // namespace loopsim::js
