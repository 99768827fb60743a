#pragma once

#include "core/schedule.h"
#include "explore/search/search_options.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace loopsim::explore {

/// A legal order that breaks an expectation, with no deviation that it could do without.
struct Counterexample {
    /// One printable line: `expect.before: "b" can be logged before "a"`.
    std::string message;
    std::vector<std::string> log;
    Schedule schedule;
    /// The `loopsim run` command that shows it, quoted for a shell.
    std::string replay_command;
    /// If what is wrong is a failure that nobody expects: that, and what story_of tells.
    std::optional<Failure> failure{};
    std::vector<std::string> story{};
};

/// One more than a report shows, so that it can say that there are others.
inline constexpr std::size_t most_broken_pairs = 11;

struct ExpectationResult {
    enum class Verdict : std::uint8_t {
        /// In every order.
        held,
        /// No run that was made fails, and nothing else asks for a complete search.
        bounded,
        failed,
        /// Something is not proven that has to be.
        incomplete,
    };

    Verdict verdict = Verdict::held;
    /// If it failed: one for a failure, for each of the first broken pairs of `before`, and for
    /// `oneOf`.
    std::vector<Counterexample> counterexamples;
    /// If it failed: each entry of `expect.failures` that no order has.
    std::vector<std::string> missing_failures;
    /// If it held or is bounded: what was covered, as a clause.
    std::string coverage;
    /// If it is incomplete: why, as a clause, and how a run ended that hit a limit.
    std::string shortfall;
    std::optional<Outcome> stopped_run;
    bool draws = false;
};

/// Whether there is anything for check_every_order to check.
bool needs_search(const scenario::Program& program);
/// Whether that can hold only if the search is complete.
bool needs_complete_search(const scenario::Program& program);
/// Any failure of JavaScript is, unless `expect.failures` names it. A scenario's own steps fail
/// as their author wrote them, so theirs are only if it has that list.
bool is_unexpected(const Failure& failure, const scenario::Program& program);

/// Checks `expect.before`, `expect.oneOf` and the failures over every legal order. Throws
/// InputError, located, if some order reaches what cannot be simulated.
ExpectationResult check_every_order(const Simulation& simulation, const SearchOptions& options);

} // namespace loopsim::explore
