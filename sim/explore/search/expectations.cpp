#include "explore/search/expectations.h"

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
LogPattern breaking_one_of(const std::vector<std::vector<std::string>>& logs, Labels& texts) {
    constexpr std::uint32_t astray = ~std::uint32_t{0};
    std::map<std::pair<std::uint32_t, Label>, std::uint32_t> trie;
    std::set<std::uint32_t> ends;
    for (const std::vector<std::string>& log : logs) {
        std::uint32_t node = 0;
        for (const std::string& line : log) {
            node = trie.try_emplace({node, texts.intern(line)}, trie.size() + 1).first->second;
        }
        ends.insert(node);
    }
    return {[trie = std::move(trie)](std::uint32_t phase, Label line) {
                const auto child = trie.find({phase, line});
                return child == trie.end() ? astray : child->second;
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

} // namespace

ExpectationResult check_every_order(const Simulation& simulation, const SearchOptions& options) {
    const scenario::Expectation& expectation = simulation.program().expectation;
    ExpectationResult result;
    if (expectation.before.empty() && !expectation.one_of) {
        return result;
    }
    const std::unique_ptr<StateGraph> graph = search(simulation, options);
    Effort effort(options);
    const Scope whole_logs;
    Retracer retracer(simulation, options, whole_logs, *graph, effort);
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
        return &found;
    };
    Labels& texts = graph->texts;
    for (const auto& [earlier, later] : broken_pairs(expectation, *graph, most_broken_pairs)) {
        if (Counterexample* found = find_counterexample(breaking_before(earlier, later))) {
            found->message = how_before_breaks(found->log, texts.text(earlier), texts.text(later));
        }
    }
    if (expectation.one_of) {
        if (Counterexample* found =
                find_counterexample(breaking_one_of(*expectation.one_of, texts))) {
            found->message = "expect.oneOf: a run can log an order that is not listed";
        }
    }
    if (!result.counterexamples.empty()) {
        result.verdict = ExpectationResult::Verdict::failed;
    } else if (!graph->shortfall.empty()) {
        result.verdict = ExpectationResult::Verdict::incomplete;
        result.shortfall = graph->shortfall;
    }
    return result;
}

} // namespace loopsim::explore
