#include "explore/search/search.h"

#include "core/error.h"
#include "core/text.h"
#include "explore/search/edge_recorder.h"
#include "explore/search/fingerprint_index.h"
#include "explore/search/meetings.h"
#include "explore/search/replay_search.h"
#include "explore/search/rewinder.h"
#include "loop/host.h"

#include <fmt/core.h>

#include <limits>

namespace loopsim::explore {

namespace {

constexpr std::uint64_t steps_per_edge = 100;
constexpr std::uint64_t steps_between_reports = 20'000'000;
/// After so much effort with no run finished, the usual run is tried alone.
constexpr std::uint64_t steps_before_suspicion = 10'000'000;
constexpr std::uint64_t samples_after_a_cut = 200;
/// Keeps every index within 32 bits, even with no bound.
constexpr std::size_t most_entries = std::numeric_limits<std::int32_t>::max();

/// Depth first, without recursion. A state is made only where runs can part or meet, so a stretch
/// that asks nothing costs what it costs to run.
class Search {
public:
    Search(const Simulation& simulation, const SearchOptions& options, const Scope& scope,
           StateGraph& graph)
        : simulation_(simulation), options_(options), scope_(scope), graph_(graph),
          effort_(options), recorder_(graph, *simulation.header().labels, scope, effort_),
          rewinder_(simulation, options.run, graph, recorder_, effort_) {}

    /// An InputError names the schedule that led to it.
    void run();

private:
    /// A state whose edges are not all known yet.
    struct Visit {
        StateIndex state = 0;
        /// Where its edges begin among the open ones.
        std::size_t first_edge = 0;
        std::uint32_t delays = 0;
        /// How many had run when a choice was last asked.
        std::uint64_t tasks_when_asked = 0;
        Duration slack_left{};
    };

    void make_graph();
    void take_every_option();
    void sample(std::uint64_t count);
    bool follow_edge();
    bool take_turns(const Visit& visit, Rewinder::Leg& leg);
    void find_known_edges();
    Time now() { return rewinder_.world().host(AgentId::main).now(); }
    std::uint64_t tasks_run() { return rewinder_.world().statistics().tasks; }
    std::optional<Edge> end_run(Duration slack_before);
    Duration slack_spent_since(Duration before) { return before - rewinder_.world().slack_left(); }
    StateIndex state_of_world();
    void enter(Visit visit, bool expects_return = true);
    void close(StateIndex state, std::size_t first_edge);
    bool must_stop();
    void try_usual_run();
    void note_limit(const Outcome& outcome, const Schedule& schedule);
    Schedule schedule_so_far();
    void report(std::uint64_t count);

    const Simulation& simulation_;
    const SearchOptions& options_;
    const Scope& scope_;
    StateGraph& graph_;
    Effort effort_;
    EdgeRecorder recorder_;
    Rewinder rewinder_;

    /// The states after StateGraph::start.
    FingerprintIndex table_;
    std::vector<Visit> visits_;
    /// The edges of the start and of each visit, in that order.
    std::vector<Edge> open_edges_;
    std::vector<KnownEdge> known_edges_;
    bool has_been_asked_ = false;
    bool has_finished_a_run_ = false;
    bool has_tried_usual_run_ = false;
    bool is_endless_ = false;
    bool is_cut_ = false;
    std::uint64_t next_report_ = steps_between_reports;
};

void Search::run() {
    try {
        make_graph();
    } catch (const InputError& error) {
        std::vector<Diagnostic> diagnostics = error.diagnostics();
        if (const Schedule schedule = schedule_so_far();
            !schedule.empty() && !rewinder_.world().open_durations().are_symbolic()) {
            diagnostics.front().message += fmt::format(" (with schedule {})", to_text(schedule));
        }
        throw InputError(std::move(diagnostics));
    }
}

void Search::make_graph() {
    open_edges_.push_back({.target = state_of_world()});
    enter({open_edges_.back().target, open_edges_.size()});
    if (options_.samples == 0) {
        recorder_.watch_lines([this] { try_usual_run(); });
        take_every_option();
        recorder_.watch_lines({});
    }
    for (; !visits_.empty(); visits_.pop_back()) {
        close(visits_.back().state, visits_.back().first_edge);
    }
    if (options_.samples != 0) {
        sample(options_.samples);
    } else if (is_cut_ && has_been_asked_ && scope_.samples_when_cut) {
        effort_.extend();
        sample(samples_after_a_cut);
    }
    close(StateGraph::start, 0);
}

void Search::take_every_option() {
    while (!must_stop()) {
        if (follow_edge() || effort_.is_spent() || is_endless_) {
            continue;
        }
        while (!rewinder_.leg(visits_.size() - 1).answers.advance()) {
            close(visits_.back().state, visits_.back().first_edge);
            visits_.pop_back();
            if (visits_.empty()) {
                return;
            }
        }
        rewinder_.rewind_to(visits_.size() - 1);
        report(table_.size());
    }
}

/// A runaway shows far sooner in a plain run than in one that keeps its states and its lines.
void Search::try_usual_run() {
    if (effort_.spent() <= steps_before_suspicion || has_finished_a_run_ || has_tried_usual_run_) {
        return;
    }
    has_tried_usual_run_ = true;
    if (scope_.goal || options_.run.max_steps == 0U) {
        return;
    }
    const std::unique_ptr<World> world = simulation_.start(options_.run, nullptr);
    world->run_to_end();
    if (const Outcome outcome = world->outcome(); outcome.runaway) {
        note_limit(outcome, {});
        // The search may be in the middle of the same endless turn.
        rewinder_.world().charge_steps(rewinder_.world().steps_left());
    }
}

void Search::note_limit(const Outcome& outcome, const Schedule& schedule) {
    const bool is_symbolic = rewinder_.world().open_durations().are_symbolic();
    graph_.note_limit(outcome, is_symbolic ? "a run with other durations"
                                           : "the run with schedule " + to_text(schedule));
    is_endless_ = !has_finished_a_run_;
}

bool Search::must_stop() {
    is_cut_ = effort_.is_spent() ||
              (options_.max_states != 0 && table_.size() > options_.max_states) ||
              std::max({graph_.edges.size() + open_edges_.size(), graph_.lines.size(),
                        graph_.departures.size(), graph_.queues.size()}) > most_entries;
    if (is_cut_) {
        graph_.note_shortfall(
            fmt::format("the search reached its bound after {}", counted(table_.size(), "state")));
    }
    return is_cut_ || is_endless_;
}

/// From the last visit, with its present answers. Returns whether it entered a new state.
bool Search::follow_edge() {
    const Visit visit = visits_.back();
    Rewinder::Leg& leg = rewinder_.leg(visits_.size() - 1);
    const bool is_first_edge = leg.answers.empty();
    find_known_edges();
    recorder_.begin_edge(leg.answers, visit.delays, known_edges_);
    const Time began = now();
    const bool goes_on = take_turns(visit, leg);
    const std::size_t known = graph_.states.size();
    std::optional<Edge> edge =
        goes_on ? recorder_.finish(state_of_world(), slack_spent_since(visit.slack_left))
                : end_run(visit.slack_left);
    if (is_first_edge && leg.turns == 1) {
        recorder_.add_known_edges(open_edges_);
    }
    if (!edge) {
        return false;
    }
    // Even a task that only logs can push the clock on, or be overtaken by another agent.
    if (!now().since_start().is_identical_to(began.since_start()) ||
        rewinder_.world().agent_count() > 1) {
        edge->commuting_queue = Label::none;
    }
    open_edges_.push_back(*edge);
    const StateIndex target = edge->target;
    if (target < known) {
        return false;
    }
    const bool was_asked = recorder_.was_asked();
    // After the last of some tasks that commute, the edges for all the others are known.
    const bool has_one_new_edge =
        edge->commuting_queue != Label::none && leg.answers.is_last_combination();
    enter({target, open_edges_.size(), recorder_.delays(),

           was_asked ? tasks_run() : visit.tasks_when_asked},
          !has_one_new_edge);
    report(table_.size());
    return true;
}

void Search::find_known_edges() {
    const std::size_t arrival = visits_.back().first_edge - 1;
    const std::size_t first = visits_.size() > 1 ? visits_[visits_.size() - 2].first_edge : arrival;
    close_diamonds(graph_, std::span(open_edges_).subspan(first, arrival - first),
                   open_edges_[arrival], known_edges_);
}

/// Steps the world to where the next state is made. Returns false if the run is over first.
bool Search::take_turns(const Visit& visit, Rewinder::Leg& leg) {

    const bool may_meet = visits_.size() > 1;
    const std::uint64_t meeting = next_meeting(tasks_run(), visit.tasks_when_asked);
    bool goes_on = true;
    leg.turns = 0;
    do {
        try_usual_run();
        goes_on = rewinder_.step() && !recorder_.is_at_goal() && !effort_.is_spent();
        ++leg.turns;
    } while (goes_on && !recorder_.was_asked() && !(may_meet && tasks_run() >= meeting));
    has_been_asked_ = has_been_asked_ || recorder_.was_asked();
    if (effort_.is_spent() || is_endless_) {
        return false;
    }
    if (!recorder_.was_asked() || leg.turns == 1) {
        return goes_on;
    }
    // Nothing tells beforehand that a turn will ask. Go back to just before it, so that the turns
    // that led there are not run again for each answer.
    recorder_.discard();
    leg.answers.clear();
    --leg.turns;
    rewinder_.rewind_to(visits_.size() - 1);
    recorder_.begin_edge(leg.answers, visit.delays);
    for (std::uint64_t turn = 0; turn < leg.turns; ++turn) {
        rewinder_.step();
    }
    return !effort_.is_spent() && !is_endless_;
}

/// The edge to the finish, unless the run was cut short.
std::optional<Edge> Search::end_run(Duration slack_before) {
    graph_.openness |= rewinder_.world().openness();
    if (effort_.is_spent() || is_endless_ || rewinder_.world().openness().has_too_many_durations) {
        recorder_.discard();
        return std::nullopt;
    }
    const Outcome outcome = rewinder_.world().outcome();
    if (outcome.runaway && !recorder_.is_at_goal()) {
        note_limit(outcome, graph_.stopped_run ? Schedule{} : schedule_so_far());
        recorder_.discard();
        return std::nullopt;
    }
    has_finished_a_run_ = true;
    effort_.charge(steps_per_edge);
    return recorder_.finish_run(outcome, slack_spent_since(slack_before));
}

StateIndex Search::state_of_world() {
    World& world = rewinder_.world();
    // States differ too by what they may still spend. An odd factor spreads that over the table.
    constexpr std::uint64_t spread = 0x9E37'79B9'7F4A'7C15;
    Fingerprint key = world.fingerprint();
    key.low += spread * static_cast<std::uint64_t>(world.slack_left().in_microseconds());
    key.high += recorder_.delays();
    const auto [number, is_new] = table_.find_or_add(key);
    if (is_new) {
        graph_.states.emplace_back();
        graph_.largest_state = std::max(graph_.largest_state, world.fingerprint_words());
    }
    effort_.charge(steps_per_edge + world.fingerprint_words());
    return StateGraph::start + 1 + number;
}

void Search::enter(Visit visit, bool expects_return) {
    visit.slack_left = rewinder_.world().slack_left();
    rewinder_.arrive(visits_.size(), expects_return);
    visits_.push_back(visit);
}

void Search::close(StateIndex state, std::size_t first_edge) {
    const std::span<const Edge> edges = std::span(open_edges_).subspan(first_edge);
    graph_.states[state] = {static_cast<std::uint32_t>(graph_.edges.size()),
                            static_cast<std::uint32_t>(edges.size())};
    graph_.edges.insert(graph_.edges.end(), edges.begin(), edges.end());
    graph_.postorder.push_back(state);
    open_edges_.resize(first_edge);
}

/// Each seeded run is one edge, from the start to the finish.
void Search::sample(std::uint64_t count) {
    std::uint64_t taken = 0;
    for (; taken < count && !effort_.is_spent() && !is_endless_; ++taken) {
        SeededChooser chooser(options_.run.seed.value_or(1) + taken);
        rewinder_.rewind_to(0);
        recorder_.begin_edge(chooser);
        while (rewinder_.step() && !recorder_.is_at_goal() && !effort_.is_spent()) {
        }
        if (const std::optional<Edge> edge = end_run(simulation_.bounds(options_.run).slack)) {
            open_edges_.push_back(*edge);
        }
        report(table_.size() + taken);
    }
    graph_.note_shortfall(fmt::format("it drew only {}{}", counted(taken, "seeded schedule"),
                                      taken < count ? " before it reached its bound" : ""));
}

/// The answers that led to where the world is.
Schedule Search::schedule_so_far() {
    Path edges;
    for (const Visit& visit : visits_) {
        edges.push_back(open_edges_[visit.first_edge - 1]);
    }
    edges.push_back(recorder_.finish(StateGraph::finish));
    return graph_.route_of(edges).schedule();
}

void Search::report(std::uint64_t count) {
    if (effort_.spent() >= next_report_ && options_.on_progress) {
        next_report_ = effort_.spent() + steps_between_reports;
        options_.on_progress(count, options_.samples != 0 ? "run" : "state");
    }
}

} // namespace

std::unique_ptr<StateGraph> search(const Simulation& simulation, const SearchOptions& options,
                                   const Scope& scope) {
    auto graph = std::make_unique<StateGraph>();
    located_in(*simulation.header().source, [&] {
        if (simulation.program().javascript || scope.progress) {
            search_by_replay(simulation, options, scope, *graph);
            return;
        }
        // Memory that is reserved costs nothing until it is used, and growing would touch it twice.
        const std::size_t room = std::min(options.max_states, default_max_states) / 2;
        graph->edges.reserve(room);
        graph->departures.reserve(room);
        Search(simulation, options, scope, *graph).run();
    });
    graph->openness.reads_clock = graph->openness.reads_clock && !scope.varies_readings;
    graph->note_openness(simulation.bounds(options.run));
    graph->trim();
    return graph;
}

} // namespace loopsim::explore
