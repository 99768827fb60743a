#include "core/error.h"
#include "run/simulation.h"
#include "trace/alignment.h"
#include "trace/diff.h"
#include "trace/diff_report.h"
#include "trace/reader.h"
#include "trace/writers.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

using namespace loopsim;
using namespace loopsim::trace;

namespace {

constexpr std::string_view busy_page = R"(
dom: {button: {}}
input: [{at: 5, type: click, target: button}]
agents: {helper: {kind: dedicated, script: [work: 3, log: ready]}}
script:
  - addEventListener: {target: button, type: click, do: [log: 点击, queueMicrotask: [log: "\"m\""]]}
  - requestAnimationFrame: [mutate: button, promise: [then: [log: framed]]]
  - postMessage: {to: helper, do: [postMessage: {to: main, do: [work: 60, throw: boom]}]}
  - promise: [rejected: oops]
  - setInterval: {name: tick, delay: 20, do: [log: tick]}
  - setTimeout: {delay: 130, do: [clearInterval: tick]}
)";

std::string json_of(std::string_view yaml, const RunOptions& options = {}) {
    const Input input(SourceFile{"test.yaml", std::string(yaml)});
    StringOutput output;
    Simulation(input, input.hosts().front()).run(*json_writer(output), options);
    return output.text();
}

std::string on_one_line(std::string json) {
    std::replace(json.begin(), json.end(), '\n', ' ');
    return json;
}

std::optional<Trace> parsed(const std::string& json) {
    try {
        return parse_trace("trace.json", json);
    } catch (const InputError& error) {
        REQUIRE(error.diagnostics().front().path == "trace.json");
        return std::nullopt;
    }
}

std::size_t longest_common_length(const std::vector<Key>& left, const std::vector<Key>& right) {
    std::vector<std::size_t> row(right.size() + 1);
    for (const Key key : left) {
        const std::vector<std::size_t> above = row;
        for (std::size_t at = 1; at <= right.size(); ++at) {
            row[at] = key == right[at - 1] ? above[at - 1] + 1 : std::max(above[at], row[at - 1]);
        }
    }
    return row.back();
}

bool is_common_subsequence(const std::vector<Match>& matches, const std::vector<Key>& before,
                           const std::vector<Key>& after) {
    Match next{0, 0};
    return std::all_of(matches.begin(), matches.end(), [&](Match match) {
        const Match least = std::exchange(next, {match.before + 1, match.after + 1});
        return match.before >= least.before && match.after >= least.after &&
               before.at(match.before) == after.at(match.after);
    });
}

std::vector<Key> random_keys(std::mt19937& random, std::size_t size, std::size_t kinds) {
    std::vector<Key> keys(size);
    std::generate(keys.begin(), keys.end(), [&] { return extended(0, random() % kinds); });
    return keys;
}

void mutate(std::string& json, std::mt19937& random) {
    static constexpr auto scraps = std::to_array<std::string_view>({"\"",
                                                                    "{",
                                                                    "}",
                                                                    "[",
                                                                    "]",
                                                                    ",",
                                                                    "\n",
                                                                    "\r\n",
                                                                    "\\",
                                                                    "null",
                                                                    "-",
                                                                    "0",
                                                                    "9",
                                                                    "e1",
                                                                    ".5",
                                                                    "1e999",
                                                                    "99999999999999999999",
                                                                    "\xFF",
                                                                    "\\ud800",
                                                                    ", \"due\": 7",
                                                                    ", \"others\": [\"a\"]",
                                                                    "[[[[[["});
    const auto line_start = [&] { return json.rfind('\n', random() % json.size()) + 1; };
    const auto line_at = [&](std::size_t start) {
        return json.substr(start, json.find('\n', start) + 1 - start);
    };
    const std::size_t at = random() % json.size();
    const std::size_t start = line_start();
    switch (random() % 6) {
    case 0:
        json.insert(at, scraps[random() % scraps.size()]);
        break;
    case 1:
        json[at] = static_cast<char>(random());
        break;
    case 2:
        json.insert(std::min(json.find_first_of("0123456789", at), json.size()),
                    scraps[random() % scraps.size()]);
        break;
    case 3:
        json.insert(line_start(), line_at(start));
        break;
    case 4:
        json.erase(start, line_at(start).size());
        break;
    default:
        const std::string line = line_at(start);
        json.erase(start, line.size());
        json.insert(line_start(), line);
    }
}

} // namespace

TEST_CASE("a short alignment is a longest common subsequence") {
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        const std::size_t kinds = 1 + random() % 12;
        const std::vector<Key> before = random_keys(random, random() % 40, kinds);
        const std::vector<Key> after = random_keys(random, random() % 40, kinds);
        const std::vector<Match> matches = align(before, after);
        REQUIRE(is_common_subsequence(matches, before, after));
        REQUIRE(matches.size() == longest_common_length(before, after));
    }
}

TEST_CASE("a long alignment loses little more than what was edited") {
    std::mt19937 random(2);
    for (const std::size_t kinds : {2, 20, 2000, 1'000'000}) {
        const std::vector<Key> before = random_keys(random, 5000, kinds);
        std::vector<Key> after = before;
        constexpr std::size_t edits = 40;
        for (std::size_t edit = 0; edit < edits; ++edit) {
            after.erase(after.begin() + static_cast<int>(random() % after.size()));
            after.insert(after.begin() + static_cast<int>(random() % after.size()),
                         before[random() % before.size()]);
        }
        const std::vector<Match> matches = align(before, after);
        CHECK(is_common_subsequence(matches, before, after));
        CHECK(matches.size() >= before.size() - edits * 3 / 2);

        const std::vector<Key> unrelated = random_keys(random, 900, kinds);
        CHECK(is_common_subsequence(align(before, unrelated), before, unrelated));
    }
}

TEST_CASE("every queue can be rebuilt from a trace's events") {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const Trace trace = parse_trace("trace.json", json_of(busy_page, {.seed = seed}));
        LoopState state;
        for (Index index = 0; index < trace.size(); ++index) {
            const Event event = trace.event(index);
            const bool must_take = changes_loop_state(event.type) && !joins_a_queue(event.type) &&
                                   event.type != EventType::call &&
                                   event.type != EventType::return_;
            REQUIRE(state.apply(event).has_value() == must_take);
        }
        for (const AgentState& agent : state.snapshot()) {
            CHECK(agent.stack.empty());
            CHECK(agent.queues.empty());
        }
    }
}

TEST_CASE("side by side, a task's lines keep their places around its microtasks") {
    const std::string listeners = R"(
input: [{at: 5, type: click, target: window}]
script:
  - addEventListener: {target: window, type: click, do: [log: a, queueMicrotask: [log: b]]}
  - addEventListener: {target: window, type: click, do: [log: c]}
)";
    const auto clicked = [&](const std::string& timer) {
        const std::string last = "  - setTimeout: {delay: 10, do: [], name: " + timer + "}";
        return parse_trace("trace.json", json_of(listeners + last));
    };
    std::vector<std::string> lines;
    for (const AlignedRow& row : diff(clicked("old"), clicked("new"), {.wants_rows = true}).rows) {
        if (row.after && row.after->kind == "log") {
            lines.push_back(row.after->name);
        } else if (row.after) {
            lines.insert(lines.end(), row.after->logs.begin(), row.after->logs.end());
        }
    }
    CHECK(lines == std::vector<std::string>{"a", "b", "c"});
}

TEST_CASE("a trace cut short at any byte is refused") {
    const std::string json = json_of("script: [setTimeout: [log: é]]");
    for (std::size_t size = 0; size + 1 < json.size(); ++size) {
        REQUIRE_FALSE(parsed(json.substr(0, size)));
    }
    CHECK(parsed(json));
}

// On one line, nothing can be taken for a line seen before, so the parser reads all of it.
TEST_CASE("a mutated trace is refused, or read as the parser alone reads it, and can be compared") {
    const std::string original = json_of(busy_page);
    const Trace golden = parse_trace("golden.json", original);
    std::mt19937 random(3);
    int accepted = 0;
    for (int round = 0; round < 400; ++round) {
        std::string json = original;
        for (auto left = 1 + random() % 3; left > 0; --left) {
            mutate(json, random);
        }
        const std::optional<Trace> mutant = parsed(json);
        if (!mutant) {
            continue;
        }
        ++accepted;
        CAPTURE(round);
        const std::optional<Trace> plain = parsed(on_one_line(json));
        REQUIRE(plain);
        REQUIRE(diff(*plain, *mutant).is_empty());
        for (const Compared only : {Compared::everything, Compared::log, Compared::tasks}) {
            const Difference found =
                diff(golden, *mutant,
                     {.only = only, .ignores_time = round % 2 == 0, .wants_rows = true});
            REQUIRE((!found.divergence || !found.is_empty()));
            REQUIRE(text_report(found, Painter(false), 5).find('\x1b') == std::string::npos);
        }
    }
    CHECK(accepted > 50);
}
