#include "explore/search/orders.h"

#include <doctest/doctest.h>

#include <set>
#include <string>

using namespace loopsim;

namespace {

using Logs = std::set<std::string>;

/// Each legal log, with nothing between its lines.
Logs orders_of(std::string_view yaml, std::string_view host,
               Duration slack = limits::default_slack) {
    const Input input(SourceFile{"test.yaml", std::string(yaml)});
    const Simulation simulation(input, input.host_or(host));
    const explore::Orders orders = explore::find_orders(simulation, {.run = {.slack = slack}}, 100);
    REQUIRE(orders.is_complete());
    Logs logs;
    for (const explore::Order& order : orders.listed) {
        std::string joined;
        for (const std::string_view line : order.log) {
            joined += line;
        }
        logs.insert(joined);
    }
    return logs;
}

} // namespace

TEST_CASE("the standard picks any queue, and an engine only its own") {
    constexpr std::string_view page =
        "script: [setTimeout: [log: a], postMessage: [log: m], setTimeout: [log: b]]";
    CHECK(orders_of(page, "browser") == Logs{"amb", "abm", "mab"});
    CHECK(orders_of(page, "chromium") == Logs{"amb"});
    CHECK(orders_of(page, "firefox", {}) == Logs{"abm"});
    // Its batch of timers ends after 4 ms.
    CHECK(orders_of(page, "firefox") == Logs{"abm", "amb"});
}

TEST_CASE("a shared queue and a priority each take the choice away") {
    const std::string tasks = "tasks: [{source: x, do: [log: x]}, {source: y, do: [log: y]}]\n";
    CHECK(orders_of(tasks, "browser") == Logs{"xy", "yx"});
    CHECK(orders_of(tasks + "queues: {both: [x, y]}", "browser") == Logs{"xy"});
    CHECK(orders_of(tasks + "queues: {y: {priority: 1}}", "browser") == Logs{"yx"});
}

TEST_CASE("a timer can be late, but never behind a later one with a delay no shorter") {
    const auto timers = [](int first, int second) {
        return "script: [setTimeout: {delay: " + std::to_string(first) +
               ", do: [log: a]}, setTimeout: {delay: " + std::to_string(second) +
               ", do: [log: b]}]";
    };
    CHECK(orders_of(timers(10, 11), "browser") == Logs{"ab"});
    CHECK(orders_of(timers(11, 10), "browser") == Logs{"ba", "ab"});
    CHECK(orders_of(timers(20, 10), "browser") == Logs{"ba"});
}

TEST_CASE("the first frame may come at any phase, and later ones keep the rate") {
    for (const std::string_view host : {"browser", "browser-2023", "chromium", "firefox"}) {
        CHECK(
            orders_of(
                "script: [requestAnimationFrame: [log: f], setTimeout: {delay: 10, do: [log: t]}]",
                host) == Logs{"ft", "tf"});
        CHECK(
            orders_of(
                "script: [requestAnimationFrame: [log: f], setTimeout: {delay: 30, do: [log: t]}]",
                host) == Logs{"ft"});
    }
    CHECK(orders_of(R"(script:
- requestAnimationFrame: [requestAnimationFrame: [log: f], setTimeout: {delay: 5, do: [log: t]}])",
                    "browser") == Logs{"tf"});
}

TEST_CASE("the first frame is open even if its first callback comes later in the task") {
    CHECK(orders_of(R"(dom: {a: {}}
script: [mutate: a, work: 2, setTimeout: [log: t], requestAnimationFrame: [log: f]])",
                    "chromium") == Logs{"ft", "tf"});
}

TEST_CASE("by the standard, the first tick may have come during the task that asks for a frame") {
    const auto page = [](int work) {
        return "script: [work: " + std::to_string(work) +
               ", requestAnimationFrame: [requestAnimationFrame: [log: f], "
               "setTimeout: {delay: 10, do: [log: t]}]]";
    };
    for (const std::string_view host : {"browser", "browser-2023"}) {
        CHECK(orders_of(page(15), host, {}) == Logs{"ft", "tf"});
        CHECK(orders_of(page(5), host, {}) == Logs{"tf"});
    }
}

TEST_CASE("a later frame that only paints is open too, until a task gives it a callback") {
    const auto orders = [](const std::string& first, const std::string& steps) {
        return orders_of("dom: {a: {}}\nscript: [" + first + ", setTimeout: {delay: 40, do: [" +
                             "mutate: a, " + steps + ", requestAnimationFrame: [log: f]]}]",
                         "chromium");
    };
    CHECK(orders("mutate: a", "work: 2, postMessage: [log: m]") == Logs{"fm", "mf"});
    CHECK(orders("requestAnimationFrame: []", "postMessage: [log: m]") == Logs{"fm", "mf"});
    // Once a script has seen a frame, a prompt one comes within 1 ms.
    CHECK(orders("requestAnimationFrame: []", "work: 2, postMessage: [log: m]") == Logs{"fm"});
}

TEST_CASE("a frame that only paints may be over before a task asks for the next") {
    const auto page = [](int delay) {
        return R"(dom: {a: {}}
script:
- mutate: a
- setTimeout: {delay: 10, do: [requestAnimationFrame: [log: f], setTimeout: {do: [log: t], delay: )" +
               std::to_string(delay) + "}]}";
    };
    for (const std::string_view host : {"browser", "browser-2023", "chromium", "firefox"}) {
        CHECK(orders_of(page(15), host, {}) == Logs{"ft", "tf"});
        CHECK(orders_of(page(18), host, {}) == Logs{"ft"});
    }
}

TEST_CASE("an idle period waits for a prompt frame, but not for the one after it") {
    CHECK(orders_of(R"(dom: {a: {}}
script:
- mutate: a
- setTimeout: {delay: 10, do: [requestAnimationFrame: [log: f], requestIdleCallback: [log: i]]}
- setTimeout: {delay: 20, do: [log: t]})",
                    "firefox", {}) == Logs{"fit", "ift", "itf"});
}

TEST_CASE("a frame at a known tick can be late for a task that is running") {
    const auto page = [](const std::string& steps) {
        return "dom: {a: {}}\nscript: [requestAnimationFrame: [requestAnimationFrame: ["
               "setTimeout: {delay: 5, do: [" +
               steps + "]}]]]";
    };
    for (const std::string steps : {
             "requestAnimationFrame: [log: f], work: 13, postMessage: [log: m]",
             "mutate: a, work: 13, postMessage: [log: m], requestAnimationFrame: [log: f]",
         }) {
        CHECK(orders_of(page(steps), "chromium", {}) == Logs{"fm"});
        CHECK(orders_of(page(steps), "chromium") == Logs{"fm", "mf"});
    }
}

TEST_CASE("in Chromium the time of the last paint decides whether a frame is urgent") {
    const auto orders = [](int delay) {
        return orders_of(R"(dom: {a: {}}
script:
- mutate: a
- setTimeout: {do: [postMessage: [log: m], requestAnimationFrame: [log: f], work: 20], delay: )" +
                             std::to_string(delay) + "}",
                         "chromium", {});
    };
    // The paint comes between 0 and 16.667 ms, and the loop picks 20 ms after the timer.
    CHECK(orders(75) == Logs{"mf"});
    CHECK(orders(80) == Logs{"mf", "fm"});
    CHECK(orders(90) == Logs{"mf", "fm"});
    CHECK(orders(100) == Logs{"fm"});
}

TEST_CASE("in Chromium a late interval's beat races with a timer due at the same instant") {
    CHECK(orders_of(R"(script:
- setInterval: {name: i, delay: 1, do: [log: b, add: {n: 1}, if: {test: n > 1, do: [clearInterval: i]}]}
- work: 2
- setTimeout: {delay: 1, do: [log: t]})",
                    "chromium") == Logs{"btb", "bbt"});
}

TEST_CASE("Chromium's first frame may be urgent, and a later one after enough unseen time") {
    CHECK(orders_of("script: [postMessage: [log: m], requestAnimationFrame: [log: f], work: 12]",
                    "chromium") == Logs{"mf", "fm"});
    constexpr std::string_view page = R"(script:
- requestAnimationFrame: [requestAnimationFrame: [log: f], work: 90, promise: [yield, then: [log: y]]])";
    CHECK(orders_of(page, "chromium") == Logs{"yf"});
    CHECK(orders_of(page, "chromium", Duration::milliseconds(10)) == Logs{"yf", "fy"});
}

TEST_CASE("messages keep their order for each sender only") {
    CHECK(orders_of(R"(agents:
  one: [postMessage: {to: main, do: [log: a]}, postMessage: {to: main, do: [log: b]}]
  two: [postMessage: {to: main, do: [log: x]}])",
                    "browser") == Logs{"abx", "axb", "xab"});
}

TEST_CASE("the standard lets a task run between two deferred scripts, and the engines do not") {
    constexpr std::string_view page = R"(page:
- {script: defer, takes: 50, do: [log: a, setTimeout: [log: t]]}
- {script: defer, do: [log: b]})";
    CHECK(orders_of(page, "browser") == Logs{"abt", "atb"});
    CHECK(orders_of(page, "chromium") == Logs{"abt"});
    CHECK(orders_of(page, "firefox") == Logs{"abt"});
}

TEST_CASE("responses race only within the slack") {
    const auto responses = [](int gap) {
        return "script: [promise: [fetch: 10, then: [log: a]], promise: [fetch: " +
               std::to_string(10 + gap) + ", then: [log: b]]]";
    };
    CHECK(orders_of(responses(2), "chromium") == Logs{"ab", "ba"});
    CHECK(orders_of(responses(10), "chromium") == Logs{"ab"});
}

TEST_CASE("a timer that is held behind a late one holds back those that must follow it") {
    constexpr std::string_view page =
        "script: [abortSignal: {name: s, timeout: 2}, work: 2, setTimeout: [log: a], "
        "requestAnimationFrame: [setTimeout: {delay: 1, do: [log: b]}]]";
    CHECK(orders_of(page, "firefox", Duration::milliseconds(8)) == Logs{"ab"});
}
