#include "explore/search/state_graph.h"

#include <algorithm>
#include <iterator>
#include <numeric>

namespace loopsim::explore {

namespace {

constexpr StateIndex unmarked = ~StateIndex{0};

/// The graph with its edges turned round.
class Predecessors {
public:
    explicit Predecessors(const StateGraph& graph) : starts_(graph.states.size() + 1) {
        for_each_edge(graph, [&](StateIndex, const Edge& edge) { ++starts_[edge.target]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        sources_.resize(starts_.back());
        for_each_edge(graph, [&](StateIndex source, const Edge& edge) {
            sources_[--starts_[edge.target]] = source;
        });
    }

    /// Marks with `goal` every unmarked state that leads to it through unmarked states.
    void flood(StateIndex goal, std::vector<StateIndex>& marks) const {
        std::vector<StateIndex> waiting{goal};
        marks[goal] = goal;
        while (!waiting.empty()) {
            const StateIndex state = waiting.back();
            waiting.pop_back();
            for (std::uint32_t index = starts_[state]; index < starts_[state + 1]; ++index) {
                if (const StateIndex source = sources_[index]; marks[source] == unmarked) {
                    marks[source] = goal;
                    waiting.push_back(source);
                }
            }
        }
    }

private:
    template <class Visitor> static void for_each_edge(const StateGraph& graph, Visitor visit) {
        for (const StateIndex state : graph.postorder) {
            for (const Edge& edge : graph.edges_of(state)) {
                visit(state, edge);
            }
        }
    }

    std::vector<std::uint32_t> starts_;
    std::vector<StateIndex> sources_;
};

template <class Predicate> bool has_edge(const StateGraph& graph, Predicate is_wanted) {
    return std::any_of(graph.postorder.begin(), graph.postorder.end(), [&](StateIndex state) {
        const std::span<const Edge> edges = graph.edges_of(state);
        return std::any_of(edges.begin(), edges.end(),
                           [&](const Edge& edge) { return is_wanted(state, edge); });
    });
}

/// Returns whether there were any.
template <class Predicate> bool remove_edges(StateGraph& graph, Predicate is_unwanted) {
    bool has_removed = false;
    for (const StateIndex state : graph.postorder) {
        Slice& slice = graph.states[state];
        const auto first = graph.edges.begin() + slice.first;
        const auto last = std::remove_if(
            first, first + slice.size, [&](const Edge& edge) { return is_unwanted(state, edge); });
        has_removed = has_removed || last != first + slice.size;
        slice.size = static_cast<std::uint32_t>(last - first);
    }
    return has_removed;
}

// Kosaraju's algorithm, whose first pass is the search itself.
bool has_cycle_that_logs(const StateGraph& graph) {
    const Predecessors predecessors(graph);
    std::vector<StateIndex> component(graph.states.size(), unmarked);
    std::for_each(graph.postorder.rbegin(), graph.postorder.rend(), [&](StateIndex state) {
        if (component[state] == unmarked) {
            predecessors.flood(state, component);
        }
    });
    return has_edge(graph, [&](StateIndex source, const Edge& edge) {
        return edge.lines.size > 0 && component[source] == component[edge.target];
    });
}

} // namespace

Route StateGraph::route_of(std::span<const Edge> path) const {
    Route route;
    route.lines.reserve(path.size());
    route.queues.reserve(path.size());
    const auto append = [](auto& to, const auto& entries) {
        std::copy(entries.begin(), entries.end(), std::back_inserter(to));
    };
    std::uint64_t choices = 0;
    for (const Edge& edge : path) {
        append(route.queues, edge.queues.of(queues));
        for (const Departure& departure : edge.departures.of(departures)) {
            route.departures.push_back(departure);
            route.departures.back().choice += choices;
            route.departures.back().lines_before += static_cast<std::uint32_t>(route.lines.size());
        }
        append(route.lines, lines_of(edge));
        choices += edge.choices;
    }
    return route;
}

std::vector<std::string_view> StateGraph::log_of(const Route& route) const {
    std::vector<std::string_view> log(route.lines.size());
    std::transform(route.lines.begin(), route.lines.end(), log.begin(),
                   [&](Label line) { return texts.text(line); });
    return log;
}

void StateGraph::note_shortfall(std::string_view reason) {
    if (shortfall.empty()) {
        shortfall = reason;
    }
}

void StateGraph::trim() {
    std::vector<std::uint32_t> rank(states.size());
    for (std::uint32_t index = 0; index < postorder.size(); ++index) {
        rank[postorder[index]] = index;
    }
    const auto closes_cycle = [&](StateIndex source, const Edge& edge) {
        return rank[edge.target] >= rank[source];
    };
    const bool has_cycle = has_edge(*this, closes_cycle);
    if (!has_cycle && shortfall.empty()) {
        return;
    }
    if (has_cycle && has_cycle_that_logs(*this)) {
        note_shortfall("the program can go on logging for ever");
        remove_edges(*this, closes_cycle);
    }
    std::vector<StateIndex> finishes(states.size(), unmarked);
    Predecessors(*this).flood(finish, finishes);
    if (remove_edges(*this, [&](StateIndex, const Edge& edge) {
            return finishes[edge.target] == unmarked;
        })) {
        note_shortfall("the program can reach a state from which it never ends");
    }
}

Schedule Route::schedule() const {
    Schedule schedule;
    schedule.reserve(departures.size());
    for (const Departure& departure : departures) {
        schedule.push_back({departure.choice, departure.option});
    }
    return schedule;
}

} // namespace loopsim::explore
