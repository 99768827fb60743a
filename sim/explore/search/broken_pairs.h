#pragma once

#include "explore/search/state_graph.h"
#include "scenario/program.h"

#include <cstddef>
#include <utility>
#include <vector>

namespace loopsim::explore {

/// The line that is to come earlier, and the one that is to come later.
using LinePair = std::pair<Label, Label>;

/// The first `most` pairs of `expect.before` that some run breaks. This is far quicker than to
/// search for such a run, pair by pair.
std::vector<LinePair> broken_pairs(const scenario::Expectation& expectation, StateGraph& graph,
                                   std::size_t most);

} // namespace loopsim::explore
