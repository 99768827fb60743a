#include "explore/explain/explanation.h"
#include "explore/report/outline.h"
#include "explore/search/expectations.h"
#include "explore/search/orders.h"
#include "random_scenario.h"
#include "reference_search.h"
#include "rounds.h"

#include <doctest/doctest.h>

#include <algorithm>

#include <optional>
#include <set>

using namespace loopsim;
using namespace loopsim::explore;
using namespace loopsim::testing;

namespace {

using Log = std::vector<std::string>;

constexpr Duration small_slack = Duration::milliseconds(2);

struct Program {
    Program(const std::string& text, const char* host)
        : input(SourceFile{"random.yaml", text}), simulation(input, input.host_or(host)) {}

    Log log(const RunOptions& options) const {
        LogCollector collector;
        simulation.run(collector, options);
        return collector.lines();
    }
    Log log(const Schedule& schedule, Duration slack) const {
        return log({.slack = slack, .schedule = to_text(schedule)});
    }

    Input input;
    Simulation simulation;
};

std::set<Log> logs_in(const std::map<Lines, std::string>& reference) {
    std::set<Log> logs;
    for (const auto& [log, choices] : reference) {
        logs.insert(log);
    }
    return logs;
}

std::set<Log> logs_in(const Orders& orders) {
    std::set<Log> logs;
    for (const Order& order : orders.listed) {
        logs.emplace(order.log.begin(), order.log.end());
    }
    return logs;
}

/// Whether `one` is logged, and `other` has not been before it.
bool leads(const Log& log, std::string_view one, std::string_view other) {
    return std::find(log.begin(), log.end(), one) < std::find(log.begin(), log.end(), other);
}

bool can_lead(const std::set<Log>& logs, std::string_view one, std::string_view other) {
    return std::any_of(logs.begin(), logs.end(),
                       [&](const Log& log) { return leads(log, one, other); });
}

/// Calls `check(scenario, host)` for each, with the scenario's text shown if it fails.
template <class Check> void for_random_scenarios(int callbacks, Check check) {
    for (std::uint64_t seed = 0; seed < rounds() * hosts.size(); ++seed) {
        const char* host = hosts.at(seed % hosts.size());
        RandomScenario scenario(seed, host, callbacks);
        INFO("host: ", std::string(host), "\n", scenario.text());
        check(scenario, host);
    }
}

/// Two different lines of a log.
std::optional<std::array<std::string, 2>> two_lines_of(const Log& log, RandomScenario& scenario) {
    const auto any = [&] {
        return log[static_cast<std::size_t>(scenario.below(static_cast<int>(log.size())))];
    };
    for (int attempt = 0; attempt < 10; ++attempt) {
        if (const std::array pair{any(), any()};
            pair[0] != pair[1] && pair[0] != "L1" && pair[1] != "L1") {
            return pair;
        }
    }
    return std::nullopt;
}

void check_outline(const Orders& orders) {
    const std::set<Log> logs = logs_in(orders);
    const auto is_single = [&](std::string_view line) {
        return std::all_of(logs.begin(), logs.end(), [&](const Log& log) {
            return std::count(log.begin(), log.end(), line) == 1;
        });
    };
    Log passed;
    for (const Stretch& stretch : outline_of(*orders.graph)) {
        const Log before_stretch = passed;
        for (const Strand& strand : stretch) {
            Log ahead = before_stretch;
            for (const OutlineLine& line : strand) {
                if (is_single(line.text)) {
                    CHECK(!line.is_optional);
                    CHECK(std::none_of(ahead.begin(), ahead.end(), [&](const std::string& earlier) {
                        return can_lead(logs, line.text, earlier);
                    }));
                    passed.push_back(ahead.emplace_back(line.text));
                }
            }
        }
    }
    CHECK(passed.size() == std::count_if(logs.begin()->begin(), logs.begin()->end(), is_single));
}

} // namespace

TEST_CASE("the search finds what the reference finds, where much races") {
    std::uint64_t races = 0;
    for_random_scenarios(4, [&](RandomScenario& scenario, const char* host) {
        const Program program(scenario.text(), host);
        if (const auto expected =
                reference_orders(program.simulation, {.slack = small_slack}, 1500)) {
            const Orders orders = find_orders(program.simulation, {{.slack = small_slack}}, 10'000);
            CHECK(orders.shortfall == "");
            CHECK(orders.count == std::to_string(expected->size()));
            CHECK(orders.listed.size() == expected->size());
            CHECK(logs_in(orders) == logs_in(*expected));
            races += expected->size() > 1 ? 1 : 0;
        }
    });
    CHECK(races > 2 * rounds());
}

TEST_CASE("tasks that only log are merged with no order lost or invented") {
    for (std::uint64_t seed = 0; seed < rounds(); ++seed) {
        const std::string text = RandomScenario(seed, "browser", 0).backlog();
        INFO(text);
        const Program program(text, "browser");
        const Orders orders = find_orders(program.simulation, {{.slack = small_slack}}, 10'000);
        const auto expected = reference_orders(program.simulation, {.slack = small_slack}, 100'000);
        REQUIRE(expected.has_value());
        CHECK(logs_in(expected.value_or(std::map<Lines, std::string>{})) == logs_in(orders));
        CHECK(orders.count == std::to_string(orders.listed.size()));
    }
}

TEST_CASE("each schedule replays, each seed lands among the orders, and the outline is true") {
    for_random_scenarios(5, [&](RandomScenario& scenario, const char* host) {
        const Program program(scenario.text(), host);
        const Orders orders = find_orders(program.simulation, {{.slack = small_slack}}, 100'000);
        REQUIRE(std::to_string(orders.listed.size()) == orders.count);
        CHECK(orders.shortfall == "");
        CHECK(orders.listed.front().schedule.empty());
        CHECK(program.log({}) == program.log(Schedule{}, small_slack));
        for (std::size_t index = 0; index < orders.listed.size(); index += 1 + index / 10) {
            const Order& order = orders.listed[index];
            CHECK(program.log(order.schedule, small_slack) ==
                  Log(order.log.begin(), order.log.end()));
            CHECK((index == 0 || (order.neighbour < index && !order.turnings.empty())));
        }
        const std::set<Log> logs = logs_in(orders);
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            CHECK(logs.contains(program.log({.slack = small_slack, .seed = seed})));
        }
        check_outline(orders);
    });
}

TEST_CASE("expect.before fails just when some order breaks it, and shows that order") {
    std::array<std::uint64_t, 2> verdicts{};
    for_random_scenarios(4, [&](RandomScenario& scenario, const char* host) {
        const Program plain(scenario.text(), host);
        const auto pair = two_lines_of(plain.log({}), scenario);
        if (!pair) {
            return;
        }
        const auto keeps = [&](const Log& log) {
            return leads(log, (*pair)[0], (*pair)[1]) &&
                   std::count(log.begin(), log.end(), (*pair)[1]) > 0;
        };
        const SearchOptions options{{.slack = small_slack}};
        const std::set<Log> logs = logs_in(find_orders(plain.simulation, options, 100'000));
        const Program program(scenario.text() + fmt::format("expect: {{before: [[{}, {}]]}}\n",
                                                            (*pair)[0], (*pair)[1]),
                              host);
        const ExpectationResult result = check_every_order(program.simulation, options);
        const bool holds = std::all_of(logs.begin(), logs.end(), keeps);
        ++verdicts.at(holds ? 1 : 0);
        CHECK(result.verdict ==
              (holds ? ExpectationResult::Verdict::held : ExpectationResult::Verdict::failed));
        for (const Counterexample& counterexample : result.counterexamples) {
            CHECK(!keeps(counterexample.log));
            CHECK(program.log(counterexample.schedule, small_slack) == counterexample.log);
        }
    });
    CHECK(std::min(verdicts[0], verdicts[1]) > rounds());
}

TEST_CASE("explain's witnesses replay, and what it guarantees survives slower work") {
    using Verdict = Explanation::Verdict;
    std::set<Verdict> verdicts;
    for_random_scenarios(3, [&](RandomScenario& scenario, const char* host) {
        const Program program(scenario.text(), host);
        const auto pair = two_lines_of(program.log({}), scenario);
        if (!pair) {
            return;
        }
        const SearchOptions options{{.slack = small_slack}};
        const Explanation explanation = explain(program.simulation, options, *pair);
        const std::array<std::string, 2>& lines = explanation.subjects;
        INFO(explanation_text(explanation, program.simulation));
        verdicts.insert(explanation.verdict);
        for (std::size_t first = 0; first < 2; ++first) {
            if (const std::optional<Witness>& witness = explanation.witnesses.at(first)) {
                CHECK(leads(program.log(witness->schedule, *witness->options.slack),
                            lines.at(first), lines.at(1 - first)));
            }
        }
        const auto can_flip = [&](const Program& tried) {
            return can_lead(logs_in(find_orders(tried.simulation, options, 100'000)), lines[1],
                            lines[0]);
        };
        CHECK((explanation.verdict == Verdict::race) == can_flip(program));
        if (explanation.verdict == Verdict::guaranteed) {
            CHECK(!explanation.reasons.empty());
            for (const char* slowness : {"3", "7", "12", "40", "40", "200"}) {
                const std::string slower = scenario.text(slowness);
                INFO(slower);
                CHECK(!can_flip(Program(slower, host)));
            }
        }
    });
    verdicts.erase(Verdict::unproven);
    CHECK(verdicts == std::set{Verdict::guaranteed, Verdict::timing, Verdict::race});
}
