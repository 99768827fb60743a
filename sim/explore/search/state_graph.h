#pragma once

#include "core/label.h"
#include "core/outcome.h"
#include "core/schedule.h"
#include "loop/world.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loopsim::explore {

using StateIndex = std::uint32_t;
using EdgeIndex = std::uint32_t;

/// Consecutive entries of one of the graph's arrays.
struct Slice {
    std::uint32_t first = 0;
    std::uint32_t size = 0;

    bool operator==(const Slice&) const = default;
    std::uint32_t end() const { return first + size; }
    template <class Entry> std::span<const Entry> of(const std::vector<Entry>& all) const {
        return std::span(all).subspan(first, size);
    }
};

/// A Deviation, with what it means.
struct Departure {
    /// These two are counted from the start of its edge, or route.
    std::uint64_t choice = 0;
    std::uint32_t lines_before = 0;
    std::uint32_t option = 0;
    /// The option, as a clause; none if it is not worth telling.
    Label taken = Label::none;
    /// From here on the run's times are symbolic, so no schedule replays it. See Retracer.
    bool is_symbolic = false;
};

/// One way from a state to the next: some turns, their answers, and the lines they log.
struct Edge {
    StateIndex target = 0;
    std::uint32_t choices = 0;
    Slice lines{};
    Slice departures{};
    Slice queues{};
    /// The slack that it spends, in microseconds.
    std::uint32_t delay = 0;
    /// If it is one turn whose one choice took an option that commutes: that option's name.
    Label commuting_queue = Label::none;

    bool operator==(const Edge&) const = default;
};

/// The edges of one run, from the start to the finish.
using Path = std::vector<Edge>;

/// What the edges of a path hold, joined up.
struct Route {
    std::vector<Label> lines{};
    std::vector<Departure> departures{};
    std::vector<Label> queues{};

    bool is_symbolic() const {
        return std::any_of(departures.begin(), departures.end(),
                           [](const Departure& each) { return each.is_symbolic; });
    }
    Schedule schedule() const;
};

/// How far a search by replay came.
struct Coverage {
    /// Those that it made in order of fewest departures from the usual run, and those at random.
    std::uint64_t ordered_runs = 0;
    std::uint64_t seeded_runs = 0;
    /// If it left any of the first kind out: none of those has fewer departures than this.
    std::optional<std::uint32_t> departures_left_out{};
};

/// Every run that a search found, as the paths through the states that they share.
struct StateGraph {
    /// All runs end in the one state.
    static constexpr StateIndex finish = 0;
    static constexpr StateIndex start = 1;

    /// The texts of lines and clauses.
    Labels texts;
    /// Each state's edges.
    std::vector<Slice> states{2};
    std::vector<Edge> edges;
    /// A run's failures follow its log here, as lines that no program can log.
    std::vector<Label> lines;
    std::map<Label, Failure> failures;
    std::vector<Departure> departures;
    /// The answer to each choice of task queue, by name. See Retracer.
    std::vector<Label> queues;
    /// Each state comes after those that it leads to, except where an edge closes a cycle.
    std::vector<StateIndex> postorder{finish};
    /// The most numbers that a state's fingerprint was made of.
    std::size_t largest_state = 0;
    /// Why there may be runs that are not here, as a clause. Empty if there are none.
    std::string shortfall;
    /// How the run ended that the shortfall speaks of, if that is a run which hit a limit.
    std::optional<Outcome> stopped_run;
    /// Its `reads_clock` is set only if the search left the readings as they were.
    Openness openness;
    /// A run hit a limit, or had too many open durations.
    bool has_given_up_a_run = false;
    Coverage coverage;

    std::span<const Edge> edges_of(StateIndex state) const { return states[state].of(edges); }
    std::span<const Label> lines_of(const Edge& edge) const { return edge.lines.of(lines); }

    /// Carries something from the start along every edge, until that changes nothing.
    /// `cross(source, edge)` returns whether it told the edge's target anything new.
    template <class Cross> void flow_from_start(Cross cross) const;

    Route route_of(std::span<const Edge> path) const;
    std::vector<std::string_view> log_of(const Route& route) const;
    std::vector<Failure> failures_of(const Route& route) const;
    bool is_failure(Label line) const { return !failures.empty() && failures.contains(line); }
    /// To `lines`, in an order that does not depend on theirs.
    void add_failures(std::span<const Failure> found);

    /// Keeps the first reason given.
    void note_shortfall(std::string_view reason);
    /// For a run that hit a limit.
    void note_limit(const Outcome& outcome, std::string_view run);
    /// Notes whatever in `openness` keeps a search from being complete.
    void note_openness(const RunBounds& bounds);
    /// Leaves only edges from which the finish can be reached, and only cycles that log nothing,
    /// so that the logs are finitely many. Notes a shortfall if that loses anything.
    void trim();
};

/// For as long as it lives, a trimmed graph has only its runs that fail, or only the others.
class Selection {
public:
    Selection(StateGraph& graph, bool keeps_failing);
    Selection(const Selection&) = delete;
    Selection& operator=(const Selection&) = delete;
    ~Selection();

private:
    StateGraph& graph_;
    std::vector<Slice> states_;
    std::vector<Edge> edges_;
};

template <class Cross> void StateGraph::flow_from_start(Cross cross) const {
    std::vector<std::uint8_t> has_news(states.size());
    has_news[start] = 1;
    // One pass is enough unless there is a cycle.
    while (std::find(has_news.begin(), has_news.end(), 1) != has_news.end()) {
        for (auto state = postorder.rbegin(); state != postorder.rend(); ++state) {
            if (has_news[*state] != 0) {
                has_news[*state] = 0;
                for (const Edge& edge : edges_of(*state)) {
                    has_news[edge.target] |= cross(*state, edge) ? 1 : 0;
                }
            }
        }
    }
}

} // namespace loopsim::explore
