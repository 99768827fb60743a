#include "trace/diff_report.h"

#include "core/text.h"
#include "trace/json_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace loopsim::trace {
namespace {

constexpr std::size_t most_queues = 12;
constexpr std::size_t most_frames = 6;

Colour colour_of(FindingKind kind) {
    switch (kind) {
    case FindingKind::added:
        return Colour::green;
    case FindingKind::removed:
    case FindingKind::outcome:
        return Colour::red;
    case FindingKind::moved:
    case FindingKind::changed:
        return Colour::yellow;
    default:
        return Colour::cyan;
    }
}

std::string finding_line(const Finding& finding, const Painter& paint) {
    constexpr std::size_t kind_columns = 9;
    return "  " + paint(colour_of(finding.kind), padded(to_text(finding.kind), kind_columns)) +
           printable(finding.sentence) + "\n";
}

std::string listed(const std::vector<std::string>& items, std::size_t size, std::size_t most) {
    std::string list;
    const std::size_t shown = std::min(items.size(), most);
    for (std::size_t index = 0; index < shown; ++index) {
        list += (index == 0 ? "" : ", ") + printable(items[index]);
    }
    return size > shown ? fmt::format("{} and {} more", list, size - shown) : list;
}

std::string title_of(const QueueView& queue) {
    const std::string name = queue.kind == QueueKind::timers      ? "waiting in " + queue.name
                             : queue.kind == QueueKind::callbacks ? queue.name
                                                                  : queue.name + " queue";
    return printable(queue.agent.empty() ? name : "[" + queue.agent + "] " + name);
}

/// The stack and the queues, a line each.
std::string state_text(const Moment& moment, const Painter& paint) {
    std::vector<std::pair<std::string, std::string>> rows;
    const std::vector<std::string> stack(moment.stack.rbegin(), moment.stack.rend());
    rows.emplace_back("call stack",
                      stack.empty() ? "empty" : listed(stack, stack.size(), most_frames));
    for (std::size_t index = 0; index < std::min(moment.queues.size(), most_queues); ++index) {
        const QueueView& queue = moment.queues[index];
        rows.emplace_back(title_of(queue), listed(queue.entries, queue.size, queue.size));
    }
    if (moment.queues.empty() || moment.queues.size() > most_queues) {
        rows.emplace_back("queues",
                          moment.queues.empty()
                              ? "empty"
                              : fmt::format("{} more", moment.queues.size() - most_queues));
    }
    std::size_t columns = 0;
    for (const auto& [title, contents] : rows) {
        columns = std::max(columns, display_width(title));
    }
    std::string text;
    for (const auto& [title, contents] : rows) {
        text += "    " + paint(Colour::dim, padded(title, columns + 2)) + contents + "\n";
    }
    return text;
}

std::string divergence_text(const Divergence& divergence, const Painter& paint) {
    const auto next_line = [&](std::string_view side, Colour colour, const Moment& moment) {
        return paint(colour, fmt::format("  {} at {}: {}", side, to_text(moment.time),
                                         printable(moment.next))) +
               "\n";
    };
    const std::string state_before = state_text(divergence.before, paint);
    const std::string state_after = state_text(divergence.after, paint);
    const bool is_shared = state_before == state_after;
    return next_line("- before,", Colour::red, divergence.before) +
           (is_shared ? "" : state_before) +
           next_line("+ now,   ", Colour::green, divergence.after) +
           (is_shared ? "  with, in both:\n" : "") + state_after;
}

std::string divergence_heading(const Divergence& divergence) {
    return "First divergence, after " + counted(divergence.event, "event");
}

std::string unlisted(const Difference& difference, std::size_t most_findings) {
    return fmt::format("… and {} more: `loopsim diff --format json` lists them all\n",
                       difference.findings.size() - most_findings);
}

/// Backticks that nothing in `text` can close.
std::string fence_for(std::string_view text, std::size_t least) {
    std::size_t run = 0;
    for (const char byte : text) {
        run = byte == '`' ? run + 1 : 0;
        least = std::max(least, run + 1);
    }
    return std::string(least, '`');
}

// https://spec.commonmark.org/0.31.2/#code-spans
std::string code_span(std::string_view raw) {
    const std::string text = printable(raw);
    const std::string fence = fence_for(text, 1);
    return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", text);
}

std::string count_of(const std::vector<Finding>& findings) {
    return findings.empty() ? "No differences" : counted(findings.size(), "difference");
}

} // namespace

std::string text_report(const Difference& difference, const Painter& paint,
                        std::size_t most_findings) {
    const std::vector<Finding>& findings = difference.findings;
    std::string text = paint(Colour::bold, fmt::format("{} between {} and {}", count_of(findings),
                                                       printable(difference.before_name),
                                                       printable(difference.after_name))) +
                       "\n";
    if (findings.empty()) {
        return text;
    }
    text += finding_line(findings.front(), paint);
    if (const auto& divergence = difference.divergence) {
        text += "\n" + paint(Colour::bold, divergence_heading(*divergence)) + "\n" +
                divergence_text(*divergence, paint);
        text += findings.size() > 1 ? "\n" + paint(Colour::bold, "Also") + "\n" : "";
    }
    for (std::size_t index = 1; index < std::min(findings.size(), most_findings); ++index) {
        text += finding_line(findings[index], paint);
    }
    return findings.size() > most_findings ? text + "  " + unlisted(difference, most_findings)
                                           : text;
}

std::string markdown_report(const Difference& difference, std::size_t most_findings) {
    const std::vector<Finding>& findings = difference.findings;
    std::string text = fmt::format("### {} between {} and {}\n{}", count_of(findings),
                                   code_span(difference.before_name),
                                   code_span(difference.after_name), findings.empty() ? "" : "\n");
    for (std::size_t index = 0; index < std::min(findings.size(), most_findings); ++index) {
        text += fmt::format("- **{}** {}\n", to_text(findings[index].kind),
                            code_span(findings[index].sentence));
    }
    if (findings.size() > most_findings) {
        text += "- " + unlisted(difference, most_findings);
    }
    if (const auto& divergence = difference.divergence) {
        const std::string block = divergence_text(*divergence, Painter(false));
        text += fmt::format("\n{0}:\n\n{1}text\n{2}{1}\n", divergence_heading(*divergence),
                            fence_for(block, 3), block);
    }
    return text;
}

std::string to_json(const Finding& finding) {
    return fmt::format(R"({{"kind": "{}", "sentence": {}}})", to_text(finding.kind),
                       json_string(finding.sentence));
}

std::string to_json(const Moment& moment) {
    std::string queues;
    for (const QueueView& queue : moment.queues) {
        queues += fmt::format(
            R"({}{{"agent": {}, "kind": "{}", "name": {}, "size": {}, )"
            R"("entries": {}}})",
            queues.empty() ? "" : ", ", json_string(queue.agent.empty() ? "main" : queue.agent),
            to_text(queue.kind), json_string(queue.name), queue.size, json_strings(queue.entries));
    }
    return fmt::format(R"({{"time": {}, "next": {}, "stack": {}, "queues": [{}]}})",
                       moment.time.since_start().in_microseconds(), json_string(moment.next),
                       json_strings(moment.stack), queues);
}

std::string json_report(const Difference& difference) {
    std::string json =
        fmt::format(R"({{"equal": {}, "before": {{"name": {}, "host": {}}}, )"
                    R"("after": {{"name": {}, "host": {}}}, "findings": [)",
                    difference.is_empty(), json_string(difference.before_name),
                    json_string(difference.before_host), json_string(difference.after_name),
                    json_string(difference.after_host));
    std::string_view separator = "\n";
    for (const Finding& finding : difference.findings) {
        json.append(separator).append(to_json(finding));
        separator = ",\n";
    }
    const auto& divergence = difference.divergence;
    return json + "\n], \"divergence\": " +
           (divergence ? fmt::format("{{\"event\": {},\n\"before\": {},\n\"after\": {}}}",
                                     divergence->event, to_json(divergence->before),
                                     to_json(divergence->after))
                       : "null") +
           "}\n";
}

} // namespace loopsim::trace
