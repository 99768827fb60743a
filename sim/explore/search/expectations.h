#pragma once

#include "core/schedule.h"
#include "explore/search/search_options.h"

#include <cstddef>
#include <cstdint>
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
};

/// One more than a report shows, so that it can say that there are others.
inline constexpr std::size_t most_broken_pairs = 11;

struct ExpectationResult {
    enum class Verdict : std::uint8_t { held, failed, incomplete };

    Verdict verdict = Verdict::held;
    /// If it failed: one for each of the first broken pairs of `before`, and one for `oneOf`.
    std::vector<Counterexample> counterexamples;
    /// If it is incomplete: why, as a clause. Nothing is proven then.
    std::string shortfall;
};

/// Checks `expect.before` and `expect.oneOf` over every legal order. With neither, it holds at
/// once. Throws InputError, located, if some order reaches what cannot be simulated.
ExpectationResult check_every_order(const Simulation& simulation, const SearchOptions& options);

} // namespace loopsim::explore
