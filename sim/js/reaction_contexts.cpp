#include "js/reaction_contexts.h"

#include "js/script_runtime.h"
#include "web/events.h"
#include "web/scheduler.h"

#include <algorithm>

namespace loopsim::js {

namespace {

/// Each context costs the engine a global. Past this many, further jobs get plain names.
constexpr std::size_t most_named_contexts = 2000;

HostId signal_of(SchedulingState state) {
    return web::host_id(web::unpack(state).signal);
}

} // namespace

ReactionContext ReactionContexts::context_of(Inherited inherited) {
    if (made_ >= most_named_contexts && !contexts_.contains(inherited)) {
        inherited.names = {};
    }
    if (inherited == Inherited{}) {
        return ReactionContext::none;
    }
    runtime_->observe(static_cast<std::uint64_t>(inherited.state));
    const auto [entry, is_new] = contexts_.try_emplace(inherited);
    if (is_new) {
        ++made_;
        if (free_.empty()) {
            free_.push_back(static_cast<ReactionContext>(inherited_.size()));
            inherited_.emplace_back();
        }
        entry->second = free_.back();
        free_.pop_back();
        inherited_[static_cast<std::size_t>(entry->second)] = inherited;
    }
    return entry->second;
}

void ReactionContexts::note_state(SchedulingState state) {
    if (!runtime_->host().has_microtasks() && !runtime_->has_closing_jobs()) {
        std::erase_if(states_of_jobs_, [&](SchedulingState each) { return each != state; });
    }
    states_of_jobs_.insert(state);
}

std::vector<HostId> ReactionContexts::signals_of_jobs() const {
    std::vector<HostId> signals{signal_of(runtime_->host().scheduling_state())};
    for (const SchedulingState state : states_of_jobs_) {
        signals.push_back(signal_of(state));
    }
    return signals;
}

std::vector<ReactionContexts::Carrier> ReactionContexts::take_carriers() {
    std::vector<Carrier> carriers;
    for (const auto& [inherited, context] : contexts_) {
        if (const HostId signal = signal_of(inherited.state); signal != HostId::none) {
            carriers.push_back({context, runtime_->handles().make(HandleKind::value), signal});
            runtime_->realm().take_carrier(context, slot_of(carriers.back().object));
        }
    }
    return carriers;
}

void ReactionContexts::put_back(std::span<const Carrier> carriers,
                                std::span<const HostId> garbage) {
    for (const auto& [context, object, signal] : carriers) {
        runtime_->realm().put_back_carrier(context, slot_of(object));
        runtime_->handles().release(object);
        if (std::binary_search(garbage.begin(), garbage.end(), signal)) {
            contexts_.erase((*this)[context]);
            free_.push_back(context);
        }
    }
}

} // namespace loopsim::js
