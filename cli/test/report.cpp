#include "test/report.h"

#include "core/text.h"
#include "messages.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

namespace loopsim::cli {
namespace {

// https://github.com/actions/toolkit/blob/main/packages/core/src/command.ts
std::string command_data(std::string text) {
    boost::replace_all(text, "%", "%25");
    boost::replace_all(text, "\r", "%0D");
    boost::replace_all(text, "\n", "%0A");
    return text;
}

std::string command_property(const std::string& raw) {
    std::string text = command_data(raw);
    boost::replace_all(text, ":", "%3A");
    boost::replace_all(text, ",", "%2C");
    return text;
}

/// A runner obeys `::` at the start of a line, and `##[` anywhere in one.
std::string without_commands(std::string text) {
    boost::replace_all(text, "##[", "##\\[");
    boost::replace_all(text, "::", ":\\:");
    return text;
}

std::string indented(std::string_view text) {
    std::string result;
    for (bool starts_line = true; const char byte : text) {
        result += starts_line && byte != '\n' ? "  " : "";
        result += byte;
        starts_line = byte == '\n';
    }
    return result;
}

} // namespace

TestReport::TestReport(Output& output, ReportStyle style)
    : output_(output), style_(style), paint_(output.is_coloured()),
      has_terminal_(standard_error_is_terminal()) {}

void TestReport::add(const TestResult& result) {
    ++counts_[static_cast<std::size_t>(result.verdict)];
    idle_tests_ += result.asserts_nothing && !result.is_bad() ? 1 : 0;
    stale_goldens_ += result.needs_update ? 1 : 0;
    if (result.is_bad()) {
        const std::string_view word = result.verdict == Verdict::failed   ? "FAIL"
                                      : result.verdict == Verdict::broken ? "ERROR"
                                                                          : "LIMIT";
        write(fmt::format("{} {}\n{}\n", paint_(Colour::bold_red, word),
                          paint_(Colour::bold, printable(result.title())),
                          indented(result.details)));
        annotate("error", result);
        return;
    }
    if (result.verdict == Verdict::updated) {
        write(paint_(Colour::yellow, "wrote") + " " + result.headline + "\n");
    }
    const bool is_bounded = result.search == Search::bounded;
    complete_searches_ += result.search == Search::complete ? 1 : 0;
    bounded_searches_ += is_bounded ? 1 : 0;
    const bool is_searched = result.search != Search::none;
    if (is_bounded || (is_searched && style_.lists_searches) ||
        (style_.is_verbose && result.verdict == Verdict::passed)) {
        write(fmt::format("{} {}{}\n", paint_(Colour::green, "ok"), printable(result.title()),
                          is_bounded
                              ? ", " + paint_(Colour::yellow, "bounded") + ": " + result.coverage
                          : is_searched ? ", complete: " + result.coverage
                                        : ""));
    }
}

void TestReport::add_orphan(const std::string& golden) {
    ++orphans_;
    const std::string words = "this golden has no scenario; delete it, or restore the scenario";
    write(fmt::format("{} {}: {}\n", paint_(Colour::yellow, "orphan"), printable(golden), words));
    annotate("warning", {.path = golden, .headline = words});
}

void TestReport::show_progress(std::size_t files_done, std::size_t files) {
    if (has_terminal_) {
        const std::size_t bad =
            count(Verdict::failed) + count(Verdict::broken) + count(Verdict::stopped);
        tell(fmt::format("{}testing: {}/{}{}", erase_line, files_done, files,
                         bad > 0 ? fmt::format(", {} failed", bad) : ""));
        shows_progress_ = true;
    }
}

ExitStatus TestReport::finish(bool compares_goldens) {
    const ExitStatus status = count(Verdict::broken) > 0    ? ExitStatus::bad_input
                              : count(Verdict::failed) > 0  ? ExitStatus::difference
                              : count(Verdict::stopped) > 0 ? ExitStatus::limit
                                                            : ExitStatus::fine;
    std::string summary =
        fmt::format("{} passed", count(Verdict::passed) + count(Verdict::updated));
    const auto add_part = [&](std::size_t number, const std::string& words) {
        summary += number > 0 ? ", " + words : "";
    };
    add_part(count(Verdict::failed), fmt::format("{} failed", count(Verdict::failed)));
    add_part(count(Verdict::broken), counted(count(Verdict::broken), "error"));
    add_part(count(Verdict::stopped), fmt::format("{} hit a limit", count(Verdict::stopped)));
    add_part(count(Verdict::updated), counted(count(Verdict::updated), "golden") + " written");
    add_part(orphans_, counted(orphans_, "orphan golden"));
    std::vector<std::string> notes;
    if (complete_searches_ > 0) {
        notes.push_back(fmt::format("{} complete", complete_searches_));
    }
    if (bounded_searches_ > 0) {
        notes.push_back(fmt::format("{} bounded", bounded_searches_));
    }
    if (!compares_goldens) {
        notes.emplace_back("no --golden, so no trace was compared");
    }
    write(paint_(status == ExitStatus::fine ? Colour::bold_green : Colour::bold_red, summary) +
          (notes.empty() ? "" : fmt::format(" ({})", fmt::join(notes, "; "))) + "\n");
    if (bounded_searches_ > 0) {
        write("A bounded search proves nothing. A higher --max-states takes it further.\n");
    }
    if (idle_tests_ > 0) {
        write(fmt::format("With no `expect` and no golden, {} checked nothing.\n",
                          counted(idle_tests_, "test")));
    }
    if (stale_goldens_ > 0) {
        write(fmt::format("If that is what you meant, --update writes {}.\n",
                          counted(stale_goldens_, "golden")));
    }
    return status;
}

void TestReport::write(const std::string& text) {
    erase_progress();
    output_.write(style_.annotates ? without_commands(text) : text);
    output_.commit();
}

void TestReport::annotate(std::string_view level, const TestResult& result) {
    if (!style_.annotates) {
        return;
    }
    const auto [line, column] = result.position;
    const std::string message =
        result.details.empty() ? result.headline : without_colour(result.details);
    output_.write(fmt::format(
        "::{} file={}{},title={}::{}\n", level,
        command_property(printable(result.script.empty() ? result.path : result.script)),
        line > 0 ? fmt::format(",line={},col={}", line, column) : "",
        command_property((result.host.empty() ? "" : result.host + ": ") + result.headline),
        command_data(std::string(trimmed(message)))));
    output_.commit();
}

void TestReport::erase_progress() {
    if (std::exchange(shows_progress_, false)) {
        tell(erase_line);
    }
}

} // namespace loopsim::cli
