#pragma once

#include "explore/search/orders.h"
#include "run/simulation.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loopsim::explore {

/// `loopsim VERB FILE`, quoted for a shell, with the flags that make it the same run.
std::string command_for(std::string_view verb, const Simulation& simulation,
                        const RunOptions& options);

/// The `loopsim run` command that replays a schedule.
std::string replay_command(const Simulation& simulation, const RunOptions& options,
                           std::string_view schedule);

/// What a search left open: "with 4 ms of slack and requests of 1..2000 ms".
std::string bounds_text(const RunBounds& bounds, const Openness& openness);

/// What a search that was not complete did cover: "2,500 runs: …".
std::string coverage_text(const StateGraph& graph, const RunBounds& bounds);

/// Printable, in backticks.
std::string name_of(Label name, const Labels& labels);

/// " (line 12)", or nothing if the position is not known.
std::string on_line(SourcePosition position);

/// Printable, on one line: "Uncaught Error: too late (line 12)".
std::string failure_text(const Failure& failure);

/// A log line or a name, printable and in double quotes.
std::string in_quotes(std::string_view text);

/// A printable clause for each: `after "b", 1 ms passes before the timers phase`.
std::vector<std::string> clauses_of(std::span<const Turning> turnings);

/// "11,732,745,024 orders"
std::string orders_text(std::string_view count);

} // namespace loopsim::explore
