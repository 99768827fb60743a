#pragma once

#include "explore/search/edge_recorder.h"
#include "explore/search/picks.h"
#include "explore/search/rewinder.h"
#include "explore/search/search_options.h"

#include <functional>
#include <optional>

namespace loopsim::explore {

/// Turns the paths of a graph into runs that a schedule replays. A path may not be one, in two
/// ways.
///
/// States merge whatever the ages of their tasks, but a choice of task queue lists the oldest
/// first. So the numbers of its options differ between the runs through a state, and only running
/// one tells what they are. And a path with symbolic times needs a value for each.
class Retracer {
public:
    /// The options and the scope are those that the graph was searched with.
    Retracer(const Simulation& simulation, const SearchOptions& options, const Scope& scope,
             StateGraph& graph, Effort& effort);

    /// Runs only the part that it does not share with the path before it.
    Route retrace(const Path& path);
    /// Drops each deviation without which the run still ends and is wanted, and shortens each
    /// duration.
    Route simplify(Route route, const std::function<bool(const Route&)>& is_wanted);

private:
    struct WholeRun {
        Route route;
        Picks picks;
        bool has_ended_well = false;
        /// If its times are symbolic.
        OpenDurations::Solution solution{};
    };

    Route number_queues(const Path& path);
    Route give_values(const Route& symbolic);
    WholeRun run_whole(Chooser& chooser);
    void go_back_to(std::size_t edges);
    void take_leg(Chooser& chooser, std::size_t end, bool is_last);
    bool has_ended_well(World& world) const;

    const Simulation& simulation_;
    const SearchOptions& options_;
    StateGraph& graph_;
    Effort& effort_;
    /// A run is written down whole, even if the effort is spent meanwhile.
    Effort recording_{0};
    EdgeRecorder recorder_;
    /// Made when it is first needed.
    std::optional<Rewinder> rewinder_;
    Path last_path_;
    /// The last run, in legs that each end with a turn that asked, or with the run.
    Path legs_;
    /// For each leg, how many edges of `last_path_` have been followed by its end.
    std::vector<std::size_t> leg_ends_;
};

} // namespace loopsim::explore
