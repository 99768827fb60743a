#include "explore/search/expectations.h"

#include "explore/report/story.h"
#include "explore/report/wording.h"
#include "explore/search/broken_pairs.h"
#include "explore/search/search.h"
#include "explore/search/simplest_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace loopsim::explore {

namespace {

/// Accepts a log unless it holds both lines, with the first `earlier` ahead of the first `later`.
LogPattern breaking_before(Label earlier, Label later) {
    enum Phase : std::uint32_t { neither, has_earlier, held, broken };
    const auto next = [=](std::uint32_t phase, Label line) -> std::uint32_t {
        if (line == later && phase < held) {
            return phase == neither ? broken : held;
        }
        return line == earlier && phase == neither ? has_earlier : phase;
    };
    return {next, [](std::uint32_t phase) { return phase != held; }};
}

/// Accepts a log that is none of these. The phases are the nodes of their trie.
LogPattern breaking_one_of(const std::vector<std::vector<std::string>>& logs, StateGraph& graph) {
    constexpr std::uint32_t astray = ~std::uint32_t{0};
    std::map<std::pair<std::uint32_t, Label>, std::uint32_t> trie;
    std::set<std::uint32_t> ends;
    for (const std::vector<std::string>& log : logs) {
        std::uint32_t node = 0;
        for (const std::string& line : log) {
            node =
                trie.try_emplace({node, graph.texts.intern(line)}, trie.size() + 1).first->second;
        }
        ends.insert(node);
    }
    return {
        [&graph, trie = std::move(trie)](std::uint32_t phase, Label line) {
            const auto child = trie.find({phase, line});
            return graph.is_failure(line) ? phase : child == trie.end() ? astray : child->second;
        },
        [ends = std::move(ends)](std::uint32_t phase) { return !ends.contains(phase); }};
}

std::string how_before_breaks(const std::vector<std::string>& log, std::string_view earlier,
                              std::string_view later) {
    for (const std::string_view line : {earlier, later}) {
        if (std::find(log.begin(), log.end(), line) == log.end()) {
            return fmt::format("expect.before: {} is to come before {}, but a run can end without "
                               "logging {}",
                               in_quotes(earlier), in_quotes(later), in_quotes(line));
        }
    }
    return fmt::format("expect.before: {} can be logged before {}", in_quotes(later),
                       in_quotes(earlier));
}

/// Accepts a run with a failure that is not expected.
LogPattern failing(const scenario::Program& program, const StateGraph& graph) {
    return {[&](std::uint32_t phase, Label line) {
                return graph.is_failure(line) && is_unexpected(graph.failures.at(line), program)
                           ? 1
                           : phase;
            },
            [](std::uint32_t phase) { return phase == 1; }};
}

bool is_named_by(const Failure& failure, std::string_view part) {
    return failure.message.find(part) != std::string::npos;
}

std::vector<std::string> failures_not_found(const scenario::Expectation& expectation,
                                            const StateGraph& graph) {
    std::vector<std::string> parts = expectation.failures.value_or(std::vector<std::string>{});
    std::erase_if(parts, [&](const std::string& part) {
        return std::any_of(graph.failures.begin(), graph.failures.end(),
                           [&](const auto& found) { return is_named_by(found.second, part); });
    });
    return parts;
}

void give_verdict(ExpectationResult& result, const StateGraph& graph, const Simulation& simulation,
                  const RunOptions& options) {
    using Verdict = ExpectationResult::Verdict;
    std::vector<std::string> missing = failures_not_found(simulation.program().expectation, graph);
    const RunBounds bounds = simulation.bounds(options);
    const std::string open = bounds_text(bounds, graph.openness);
    result.draws = graph.openness.draws && !bounds.fixes_random;
    if (!result.counterexamples.empty()) {
        result.verdict = Verdict::failed;
    } else if (graph.shortfall.empty()) {
        result.verdict = missing.empty() ? Verdict::held : Verdict::failed;
        result.missing_failures = std::move(missing);
        result.coverage = "every order " + open;
    } else if (needs_complete_search(simulation.program()) || !missing.empty() ||
               graph.stopped_run) {
        result.verdict = Verdict::incomplete;
        result.shortfall = graph.shortfall;
        result.stopped_run = graph.stopped_run;
    } else {
        result.verdict = Verdict::bounded;
        result.coverage = fmt::format("no failure in {}; {}", coverage_text(graph, bounds), open);
    }
}

} // namespace

bool needs_complete_search(const scenario::Program& program) {
    return !program.expectation.before.empty() || program.expectation.one_of;
}

bool needs_search(const scenario::Program& program) {
    return needs_complete_search(program) || program.javascript || program.expectation.failures;
}

bool is_unexpected(const Failure& failure, const scenario::Program& program) {
    const auto& parts = program.expectation.failures;
    return !parts ? program.javascript.has_value()
                  : std::none_of(parts->begin(), parts->end(), [&](const std::string& part) {
                        return is_named_by(failure, part);
                    });
}

ExpectationResult check_every_order(const Simulation& simulation, const SearchOptions& options) {
    const scenario::Program& program = simulation.program();
    const scenario::Expectation& expectation = program.expectation;
    const auto is_wrong = [&](const Failure& failure) { return is_unexpected(failure, program); };
    Scope scope{.varies_readings = !needs_complete_search(program)};
    scope.stops_at = [&](std::span<const std::string> /*log*/, std::span<const Failure> failures) {
        return std::any_of(failures.begin(), failures.end(), is_wrong);
    };
    ExpectationResult result;
    const std::unique_ptr<StateGraph> graph = search(simulation, options, scope);
    Effort effort(options);
    Retracer retracer(simulation, options, scope, *graph, effort);
    const auto find_counterexample = [&](const LogPattern& pattern) -> Counterexample* {
        const std::optional<Route> route = simplest_run(*graph, retracer, pattern);
        if (!route) {
            return nullptr;
        }
        const std::vector<std::string_view> log = graph->log_of(*route);
        Counterexample& found = result.counterexamples.emplace_back();
        found.log.assign(log.begin(), log.end());
        found.schedule = route->schedule();
        found.replay_command = replay_command(simulation, options.run, to_text(found.schedule));
        const std::vector<Failure> failures = graph->failures_of(*route);
        if (const auto wrong = std::find_if(failures.begin(), failures.end(), is_wrong);
            wrong != failures.end()) {
            found.failure = *wrong;
        }
        return &found;
    };
    if (Counterexample* found =
            graph->failures.empty() ? nullptr : find_counterexample(failing(program, *graph))) {
        found->message = failure_text(*found->failure);
        found->story = story_of(simulation, options.run, found->schedule);
    }
    Labels& texts = graph->texts;
    for (const auto& [earlier, later] : broken_pairs(expectation, *graph, most_broken_pairs)) {
        if (Counterexample* found = find_counterexample(breaking_before(earlier, later))) {
            found->message = how_before_breaks(found->log, texts.text(earlier), texts.text(later));
        }
    }
    if (expectation.one_of) {
        if (Counterexample* found =
                find_counterexample(breaking_one_of(*expectation.one_of, *graph))) {
            found->message = "expect.oneOf: a run can log an order that is not listed";
        }
    }
    give_verdict(result, *graph, simulation, options.run);
    return result;
}

} // namespace loopsim::explore
