#pragma once

#include "core/time.h"
#include "core/trace_sink.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace loopsim::explore {

/// A few of the delays on offer, for a slack so large that not all can be tried.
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
};

} // namespace loopsim::explore
