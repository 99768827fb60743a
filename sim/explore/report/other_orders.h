#pragma once

#include "run/simulation.h"

#include <string>

namespace loopsim::explore {

/// Words for the end of `run`'s text, after a short search: that the program has other orders,
/// or may have. Empty if the search proved that it has only one.
std::string remark_on_other_orders(const Simulation& simulation, const RunOptions& options);

} // namespace loopsim::explore
