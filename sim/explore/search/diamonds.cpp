#include "explore/search/diamonds.h"

#include <algorithm>

namespace loopsim::explore {

void close_diamonds(const StateGraph& graph, std::span<const Edge> earlier, const Edge& arrival,
                    std::vector<KnownEdge>& known) {
    known.clear();
    if (arrival.commuting_queue == Label::none) {
        return;
    }
    for (const Edge& first : earlier) {
        if (first.commuting_queue == Label::none) {
            continue;
        }
        const std::span<const Edge> onward = graph.edges_of(first.target);
        const auto second = std::find_if(onward.begin(), onward.end(), [&](const Edge& edge) {
            return edge.commuting_queue == arrival.commuting_queue;
        });
        if (second != onward.end()) {
            known.push_back({first.commuting_queue, second->target, first.lines});
        }
    }
}

} // namespace loopsim::explore
