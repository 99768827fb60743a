#include "running.h"
#include "web/collector.h"
#include "web/event_loop.h"

#include <doctest/doctest.h>

#include <string>

using namespace loopsim;
using namespace loopsim::testing;

namespace {

/// How many ids of targets a scenario has used by its end.
std::size_t ids_used_by(const std::string& yaml) {
    const Input input(SourceFile{"test.yaml", yaml});
    const Simulation simulation(input, input.host_or("browser"));
    const std::unique_ptr<World> world = simulation.start({});
    auto& loop = static_cast<web::EventLoop&>(world->host(AgentId::main));
    web::allow_collection(loop);
    world->run_to_end();
    REQUIRE_FALSE(world->outcome().runaway);
    return loop.events().target_count();
}

/// Items of a script that cause several collections by 10 ms, and reuse every id that they free.
const std::string churn = R"(
- repeat:
    times: 8
    do:
    - setTimeout:
        delay: 5
        do:
        - repeat:
            times: 400
            do:
            - abortController: {name: junk, priority: user-blocking}
            - abort: junk
            - messageChannel: {port1: junk1, port2: junk2}
            - closePort: junk1
)";

class AbortCounter final : public TraceSink {
public:
    Interest interest() const override { return Interest::everything; }
    void record(const Event& event) override { aborts += event.detail == "aborted" ? 1 : 0; }

    int aborts = 0;
};

} // namespace

TEST_CASE("a long loop reuses the ids of the targets that it has done with") {
    for (const std::string steps : {
             "abortController: s, onabort: {signal: s, do: []}",
             R"(abortSignal: {name: s, timeout: 20}, abortSignal: {name: t, any: [s, lasting]},
                onabort: {signal: t, do: []})",
             "abortSignal: {name: s, any: [lasting]}",
             "abortController: s, abortSignal: {name: lasting, any: [lasting, s]}",
             R"(abortController: s, postTask: {signal: s, do: [async: [await: [new: [
                onabort: {signal: s, do: [resolve]}]]]]})",
             "abortController: s, postTask: {signal: s, do: [async: [await: [sleep: 9]]]}",
             "messageChannel: {port1: a, port2: b}, postMessage: {port: a, do: []}",
             "messageChannel: {port1: a, port2: b, start: false}, postMessage: {port: a, do: []}",
             "matchMedia: {minWidth: 500, do: []}",
         }) {
        CAPTURE(steps);
        CHECK(ids_used_by("{until: 16s, script: [abortController: lasting, setInterval: [" + steps +
                          "]]}") < 1500);
    }
}

TEST_CASE("named targets survive collections, with their listeners, twins and sources") {
    CHECK(log_of("script:" + churn + R"(
- abortController: s
- onabort: {signal: s, do: [log: aborted]}
- messageChannel: {port1: a, port2: b, start: false}
- postMessage: {port: a, do: [log: held]}
- messageChannel: {port1: a, port2: c}
- abortController: source
- abortSignal: {name: follower, any: [source]}
- abortController: source
- setTimeout:
    delay: 20
    do:
    - abort: s
    - startPort: b
    - postMessage: {port: b, do: [log: reply]}
    - abortSignal: {name: late, any: [follower]}
    - onabort: {signal: late, do: [log: late]}
    - addEventListener: {type: ping, signal: late, do: [log: ping]}
    - dispatchEvent: {type: ping})") == "aborted ping held");
}

TEST_CASE("a pending timeout keeps its signal, and the followers that anything heeds") {
    CHECK(log_of("script:" + churn + R"(
- abortSignal: {name: s, timeout: 5}
- onabort: {signal: s, do: [log: queued]}
- abortSignal: {name: s, timeout: 20}
- abortSignal: {name: t, any: [s]}
- onabort: {signal: t, do: [log: follower]}
- abortSignal: {name: t, any: [s]}
- promise: [abortableFetch: {time: 50, signal: t}, catch: [log: rejected]]
- abortController: s
- abortController: t)") == "queued follower rejected");
}

TEST_CASE("messages in flight keep their channels") {
    for (const std::string_view host : {"browser", "chromium", "firefox", "node"}) {
        CAPTURE(host);
        CHECK(log_of(R"(script:
- repeat:
    times: 1500
    do:
    - messageChannel: {port1: a, port2: b}
    - postMessage: {port: a, do: [add: {n: 1}, messageChannel: {port1: a, port2: b}]}
    - postMessage: {port: a, do: [add: {n: 1}, if: {test: n == 3000, do: [log: all]}]})",
                     host) == "all");
    }
}

TEST_CASE("a signal that only a task or a continuation inherits still gives its priority") {
    const auto log_with = [](const std::string& start) {
        const std::string task =
            start + "postTask: [log: visible], await: [yield], log: background]]";
        return log_of("script:" + churn + "- abortController: {name: s, priority: background}\n" +
                          "- postTask: {signal: s, " + task + "}\n- abortController: s",
                      "chromium");
    };
    CHECK(log_with("delay: 20, do: [async: [") == "visible background");
    CHECK(log_with("do: [async: [await: [sleep: 20], ") == "visible background");
}

TEST_CASE("a media query with a listener survives collections if the viewport can change") {
    CHECK(log_of("script:" + churn + R"(
- matchMedia: {minWidth: 500, do: [log: changed]}
- setTimeout: {delay: 20, do: [resizeTo: 100]})") == "changed");
}

TEST_CASE("a trace shows the abort of every follower, heeded or not") {
    const Input input(SourceFile{"test.yaml", R"(script:
- abortController: s
- repeat: {times: 1100, do: [abortSignal: {name: t, any: [s]}]}
- setTimeout: [abort: s])"});
    AbortCounter counter;
    Simulation(input, input.host_or("browser")).run(counter);
    CHECK(counter.aborts == 1101);
}
