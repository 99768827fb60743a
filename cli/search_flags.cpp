#include "search_flags.h"

#include "core/output.h"
#include "core/text.h"
#include "explore/report/wording.h"
#include "messages.h"

#include <fmt/core.h>

namespace loopsim::cli {

Flag SearchFlags::max_states() {
    return {"--max-states", &max_states_, "N",
            "Bound the search, and its time in proportion (default 1000000, or 250000 for a test "
            "that may pass as bounded; 0: no bound)"};
}

explore::SearchOptions SearchFlags::options(const RunOptions& run,
                                            std::uint64_t usual_states) const {
    return {
        .run = run, .max_states = max_states_.value_or(usual_states), .spare_cores = &spare_cores_};
}

ProgressLine::ProgressLine(explore::SearchOptions& options) {
    if (standard_error_is_terminal()) {
        options.on_progress = [this](std::uint64_t count, std::string_view noun) {
            is_shown_ = true;
            tell(fmt::format("{}searching: {}", erase_line, counted(count, noun)));
        };
    }
}

ProgressLine::~ProgressLine() {
    if (is_shown_) {
        tell(erase_line);
    }
}

ExitStatus report_shortfall(std::string_view shortfall, const std::optional<Outcome>& stopped_run,
                            const Openness& openness, const Simulation& simulation,
                            const explore::SearchOptions& options) {
    tell(fmt::format("loopsim: the search is incomplete: {}\n", printable(shortfall)));
    if (stopped_run) {
        return report_limit(simulation, *stopped_run);
    }
    if (options.samples != 0) {
        return ExitStatus::limit;
    }
    if (openness.draws && !simulation.bounds(options.run).fixes_random) {
        tell("  to search the orders of its one usual sequence, add --random fixed\n");
    } else if (simulation.program().javascript) {
        tell("  a large program needs a higher --max-states, or a lower --slack, --request-time or "
             "--file-time\n");
    } else {
        tell(fmt::format("  a program that never ends needs `until`; a large one, a higher "
                         "--max-states or a lower --slack\n"
                         "  to draw seeded random schedules instead: {} --samples 1000\n",
                         explore::command_for("explore", simulation, options.run)));
    }
    return ExitStatus::limit;
}

} // namespace loopsim::cli
