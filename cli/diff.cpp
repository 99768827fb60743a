#include "trace/diff.h"

#include "command.h"
#include "core/error.h"
#include "core/output.h"
#include "output_flags.h"
#include "trace/diff_report.h"
#include "trace/reader.h"
#include "viewer/diff_page.h"

#include <future>

namespace loopsim::cli {
namespace {

constexpr std::size_t most_findings = 50;

std::vector<std::string> formats() {
    return {"text", "json", "markdown", "html"};
}

class Diff final : public Command {
public:
    std::vector<Flag> flags() override {
        return {
            {"A", &before_, "FILE", "The older trace; - is standard input", {}, true},
            {"B", &after_, "FILE", "The newer trace", {}, true},
            {"--ignore-time", &ignores_time_, "", "Compare what happens and its order, not when"},
            {"--only", &only_, "WHAT", "Compare nothing but this", {"log", "tasks"}},
            format_flag(format_, formats()),
            output_flag(output_path_)};
    }

    ExitStatus run() override {
        check_paths();
        const std::string format = format_.empty() ? format_for(output_path_, formats()) : format_;
        auto after = std::async([this] { return trace::read_trace(after_); });
        const trace::Trace before = trace::read_trace(before_);
        const trace::Difference difference =
            trace::diff(before, after.get(),
                        {.only = only_ == "log"     ? trace::Compared::log
                                 : only_ == "tasks" ? trace::Compared::tasks
                                                    : trace::Compared::everything,
                         .ignores_time = ignores_time_,
                         .wants_rows = format == "html"});

        const std::unique_ptr<Output> output = open_output(output_path_);
        if (format == "html") {
            viewer::write_diff_page(difference, *output);
        } else if (format == "json") {
            output->write(trace::json_report(difference));
        } else if (format == "markdown") {
            output->write(trace::markdown_report(difference, most_findings));
        } else {
            output->write(
                trace::text_report(difference, Painter(output->is_coloured()), most_findings));
        }
        output->commit();
        return difference.is_empty() ? ExitStatus::fine : ExitStatus::difference;
    }

private:
    void check_paths() const {
        if (before_ == "-" && after_ == "-") {
            throw InputError("only one of the traces can be standard input");
        }
        refuse_to_replace(output_path_, before_);
        refuse_to_replace(output_path_, after_);
    }

    std::string before_;
    std::string after_;
    bool ignores_time_ = false;
    std::string only_;
    std::string format_;
    std::string output_path_;
};

const Registration<Diff> registration("diff", "Say how two JSON traces differ");

} // namespace
} // namespace loopsim::cli
