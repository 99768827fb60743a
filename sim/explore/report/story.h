#pragma once

#include "core/schedule.h"
#include "run/simulation.h"

#include <string>
#include <vector>

namespace loopsim::explore {

/// How the run with this schedule differs from the usual one, up to its failures: what took how
/// long, what overtook what, and when. A printable line for each, in order of time.
std::vector<std::string> story_of(const Simulation& simulation, const RunOptions& options,
                                  const Schedule& schedule);

} // namespace loopsim::explore
