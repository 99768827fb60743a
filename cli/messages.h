#pragma once

#include "command.h"
#include "core/error.h"
#include "core/outcome.h"

#include <span>
#include <string>
#include <string_view>

namespace loopsim {
class Simulation;
}

namespace loopsim::cli {

/// Takes a line of progress off a terminal.
inline constexpr std::string_view erase_line = "\r\033[K";

/// Writes a message to standard error.
void tell(std::string_view message);

/// For an invariant of loopsim that does not hold.
InputError own_fault(const std::logic_error& fault);

/// With its file and its line.
std::string failure_report(const Simulation& simulation, const Failure& failure, bool coloured);

/// On standard error, as a console shows them. `host` is for a command that runs several.
void report_failures(const Simulation& simulation, std::span<const Failure> failures,
                     std::string_view host = {});

/// What stopped a run that hit a limit, what it repeats and what it starves.
std::string limit_report(const Simulation& simulation, const Outcome& outcome, bool coloured);

/// Explains on standard error what stopped a run, if a limit did, and gives the status for it.
ExitStatus report_limit(const Simulation& simulation, const Outcome& outcome);

} // namespace loopsim::cli
