#pragma once

#include "explore/search/edge_recorder.h"
#include "explore/search/effort.h"
#include "run/simulation.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace loopsim::explore {

/// The one world that a search steps, and the way back to each state that it has come through:
/// from a copy where there is one, and by replay from the last copy where not.
class Rewinder {
public:
    /// How the world left one of those states.
    struct Leg {
        Answers answers;
        std::uint64_t turns = 0;
    };

    Rewinder(const Simulation& simulation, const RunOptions& options, const StateGraph& graph,
             EdgeRecorder& recorder, Effort& effort);

    World& world() { return *world_; }

    Leg& leg(std::size_t depth) { return stops_[depth].leg; }

    /// The world is in a new state, this many legs from the start. It is copied now if the search
    /// expects to return to it, and otherwise only if it does return.
    void arrive(std::size_t depth, bool expects_return = true);
    void rewind_to(std::size_t depth);
    /// World::step, charged to the effort.
    bool step();

private:
    struct Stop {
        Leg leg;
        std::unique_ptr<World> copy;
    };

    bool is_worth_a_copy(std::size_t depth) const;
    bool is_quicker_to_copy() const;
    void keep_copy(std::size_t depth);
    void drop_copy(std::size_t depth);
    void fit_in_memory();

    const Simulation& simulation_;
    const RunOptions& options_;
    const StateGraph& graph_;
    EdgeRecorder& recorder_;
    Effort& effort_;
    std::unique_ptr<World> world_;

    std::vector<Stop> stops_;
    /// Of the last stop on the way to where the world is.
    std::size_t depth_ = 0;
    /// Each stop within this many of the last may have a copy; within twice as many, every second
    /// one; and so on. A search that backs out of a long run then replays each leg about twice.
    std::size_t reach_ = 128;
    /// Kept for their storage.
    std::vector<std::unique_ptr<World>> spare_copies_;
    /// The spare ones included.
    std::size_t copies_ = 0;
    std::uint64_t steps_at_last_copy_ = 0;
};

} // namespace loopsim::explore
