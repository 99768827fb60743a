#include "scenario/manual.h"
#include "command.h"
#include "core/output.h"
#include "flag_text.h"
#include "output_flags.h"

#include <fmt/core.h>

namespace loopsim::cli {
namespace {

constexpr std::string_view opening = R"(.TH LOOPSIM 1 "" "loopsim" "User Commands"
.SH NAME
loopsim \- a deterministic simulator of the JavaScript event loop
.SH SYNOPSIS
.B loopsim
.I COMMAND
.RI [ ARGUMENT ...]
.SH DESCRIPTION
.B loopsim
runs a scenario, written in YAML or JSON, or a piece of JavaScript on a model of a browser's or
Node's event loop.
It shows in what order the code runs, why, and which other orders are legal.
Results go to standard output and messages to standard error.
.SH COMMANDS
)";

constexpr std::string_view closing = R"(.SH EXIT STATUS
.TP
.B 0
All went well.
A simulated program that throws or exits with an error fails only under
.BR test .
.TP
.B 1
A difference or a failing order was found, or an expectation failed.
.TP
.B 2
Bad input or usage.
.TP
.B 3
A limit was reached.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If set and not empty, turns colour off.
Colour is only ever used on a terminal.
.SH EXAMPLES
Write a scenario, run it, and list every order that it can take on Node:
.PP
.EX
loopsim new first.yaml
loopsim run first.yaml
loopsim explore first.yaml \-\-host node
.EE
.SH SEE ALSO
.B loopsim manual language
lists every step and key of a scenario.
)";

std::string roff(std::string_view text) {
    return escaped(text, "\\-");
}

std::string usage_of(const Flag& flag) {
    if (is_positional(flag)) {
        return fmt::format("\\fI{}\\fR{}", roff(flag.names), is_repeatable(flag) ? "..." : "");
    }
    return fmt::format("\\fB{}\\fR{}", roff(joined(spellings(flag), ", ")),
                       takes_value(flag) ? fmt::format(" \\fI{}\\fR", roff(flag.value_name)) : "");
}

std::string man_page() {
    std::string page(opening);
    for (const CommandEntry& entry : commands()) {
        std::string synopsis;
        std::string details;
        for (const Flag& flag : entry.command->flags()) {
            if (is_positional(flag) || flag.is_required) {
                synopsis += flag.is_required ? " " + usage_of(flag) : " [" + usage_of(flag) + "]";
            }
            details += fmt::format(".TP\n{}\n\\&{}.\n", usage_of(flag), roff(flag.help));
            if (has_few_choices(flag)) {
                details += fmt::format("One of: {}.\n", roff(joined(flag.choices, ", ")));
            }
        }
        page += fmt::format(".SS \"loopsim {}{}\"\n\\&{}.\n{}", entry.name, synopsis,
                            roff(entry.summary), details);
    }
    return page.append(closing);
}

class Manual final : public Command {
public:
    std::vector<Flag> flags() override {
        return {{"TOPIC",
                 &topic_,
                 "TOPIC",
                 "The scenario language as Markdown, or the man page as roff",
                 {"language", "man"},
                 true},
                output_flag(output_)};
    }

    ExitStatus run() override {
        write_file(output_, topic_ == "man" ? man_page() : scenario::reference_page());
        return ExitStatus::fine;
    }

private:
    std::string topic_;
    std::string output_;
};

const Registration<Manual> registration("manual", "Print the scenario reference or the man page");

} // namespace
} // namespace loopsim::cli
