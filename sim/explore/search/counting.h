#pragma once

#include "explore/search/effort.h"
#include "explore/search/state_graph.h"

#include <optional>
#include <string>

namespace loopsim::explore {

/// The exact number of distinct logs, in decimal, or nothing if the effort runs out first.
std::optional<std::string> count_logs(const StateGraph& graph, Effort effort);

} // namespace loopsim::explore
