#pragma once

#include "core/failure.h"
#include "core/limits.h"
#include "core/source.h"
#include "core/time.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace loopsim {

/// Totals over all agents.
struct Statistics {
    std::uint64_t tasks = 0;
    std::uint64_t microtasks = 0;
    std::uint64_t ticks = 0;
    std::uint64_t timers_fired = 0;
    std::uint64_t log_lines = 0;
    std::uint64_t uncaught_exceptions = 0;
    std::uint64_t unhandled_rejections = 0;
    std::uint64_t frames = 0;
    std::uint64_t paints = 0;
    std::uint64_t frames_dropped = 0;
    std::uint64_t long_tasks = 0;
    Duration longest_task;
    Duration worst_input_delay;
    Duration worst_timer_lateness;
};

/// What is known about a run that was stopped by a limit.
struct Runaway {
    Limit limit = Limit::steps;
    /// "stopped after 50000000 steps"
    std::string message;
    /// The callbacks or functions that keep running, most frequent first.
    std::vector<std::string> repeating;
    /// What was waiting and never got its turn.
    std::vector<std::string> starved;
    std::string help;
    SourcePosition position;
    /// The sink was given only the start of the run.
    bool trace_is_cut = false;
    /// A request whose time is open had yet to be answered, so the run may only have been waiting.
    bool awaits_open_duration = false;
};

enum class Ending : std::uint8_t {
    /// Nothing was left to do.
    finished,
    /// The scenario's `until` came.
    until,
    /// The process exited early: process.exit, or a fatal error.
    exited,
    limit,
};

struct Outcome {
    Ending ending = Ending::finished;
    Time time;
    /// The simulated process's exit status. Node hosts only.
    std::optional<int> exit_status;
    Statistics statistics;
    std::optional<Runaway> runaway;
    /// The first of each that are alike, in order of time.
    std::vector<Failure> failures{};
};

std::string_view to_text(Ending ending);
/// "steps", "stack-depth", …
std::string_view to_text(Limit limit);

} // namespace loopsim
