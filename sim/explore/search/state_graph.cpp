#include "explore/search/state_graph.h"

#include <fmt/core.h>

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

/// Returns whether there were any edges from which the finish cannot be reached.
bool remove_dead_ends(StateGraph& graph) {
    std::vector<StateIndex> finishes(graph.states.size(), unmarked);
    Predecessors(graph).flood(StateGraph::finish, finishes);
    return remove_edges(
        graph, [&](StateIndex, const Edge& edge) { return finishes[edge.target] == unmarked; });
}

} // namespace

Selection::Selection(StateGraph& graph, bool keeps_failing)
    : graph_(graph), states_(graph.states), edges_(graph.edges) {
    remove_edges(graph, [&](StateIndex, const Edge& edge) {
        const bool fails = edge.lines.size > 0 && graph.is_failure(graph.lines_of(edge).back());
        return edge.target == StateGraph::finish && fails != keeps_failing;
    });
    remove_dead_ends(graph);
}

Selection::~Selection() {
    graph_.states = std::move(states_);
    graph_.edges = std::move(edges_);
}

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
    std::vector<std::string_view> log;
    log.reserve(route.lines.size());
    for (const Label line : route.lines) {
        if (!is_failure(line)) {
            log.push_back(texts.text(line));
        }
    }
    return log;
}

std::vector<Failure> StateGraph::failures_of(const Route& route) const {
    std::vector<Failure> found;
    for (const Label line : route.lines) {
        if (is_failure(line)) {
            found.push_back(failures.at(line));
        }
    }
    return found;
}

void StateGraph::add_failures(std::span<const Failure> found) {
    for (const Failure& failure : found) {
        // A logged line has no position.
        const auto [line, column] = failure.position;
        lines.push_back(texts.intern(failure.message, {line + 1, column}));
        failures.try_emplace(lines.back(), failure);
    }
    std::sort(lines.end() - std::ssize(found), lines.end());
}

void StateGraph::note_limit(const Outcome& outcome, std::string_view run) {
    has_given_up_a_run = true;
    if (outcome.runaway->awaits_open_duration) {
        note_shortfall("a run hit a limit while it waited for something slow");
    } else if (!stopped_run) {
        shortfall = fmt::format("{} hit a limit ({})", run, outcome.runaway->message);
        stopped_run = outcome;
    }
}

void StateGraph::note_openness(const RunBounds& bounds) {
    if (openness.has_too_many_durations) {
        has_given_up_a_run = true;
        note_shortfall(fmt::format("a run has more than {} open durations",
                                   TimeConstraints::most_variables - 1));
    }
    if (openness.draws && !bounds.fixes_random) {
        note_shortfall("the program calls Math.random, and not every value can be tried");
    }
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
    if (remove_dead_ends(*this)) {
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
