#pragma once

#include "core/schedule.h"
#include "explore/search/search_options.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace loopsim::explore {

/// What became of a search for the run that printed some output.
struct LogFinding {
    /// A simple run that prints it, if one was found.
    std::optional<Schedule> schedule;

    // Otherwise:

    /// The first line of the output that no run printed there, counting from 1; 0 for its end.
    std::uint32_t line = 0;
    std::string text;
    /// What runs print in its place, and whether one ends there.
    std::vector<std::string> alternatives;
    bool may_end = false;
    /// Why a run that was not tried might print it, as a clause. Empty if none can.
    std::string shortfall;
    std::optional<Outcome> stopped_run;
    Openness openness;
};

/// Colours, blank lines and spaces at either end of a line do not count. The output may end with an
/// engine's report of the failure that ended the run.
LogFinding find_log(const Simulation& simulation, const SearchOptions& options,
                    const SourceFile& output);

} // namespace loopsim::explore
