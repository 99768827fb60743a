#pragma once

#include "core/outcome.h"
#include "core/schedule.h"
#include "explore/explain/causes.h"
#include "explore/explain/reasoning.h"
#include "explore/search/search_options.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace loopsim::explore {

/// A run in which one of the two subjects comes first.
struct Witness {
    RunOptions options;
    Schedule schedule;
    /// Each deviation, as a clause.
    std::vector<std::string> deviations;
    /// The other subject does not come later either.
    bool lacks_other = false;
};

struct Explanation {
    enum class Verdict : std::uint8_t {
        guaranteed,
        timing,
        race,
        /// No delay that was tried reverses them, but no chain of rules shows that none can.
        unproven,
        /// The search of the orders within the slack is incomplete.
        undecided
    };

    Verdict verdict = Verdict::undecided;
    /// In the order in which they come, which may not be the order asked about.
    std::array<std::string, 2> subjects;
    bool is_reversed = false;
    /// Whether each comes more than once. The verdict is about its first time.
    std::array<bool, 2> repeats{};
    /// For each subject, a run in which it is first. For `timing`, the second needs more slack,
    /// and is missing if the margin is wider than any delay tried.
    std::array<std::optional<Witness>, 2> witnesses;
    /// For `timing`: a delay that reverses them. For `unproven`: the longest that was tried.
    Duration margin{};
    std::vector<Reason> reasons;
    Causes causes;
    /// For `undecided`: why, as a clause.
    std::string shortfall;
    /// How the usual run ended, if it hit a limit before it had logged both.
    std::optional<Outcome> stopped_run;
    Openness openness;
    /// The program draws, and the verdict is about one sequence of draws.
    bool has_fixed_draws = false;
};

/// Why one log line or callback first comes before another. Throws InputError if no order has one
/// of them.
Explanation explain(const Simulation& simulation, const SearchOptions& options,
                    const std::array<std::string, 2>& texts);

/// For a terminal.
std::string explanation_text(const Explanation& explanation, const Simulation& simulation);

} // namespace loopsim::explore
