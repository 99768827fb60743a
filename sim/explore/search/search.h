#pragma once

#include "explore/search/scope.h"
#include "explore/search/search_options.h"
#include "explore/search/state_graph.h"

#include <memory>

namespace loopsim::explore {

/// Takes every option of every choice, merging equal states, and gives the trimmed graph.
/// Throws InputError, located, if some run reaches what cannot be simulated.
std::unique_ptr<StateGraph> search(const Simulation& simulation, const SearchOptions& options,
                                   const Scope& scope = {});

} // namespace loopsim::explore
