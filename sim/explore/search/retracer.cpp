#include "explore/search/retracer.h"

#include "core/error.h"
#include "core/invariant.h"

#include <algorithm>
#include <bit>

namespace loopsim::explore {

namespace {

/// Takes a route's task queues by name, if it has them, and its other answers by number. An answer
/// that is not on offer gives way to the first.
class RouteChooser final : public Chooser {
public:
    explicit RouteChooser(const Route& route)
        : departures_(route.departures), queues_(route.queues) {}

    std::size_t choose(const Choice& choice) override {
        std::size_t option = 0;
        if (!departures_.empty() && departures_.front().choice == choices_) {
            option = departures_.front().option;
            departures_ = departures_.subspan(1);
        }
        ++choices_;
        if (choice.kind == ChoiceKind::task_queue && !queues_.empty()) {
            const auto named =
                std::find_if(choice.options.begin(), choice.options.end(),
                             [&](const Option& each) { return each.name == queues_.front(); });
            option = static_cast<std::size_t>(named - choice.options.begin());
            queues_ = queues_.subspan(1);
        }
        return option < choice.size() ? option : 0;
    }

private:
    std::span<const Departure> departures_;
    std::span<const Label> queues_;
    std::uint64_t choices_ = 0;
};

/// Makes again, with the values of a solution, the symbolic run that had these picks.
class SolutionChooser final : public Chooser {
public:
    SolutionChooser(Picks picks, const OpenDurations::Solution& solution)
        : picks_(std::move(picks)), solution_(solution) {}

    std::size_t choose(const Choice& choice) override {
        if (choice.kind == ChoiceKind::timing) {
            return static_cast<std::size_t>(TimingMode::varied);
        }
        if (choice.kind != ChoiceKind::duration && choice.kind != ChoiceKind::arrival) {
            return picks_.choose(choice);
        }
        const auto solved = solution_.find(choice.occasion);
        std::size_t option = solved == solution_.end() ? choice.size() : solved->second;
        if (choice.kind == ChoiceKind::arrival) {
            const auto named = std::find_if(choice.options.begin(), choice.options.end(),
                                            [&](const Option& each) { return each.id == option; });
            option = static_cast<std::size_t>(named - choice.options.begin());
        }
        assert_that(solved != solution_.end() && option < choice.size(),
                    "a run with solved durations is offered what its symbolic run took");
        return option;
    }

private:
    PickChooser picks_;
    const OpenDurations::Solution& solution_;
};

} // namespace

Retracer::Retracer(const Simulation& simulation, const SearchOptions& options, const Scope& scope,
                   StateGraph& graph, Effort& effort)
    : simulation_(simulation), options_(options), graph_(graph), effort_(effort),
      recorder_(graph, *simulation.header().labels, scope, recording_) {}

Route Retracer::retrace(const Path& path) {
    const bool has_queues = std::any_of(path.begin(), path.end(),
                                        [](const Edge& edge) { return edge.queues.size != 0; });
    Route route = has_queues ? number_queues(path) : graph_.route_of(path);
    return route.is_symbolic() ? give_values(route) : std::move(route);
}

Route Retracer::number_queues(const Path& path) {
    const auto parting =
        std::mismatch(path.begin(), path.end() - 1, last_path_.begin(), last_path_.end());
    go_back_to(static_cast<std::size_t>(parting.first - path.begin()));
    last_path_ = path;
    const std::size_t first = legs_.empty() ? 0 : leg_ends_.back();
    const Route planned = graph_.route_of(std::span(path).subspan(first));
    const std::size_t first_line = graph_.lines.size();
    RouteChooser chooser(planned);
    for (std::size_t end = first + 1; end <= path.size(); ++end) {
        if (end == path.size() || path[end - 1].choices != 0) {
            take_leg(chooser, end, end == path.size());
        }
    }
    const std::span<const Label> logged = std::span(graph_.lines).subspan(first_line);
    assert_that(
        has_ended_well(rewinder_->world()) &&
            std::equal(logged.begin(), logged.end(), planned.lines.begin(), planned.lines.end()),
        "two states are merged only if their futures are the same");
    return graph_.route_of(legs_);
}

Route Retracer::give_values(const Route& symbolic) {
    RouteChooser as_searched(symbolic);
    WholeRun solved = run_whole(as_searched);
    SolutionChooser with_values(std::move(solved.picks), solved.solution);
    WholeRun run = run_whole(with_values);
    assert_that(run.route.lines == symbolic.lines,
                "solved durations give the order that they were solved for");
    return std::move(run.route);
}

// Delta debugging: whole stretches are tried first, since a seeded run needs few of its many picks.
Route Retracer::simplify(Route route, const std::function<bool(const Route&)>& is_wanted) {
    if (route.departures.empty()) {
        return route;
    }
    RouteChooser as_found(route);
    Picks picks = run_whole(as_found).picks;
    const auto will_do = [&](Picks other) {
        PickChooser chooser(std::move(other));
        WholeRun run = run_whole(chooser);
        const bool does = run.has_ended_well && is_wanted(run.route);
        if (does) {
            route = std::move(run.route);
            picks = std::move(run.picks);
        }
        return does;
    };
    for (std::size_t stretch = std::bit_floor(picks.size() / 2 + 1); stretch > 0; stretch /= 2) {
        for (std::size_t end = picks.size(); end > 0 && !effort_.is_spent();
             end = std::min(picks.size(), end - std::min(end, stretch))) {
            Picks fewer = picks;
            const auto last = std::next(fewer.begin(), static_cast<std::ptrdiff_t>(end));
            fewer.erase(std::prev(last, static_cast<std::ptrdiff_t>(std::min(end, stretch))), last);
            will_do(std::move(fewer));
        }
    }
    // A duration that was solved for is the shortest already, so the next below it is tried first.
    for (auto [key, enough] : Picks(picks)) {
        std::size_t too_little = key.first == ChoiceKind::duration ? 0 : enough;
        for (std::size_t next = enough - 1; next > too_little && !effort_.is_spent();
             next = (too_little + enough) / 2) {
            Picks shorter = picks;
            shorter[key] = next;
            (will_do(std::move(shorter)) ? enough : too_little) = next;
        }
    }
    return route;
}

Retracer::WholeRun Retracer::run_whole(Chooser& chooser) {
    PickRecorder picks(chooser);
    recorder_.begin_edge(picks);
    const std::unique_ptr<World> world = simulation_.start(options_.run, &recorder_);
    world->set_chooser(&recorder_);
    // A search that was cut short may not have made this run.
    located_in(*simulation_.header().source, [&] {
        while (world->step() && !recorder_.is_at_goal()) {
        }
    });
    const std::uint64_t steps = world->steps_taken();
    effort_.charge(Effort::cost_of_run(steps, simulation_.program().javascript.has_value()));
    const Edge edge = recorder_.finish_run(world->outcome());
    WholeRun run{graph_.route_of({&edge, 1}), picks.picks(), has_ended_well(*world)};
    recorder_.discard_from(edge);
    if (world->open_durations().are_symbolic()) {
        run.solution = world->open_durations().solve();
    }
    return run;
}

/// To the end of the last leg that lies within so many edges of the last path.
void Retracer::go_back_to(std::size_t edges) {
    if (!rewinder_) {
        rewinder_.emplace(simulation_, options_.run, graph_, recorder_, effort_).arrive(0);
        return;
    }
    for (; !legs_.empty() && leg_ends_.back() > edges; leg_ends_.pop_back()) {
        recorder_.discard_from(legs_.back());
        legs_.pop_back();
    }
    rewinder_->rewind_to(legs_.size());
}

void Retracer::take_leg(Chooser& chooser, std::size_t end, bool is_last) {
    Rewinder::Leg& leg = rewinder_->leg(legs_.size());
    leg.answers.clear();
    leg.turns = 1;
    recorder_.begin_edge(chooser, &leg.answers);
    while (rewinder_->step() && !recorder_.is_at_goal() && (is_last || !recorder_.was_asked())) {
        ++leg.turns;
    }
    legs_.push_back(is_last ? recorder_.finish_run(rewinder_->world().outcome())
                            : recorder_.finish(StateGraph::finish));
    leg_ends_.push_back(end);
    if (!is_last) {
        rewinder_->arrive(legs_.size(), false);
    }
}

bool Retracer::has_ended_well(World& world) const {
    return recorder_.is_at_goal() ||
           !(world.outcome().runaway || world.openness().has_too_many_durations);
}

} // namespace loopsim::explore
