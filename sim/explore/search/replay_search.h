#pragma once

#include "explore/search/scope.h"
#include "explore/search/search_options.h"
#include "explore/search/state_graph.h"

namespace loopsim::explore {

/// The search for a world that cannot be copied, so that each run starts from the beginning.
///
/// It takes runs in order of fewest departures from the usual one, since most races need only one
/// or two (delay bounding: https://doi.org/10.1145/1926385.1926432). If they are too many, or the
/// program draws, the rest of its bound goes on seeded runs. The graph gets one edge, from the
/// start to the finish, for each distinct order.
void search_by_replay(const Simulation& simulation, const SearchOptions& options,
                      const Scope& scope, StateGraph& graph);

} // namespace loopsim::explore
