#pragma once

// The library's public interface. It includes nothing but the standard library.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace loopsim {

/// Bad input, or something that cannot be simulated faithfully. `what` gives the place and the
/// likely mend, as the command line prints them.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The flags of `loopsim run` that have the same names.
struct Options {
    /// Empty is the scenario's own host.
    std::string host{};
    /// At most one of these two.
    std::optional<std::uint64_t> seed{};
    std::optional<std::string> schedule{};
    /// 0 is no bound.
    std::optional<std::uint64_t> max_steps{};
};

struct RunResult {
    std::vector<std::string> log;
    /// The simulated process's, on Node hosts.
    std::optional<int> exit_status;
    /// Why a limit stopped the run. Empty if none did.
    std::string limit_reached;
    /// The messages of what went wrong unhandled: uncaught errors, failed assertions and the like.
    std::vector<std::string> failures{};
};

struct LegalOrder {
    std::vector<std::string> log;
    /// Replays this order, as Options::schedule.
    std::string schedule;
    /// As in RunResult. Orders that have any come first.
    std::vector<std::string> failures{};
};

struct Exploration {
    /// False if a bound was reached, so that there may be more orders than `count`.
    bool is_complete = false;
    /// The number of distinct orders, in decimal, since it can pass 2^64.
    std::string count;
    std::vector<LegalOrder> orders;
};

/// A scenario or a piece of JavaScript. Every function here throws Error.
class Scenario {
public:
    static Scenario from_file(const std::string& path);
    /// `name` appears in errors, and its ending says what the text is: YAML, JSON or JavaScript.
    static Scenario from_text(std::string text, const std::string& name = "scenario.yaml");

    RunResult run(const Options& options = {}) const;
    /// The bytes that `loopsim run --format json` writes.
    std::string json_trace(const Options& options = {}) const;
    /// Counts every legal order and lists some. It takes no seed and no schedule.
    Exploration explore(const Options& options = {}, std::size_t most_listed = 10'000) const;

private:
    struct Parsed;
    explicit Scenario(std::shared_ptr<const Parsed> parsed);

    std::shared_ptr<const Parsed> parsed_;
};

} // namespace loopsim
