#include "explore/explain/explanation.h"

#include "core/error.h"
#include "explore/report/wording.h"
#include "explore/search/search.h"
#include "explore/search/simplest_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace loopsim::explore {

namespace {

/// Longer than a frame or an idle period.
constexpr Duration unlisted_waits = Duration::milliseconds(60);
constexpr std::size_t most_instants = 8;
/// With the widest slack, for a reversal that takes many delays.
constexpr std::uint64_t seeded_runs = 200;

/// Notes which subjects are lines of the log.
class LineSpotter final : public TraceSink {
public:
    explicit LineSpotter(Subjects& subjects) : subjects_(subjects) {}

    Interest interest() const override { return Interest::logs; }
    void record(const Event& event) override {
        for (Subject& subject : subjects_) {
            subject.is_line = subject.is_line || event.text == subject.text;
        }
    }

private:
    Subjects& subjects_;
};

/// The delays after which something that was due later is due, or overdue, with another.
std::vector<Duration> telling_delays(const History& history) {
    const Time first = history.moments[0]->time;
    const auto distance = [&](Time time) { return std::max(time - first, first - time); };
    const std::set<Time> due(history.due_times.begin(), history.due_times.end());
    std::vector<Time> instants(due.begin(), due.end());
    std::stable_sort(instants.begin(), instants.end(),
                     [&](Time one, Time other) { return distance(one) < distance(other); });
    instants.resize(std::min(instants.size(), most_instants));
    instants.insert(instants.end(), {Time{}, first, history.moments[1]->time});

    std::set<Duration> delays;
    for (const Time one : instants) {
        for (const Time other : instants) {
            if (one <= other) {
                delays.insert(
                    {other - one - one_millisecond, other - one, other - one + one_millisecond});
            }
        }
    }
    return {delays.begin(), delays.end()};
}

/// Whether something else is too far from the earlier subject for any delay that is tried to put it
/// on the other side, though no rule keeps it where it is. The program may then do anything.
bool has_distant_rival(const History& history, Duration longest_delay) {
    const auto waits_behind = [&](const Moment& moment) {
        std::vector<const Activity*> waits;
        for (ActivityIndex index = moment.during; index != no_activity;
             index = history.activities[index].cause.during) {
            if (index != 0 && history.activities[index].owner == index) {
                waits.push_back(&history.activities[index]);
            }
        }
        return waits;
    };
    const std::vector<const Activity*> earlier = waits_behind(*history.moments[0]);
    // The first task's timers keep their order.
    const bool is_one_timer = earlier.size() == 1 && is_timer(*earlier.front());
    const Time time = history.moments[0]->time;
    std::set<const Activity*> causes;
    for (ActivityIndex index = history.moments[0]->during; index != no_activity;
         index = history.activities[index].cause.during) {
        causes.insert(&history.activities[history.activities[index].owner]);
    }
    const auto ran_long_before = [&](const Activity& activity) {
        const bool keeps_order = is_one_timer && is_timer(activity) && activity.cause.during == 0;
        return &activity != history.activities.data() &&
               &activity == &history.activities[activity.owner] &&
               time - activity.start.time >= longest_delay && !keeps_order &&
               !causes.contains(&activity);
    };
    if (std::any_of(history.activities.begin(), history.activities.end(), ran_long_before)) {
        return true;
    }
    std::multiset<Time> due(history.due_times.begin(), history.due_times.end());
    for (const Activity* activity : waits_behind(*history.moments[1])) {
        if (const auto own = activity->wait ? due.find(activity->wait->due) : due.end();
            own != due.end()) {
            due.erase(own);
        }
    }
    return !earlier.empty() && !is_one_timer && !due.empty() &&
           *due.rbegin() - time >= longest_delay;
}

class Explainer {
public:
    Explainer(const Simulation& simulation, const SearchOptions& options, Subjects subjects)
        : simulation_(simulation), options_(options), subjects_(std::move(subjects)) {}

    Explanation run();

private:
    /// For each subject, the simplest run in which it comes with the other not yet come.
    struct Finding {
        std::array<std::optional<Witness>, 2> witnesses;
        std::string shortfall;
    };

    void spot_lines();
    Finding find_first(std::span<const Subject> subjects, const SearchOptions& options,
                       const std::optional<DelaySample>& delays = {});
    History history_with(const Witness& witness) const;
    History fill_in(Witness& witness);
    std::optional<History> history_with_both();
    [[noreturn]] void refuse_missing(const Subject& subject, const History& history) const;
    void tell_rule_from_timing(const History& history);
    void narrow_margin(Witness witness, SearchOptions options, const DelaySample& delays);

    const Simulation& simulation_;
    const SearchOptions& options_;
    Subjects subjects_;
    Explanation result_;
};

Explanation Explainer::run() {
    spot_lines();
    Finding found = find_first(subjects_, options_);
    if (!found.witnesses[0] && found.witnesses[1]) {
        std::swap(subjects_[0], subjects_[1]);
        std::swap(found.witnesses[0], found.witnesses[1]);
        result_.is_reversed = true;
    }
    result_.subjects = {subjects_[0].text, subjects_[1].text};
    result_.witnesses = found.witnesses;
    result_.shortfall = found.shortfall;
    if (found.witnesses[1]) {
        result_.verdict = Explanation::Verdict::race;
        for (std::optional<Witness>& witness : result_.witnesses) {
            fill_in(*witness);
        }
    } else if (!found.shortfall.empty()) {
        return result_;
    } else if (!found.witnesses[0]) {
        refuse_missing(subjects_[0], history_with({options_.run, {}, {}}));
    } else if (const std::optional<History> history = history_with_both()) {
        tell_rule_from_timing(*history);
    }
    return result_;
}

void Explainer::spot_lines() {
    LineSpotter spotter(subjects_);
    const std::unique_ptr<World> world = simulation_.start(options_.run, &spotter);
    while (world->step() && !(subjects_[0].is_line && subjects_[1].is_line)) {
    }
    if (Outcome outcome = world->outcome(); outcome.runaway) {
        result_.stopped_run = std::move(outcome);
    }
}

Explainer::Finding Explainer::find_first(std::span<const Subject> subjects,
                                         const SearchOptions& options,
                                         const std::optional<DelaySample>& delays) {
    const Labels& labels = *simulation_.header().labels;
    const auto goal = [&](const Event& event) -> std::optional<std::string_view> {
        for (const Subject& subject : subjects) {
            if (subject.matches(event, labels)) {
                return subject.text;
            }
        }
        return std::nullopt;
    };
    const bool are_lines = subjects.front().is_line && subjects.back().is_line;
    const Simplicity simplicity = delays ? Simplicity::least_delay : Simplicity::fewest_deviations;
    const Scope scope{.goal = goal,
                      .interest = are_lines ? Interest::logs : Interest::everything,
                      .delays = delays,
                      .varies_paints = std::any_of(subjects.begin(), subjects.end(),
                                                   [&](const Subject& subject) {
                                                       return subject.matches({EventType::paint},
                                                                              labels);
                                                   }),
                      .varies_readings = delays.has_value()};
    const std::unique_ptr<StateGraph> graph = search(simulation_, options, scope);
    Effort effort(options);
    Retracer retracer(simulation_, options, scope, *graph, effort);

    result_.openness |= graph->openness;
    result_.has_fixed_draws =
        result_.openness.draws && simulation_.bounds(options.run).fixes_random;
    Finding finding{{}, graph->shortfall};
    for (std::size_t index = 0; index < subjects.size(); ++index) {
        const Label wanted = graph->texts.intern(subjects[index].text);
        const LogPattern is_first{
            [=](std::uint32_t, Label line) { return line == wanted ? 1U : 0U; },
            [](std::uint32_t phase) { return phase == 1; }};
        if (const std::optional<Route> route =
                simplest_run(*graph, retracer, is_first, simplicity)) {
            finding.witnesses[index] = {options.run, route->schedule(), {}};
        }
    }
    return finding;
}

History Explainer::history_with(const Witness& witness) const {
    return history_of(simulation_, {.run = witness.options, .max_states = options_.max_states},
                      witness.schedule, subjects_);
}

/// With what only running it shows.
History Explainer::fill_in(Witness& witness) {
    History history = history_with(witness);
    witness.deviations = history.deviations;
    witness.lacks_other = !history.is_cut && !(history.moments[0] && history.moments[1]);
    for (std::size_t index = 0; index < subjects_.size(); ++index) {
        result_.repeats[index] = result_.repeats[index] || history.repeats[index];
    }
    return history;
}

/// Given that the second subject is never the first to come.
std::optional<History> Explainer::history_with_both() {
    History history = fill_in(*result_.witnesses[0]);
    if (!history.moments[1] && !history.is_cut) {
        Finding second = find_first(std::span(subjects_).last(1), options_);
        if (second.witnesses[0]) {
            history = fill_in(*second.witnesses[0]);
        } else if (second.shortfall.empty()) {
            refuse_missing(subjects_[1], history);
        }
        result_.shortfall = second.shortfall;
    }
    if (history.moments[0] && history.moments[1]) {
        result_.shortfall.clear();
        return history;
    }
    if (history.is_cut) {
        result_.shortfall = fmt::format("the run reached a bound before it came to {}",
                                        in_quotes(subjects_[1].text));
    }
    return std::nullopt;
}

void Explainer::refuse_missing(const Subject& subject, const History& history) const {
    const std::vector<std::string_view> words(history.words.begin(), history.words.end());
    const std::string_view nearest = nearest_word(subject.text, words);
    throw InputError(fmt::format("no order on {} logs {} or runs a callback of that name",
                                 simulation_.header().host->text, in_quotes(subject.text)),
                     nearest.empty() ? "" : fmt::format("did you mean {}?", in_quotes(nearest)));
}

// The order holds within the slack. To be guaranteed, it must follow from rules in the run at hand
// and also survive long delays, which can change what causes what. To survive them is not enough.
void Explainer::tell_rule_from_timing(const History& history) {
    Time last = history.moments[1]->time;
    for (const Time due : history.due_times) {
        last = std::max(last, due);
    }
    SearchOptions wide = options_;
    wide.run.slack =
        std::max(simulation_.bounds(options_.run).slack,
                 std::min(limits::most_slack, (last.since_start() + unlisted_waits) * 2));
    DelaySample delays{telling_delays(history), 1};
    Finding found = find_first(subjects_, wide, delays);
    const std::string shortfall = found.shortfall;
    if (!found.witnesses[1] && shortfall.empty()) {
        delays.most_per_run = 2;
        wide.max_states = options_.max_states / 10 + (options_.max_states == 0 ? 0 : 1);
        found = find_first(subjects_, wide, delays);
    }

    const bool is_found_by_search = found.witnesses[1].has_value();
    if (!is_found_by_search) {
        SearchOptions seeded = wide;
        seeded.samples = seeded_runs;
        seeded.max_states = options_.max_states;
        found = find_first(subjects_, seeded);
    }

    const Labels& labels = *simulation_.header().labels;
    const Moment& earlier = *history.moments[0];
    const Moment& later = *history.moments[1];
    Reasoning reasoning = reason_about(history, earlier, later, labels);
    result_.causes = causes_of(history, labels);
    result_.verdict = Explanation::Verdict::timing;
    result_.margin = reasoning.margin;
    if (found.witnesses[1]) {
        if (is_found_by_search) {
            narrow_margin(*found.witnesses[1], wide, delays);
        } else {
            result_.margin = fill_in(*found.witnesses[1]).slack_spent;
            result_.witnesses[1] = found.witnesses[1];
        }
        if (reasoning.is_by_rules) {
            reasoning.reasons.clear();
        }
    } else if (reasoning.is_by_rules && !has_distant_rival(history, *wide.run.slack)) {
        result_.shortfall = shortfall;
        result_.verdict =
            shortfall.empty() ? Explanation::Verdict::guaranteed : Explanation::Verdict::undecided;
    } else if (reasoning.is_by_rules ||
               (!reasoning.rests_on_arrival && reasoning.margin < *wide.run.slack)) {
        result_.verdict = Explanation::Verdict::unproven;
        result_.margin = *wide.run.slack;
        if (reasoning.is_by_rules) {
            reasoning.reasons.push_back(
                {"That is so in this run. But something else comes too long before or after for "
                 "any delay that was tried to move it past them, and it could change what runs."});
        }
    }
    result_.reasons = std::move(reasoning.reasons);
}

/// Finds the reversal again with the least slack that allows it, for a command that shows the
/// margin.
void Explainer::narrow_margin(Witness witness, SearchOptions options, const DelaySample& delays) {
    const auto reverses_within = [&](std::int64_t milliseconds) {
        options.run.slack = one_millisecond * milliseconds;
        const std::optional<Witness> found = find_first(subjects_, options, delays).witnesses[1];
        witness = found.value_or(witness);
        return found.has_value();
    };
    const Duration spent = history_with(witness).slack_spent;
    std::int64_t enough = (spent + one_millisecond - Duration::microseconds(1)) / one_millisecond;
    // The search within the slack left the readings of the clock as they were.
    std::int64_t too_little =
        result_.openness.reads_clock ? 0 : simulation_.bounds(options_.run).slack / one_millisecond;
    // The delay found is most often the least, so the next below it is tried first.
    for (std::int64_t next = enough - 1; next > too_little; next = (too_little + enough) / 2) {
        (reverses_within(next) ? enough : too_little) = next;
    }
    if (witness.options.slack != one_millisecond * enough) {
        reverses_within(enough);
    }
    result_.margin = fill_in(witness).slack_spent;
    result_.witnesses[1] = std::move(witness);
}

} // namespace

Explanation explain(const Simulation& simulation, const SearchOptions& options,
                    const std::array<std::string, 2>& texts) {
    if (texts[0] == texts[1]) {
        throw InputError(fmt::format("both A and B are {}", in_quotes(texts[0])),
                         "give two different log lines or names");
    }
    return located_in(*simulation.header().source, [&] {
        return Explainer(simulation, options, {{{texts[0]}, {texts[1]}}}).run();
    });
}

} // namespace loopsim::explore
