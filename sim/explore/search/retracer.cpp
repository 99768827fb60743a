#include "explore/search/retracer.h"

#include "core/error.h"

#include <algorithm>
#include <stdexcept>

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
        return option < choice.options.size() ? option : 0;
    }

private:
    std::span<const Departure> departures_;
    std::span<const Label> queues_;
    std::uint64_t choices_ = 0;
};

} // namespace

Retracer::Retracer(const Simulation& simulation, const SearchOptions& options, const Scope& scope,
                   StateGraph& graph, Effort& effort)
    : simulation_(simulation), options_(options), graph_(graph), effort_(effort),
      recorder_(graph, *simulation.header().labels, scope, recording_) {}

Route Retracer::retrace(const Path& path) {
    if (std::all_of(path.begin(), path.end(),
                    [](const Edge& edge) { return edge.queues.size == 0; })) {
        return graph_.route_of(path);
    }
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
    if (!has_ended_well() ||
        !std::equal(logged.begin(), logged.end(), planned.lines.begin(), planned.lines.end())) {
        throw std::logic_error("the search merged two states whose futures differ");
    }
    return graph_.route_of(legs_);
}

Route Retracer::simplify(Route route, const std::function<bool(const Route&)>& is_wanted) {
    last_path_.clear();
    for (std::size_t index = route.departures.size(); index > 0 && !effort_.is_spent(); --index) {
        Route shorter{.departures = route.departures};
        shorter.departures.erase(shorter.departures.begin() +
                                 static_cast<std::ptrdiff_t>(index - 1));
        RouteChooser chooser(shorter);
        go_back_to(0);
        // A search that was cut short may not have made this run.
        located_in(*simulation_.header().source, [&] { take_leg(chooser, 1, true); });
        if (Route taken = graph_.route_of(legs_); has_ended_well() && is_wanted(taken)) {
            route = std::move(taken);
        }
    }
    return route;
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
    legs_.push_back(recorder_.finish(StateGraph::finish));
    leg_ends_.push_back(end);
    if (!is_last) {
        rewinder_->arrive(legs_.size(), false);
    }
}

bool Retracer::has_ended_well() {
    return recorder_.is_at_goal() || !rewinder_->world().outcome().runaway;
}

} // namespace loopsim::explore
