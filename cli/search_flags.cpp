#include "search_flags.h"

#include "core/output.h"
#include "core/text.h"
#include "explore/report/wording.h"
#include "messages.h"

#include <fmt/core.h>

namespace loopsim::cli {

Flag SearchFlags::max_states() {
    return {"--max-states", &max_states_, "N",
            "Bound the search, and its time in proportion (default 1000000; 0: no bound)"};
}

explore::SearchOptions SearchFlags::options(const RunOptions& run) const {
    return {.run = run, .max_states = max_states_.value_or(explore::default_max_states)};
}

ProgressLine::ProgressLine(explore::SearchOptions& options) {
    if (standard_error_is_terminal()) {
        options.on_progress = [this, is_sampling = options.samples != 0](std::uint64_t count) {
            is_shown_ = true;
            tell(fmt::format("{}searching: {}", erase_line,
                             counted(count, is_sampling ? "run" : "state")));
        };
    }
}

ProgressLine::~ProgressLine() {
    if (is_shown_) {
        tell(erase_line);
    }
}

ExitStatus report_shortfall(std::string_view shortfall, const std::optional<Outcome>& stopped_run,
                            const Simulation& simulation, const explore::SearchOptions& options) {
    tell(fmt::format("loopsim: the search is incomplete: {}\n", printable(shortfall)));
    if (stopped_run) {
        return report_limit(simulation, *stopped_run);
    }
    if (options.samples == 0) {
        tell(fmt::format("  a program that never ends needs `until`; a large one, a higher "
                         "--max-states or a lower --slack\n"
                         "  to draw seeded random schedules instead: {} --samples 1000\n",
                         explore::command_for("explore", simulation, options.run)));
    }
    return ExitStatus::limit;
}

} // namespace loopsim::cli
