#pragma once

#include "core/schedule.h"
#include "explore/search/search_options.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace loopsim::explore {

struct StateGraph;

/// A choice that leaves the usual path.
struct Turning {
    /// "1 ms passes before the timers phase"
    std::string_view clause;
    /// The last line logged by then, if there is one.
    std::optional<std::string_view> after;
};

/// One distinct log, with its failures. Its views last as long as the Orders that it came in.
struct Order {
    std::vector<std::string_view> log;
    /// A short one, of all that give this log.
    Schedule schedule;
    /// Of the orders listed before it, the one whose schedule is the longest start of this one.
    std::optional<std::size_t> neighbour;
    /// The rest of its schedule, which is what tells it from that order.
    std::vector<Turning> turnings;
    std::vector<Failure> failures{};
};

struct Orders {
    /// Why there may be more orders than `count`, as a clause. Empty if the search was complete.
    std::string shortfall;
    /// The number of distinct orders found, and of those that fail, in decimal.
    std::string count;
    std::string failing = "0";
    /// Those that fail, then the others. In each part, logs that start alike are next to each
    /// other, and the simplest comes first.
    std::vector<Order> listed;
    /// For JavaScript, the runs that were made.
    std::size_t states = 0;
    std::shared_ptr<const StateGraph> graph;

    bool is_complete() const { return shortfall.empty(); }
};

/// Searches every choice and lists up to `most_listed` orders. Throws InputError, located, if some
/// order reaches what cannot be simulated.
Orders find_orders(const Simulation& simulation, const SearchOptions& options,
                   std::size_t most_listed);

} // namespace loopsim::explore
