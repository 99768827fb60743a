#pragma once

#include "core/chooser.h"
#include "core/trace_sink.h"
#include "loop/world.h"
#include "run/input.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace loopsim {

class InputError;
namespace js {
class Transcript;
}

struct RunOptions {
    /// 0 is no bound. Left out, the default bound holds, and a runaway's trace is cut short.
    std::optional<std::uint64_t> max_steps{};
    /// Each of these four, if left out, is the scenario's or else the default.
    std::optional<Duration> slack{};
    std::optional<DurationRange> request_time{};
    std::optional<DurationRange> file_time{};
    std::optional<bool> fixes_random{};
    /// See RunBounds::prunes.
    bool prunes = true;
    /// At most one of these two.
    std::optional<std::uint64_t> seed{};
    std::optional<std::string> schedule{};
};

/// Throws InputError for options that contradict each other, or a schedule that cannot be read.
void check_options(const RunOptions& options);
/// The flags for the slack, the ranges and the draws that are set, each after a space.
std::string timing_flags(const RunOptions& options);

/// An input on a host, checked and compiled once for any number of runs. Those of JavaScript may be
/// on several threads at once, after Labels::share.
class Simulation {
public:
    /// `input` must outlive this object.
    Simulation(const Input& input, const HostName& host);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    const Input& input() const;
    const scenario::Program& program() const;
    const RunHeader& header() const;
    /// What the options and the scenario come to together.
    RunBounds bounds(const RunOptions& options) const;

    /// One whole run, from the sink's `begin` to its `end`.
    Outcome run(TraceSink& sink, const RunOptions& options = {}) const;

    /// A world before its first step, with no chooser yet, for callers that step it themselves.
    /// The sink is given the events of the set-up too.
    std::unique_ptr<World> start(const RunOptions& options, TraceSink* sink = nullptr,
                                 js::Transcript* transcript = nullptr) const;
    /// Has such a world free the signals and ports that it has done with, so that its states stay
    /// small.
    void allow_collection_in_search(World& world) const;
    /// Names the file and the line in an error that a World threw.
    void locate(InputError& error) const;

private:
    struct Compiled;
    std::unique_ptr<Compiled> compiled_;
};

/// Collects the lines that a run logs.
class LogCollector final : public TraceSink {
public:
    Interest interest() const override { return Interest::logs; }
    void record(const Event& event) override { lines_.emplace_back(event.text); }
    const std::vector<std::string>& lines() const { return lines_; }

private:
    std::vector<std::string> lines_;
};

} // namespace loopsim
