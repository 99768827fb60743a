#pragma once

#include "explore/search/state_graph.h"

#include <span>
#include <vector>

namespace loopsim::explore {

/// An edge of a state, known without running its turn.
struct KnownEdge {
    Label queue = Label::none;
    StateIndex target = 0;
    Slice lines{};
};

/// A partial-order reduction that loses no edge. If tasks t and u commute, then u followed by t
/// comes to the state that t followed by u came to, and t logs what it logged then.
///
/// `arrival` is the edge u by which a state was reached, and `earlier` are the edges that left
/// the same state before it.
void close_diamonds(const StateGraph& graph, std::span<const Edge> earlier, const Edge& arrival,
                    std::vector<KnownEdge>& known);

} // namespace loopsim::explore
