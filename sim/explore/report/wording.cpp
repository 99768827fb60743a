#include "explore/report/wording.h"

#include "core/text.h"
#include "explore/search/state_graph.h"

#include <fmt/core.h>

#include <algorithm>

namespace loopsim::explore {

namespace {

std::string shell_word(std::string_view text) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-";
    if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) {
        return std::string(text);
    }
    std::string word = "'";
    for (const char character : printable(text)) {
        word += character == '\'' ? std::string("'\\''") : std::string(1, character);
    }
    return word + "'";
}

std::string with_commas(std::string_view digits) {
    std::string text;
    for (std::size_t index = 0; index < digits.size(); ++index) {
        if (index > 0 && (digits.size() - index) % 3 == 0) {
            text += ',';
        }
        text += digits[index];
    }
    return text;
}

} // namespace

std::string bounds_text(const RunBounds& bounds, const Openness& openness) {
    std::vector<std::string> parts{
        to_text(bounds.slack) + " of slack" +
        ((openness.reads_clock || openness.reads_stamp) && bounds.slack > Duration{}
             ? " (not tried on each reading of the clock)"
             : "")};
    if (openness.has_requests) {
        parts.push_back("requests of " + to_text(bounds.request_time));
    }
    if (openness.has_file_operations) {
        parts.push_back("file operations of " + to_text(bounds.file_time));
    }
    if (openness.draws && bounds.fixes_random) {
        parts.emplace_back("Math.random fixed to one sequence");
    }
    std::string text = "with " + parts.front();
    for (std::size_t index = 1; index < parts.size(); ++index) {
        text += (index + 1 == parts.size() ? " and " : ", ") + parts[index];
    }
    return text;
}

std::string coverage_text(const StateGraph& graph, const RunBounds& bounds) {
    const auto& [ordered, seeded, left_out] = graph.coverage;
    if (ordered + seeded == 0) {
        return with_commas(std::to_string(graph.states.size() - 2)) + " states";
    }
    const std::string runs =
        with_commas(std::to_string(ordered + seeded)) + (ordered + seeded == 1 ? " run" : " runs");
    const std::string at_random = with_commas(std::to_string(seeded)) + " at random";
    // A run that was given up has departures after that which nobody has seen.
    if (left_out.value_or(2) < 2 || graph.has_given_up_a_run) {
        return fmt::format("{}: {} near the usual order, and {}", runs,
                           with_commas(std::to_string(ordered)), at_random);
    }
    return fmt::format(
        "{}: every order{}{}, and {}", runs,
        left_out ? fmt::format(" within {} of the usual one", counted(*left_out - 1, "choice"))
                 : "",
        graph.openness.draws && !bounds.fixes_random ? " for four values of each Math.random()"
                                                     : "",
        at_random);
}

std::string name_of(Label name, const Labels& labels) {
    constexpr std::size_t columns = 50;
    return "`" + shortened(printable(labels.text(name)), columns) + "`";
}

std::string on_line(SourcePosition position) {
    return position.is_known() ? fmt::format(" (line {})", position.line) : "";
}

std::string failure_text(const Failure& failure) {
    constexpr std::size_t columns = 200;
    return shortened(printable(failure.message), columns) + on_line(failure.position);
}

std::string command_for(std::string_view verb, const Simulation& simulation,
                        const RunOptions& options) {
    const Input& input = simulation.input();
    const std::string& path = input.source().path;
    std::string command =
        fmt::format("loopsim {} {}", verb, path == "<stdin>" ? "-" : shell_word(path));
    if (const std::string& host = simulation.header().host->text;
        host != input.hosts().front().text) {
        command += " --host " + host;
    }
    command += timing_flags(options);
    if (options.max_steps) {
        command += fmt::format(" --max-steps {}", *options.max_steps);
    }
    return command;
}

std::string replay_command(const Simulation& simulation, const RunOptions& options,
                           std::string_view schedule) {
    return fmt::format("{} --schedule {}", command_for("run", simulation, options), schedule);
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t columns = 60;
    return '"' + shortened(printable(text), columns) + '"';
}

std::vector<std::string> clauses_of(std::span<const Turning> turnings) {
    constexpr std::size_t columns = 120;
    std::vector<std::string> clauses;
    std::optional<std::string_view> last;
    for (auto turning = turnings.begin(); turning != turnings.end();) {
        const auto next = std::find_if(turning, turnings.end(), [&](const Turning& other) {
            return other.clause != turning->clause || other.after != turning->after;
        });
        const bool has_moved_on = turning->after && turning->after != last;
        clauses.push_back((has_moved_on ? "after " + in_quotes(*turning->after) + ", " : "") +
                          shortened(printable(turning->clause), columns) +
                          (next - turning > 1 ? fmt::format(" ({} times)", next - turning) : ""));
        last = turning->after;
        turning = next;
    }
    return clauses;
}

std::string orders_text(std::string_view count) {
    constexpr std::size_t most_digits = 45;
    if (count.size() > most_digits) {
        return fmt::format("about {}.{}e{} orders", count[0], count.substr(1, 2), count.size() - 1);
    }
    return with_commas(count) + (count == "1" ? " order" : " orders");
}

} // namespace loopsim::explore
