#pragma once

#include "run/simulation.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace loopsim::testing {

/// A run's log, then its failures in alphabetical order.
using Lines = std::vector<std::string>;

Lines lines_of(Lines log, const std::vector<Failure>& failures);

/// Every order, by running every schedule from the start. It shares nothing with the search: no
/// states are merged, the hosts prune no question about time, a range is tried millisecond by
/// millisecond, and JavaScript runs on the engine each time.
///
/// With each order come the choices of the first schedule that gave it.
/// Gives nothing if there are more than `most_runs` schedules, or if one hits a limit.
std::optional<std::map<Lines, std::string>> reference_orders(const Simulation& simulation,
                                                             RunOptions options, int most_runs);

} // namespace loopsim::testing
