#include "running.h"

#include <doctest/doctest.h>

using namespace loopsim;
using namespace loopsim::testing;

TEST_CASE("another agent runs in the middle of a long task") {
    CHECK(log_of(R"(
agents:
  helper: {kind: dedicated, script: [setTimeout: {delay: 80, do: [log: timer]}]}
script:
- log: start
- work: 40
- postMessage: {to: helper, do: [log: message]}
- work: 60
- log: end)") == "start message timer end");
}

TEST_CASE("a reply settles the promise that was written around the request") {
    CHECK(log_of(R"(
agents: {helper: {kind: dedicated, script: []}}
script:
- promise:
  - new: [postMessage: {to: helper, do: [work: 30, postMessage: {to: main, do: [resolve]}]}]
  - then: [log: answered]
- setTimeout: {delay: 15, do: [log: meanwhile]})") == "meanwhile answered");
}

TEST_CASE("an agent cannot settle another's promise") {
    CHECK(error_of(R"(
agents: {helper: {kind: dedicated, script: []}}
script: [promise: [new: [postMessage: {to: helper, do: [resolve]}]]])")
              .find("belongs to another agent") != std::string::npos);
}

TEST_CASE("spinning on messages reaches another agent's answer") {
    CHECK(log_of(R"(
functions:
  spin: [if: {test: done == 0, do: [postMessage: [call: spin]], else: [log: done]}]
agents:
  helper: {kind: dedicated, script: [work: 20, postMessage: {to: main, do: [set: {done: 1}]}]}
script: [call: spin])") == "done");
}

TEST_CASE("until cuts a task short, in any agent") {
    const char* const scenario = R"(
until: 50
agents: {helper: {kind: dedicated, script: [work: 40, log: before, work: 40, log: never]}}
script: [work: 60, log: never])";
    CHECK(log_of(scenario) == "before");
    CHECK(outcome_of(scenario).ending == Ending::until);
    CHECK(outcome_of(scenario).time == Time(Duration::milliseconds(50)));
}

TEST_CASE(
    "a Firefox worker's timers give way to scheduled tasks, unless `queues` puts them first") {
    const std::string scenario = "agents: {w: [setTimeout: [log: timer], postTask: [log: task]]}\n";
    CHECK(log_of(scenario, "firefox") == "task timer");
    CHECK(log_of(scenario + "queues: {timer: {priority: 1}}", "firefox") == "timer task");
}
