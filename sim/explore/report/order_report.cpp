#include "explore/report/order_report.h"

#include "core/text.h"
#include "explore/report/outline.h"
#include "explore/report/story.h"
#include "explore/report/wording.h"
#include "trace/json_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace loopsim::explore {

namespace {

constexpr std::size_t most_lines_shown = 24;

std::string line_text(std::string_view line) {
    constexpr std::size_t columns = 60;
    return trimmed(line).empty() ? in_quotes(line) : shortened(printable(line), columns);
}

/// `head`, then the lines with arrows between them, wrapped under the first.
std::string sequence_text(std::string_view head, const std::vector<std::string>& lines) {
    constexpr std::size_t columns = 98;
    constexpr std::string_view arrow = " → ";
    std::string text(head);
    std::size_t width = head.size();
    for (const std::string& line : lines) {
        if (&line != &lines.front()) {
            if (width + display_width(arrow) + display_width(line) > columns) {
                text += '\n' + std::string(head.size(), ' ');
                width = head.size();
            }
            text += arrow;
            width += display_width(arrow);
        }
        text += line;
        width += display_width(line);
    }
    return text + (lines.empty() ? "(nothing is logged)\n" : "\n");
}

std::string outline_text(const std::vector<Stretch>& outline) {
    std::string text;
    for (const Stretch& stretch : outline) {
        std::string_view head = stretch.size() == 1 ? "  fixed   " : "  varies  ";
        for (const Strand& strand : stretch) {
            std::vector<std::string> lines;
            for (const OutlineLine& line : strand) {
                lines.push_back(line_text(line.text) + (line.is_optional ? " (not always)" : ""));
            }
            text += sequence_text(std::exchange(head, "          "), lines);
        }
    }
    return text;
}

/// How many lines at each end to leave out, being the same in all the orders but one line.
struct Margins {
    std::size_t start = 0;
    std::size_t end = 0;
};

std::size_t shared_lines(const Order& one, const Order& other) {
    const auto parting =
        std::mismatch(one.log.begin(), one.log.end(), other.log.begin(), other.log.end());
    return static_cast<std::size_t>(parting.first - one.log.begin());
}

Margins margins_of(const std::vector<Order>& orders) {
    const std::vector<std::string_view>& first = orders.front().log;
    if (orders.size() == 1) {
        return {};
    }
    Margins shared{first.size(), first.size()};
    for (const Order& order : orders) {
        shared.start = std::min(shared.start, shared_lines(order, orders.front()));
    }
    for (const Order& order : orders) {
        const auto parting =
            std::mismatch(first.rbegin(), first.rend(), order.log.rbegin(), order.log.rend());
        shared.end = std::min({shared.end, static_cast<std::size_t>(parting.first - first.rbegin()),
                               order.log.size() - shared.start});
    }
    // A count in place of a line or two would save nothing.
    const auto worth_leaving = [](std::size_t lines) { return lines > 2 ? lines - 1 : 0; };
    return {worth_leaving(shared.start), worth_leaving(shared.end)};
}

/// `parts_at` is a line that must be shown.
std::vector<std::string> lines_shown(const Order& order, Margins margins, std::size_t parts_at) {
    std::size_t first = margins.start;
    std::size_t end = order.log.size() - margins.end;
    if (end - first > most_lines_shown) {
        first = parts_at < first + most_lines_shown / 2 ? first : parts_at - 2;
        end = std::min(end, first + most_lines_shown);
    }
    const auto elided = [](std::size_t count) { return "[" + counted(count, "line") + "]"; };
    std::vector<std::string> lines;
    if (first > 0) {
        lines.push_back(elided(first));
    }
    for (std::size_t index = first; index < end; ++index) {
        lines.push_back(line_text(order.log[index]));
    }
    if (end < order.log.size()) {
        lines.push_back(elided(order.log.size() - end));
    }
    return lines;
}

/// What tells an order from its neighbour, in lines that start with `indent`.
std::string turnings_text(const Order& order, std::string_view indent) {
    constexpr std::size_t most_shown = 4;
    const std::vector<std::string> clauses = clauses_of(order.turnings);
    std::string head = order.neighbour ? fmt::format("as {}, but", *order.neighbour + 1) : "if";
    std::string text;
    for (std::size_t index = 0; index < std::min(clauses.size(), most_shown); ++index) {
        const bool is_cut = index + 1 == most_shown && clauses.size() > most_shown;
        text +=
            fmt::format("{}{} {}\n", indent, std::exchange(head, "and"),
                        is_cut ? counted(clauses.size() - index, "more choice") : clauses[index]);
    }
    return text;
}

std::string list_text(const std::vector<Order>& orders) {
    const Margins margins = margins_of(orders);
    const std::size_t digits = std::to_string(orders.size()).size();
    const std::string indent(digits + 6, ' ');
    std::string text;
    for (std::size_t index = 0; index < orders.size(); ++index) {
        const Order& order = orders[index];
        const Order& other = index == 0 ? orders.back() : orders[order.neighbour.value_or(0)];
        const std::size_t parts_at = orders.size() == 1 ? 0 : shared_lines(order, other);
        text += sequence_text(fmt::format("  {:>{}}. ", index + 1, digits),
                              lines_shown(order, margins, parts_at));
        for (const Failure& failure : order.failures) {
            text += fmt::format("{}fails: {}\n", indent, failure_text(failure));
        }
        text += turnings_text(order, indent);
        text += fmt::format("{}--schedule {}\n", indent, to_text(order.schedule));
    }
    return text;
}

std::string headline(const Orders& orders, const Simulation& simulation,
                     const RunOptions& options) {
    const std::string where =
        fmt::format("on {}, {}", simulation.header().host->text,
                    bounds_text(simulation.bounds(options), orders.graph->openness));
    const std::string count = orders.is_complete()  ? orders_text(orders.count)
                              : orders.count == "0" ? "No run came to an end"
                                                    : "At least " + orders_text(orders.count);
    const std::string failing = orders.failing == "0"
                                    ? ""
                                    : fmt::format("{} {}.\n", orders_text(orders.failing),
                                                  orders.failing == "1" ? "fails" : "fail");
    return fmt::format("{} {}. The search is {}.\n{}", count, where,
                       orders.is_complete() ? "complete" : "incomplete", failing);
}

void append_as_json(std::string& json, const std::vector<Failure>& failures) {
    for (const Failure& failure : failures) {
        json += fmt::format(R"({}{{"kind": "{}", "message": {}, "line": {}}})",
                            &failure == failures.data() ? R"(, "failures": [)" : ", ",
                            to_text(failure.kind), trace::json_string(failure.message),
                            failure.position.is_known() ? std::to_string(failure.position.line)
                                                        : "null");
    }
    json += failures.empty() ? "" : "]";
}

void append_as_json(std::string& json, const Order& order) {
    json += R"({"log": [)";
    for (const std::string_view& line : order.log) {
        json += &line == order.log.data() ? "" : ", ";
        trace::append_json_string(json, line);
    }
    json += R"(], "schedule": ")" + to_text(order.schedule) + '"';
    append_as_json(json, order.failures);
    if (order.neighbour) {
        json += R"(, "neighbour": )" + std::to_string(*order.neighbour);
    }
    json += R"(, "choices": [)";
    for (const Turning& turning : order.turnings) {
        json += &turning == order.turnings.data() ? R"({"after": )" : R"(, {"after": )";
        json += turning.after ? trace::json_string(*turning.after) : "null";
        json += R"(, "choice": )";
        trace::append_json_string(json, turning.clause);
        json += '}';
    }
    json += "]}";
}

} // namespace

void write_orders_as_text(const Orders& orders, const Simulation& simulation,
                          const RunOptions& options, Output& output) {
    output.write(headline(orders, simulation, options));
    // What a part of the orders have in common says nothing about the rest.
    if (orders.is_complete() && orders.count != "1") {
        if (const std::vector<Stretch> outline = outline_of(*orders.graph); !outline.empty()) {
            output.write("\nEach row keeps its order. Where they vary, rows interleave.\n");
            output.write(outline_text(outline));
        }
    }
    if (orders.listed.empty()) {
        return;
    }
    output.write(
        std::to_string(orders.listed.size()) == orders.count
            ? "\n"
            : fmt::format("\nThe first {} (--max-outcomes lists more):\n", orders.listed.size()));
    output.write(list_text(orders.listed));
    output.write(fmt::format(
        "\nTo see one: {}\n",
        replay_command(
            simulation, options,
            to_text(
                (orders.failing == "0" ? orders.listed.back() : orders.listed.front()).schedule))));
}

void write_orders_as_json(const Orders& orders, Output& output) {
    output.write(fmt::format(R"({{"complete": {}, "count": "{}", "failing": "{}", )",
                             orders.is_complete(), orders.count, orders.failing));
    if (!orders.is_complete()) {
        output.write(fmt::format(R"("reason": {}, )", trace::json_string(orders.shortfall)));
    }
    output.write(fmt::format(R"("states": {}, "outcomes": [)", orders.states));
    std::string text;
    for (const Order& order : orders.listed) {
        text = &order == &orders.listed.front() ? "\n" : ",\n";
        append_as_json(text, order);
        output.write(text);
    }
    output.write("\n]}\n");
}

std::string finding_text(const LogFinding& finding, std::string_view path,
                         const Simulation& simulation, const RunOptions& options) {
    const std::string& host = simulation.header().host->text;
    if (finding.schedule) {
        std::string text = fmt::format("{} order on {} prints this.\n",
                                       finding.schedule->empty() ? "The usual" : "A legal", host);
        for (const std::string& line : story_of(simulation, options, *finding.schedule)) {
            text += "  " + line + "\n";
        }
        return text +
               "To replay it: " + replay_command(simulation, options, to_text(*finding.schedule)) +
               "\n";
    }
    std::string text =
        fmt::format("No {} on {}, {}, {}.\n",
                    finding.shortfall.empty() ? "legal order" : "order that was tried", host,
                    bounds_text(simulation.bounds(options), finding.openness),
                    finding.line == 0 ? fmt::format("ends where {} does", printable(path))
                                      : fmt::format("prints line {} of {} there: {}", finding.line,
                                                    printable(path), in_quotes(finding.text)));
    const std::size_t shown = std::min<std::size_t>(finding.alternatives.size(), 10);
    text += shown > 0 || finding.may_end ? "What can come in its place:\n" : "";
    for (const std::string& line : std::span(finding.alternatives).first(shown)) {
        text += "  " + in_quotes(line) + "\n";
    }
    text += shown < finding.alternatives.size()
                ? "  " + counted(finding.alternatives.size() - shown, "other line") + "\n"
                : "";
    return text + (finding.may_end ? "  the end of the run\n" : "");
}

std::string finding_json(const LogFinding& finding) {
    if (finding.schedule) {
        return fmt::format(R"({{"found": true, "schedule": "{}"}})", to_text(*finding.schedule)) +
               "\n";
    }
    std::string alternatives = finding.may_end ? "null" : "";
    for (const std::string& line : finding.alternatives) {
        alternatives += (alternatives.empty() ? "" : ", ") + trace::json_string(line);
    }
    return fmt::format(R"({{"found": false, "complete": {}, "line": {}, "alternatives": [{}]}})",
                       finding.shortfall.empty(),
                       finding.line == 0 ? "null" : std::to_string(finding.line), alternatives) +
           "\n";
}

} // namespace loopsim::explore
