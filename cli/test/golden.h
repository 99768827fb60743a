#pragma once

#include "run/simulation.h"
#include "trace/difference.h"

#include <string>
#include <vector>

namespace loopsim::cli {

struct Trial {
    Outcome outcome;
    /// Only if the scenario has `expect.log`.
    std::vector<std::string> log;
    /// Whether the golden has the very bytes of the run's trace.
    bool is_identical = false;
};

/// Runs once, holding neither the trace nor the golden in memory. `golden` may be empty.
Trial try_against(const std::string& golden, const Simulation& simulation,
                  const RunOptions& options);

/// Throws InputError if the golden is not a trace.
trace::Difference difference_from(const std::string& golden, const Simulation& simulation,
                                  const RunOptions& options);

/// For a golden that cannot be read. Throws InputError unless it is empty or starts much as a
/// trace does, since the user may have another file of that name.
void refuse_unless_once_a_trace(const std::string& golden);

/// Replaces the golden atomically.
void write_golden(const std::string& golden, const Simulation& simulation,
                  const RunOptions& options);

} // namespace loopsim::cli
