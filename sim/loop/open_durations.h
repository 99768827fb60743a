#pragma once

#include "core/chooser.h"
#include "core/time_constraints.h"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace loopsim {

class Host;
class StateWalker;

/// Gives each open duration of one run its value. The first of them asks for the run's TimingMode.
class OpenDurations {
public:
    /// Whether they may leave their usual values in this run. May ask the chooser.
    bool vary(Host& host);
    /// The same, as far as it has been asked.
    bool are_varied() const { return mode_ && *mode_ != TimingMode::usual; }
    bool are_symbolic() const { return mode_ == TimingMode::symbolic; }

    /// For something that starts now. Only the range's longest may be symbolic.
    Duration draw(Host& host, const DurationRange& range, Label name);

    /// A wait that could end next.
    struct Candidate {
        Time due;
        Label name;
        /// Never 0.
        std::uint32_t id;
    };
    /// Whether a wait that ends just at a horizon is within it.
    enum class Tie : std::uint8_t { is_a_choice, is_too_late };
    /// The id of the one that ends first, unless all of them end past the horizon.
    std::optional<std::uint32_t> first_to_end(Host& host, std::span<const Candidate> candidates,
                                              Time horizon, Tie tie);

    /// Values for a symbolic run's durations, near their usual ones, that give the same run.
    /// By Choice::occasion: the option of each duration, and the Option::id of each arrival.
    using Solution = std::map<std::uint64_t, std::size_t>;
    Solution solve() const;

    TimeConstraints& constraints() { return constraints_; }
    const TimeConstraints& constraints() const { return constraints_; }
    void walk(StateWalker& walker) const;

private:
    struct Draw {
        std::uint64_t occasion;
        Duration value;
        Duration shortest;
        Duration usual;
    };
    struct Arrival {
        std::uint64_t occasion;
        /// 0 if none came.
        std::uint32_t id;
    };

    void require_in_order(Time earlier, Time later);

    std::optional<TimingMode> mode_;
    std::uint64_t occasions_ = 0;
    TimeConstraints constraints_;
    // What `solve` needs, in a symbolic run.
    std::vector<Draw> draws_;
    std::vector<Arrival> arrivals_;
    /// Times that may be equal, though a run is easier to follow if they are not.
    std::vector<std::pair<Time, Time>> in_order_;
};

} // namespace loopsim
