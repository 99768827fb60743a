#include "explore/report/other_orders.h"

#include "explore/report/wording.h"
#include "explore/search/counting.h"
#include "explore/search/search.h"

#include <fmt/core.h>

namespace loopsim::explore {

std::string remark_on_other_orders(const Simulation& simulation, const RunOptions& options) {
    // About a millisecond, or some ten runs of JavaScript.
    const std::uint64_t states = simulation.program().javascript ? 1200 : 150;
    SearchOptions brief{.run = options, .max_states = states};
    // The effort is looked at between turns, so this bounds a single long one.
    brief.run.max_steps = states * Effort::steps_per_state;

    const std::unique_ptr<StateGraph> graph =
        search(simulation, brief, {.samples_when_cut = false});
    const std::optional<std::string> count = count_logs(*graph, Effort(brief));
    const bool is_complete = count && graph->shortfall.empty();
    const std::string command = command_for("explore", simulation, options);
    if (count && *count != "0" && *count != "1") {
        return fmt::format("This is one of {}{}. To list them:\n  {}",
                           is_complete ? "" : "at least ", orders_text(*count), command);
    }
    return is_complete ? ""
                       : fmt::format("Other orders may exist. To look for them:\n  {}", command);
}

} // namespace loopsim::explore
