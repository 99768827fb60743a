// What "complete" and "guaranteed" say, checked by means that share nothing with how they are
// found.

#include "any_scenario.h"
#include "core/error.h"
#include "explore/explain/explanation.h"
#include "explore/search/orders.h"
#include "explore/search/state_graph.h"
#include "random_script.h"
#include "reference_search.h"
#include "rounds.h"
#include "scenario/language.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <random>

using namespace loopsim;
using namespace loopsim::explore;
using namespace loopsim::testing;

namespace {

struct Tally {
    int compared = 0;
    int races = 0;
};

bool has_javascript() {
    const char* setting = std::getenv("LOOPSIM_HAS_JAVASCRIPT");
    return setting == nullptr || std::string_view(setting) != "0";
}

/// Small enough for the reference to try each millisecond.
RunOptions small_bounds(std::int64_t slack) {
    return {.max_steps = 200'000,
            .slack = Duration::milliseconds(slack),
            .request_time = parse_duration_range("1..3"),
            .file_time = parse_duration_range("0..1"),
            .fixes_random = true};
}

Lines run_with(const Simulation& simulation, const RunOptions& options) {
    LogCollector collector;
    const Outcome outcome = simulation.run(collector, options);
    return lines_of(collector.lines(), outcome.failures);
}

using Found = std::map<Lines, std::string>;

std::string difference(const Found& some, const Found& others) {
    const auto extra = std::find_if(some.begin(), some.end(),
                                    [&](const auto& each) { return !others.contains(each.first); });
    return extra == some.end()
               ? ""
               : fmt::format("[{}]: {}", fmt::join(extra->first, ", "), extra->second);
}

/// With the most slack at which the reference can finish. False if it cannot at any.
bool hold_to_reference(const Simulation& simulation, int most_runs, Tally& tally) {
    for (const std::int64_t slack : {2, 1, 0}) {
        RunOptions options = small_bounds(slack);
        const std::optional<Found> expected = reference_orders(simulation, options, most_runs);
        if (!expected) {
            continue;
        }
        INFO("slack: ", slack);
        const Orders orders = find_orders(simulation, {options}, 100'000);
        // Neither of these is claimed: see "What a search leaves out" in docs/exploring.md.
        const bool may_miss = orders.graph->openness.reads_clock ||
                              orders.graph->openness.reads_stamp ||
                              simulation.bounds(options).until != Time::never();
        Found found;
        for (const Order& order : orders.listed) {
            const Lines lines = lines_of({order.log.begin(), order.log.end()}, order.failures);
            options.schedule = to_text(order.schedule);
            CHECK(run_with(simulation, options) == lines);
            found.emplace(lines, *options.schedule);
        }
        CHECK(orders.shortfall == "");
        CHECK(orders.count == std::to_string(found.size()));
        CHECK_MESSAGE((may_miss ? "" : difference(*expected, found)) == "",
                      "the search misses an order");
        CHECK_MESSAGE(difference(found, *expected) == "", "the search invents an order");
        ++tally.compared;
        tally.races += found.size() > 1 ? 1 : 0;
        return true;
    }
    return false;
}

/// Calls `check` for each that the checker accepts and that can be simulated.
template <class Check> void for_any_scenarios(std::uint64_t count, Size size, Check check) {
    for (std::uint64_t seed = 0; seed < count * hosts.size(); ++seed) {
        const HostName host = parse_host_name(hosts.at(seed % hosts.size()));
        const AnyScenario scenario = any_scenario(seed, host, size);
        INFO("host: ", host.text, "\n", scenario.text);
        try {
            const Input input(SourceFile{"any.yaml", scenario.text});
            check(Simulation(input, host), scenario);
        } catch (const InputError&) {
            // It is no program, so there is nothing to check.
        }
    }
}

/// For a program that is too large for the reference. Returns whether its search is complete.
bool hold_to_seeded_runs(const Simulation& simulation) {
    RunOptions options{.max_steps = 200'000};
    const Orders orders = find_orders(simulation, {.run = options, .max_states = 20'000}, 1000);
    Found found;
    for (const Order& order : orders.listed) {
        const Lines lines = lines_of({order.log.begin(), order.log.end()}, order.failures);
        found.emplace(lines, to_text(order.schedule));
        if (found.size() < 30) {
            CHECK(run_with(simulation,
                           {.max_steps = options.max_steps, .schedule = found.at(lines)}) == lines);
        }
    }
    if (!orders.is_complete() || orders.count != std::to_string(found.size()) ||
        orders.graph->openness.reads_clock) {
        return false;
    }
    for (options.seed = 0; options.seed < 30U; ++*options.seed) {
        CHECK(difference({{run_with(simulation, options), std::to_string(*options.seed)}}, found) ==
              "");
    }
    return true;
}

/// Makes a few things very late, or many a little.
class LongDelays final : public Chooser {
public:
    explicit LongDelays(std::uint64_t seed) : random_(seed), rarity_(1 + seed % 4) {}

    std::size_t choose(const Choice& choice) override {
        if (choice.kind == ChoiceKind::timing) {
            return random_() % 2;
        }
        const std::size_t reach = std::min(choice.size(), std::size_t{4} << (random_() % 8));
        return random_() % rarity_ == 0 ? random_() % reach : 0;
    }

private:
    std::mt19937_64 random_;
    std::uint64_t rarity_;
};

/// For neighbours in the usual log. Returns how many pairs are guaranteed.
int hold_guarantees_to_long_delays(const Simulation& simulation) {
    LogCollector usual;
    if (simulation.run(usual, {.max_steps = 200'000}).runaway) {
        return 0;
    }
    std::vector<Lines> logs;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        LogCollector collector;
        LongDelays delays(seed);
        const auto world = simulation.start(
            {.max_steps = 500'000, .slack = Duration::milliseconds(400), .prunes = false},
            &collector);
        world->set_chooser(&delays);
        world->run_to_end();
        logs.push_back(collector.lines());
    }
    int guaranteed = 0;
    const Lines& lines = usual.lines();
    for (std::size_t index = std::max<std::size_t>(lines.size(), 4) - 3; index < lines.size();
         ++index) {
        if (lines[index - 1] == lines[index]) {
            continue;
        }
        const Explanation found =
            explain(simulation, {.run = {.slack = one_millisecond}, .max_states = 100'000},
                    {lines[index - 1], lines[index]});
        if (found.verdict == Explanation::Verdict::guaranteed) {
            INFO(explanation_text(found, simulation));
            ++guaranteed;
            CHECK(std::none_of(logs.begin(), logs.end(), [&](const Lines& log) {
                return std::find(log.begin(), log.end(), found.subjects[1]) <
                       std::find(log.begin(), log.end(), found.subjects[0]);
            }));
        }
    }
    return guaranteed;
}

} // namespace

TEST_SUITE_BEGIN("reference");

TEST_CASE("the search finds what the reference finds, with every step of the language") {
    Tally tally;
    std::set<const scenario::Form*> used;
    for_any_scenarios(rounds() * 12, Size::small,
                      [&](const Simulation& simulation, const AnyScenario& scenario) {
                          if (hold_to_reference(simulation, 400, tally)) {
                              used.insert(scenario.forms.begin(), scenario.forms.end());
                          }
                      });
    // A step that is allowed in few places may not have come up yet.
    for_any_scenarios(800, Size::small,
                      [&](const Simulation& simulation, const AnyScenario& scenario) {
                          if (!std::includes(used.begin(), used.end(), scenario.forms.begin(),
                                             scenario.forms.end()) &&
                              hold_to_reference(simulation, 400, tally)) {
                              used.insert(scenario.forms.begin(), scenario.forms.end());
                          }
                      });
    for (const scenario::Form* form : scenario::all_forms()) {
        CHECK_MESSAGE(used.contains(form), std::string(form->word));
    }
    CHECK(tally.races > 8 * rounds());
    MESSAGE(tally.compared, " compared, of which ", tally.races, " have several orders");
}

TEST_CASE("the search finds what the reference finds, in JavaScript" *
          doctest::skip(!has_javascript())) {
    Tally tally;
    for (std::uint64_t seed = 0; seed < rounds(); ++seed) {
        const HostName host = parse_host_name(hosts.at(seed % hosts.size()));
        const Input input(SourceFile{"random.cjs", random_script(seed, host.is_node())});
        INFO("host: ", host.text, "\n", input.source().text);
        hold_to_reference(Simulation(input, host), 100, tally);
    }
    CHECK(tally.races > rounds() / 5);
    MESSAGE(tally.compared, " compared, of which ", tally.races, " have several orders");
}

TEST_CASE("the search finds what the reference finds, in the lessons and the recordings") {
    Tally tally;
    for (const char* folder : {"scenarios", "tests/recorded"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            const std::string path = entry.path().string();
            const bool is_javascript =
                is_javascript_path(path) || path.find("-javascript/") != std::string::npos;
            if (!is_input_path(path) || path.ends_with(".json") ||
                (is_javascript && !has_javascript())) {
                continue;
            }
            const Input input(path);
            for (const HostName& host : input.hosts()) {
                INFO(path, " on ", host.text);
                try {
                    hold_to_reference(Simulation(input, host),
                                      static_cast<int>(rounds()) * (is_javascript ? 1 : 20), tally);
                } catch (const InputError&) {
                    // A recording names no host, and may not suit the usual one.
                    CHECK(path.starts_with("tests"));
                }
            }
        }
    }
    CHECK(tally.compared > 200);
    MESSAGE(tally.compared, " compared, of which ", tally.races, " have several orders");
}

TEST_CASE("with wide ranges, each schedule replays and each seed lands among the orders") {
    std::uint64_t complete = 0;
    for_any_scenarios(rounds(), Size::large,
                      [&](const Simulation& simulation, const AnyScenario& /*scenario*/) {
                          complete += hold_to_seeded_runs(simulation) ? 1 : 0;
                      });
    for (std::uint64_t seed = 0; has_javascript() && seed < rounds() / 2; ++seed) {
        const HostName host = parse_host_name(hosts.at(seed % hosts.size()));
        const Input input(SourceFile{"random.cjs", random_script(seed, host.is_node())});
        INFO("host: ", host.text, "\n", input.source().text);
        complete += hold_to_seeded_runs(Simulation(input, host)) ? 1 : 0;
    }
    CHECK(complete > 2 * rounds());
    MESSAGE(complete, " complete searches");
}

TEST_CASE("no guaranteed pair reverses under random long delays") {
    int guaranteed = 0;
    for_any_scenarios(rounds() * 2, Size::large,
                      [&](const Simulation& simulation, const AnyScenario& /*scenario*/) {
                          guaranteed += hold_guarantees_to_long_delays(simulation);
                      });
    CHECK(guaranteed > 4 * rounds());
    MESSAGE(guaranteed, " guaranteed pairs");
}

TEST_SUITE_END();
