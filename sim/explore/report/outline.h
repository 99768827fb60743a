#pragma once

#include "explore/search/state_graph.h"

#include <string_view>
#include <vector>

namespace loopsim::explore {

struct OutlineLine {
    std::string_view text;
    /// Some orders do not log it.
    bool is_optional = false;
};

/// Lines that keep their order in every run.
using Strand = std::vector<OutlineLine>;

/// A part of the log that lies wholly after the parts before it. With one strand its order is
/// fixed; several strands interleave.
using Stretch = std::vector<Strand>;

/// What all the graph's logs have in common, however many they are. Empty if they are too long for
/// that to be worth showing.
std::vector<Stretch> outline_of(const StateGraph& graph);

} // namespace loopsim::explore
