#include "command.h"
#include "core/colour.h"
#include "core/error.h"
#include "core/output.h"
#include "core/text.h"
#include "flag_text.h"
#include "messages.h"
#include "run_flags.h"

#include <algorithm>
#include <string>
#include <vector>

namespace loopsim::cli {

namespace {

constexpr std::size_t page_width = 100;
constexpr std::size_t narrowest_column = 12;
constexpr std::string_view gap = "  ";
constexpr std::string_view parted_mark = "≠";

/// One host's run.
struct Column {
    std::string host;
    std::vector<std::string> log;
    /// Empty for the usual ending, which is status 0 on Node.
    std::string ending;

    bool agrees_with(const Column& other) const {
        return log == other.log && ending == other.ending;
    }
};

std::string ending_of(const Outcome& outcome) {
    if (outcome.runaway) {
        return "(stopped at a limit)";
    }
    // A browser goes on after an exception, whose only sign would be the lines that are missing.
    if (const auto thrown = outcome.statistics.uncaught_exceptions;
        !outcome.exit_status && thrown > 0) {
        return "(" + std::to_string(thrown) + " uncaught)";
    }
    const int status = outcome.exit_status.value_or(0);
    return status == 0 ? "" : "(exit status " + std::to_string(status) + ")";
}

bool parts_at(const std::vector<Column>& columns, std::size_t line) {
    const std::vector<std::string>& first = columns.front().log;
    return std::any_of(columns.begin(), columns.end(), [&](const Column& column) {
        const bool has_line = line < column.log.size();
        return has_line != (line < first.size()) || (has_line && column.log[line] != first[line]);
    });
}

class Table {
public:
    Table(const std::vector<Column>& columns, Output& output) : columns_(columns), output_(output) {
        for (const Column& column : columns) {
            lines_ = std::max(lines_, column.log.size());
        }
        number_width_ = std::to_string(lines_).size();
        const std::size_t share = (page_width - number_width_ - 2) / columns.size();
        const std::size_t widest = std::max(share, narrowest_column + gap.size()) - gap.size();
        for (const Column& column : columns) {
            std::size_t width = std::max(column.host.size(), column.ending.size());
            for (const std::string& line : column.log) {
                width = std::max(width, std::min(widest, display_width(printable(line))));
            }
            widths_.push_back(width);
        }
    }

    void write() {
        write_row("", false, [](const Column& column) { return std::string_view(column.host); });
        for (std::size_t line = 0; line < lines_; ++line) {
            write_row(std::to_string(line + 1), parts_at(columns_, line),
                      [&](const Column& column) {
                          return line < column.log.size() ? column.log[line] : std::string_view{};
                      });
        }
        const bool end_apart =
            std::any_of(columns_.begin(), columns_.end(),
                        [&](const Column& each) { return each.ending != columns_.front().ending; });
        if (end_apart || !columns_.front().ending.empty()) {
            write_row("", end_apart,
                      [](const Column& column) { return std::string_view(column.ending); });
        }
    }

private:
    template <class Cell> void write_row(const std::string& number, bool is_parted, Cell cell_of) {
        std::string row = std::string(number_width_ - number.size(), ' ') + number + " ";
        row += is_parted ? parted_mark : " ";
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            row += gap;
            row += padded(shortened(printable(cell_of(columns_[index])), widths_[index]),
                          widths_[index]);
        }
        row.erase(row.find_last_not_of(' ') + 1);
        output_.write((is_parted ? paint_(Colour::yellow, row) : row) + "\n");
    }

    const std::vector<Column>& columns_;
    Output& output_;
    Painter paint_{output_.is_coloured()};
    std::size_t lines_ = 0;
    std::size_t number_width_ = 0;
    std::vector<std::size_t> widths_;
};

/// What a host does where it parts from another, uncut.
std::string deed_at(const Column& column, std::size_t line) {
    if (line < column.log.size()) {
        return "logs \"" + printable(column.log[line]) + "\"";
    }
    return column.ending.empty() ? "ends" : "ends " + column.ending;
}

/// Says which hosts agree, and where each such group parts from the first. False if any part.
bool write_verdict(const std::vector<Column>& columns, Output& output) {
    struct Group {
        const Column* column;
        std::string hosts;
    };
    std::vector<Group> groups;
    for (const Column& column : columns) {
        const auto group = std::find_if(groups.begin(), groups.end(), [&](const Group& each) {
            return each.column->agrees_with(column);
        });
        if (group == groups.end()) {
            groups.push_back({&column, column.host});
        } else {
            group->hosts += ", " + column.host;
        }
    }
    if (groups.size() == 1) {
        output.write("\nThe hosts agree.\n");
    }
    const Column& first = columns.front();
    for (auto group = groups.begin() + 1; group != groups.end(); ++group) {
        const std::vector<std::string>& log = group->column->log;
        const auto line = static_cast<std::size_t>(
            std::mismatch(log.begin(), log.end(), first.log.begin(), first.log.end()).first -
            log.begin());
        output.write("\nThey part at line " + std::to_string(line + 1) + ":\n  " +
                     groups.front().hosts + ": " + deed_at(first, line) + "\n  " + group->hosts +
                     ": " + deed_at(*group->column, line) + "\n");
    }
    return groups.size() == 1;
}

class Compare final : public Command {
public:
    std::vector<Flag> flags() override {
        return {flags_.file(),
                {"--hosts", &hosts_, "H1,H2",
                 "The hosts to compare; by default, those that the scenario lists"},
                flags_.max_steps()};
    }

    ExitStatus run() override {
        const Input input(flags_.path());
        std::vector<Column> columns;
        ExitStatus status = ExitStatus::fine;
        for (const HostName& host : hosts_of(input)) {
            const Simulation simulation(input, host);
            LogCollector collector;
            const Outcome outcome = simulation.run(collector, flags_.options());
            report_failures(simulation, outcome.failures, host.text);
            status = std::max(status, report_limit(simulation, outcome));
            columns.push_back({host.text, collector.lines(), ending_of(outcome)});
        }
        const std::unique_ptr<Output> output = open_output("-");
        Table(columns, *output).write();
        const bool agree = write_verdict(columns, *output);
        output->commit();
        return std::max(status, agree ? ExitStatus::fine : ExitStatus::difference);
    }

private:
    std::vector<HostName> hosts_of(const Input& input) const {
        std::vector<HostName> hosts = hosts_.empty() ? input.hosts() : std::vector<HostName>{};
        for (const std::string& name : split_at_commas(hosts_)) {
            if (!trimmed(name).empty()) {
                hosts.push_back(parse_host_name(trimmed(name)));
            }
        }
        if (hosts.size() < 2) {
            throw InputError("compare needs two hosts or more",
                             "name them, as in --hosts node10,node24,chromium");
        }
        return hosts;
    }

    RunFlags flags_;
    std::string hosts_;
};

const Registration<Compare> registration("compare", "Show the logs of several hosts side by side");

} // namespace

} // namespace loopsim::cli
