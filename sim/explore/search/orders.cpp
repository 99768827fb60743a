#include "explore/search/orders.h"

#include "explore/search/counting.h"
#include "explore/search/log_tree.h"
#include "explore/search/retracer.h"
#include "explore/search/search.h"

#include <map>
#include <tuple>
#include <utility>

namespace loopsim::explore {

namespace {

constexpr std::uint64_t steps_per_listed_line = 40;
/// It takes many runs to simplify a schedule, and few people read more than these.
constexpr std::size_t most_simplified = 20;

/// A trie of the schedules listed so far.
class Neighbourhood {
public:
    /// Adds the next order, and says which is its neighbour and how many deviations they share.
    std::pair<std::optional<std::size_t>, std::size_t> add(const Schedule& schedule) {
        std::pair<std::optional<std::size_t>, std::size_t> nearest;
        std::size_t node = 0;
        for (std::size_t shared = 0; shared < schedule.size(); ++shared) {
            if (orders_[node]) {
                nearest = {orders_[node], shared};
            }
            const Deviation& next = schedule[shared];
            node = children_.try_emplace({node, next.choice, next.option}, orders_.size())
                       .first->second;
            orders_.resize(children_.size() + 1);
        }
        orders_[node] = added_++;
        return nearest;
    }

private:
    std::map<std::tuple<std::size_t, std::uint64_t, std::size_t>, std::size_t> children_;
    /// For each node, the order whose schedule ends there.
    std::vector<std::optional<std::size_t>> orders_{std::nullopt};
    std::size_t added_ = 0;
};

Order order_of(const Route& route, const StateGraph& graph, Neighbourhood& neighbourhood) {
    Order order{graph.log_of(route), route.schedule(), {}, {}, graph.failures_of(route)};
    const auto [neighbour, shared] = neighbourhood.add(order.schedule);
    order.neighbour = neighbour;
    for (const Departure& departure : std::span(route.departures).subspan(shared)) {
        if (departure.taken == Label::none) {
            continue;
        }
        order.turnings.push_back({graph.texts.text(departure.taken), std::nullopt});
        if (departure.lines_before > 0) {
            order.turnings.back().after = order.log[departure.lines_before - 1];
        }
    }
    return order;
}

class Lister {
public:
    Lister(const Simulation& simulation, const SearchOptions& options, StateGraph& graph,
           std::size_t most)
        : graph_(graph), most_(most),
          // One run found an order, and it takes two more to give its durations values.
          effort_(options.max_states * (simulation.program().javascript ? 3 : 1)),
          retracer_(simulation, options, whole_logs_, graph, effort_) {}

    void add_to(std::vector<Order>& orders) {
        for (LogTree tree(graph_, effort_);
             !tree.is_done() && orders.size() < most_ && (orders.empty() || !effort_.is_spent());) {
            if (!tree.next_child()) {
                continue;
            }
            if (!tree.is_leaf()) {
                tree.open();
                continue;
            }
            const Path path = tree.path();
            Route route = retracer_.retrace(path);
            if (orders.size() < most_simplified && route.departures.size() > 1) {
                route = retracer_.simplify(
                    route, [&](const Route& other) { return other.lines == route.lines; });
            }
            orders.push_back(order_of(route, graph_, neighbourhood_));
            effort_.charge(path.size() +
                           steps_per_listed_line * (route.lines.size() + route.departures.size()));
        }
    }

private:
    StateGraph& graph_;
    std::size_t most_;
    Effort effort_;
    Scope whole_logs_;
    Retracer retracer_;
    Neighbourhood neighbourhood_;
};

} // namespace

Orders find_orders(const Simulation& simulation, const SearchOptions& options,
                   std::size_t most_listed) {
    std::unique_ptr<StateGraph> graph = search(simulation, options);
    Orders orders;
    orders.shortfall = graph->shortfall;
    orders.states =
        graph->states.size() - 2 + graph->coverage.ordered_runs + graph->coverage.seeded_runs;
    const std::optional<std::string> count = count_logs(*graph, Effort(options));
    Lister lister(simulation, options, *graph, most_listed);
    std::optional<Selection> selection;
    if (!graph->failures.empty()) {
        selection.emplace(*graph, true);
        lister.add_to(orders.listed);
        orders.failing = (count ? count_logs(*graph, Effort(options)) : std::nullopt)
                             .value_or(std::to_string(orders.listed.size()));
        selection.emplace(*graph, false);
    }
    lister.add_to(orders.listed);
    selection.reset();
    orders.count = count.value_or(std::to_string(orders.listed.size()));
    if (!count && orders.is_complete()) {
        orders.shortfall = "the search reached its bound while counting the orders";
    }
    orders.graph = std::move(graph);
    return orders;
}

} // namespace loopsim::explore
