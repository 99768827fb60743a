// A search's bound is on its work, counted alike on every machine. So a search that completes
// within a tight bound has done no more than that.

#include "explore/search/expectations.h"
#include "explore/search/orders.h"
#include "explore/search/state_graph.h"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <string>

using namespace loopsim;
using namespace loopsim::explore;

namespace {

struct Search {
    Search(const std::string& text, const char* host = "browser")
        : input(SourceFile{"test.yaml", text}), simulation(input, input.host_or(host)) {}

    Orders orders(std::uint64_t max_states, std::size_t most_listed = 1) const {
        return find_orders(simulation, {.max_states = max_states}, most_listed);
    }

    Input input;
    Simulation simulation;
};

std::string interval(int times, std::string_view steps) {
    return fmt::format("setInterval: {{name: i, delay: 10, do: [{}, add: {{n: 1}}, "
                       "if: {{test: n >= {}, do: [clearInterval: i]}}]}}",
                       steps, times);
}

} // namespace

TEST_CASE("a long run that keeps asking costs a constant for each state") {
    const Search search("script: [" + interval(3000, "postMessage: [], setTimeout: []") + "]");
    const Orders orders = search.orders(30'000);
    CHECK(orders.shortfall == "");
    CHECK(orders.states > 12'000);
}

TEST_CASE("the signals and ports that a run has done with are no part of its states") {
    const auto check = [](const char* host, std::string_view steps) {
        CAPTURE(steps);
        const auto orders_of = [&](int times) {
            return Search("script: [" + interval(times, steps) + "]", host).orders(0);
        };
        const Orders few = orders_of(100);
        const Orders many = orders_of(400);
        CHECK(few.states > 100);
        CHECK(many.states < 5 * few.states);
        CHECK(many.graph->largest_state <= few.graph->largest_state + 20);
    };
    check("browser",
          "abortController: s, onabort: {signal: s, do: []}, postMessage: [], setTimeout: []");
    check("browser",
          "postMessage: [abortController: s], setTimeout: [abortSignal: {name: t, timeout: 25}]");
    check("browser",
          "messageChannel: {port1: a, port2: b}, postMessage: {port: a, do: []}, setTimeout: []");
    check("node", "messageChannel: {port1: a, port2: b}, postMessage: {port: a, do: []}, "
                  "setImmediate: [setImmediate: [], setTimeout: []]");
}

TEST_CASE("each order of a long run replays, whichever copy it was retraced from") {
    const Search search(
        "script: [" +
        interval(200, "postMessage: [if: {test: n == 3, do: [log: m]}], "
                      "setTimeout: [log: t], postTask: [if: {test: n == 190, do: [log: p]}]") +
        "]");
    const Orders orders = search.orders(default_max_states, 100);
    CHECK(orders.count == "4");
    for (const Order& order : orders.listed) {
        LogCollector collector;
        search.simulation.run(collector, {.schedule = to_text(order.schedule)});
        CHECK(collector.lines() == std::vector<std::string>(order.log.begin(), order.log.end()));
    }
}

TEST_CASE("frames that only paint add few states") {
    const std::string page = "dom: {a: {}}\nscript: [" + interval(100, "mutate: a") +
                             ", setTimeout: {delay: 1000, do: [requestAnimationFrame: [log: f]]}]";
    for (const char* host : {"browser", "chromium", "firefox"}) {
        CHECK(Search(page, host).orders(15'000).shortfall == "");
    }
}

TEST_CASE("an endless run is reported as a runaway before its lines use up the bound") {
    for (const std::string step : {"setTimeout", "queueMicrotask"}) {
        const Search search("functions: {f: [add: {n: 1}, log: 'tick ${n}', " + step +
                            ": [call: f]]}\nscript: [call: f]");
        const Orders orders = find_orders(
            search.simulation, {.run = {.max_steps = 1'000'000}, .max_states = 11'000}, 1);
        CHECK(orders.shortfall.starts_with("the run with schedule default hit a limit"));
    }
}

TEST_CASE("of many pairs in expect.before, just those that some run breaks are reported") {
    std::string script = "postMessage: [log: m], setTimeout: [log: t]";
    std::string pairs = "[m, t]";
    for (int line = 0; line < 200; ++line) {
        script += fmt::format(", log: L{}", line);
        pairs += line == 70 ? ", [L71, L70]" : fmt::format(", [L{}, L{}]", line, line + 1);
    }
    const Search search(fmt::format("script: [{}]\nexpect: {{before: [{}]}}", script, pairs));
    std::vector<std::string> messages;
    for (const Counterexample& each : check_every_order(search.simulation, {}).counterexamples) {
        messages.push_back(each.message);
    }
    CHECK(messages == std::vector<std::string>{
                          R"(expect.before: "t" can be logged before "m")",
                          R"(expect.before: "L70" can be logged before "L71")",
                          R"(expect.before: "L199" is to come before "L200", but a run can end )"
                          R"(without logging "L200")"});
}
