#include "explore/search/simplest_run.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <unordered_map>
#include <utility>

namespace loopsim::explore {

namespace {

/// A state of the graph together with a phase of the pattern.
using Node = std::uint64_t;

Node node_of(StateIndex state, std::uint32_t phase) {
    return std::uint64_t{phase} << 32U | state;
}

using Cost = std::pair<std::int64_t, std::int64_t>;

struct Arrival {
    Cost cost;
    Node from = 0;
    const Edge* edge = nullptr;
};

Cost cost_after(Cost cost, const Edge& edge, Simplicity simplicity) {
    const bool deviations_first = simplicity == Simplicity::fewest_deviations;
    return {cost.first + (deviations_first ? edge.departures.size : edge.delay),
            cost.second + (deviations_first ? edge.delay : edge.departures.size)};
}

Path path_to(Node node, const std::unordered_map<Node, Arrival>& best) {
    Path path;
    for (const Arrival* arrival = &best.at(node); arrival->edge != nullptr;
         arrival = &best.at(arrival->from)) {
        path.push_back(*arrival->edge);
    }
    std::reverse(path.begin(), path.end());
    return path;
}

// Dijkstra's algorithm on the product of the graph and the pattern.
std::optional<Path> simplest_path(const StateGraph& graph, const LogPattern& pattern,
                                  Simplicity simplicity) {
    using Waiting = std::pair<Cost, Node>;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting;
    std::unordered_map<Node, Arrival> best{{node_of(StateGraph::start, 0), {}}};
    waiting.push({{}, node_of(StateGraph::start, 0)});
    while (!waiting.empty()) {
        const auto [cost, node] = waiting.top();
        waiting.pop();
        const auto state = static_cast<StateIndex>(node);
        const auto phase = static_cast<std::uint32_t>(node >> 32U);
        if (best.at(node).cost < cost) {
            continue;
        }
        if (state == StateGraph::finish && pattern.accepts(phase)) {
            return path_to(node, best);
        }
        for (const Edge& edge : graph.edges_of(state)) {
            std::uint32_t next_phase = phase;
            for (const Label line : graph.lines_of(edge)) {
                next_phase = pattern.next(next_phase, line);
            }
            const Arrival arrival{cost_after(cost, edge, simplicity), node, &edge};
            const auto [entry, is_new] =
                best.try_emplace(node_of(edge.target, next_phase), arrival);
            if (is_new || arrival.cost < entry->second.cost) {
                entry->second = arrival;
                waiting.push({arrival.cost, entry->first});
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Route> simplest_run(const StateGraph& graph, Retracer& retracer,
                                  const LogPattern& pattern, Simplicity simplicity) {
    const std::optional<Path> path = simplest_path(graph, pattern, simplicity);
    if (!path) {
        return std::nullopt;
    }
    return retracer.simplify(retracer.retrace(*path), [&](const Route& route) {
        return pattern.accepts(
            std::accumulate(route.lines.begin(), route.lines.end(), 0U, pattern.next));
    });
}

} // namespace loopsim::explore
