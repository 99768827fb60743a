#include "messages.h"

#include "core/error.h"
#include "core/output.h"
#include "core/text.h"
#include "run/simulation.h"

#include <cstdio>

namespace loopsim::cli {

namespace {

std::string list_line(std::string_view heading, const std::vector<std::string>& names) {
    constexpr std::size_t longest_name = 60;
    std::string line;
    for (const std::string& name : names) {
        line += (line.empty() ? "      = " + std::string(heading) + ": " : ", ") +
                shortened(printable(name), longest_name);
    }
    return line.empty() ? line : line + "\n";
}

} // namespace

void tell(std::string_view message) {
    std::fwrite(message.data(), 1, message.size(), stderr);
}

InputError own_fault(const std::logic_error& fault) {
    return InputError(std::string("a fault in loopsim: ") + fault.what(),
                      "nothing is wrong with your input; please report this, with the input");
}

std::string failure_report(const Simulation& simulation, const Failure& failure, bool coloured) {
    InputError error(failure.message, {}, failure.position);
    simulation.locate(error);
    return render(error, coloured);
}

void report_failures(const Simulation& simulation, std::span<const Failure> failures,
                     std::string_view host) {
    for (Failure failure : failures) {
        // The program has printed the one, and a console shows nothing for the other.
        if (failure.kind != Failure::Kind::assertion &&
            failure.kind != Failure::Kind::exit_status) {
            failure.message += host.empty() ? "" : " (on " + std::string(host) + ")";
            tell(failure_report(simulation, failure, standard_error_is_coloured()));
        }
    }
}

std::string limit_report(const Simulation& simulation, const Outcome& outcome, bool coloured) {
    const Runaway& runaway = *outcome.runaway;
    InputError error(runaway.message + ", at " + to_text(outcome.time), {}, runaway.position);
    simulation.locate(error);
    return render(error, coloured) + list_line("keeps repeating", runaway.repeating) +
           list_line("starved, still waiting", runaway.starved) +
           (runaway.trace_is_cut ? "      = note: only the start of the run is shown\n" : "") +
           "      = help: " + runaway.help + "\n";
}

ExitStatus report_limit(const Simulation& simulation, const Outcome& outcome) {
    if (!outcome.runaway) {
        return ExitStatus::fine;
    }
    tell(limit_report(simulation, outcome, standard_error_is_coloured()));
    return ExitStatus::limit;
}

} // namespace loopsim::cli
