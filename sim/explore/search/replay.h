#pragma once

#include "core/schedule.h"
#include "explore/search/picks.h"
#include "explore/search/scope.h"
#include "js/transcript.h"
#include "run/simulation.h"

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace loopsim::explore {

/// One run of a search by replay, as far as it was followed. It refers to nothing that the search
/// has, so any thread can make one.
struct Replay {
    /// An answer that the run gave, or could have given.
    struct Answer {
        std::uint32_t choice = 0;
        std::uint32_t option = 0;
        bool is_symbolic = false;
    };
    struct Departure {
        Answer answer;
        std::uint32_t lines_before = 0;
        std::string clause;
    };
    /// A state from which the run went on to a choice.
    struct Junction {
        Fingerprint state;
        /// The slack left, then the bounds on its times. With more of each, it can do all that its
        /// twin can.
        std::vector<std::int64_t> room;
        /// The untaken answers that lie before it.
        std::size_t untaken_before = 0;
    };
    enum class End : std::uint8_t {
        over,
        at_goal,
        astray,
        /// It came to a state from which an earlier run has gone on.
        merged,
    };

    End end = End::over;
    Outcome outcome{};
    Openness openness{};
    /// An InputError, if it reached what cannot be simulated.
    std::exception_ptr error{};
    std::vector<std::string> log{};
    /// See Scope::progress.
    std::uint32_t progress = 0;
    std::uint32_t choices = 0;
    std::vector<Departure> departures{};
    Duration slack_spent{};
    std::uint64_t cost = 0;
    /// If an engine ran it.
    std::vector<js::Word> transcript{};
    /// If it could not be played back to its end, which makes all else here void.
    std::optional<js::Transcripts::Fork> missing_fork{};

    // These lie past the end of the schedule that it was given.
    std::vector<Junction> junctions{};
    std::vector<Answer> untaken{};
    /// There were too many to keep.
    bool has_more_untaken = false;

    /// If the scope has `progress`: its picks, and the size of each choice of a value.
    Picks picks{};
    std::vector<std::pair<ChoiceKey, std::size_t>> values{};
};

struct ReplaySettings {
    const Simulation& simulation;
    const RunOptions& options;
    const Scope& scope;

    /// Whether a run has gone on from this state, with at least this much room.
    std::function<bool(const Replay::Junction&)> is_known;
    std::size_t most_untaken;

    bool keeps_transcripts() const {
        return simulation.program().javascript && scope.interest != Interest::everything;
    }
};

/// Follows a schedule, and then takes the first option of each choice.
Replay replay(const ReplaySettings& settings, const Schedule& start);
/// The same with no engine.
Replay play_back(const ReplaySettings& settings, const Schedule& start,
                 const js::Transcripts& transcripts);
/// Has a chooser make a whole run, and notes nothing that it leaves untaken.
Replay replay(const ReplaySettings& settings, Chooser& chooser);

} // namespace loopsim::explore
