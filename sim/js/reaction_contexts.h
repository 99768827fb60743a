#pragma once

#include "js/engine.h"
#include "js/tracer.h"

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <vector>

namespace loopsim::js {

/// What a promise reaction hands on to its job.
struct Inherited {
    SchedulingState state = SchedulingState::none;
    JobNames names{};

    auto operator<=>(const Inherited&) const = default;
};

/// Numbers each Inherited for the engine, and knows which signals the states hold.
class ReactionContexts {
public:
    explicit ReactionContexts(ScriptRuntime& runtime) : runtime_(&runtime) {}

    /// Once there are too many contexts, a new one loses its names.
    ReactionContext context_of(Inherited inherited);
    const Inherited& operator[](ReactionContext context) const {
        return inherited_[static_cast<std::size_t>(context)];
    }

    /// Call before a job is queued, since no walk shows its state.
    void note_job(SchedulingState state) {
        if (state != SchedulingState::none) [[unlikely]] {
            note_state(state);
        }
    }

    // For the collector.

    /// The engine's object that the reactions of a context hold, where its state has a signal.
    struct Carrier {
        ReactionContext context;
        Handle object;
        HostId signal;
    };
    /// Only reactions hold them, until they are put back.
    std::vector<Carrier> take_carriers();
    /// Frees the contexts of the signals in `garbage`, which is sorted.
    void put_back(std::span<const Carrier> carriers, std::span<const HostId> garbage);
    /// Those of the running code and of every job that is queued, and perhaps a few more.
    std::vector<HostId> signals_of_jobs() const;

private:
    void note_state(SchedulingState state);

    ScriptRuntime* runtime_;
    std::vector<Inherited> inherited_{Inherited{}};
    std::map<Inherited, ReactionContext> contexts_;
    std::vector<ReactionContext> free_;
    /// Freed ones count, so that a collection changes no name.
    std::size_t made_ = 0;
    std::set<SchedulingState> states_of_jobs_;
};

} // namespace loopsim::js
