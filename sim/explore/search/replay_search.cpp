#include "explore/search/replay_search.h"

#include "core/error.h"
#include "core/text.h"
#include "explore/search/effort.h"
#include "explore/search/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <queue>
#include <random>
#include <set>
#include <tuple>
#include <unordered_map>

namespace loopsim::explore {

namespace {

/// The runs of a batch know nothing of each other, so the result does not depend on the threads.
constexpr std::size_t runs_per_batch = 192;
/// A search for one log gains more from what each run tells it than from a second thread.
constexpr std::size_t runs_per_guided_batch = 4;
/// A helper takes as long to start as some dozens of runs.
constexpr std::uint64_t effort_before_help = 24 * Effort::steps_per_realm;
constexpr std::uint64_t effort_between_reports = 400 * Effort::steps_per_realm;
/// Of the bound, in fifths.
constexpr std::uint64_t share_of_seeded_runs = 2;
constexpr std::uint64_t seeded_runs_with_no_bound = 4000;

struct FingerprintHash {
    std::size_t operator()(const Fingerprint& state) const { return state.low; }
};

class ReplaySearch {
public:
    ReplaySearch(const Simulation& simulation, const SearchOptions& options, const Scope& scope,
                 StateGraph& graph);

    void run();

private:
    /// A schedule, as the last answer that it adds to another.
    struct Branch {
        std::size_t parent = 0;
        Replay::Answer answer{};
    };
    struct Waiting {
        /// Of the run that left it untaken.
        std::uint32_t progress = 0;
        std::uint32_t departures = 0;
        std::size_t branch = 0;

        bool operator<(const Waiting& other) const {
            return std::tie(progress, other.departures, other.branch) <
                   std::tie(other.progress, departures, branch);
        }
    };

    void take_ordered_runs(std::uint64_t bound);
    std::vector<Waiting> take_batch(const std::vector<Waiting>& batch, std::uint64_t bound,
                                    bool is_played_back);
    void take_seeded_runs(std::uint64_t count, std::uint64_t bound);
    Replay seeded_run(std::uint64_t seed) const;
    std::vector<Replay> run_batch(std::size_t count, std::uint64_t bound,
                                  const std::function<Replay(std::size_t)>& make);
    bool ends_search(const Replay& replay) const;
    bool is_known(const Replay::Junction& junction) const;
    Schedule schedule_of(std::size_t branch) const;
    void add_branches(Replay& replay, const Waiting& taken);
    void leave_out(std::uint32_t departures);
    void add_run(const Replay& replay);
    void add_edge(const Replay& replay);
    std::size_t batch_size() const {
        return scope_.progress ? runs_per_guided_batch : runs_per_batch;
    }
    std::uint64_t runs() const {
        return graph_.coverage.ordered_runs + graph_.coverage.seeded_runs;
    }

    const SearchOptions& options_;
    const Scope& scope_;
    StateGraph& graph_;
    Effort effort_;
    js::Transcripts transcripts_;
    ReplaySettings settings_;
    Crew crew_;
    Crew alone_{nullptr};
    /// The first is the usual run.
    std::vector<Branch> branches_{1};
    std::priority_queue<Waiting> waiting_;
    /// The room that runs have had in each.
    std::unordered_multimap<Fingerprint, std::vector<std::int64_t>, FingerprintHash> junctions_;
    /// The least slack that a run with these lines has spent.
    std::map<std::vector<Label>, Duration> orders_;
    /// The last of the seeded runs that came furthest, by Scope::progress.
    std::optional<Replay> furthest_;
    bool is_over_ = false;
    std::uint64_t next_report_ = effort_between_reports;
};

ReplaySearch::ReplaySearch(const Simulation& simulation, const SearchOptions& options,
                           const Scope& scope, StateGraph& graph)
    : options_(options), scope_(scope), graph_(graph), effort_(options),
      settings_{simulation, options.run, scope,
                [this](const Replay::Junction& junction) { return is_known(junction); },
                // No more can be taken, unless the order in which they are taken may change.
                1 + effort_.bound() /
                        (scope.progress ? Effort::steps_per_state / 4 : Effort::steps_per_run)},
      crew_(simulation.program().javascript ? options.spare_cores : nullptr) {}

void ReplaySearch::run() {
    const std::uint64_t bound = effort_.bound();
    const std::uint64_t seeded_share =
        scope_.samples_when_cut ? bound / 5 * share_of_seeded_runs : 0;
    if (options_.samples != 0) {
        take_seeded_runs(options_.samples, bound);
        graph_.note_shortfall(
            fmt::format("it drew only {}{}", counted(runs(), "seeded schedule"),
                        runs() < options_.samples ? " before it reached its bound" : ""));
    } else {
        take_ordered_runs(bound - seeded_share);
        const bool is_cut = graph_.coverage.departures_left_out.has_value();
        const bool draws =
            graph_.openness.draws && !settings_.simulation.bounds(options_.run).fixes_random;
        if ((is_cut || draws || graph_.openness.has_too_many_durations ||
             !graph_.shortfall.empty()) &&
            !graph_.stopped_run && seeded_share > 0) {
            // A search for something spends all that it has left.
            take_seeded_runs(options_.max_states == 0 ? seeded_runs_with_no_bound : bound,
                             scope_.stops_at && options_.max_states != 0
                                 ? bound
                                 : std::min(bound, effort_.spent() + seeded_share));
        }
        if (is_cut || is_over_) {
            graph_.note_shortfall(fmt::format("the search {} after {}",
                                              is_over_ ? "stopped" : "reached its bound",
                                              counted(runs(), "run")));
        }
    }
    graph_.states[StateGraph::start] = {0, static_cast<std::uint32_t>(graph_.edges.size())};
    graph_.postorder.push_back(StateGraph::start);
}

void ReplaySearch::take_ordered_runs(std::uint64_t bound) {
    waiting_.emplace();
    while (!waiting_.empty() && !is_over_ && (runs() == 0 || effort_.spent() < bound)) {
        // A batch holds runs with one number of departures, so that the simplest come first.
        std::vector<Waiting> batch;
        do {
            batch.push_back(waiting_.top());
            waiting_.pop();
        } while (!waiting_.empty() && batch.size() < batch_size() &&
                 waiting_.top().departures == batch.front().departures);
        if (!transcripts_.empty()) {
            batch = take_batch(batch, bound, true);
        }
        if (!batch.empty()) {
            take_batch(batch, bound, false);
        }
    }
    if (!waiting_.empty()) {
        leave_out(waiting_.top().departures);
    }
}

/// Gives those that need an engine.
std::vector<ReplaySearch::Waiting> ReplaySearch::take_batch(const std::vector<Waiting>& batch,
                                                            std::uint64_t bound,
                                                            bool is_played_back) {
    std::vector<Replay> replays =
        run_batch(is_over_ ? 0 : batch.size(), bound, [&](std::size_t index) {
            const Schedule start = schedule_of(batch[index].branch);
            return is_played_back ? play_back(settings_, start, transcripts_)
                                  : replay(settings_, start);
        });
    if (replays.size() < batch.size()) {
        leave_out(batch.front().departures);
    }
    std::vector<Waiting> unknown;
    std::set<js::Transcripts::Fork> missing;
    for (std::size_t index = 0; index < replays.size(); ++index) {
        Replay& replay = replays[index];
        if (!replay.missing_fork) {
            ++graph_.coverage.ordered_runs;
            transcripts_.add(replay.transcript);
            add_branches(replay, batch[index]);
            add_run(replay);
        } else if (missing.insert(*replay.missing_fork).second ||
                   !transcripts_.can_fork(*replay.missing_fork)) {
            unknown.push_back(batch[index]);
        } else {
            // Another of this batch is about to write what it lacks.
            waiting_.push(batch[index]);
        }
    }
    return unknown;
}

void ReplaySearch::take_seeded_runs(std::uint64_t count, std::uint64_t bound) {
    std::uint64_t& taken = graph_.coverage.seeded_runs;
    while (taken < count && !is_over_ && effort_.spent() < bound) {
        const std::uint64_t seed = options_.run.seed.value_or(1) + taken;
        for (Replay& replay :
             run_batch(std::min<std::uint64_t>(batch_size(), count - taken), bound,
                       [&](std::size_t index) { return seeded_run(seed + index); })) {
            ++taken;
            add_run(replay);
            if (!replay.values.empty() && (!furthest_ || replay.progress >= furthest_->progress)) {
                furthest_ = std::move(replay);
            }
        }
    }
}

/// In a search for one log, most seeded runs change a value or two in the best run so far.
Replay ReplaySearch::seeded_run(std::uint64_t seed) const {
    if (!furthest_ || seed % 16 == 0) {
        SeededChooser chooser(seed);
        return replay(settings_, chooser);
    }
    std::mt19937_64 random(seed);
    Picks picks = furthest_->picks;
    for (std::uint64_t changes = 1 + random() % 2; changes > 0; --changes) {
        const auto& [key, size] = furthest_->values[random() % furthest_->values.size()];
        picks[key] = random() % size;
    }
    PickChooser chooser(std::move(picks));
    return replay(settings_, chooser);
}

/// The runs up to the first that ends the search or reaches the bound. They are charged for.
std::vector<Replay> ReplaySearch::run_batch(std::size_t count, std::uint64_t bound,
                                            const std::function<Replay(std::size_t)>& make) {
    std::vector<Replay> replays(count);
    if (count == 0) {
        return replays;
    }
    // For each run that is over, its cost. One that ends the search costs all that there is.
    std::vector<std::atomic<std::uint64_t>> costs(count);
    const auto is_needed = [&](std::size_t index) {
        std::uint64_t spent = effort_.spent();
        return std::all_of(costs.begin(), costs.begin() + static_cast<std::ptrdiff_t>(index),
                           [&](const auto& cost) { return (spent += cost) < bound; });
    };
    const bool is_helped = effort_.spent() >= effort_before_help;
    if (is_helped) {
        settings_.simulation.header().labels->share();
    }
    (is_helped ? crew_ : alone_).run(count, [&](std::size_t index) {
        if (is_needed(index)) {
            replays[index] = make(index);
            costs[index] = ends_search(replays[index]) ? bound : replays[index].cost;
        }
    });
    while (!is_needed(replays.size() - 1)) {
        replays.pop_back();
    }
    for (const Replay& replay : replays) {
        effort_.charge(replay.cost);
    }
    is_over_ = ends_search(replays.back());
    if (effort_.spent() >= next_report_ && options_.on_progress) {
        next_report_ = effort_.spent() + effort_between_reports;
        options_.on_progress(runs(), "run");
    }
    return replays;
}

bool ReplaySearch::ends_search(const Replay& replay) const {
    if (replay.error || replay.end != Replay::End::over || replay.openness.has_too_many_durations) {
        return replay.error != nullptr;
    }
    if (const std::optional<Runaway>& runaway = replay.outcome.runaway) {
        return !runaway->awaits_open_duration && (scope_.stops_at || orders_.empty());
    }
    return scope_.stops_at && scope_.stops_at(replay.log, replay.outcome.failures);
}

bool ReplaySearch::is_known(const Replay::Junction& junction) const {
    const auto [first, last] = junctions_.equal_range(junction.state);
    return std::any_of(first, last, [&](const auto& known) {
        return std::equal(junction.room.begin(), junction.room.end(), known.second.begin(),
                          known.second.end(), std::less_equal<>{});
    });
}

Schedule ReplaySearch::schedule_of(std::size_t branch) const {
    Schedule schedule;
    for (; branch != 0; branch = branches_[branch].parent) {
        schedule.push_back({branches_[branch].answer.choice, branches_[branch].answer.option});
    }
    std::reverse(schedule.begin(), schedule.end());
    return schedule;
}

void ReplaySearch::add_branches(Replay& replay, const Waiting& taken) {
    // An earlier run of the same batch may have come to one of them.
    for (Replay::Junction& junction : replay.junctions) {
        if (is_known(junction)) {
            replay.untaken.resize(junction.untaken_before);
            replay.has_more_untaken = false;
            break;
        }
        junctions_.emplace(junction.state, std::move(junction.room));
    }
    for (const Replay::Answer& answer : replay.untaken) {
        // To leave the usual durations open is no departure in itself.
        if (answer.is_symbolic || branches_.size() <= settings_.most_untaken) {
            waiting_.push({replay.progress, taken.departures + (answer.is_symbolic ? 0 : 1),
                           branches_.size()});
            branches_.push_back({taken.branch, answer});
        } else {
            leave_out(taken.departures + 1);
        }
    }
    if (replay.has_more_untaken) {
        leave_out(taken.departures);
    }
}

void ReplaySearch::leave_out(std::uint32_t departures) {
    std::optional<std::uint32_t>& least = graph_.coverage.departures_left_out;
    least = std::min(least.value_or(departures), departures);
}

void ReplaySearch::add_run(const Replay& replay) {
    graph_.openness |= replay.openness;
    const auto run_text = [&] {
        Schedule schedule;
        for (const auto& [answer, lines_before, clause] : replay.departures) {
            if (answer.is_symbolic) {
                return std::string("other durations");
            }
            schedule.push_back({answer.choice, answer.option});
        }
        return "schedule " + to_text(schedule);
    };
    if (replay.error) {
        try {
            std::rethrow_exception(replay.error);
        } catch (const InputError& error) {
            std::vector<Diagnostic> diagnostics = error.diagnostics();
            diagnostics.front().message +=
                replay.departures.empty() ? "" : " (with " + run_text() + ")";
            throw InputError(std::move(diagnostics));
        }
    }
    if (replay.end == Replay::End::over && replay.outcome.runaway) {
        graph_.note_limit(replay.outcome, "the run with " + run_text());
    } else if (replay.end != Replay::End::merged && !replay.openness.has_too_many_durations) {
        add_edge(replay);
    }
}

void ReplaySearch::add_edge(const Replay& replay) {
    const auto first_line = static_cast<std::uint32_t>(graph_.lines.size());
    for (const std::string& line : replay.log) {
        graph_.lines.push_back(graph_.texts.intern(line));
    }
    if (!scope_.goal && replay.end == Replay::End::over) {
        graph_.add_failures(replay.outcome.failures);
    }
    const Slice lines{first_line, static_cast<std::uint32_t>(graph_.lines.size()) - first_line};
    const std::span<const Label> order = lines.of(graph_.lines);
    const auto [known, is_new] =
        orders_.try_emplace({order.begin(), order.end()}, replay.slack_spent);
    if (!is_new && known->second <= replay.slack_spent) {
        graph_.lines.resize(first_line);
        return;
    }
    known->second = replay.slack_spent;
    graph_.edges.push_back(
        {.target = StateGraph::finish,
         .choices = replay.choices,
         .lines = lines,
         .departures = {static_cast<std::uint32_t>(graph_.departures.size()),
                        static_cast<std::uint32_t>(replay.departures.size())},
         .delay = static_cast<std::uint32_t>(replay.slack_spent.in_microseconds())});
    for (const auto& [answer, lines_before, clause] : replay.departures) {
        graph_.departures.push_back({answer.choice, lines_before, answer.option,
                                     graph_.texts.intern(clause), answer.is_symbolic});
    }
}

} // namespace

void search_by_replay(const Simulation& simulation, const SearchOptions& options,
                      const Scope& scope, StateGraph& graph) {
    ReplaySearch(simulation, options, scope, graph).run();
}

} // namespace loopsim::explore
