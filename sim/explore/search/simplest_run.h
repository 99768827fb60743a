#pragma once

#include "explore/search/retracer.h"
#include "explore/search/state_graph.h"

#include <cstdint>
#include <functional>
#include <optional>

namespace loopsim::explore {

/// A finite automaton that reads a log, starting in phase 0.
struct LogPattern {
    std::function<std::uint32_t(std::uint32_t phase, Label line)> next;
    std::function<bool(std::uint32_t phase)> accepts;
};

/// What makes one run simpler than another. The other measure breaks ties.
enum class Simplicity : std::uint8_t { fewest_deviations, least_delay };

/// The simplest run whose log the pattern accepts. It takes time in proportion to the graph and
/// the phases, however many logs there are.
std::optional<Route> simplest_run(const StateGraph& graph, Retracer& retracer,
                                  const LogPattern& pattern,
                                  Simplicity simplicity = Simplicity::fewest_deviations);

} // namespace loopsim::explore
