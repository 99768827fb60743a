#pragma once

#include "core/label.h"
#include "core/time.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace loopsim {

enum class ChoiceKind : std::uint8_t {
    task_queue,
    frame,
    idle_period,
    /// Time passes that no step accounts for. Paid from the slack.
    unseen_time,
    /// A timer, message or I/O completion is late. Paid from the slack.
    lateness,
    io_completion,
    agent,
    /// When a frame comes that only paints. No log can show it.
    paint,
    /// Time that passes unseen before a script reads the clock.
    reading,
    /// Whether open durations keep their usual values in this run. The options are TimingMode's.
    timing,
    /// The value of an open duration.
    duration,
    /// Which open wait ends next, if any does.
    arrival,
    /// How two symbolic times compare.
    comparison,
    /// What Math.random gives.
    random,
};

enum class TimingMode : std::uint8_t {
    usual,
    /// Each open duration is a choice.
    varied,
    /// Each is symbolic. A schedule never says so: it holds the values that a search solved for.
    symbolic,
};

/// One way a choice can go. `phrase` reads as a clause, in which {name} and {time} stand for the
/// other two members: "{name} runs next", "{time} passes before {name} is set". {seconds} is the
/// time as a bare number of seconds. An option with no phrase is not worth telling.
struct Option {
    std::string_view phrase;
    Label name = Label::none;
    Duration time{};
    /// For a task queue: its task only logs, so it and any other such option can go in either
    /// order, to the same effect.
    bool commutes = false;
    /// For an arrival: which wait it is, whatever others are on offer.
    std::uint32_t id = 0;
};

/// A decision that the standard or the clock leaves open.
struct Choice {
    ChoiceKind kind;
    Time time;
    /// Two or more. The first is the host's most usual path.
    std::span<const Option> options;
    /// So many more options follow those: the last again, each a millisecond longer.
    std::size_t longer_options = 0;
    /// For a duration or an arrival: which of the run's it is, counting those with one option.
    std::uint64_t occasion = 0;

    std::size_t size() const { return options.size() + longer_options; }
    Option option(std::size_t index) const;
};

/// Makes every open decision: a run is a pure function of its input, its host and these answers.
/// A run with no chooser takes the first option every time.
class Chooser {
public:
    virtual ~Chooser() = default;

    /// An index below `choice.size()`.
    virtual std::size_t choose(const Choice& choice) = 0;
    /// Whether TimingMode::symbolic is on offer.
    virtual bool takes_symbolic_times() const { return false; }
};

/// The option's phrase with its name and time filled in.
std::string describe(const Option& option, const Labels& labels);

} // namespace loopsim
