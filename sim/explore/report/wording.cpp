#include "explore/report/wording.h"

#include "core/text.h"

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

} // namespace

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
    if (options.slack != limits::default_slack) {
        command += " --slack " + milliseconds_text(options.slack);
    }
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
    std::string text;
    for (std::size_t index = 0; index < count.size(); ++index) {
        if (index > 0 && (count.size() - index) % 3 == 0) {
            text += ',';
        }
        text += count[index];
    }
    return text + (count == "1" ? " order" : " orders");
}

} // namespace loopsim::explore
