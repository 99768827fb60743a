#pragma once

#include "core/chooser.h"
#include "core/time.h"
#include "core/trace_sink.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loopsim::explore {

/// A few of the delays on offer, for a slack so large that not all can be tried. Open durations
/// keep their usual values.
struct DelaySample {
    /// In rising order. For each, the least delay on offer that reaches it is tried; so is the
    /// longest on offer.
    std::vector<Duration> amounts;
    std::uint32_t most_per_run = 1;
};

/// Narrows a search. As it stands, it follows every log to its end under every choice.
struct Scope {
    /// If set, a run's log is the text of the first event for which this gives one, and the run is
    /// followed no further.
    std::function<std::optional<std::string_view>(const Event&)> goal{};
    Interest interest = Interest::logs;
    std::optional<DelaySample> delays{};
    /// Whether seeded runs are added to a search that was cut short. A search works back from the
    /// last choice, so they are its only look at the early ones.
    bool samples_when_cut = true;
    /// Whether it tries each time of a frame that only paints, which no log can show.
    bool varies_paints = false;
    /// Whether it spends slack on readings of the clock. Each time that is logged is then another
    /// order.
    bool varies_readings = false;

    // Only a search by replay has these two.

    /// The search ends at the first run for which this holds, or that hits a limit.
    std::function<bool(std::span<const std::string> log, std::span<const Failure>)> stops_at{};
    /// Given how far a run has come and its next line: how far it has come then, or nothing if it
    /// has gone astray and need not be followed. The runs that come furthest are varied first.
    std::function<std::optional<std::uint32_t>(std::uint32_t, std::string_view)> progress{};

    /// The first option from this one on that is to be tried, in a run that has been delayed
    /// `delays` times; 0 if there is none.
    std::uint32_t option_from(std::uint32_t option, const Choice& choice,
                              std::uint32_t delays) const;
    /// Whether to take the option counts as one of those delays.
    bool counts_as_delay(const Choice& choice, std::size_t option) const;
};

/// Whether the option makes a run one with symbolic times.
inline bool is_symbolic(const Choice& choice, std::size_t option) {
    return choice.kind == ChoiceKind::timing &&
           static_cast<TimingMode>(option) == TimingMode::symbolic;
}

} // namespace loopsim::explore
