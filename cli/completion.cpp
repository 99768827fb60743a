#include "command.h"
#include "core/output.h"
#include "flag_text.h"
#include "output_flags.h"

#include <fmt/core.h>

namespace loopsim::cli {
namespace {

bool takes_path(const Flag& flag) {
    const std::string_view name = flag.value_name;
    return name == "FILE" || name == "DIR" || name == "OUT";
}

std::string bash_offer(const Flag& flag) {
    return takes_path(flag) ? "paths=1" : fmt::format("words='{}'", joined(flag.choices, " "));
}

std::string bash_case(const CommandEntry& entry) {
    std::string after_flags;
    std::string positional = ":";
    std::vector<std::string> names{"--help"};
    for (const Flag& flag : entry.command->flags()) {
        if (is_positional(flag)) {
            positional += "; " + bash_offer(flag);
            continue;
        }
        names.push_back(joined(spellings(flag), " "));
        if (takes_value(flag)) {
            after_flags += fmt::format("            {}) {} ;;\n", joined(spellings(flag), "|"),
                                       bash_offer(flag));
        }
    }
    return fmt::format("        {}) case $previous in\n{}"
                       "            *) if [[ $typed == -* ]]; then words='{}'; else {}; fi ;;\n"
                       "            esac ;;\n",
                       entry.name, after_flags, joined(names, " "), positional);
}

std::string bash_script() {
    std::vector<std::string> names;
    std::string cases;
    for (const CommandEntry& entry : commands()) {
        names.emplace_back(entry.name);
        cases += bash_case(entry);
    }
    return fmt::format(R"(_loopsim() {{
    local typed=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}} words= paths=
    # Bash splits --flag=value into three words.
    if [[ $typed == = ]]; then
        typed=
    elif [[ $previous == = ]]; then
        previous=${{COMP_WORDS[COMP_CWORD-2]}}
    fi
    if ((COMP_CWORD == 1)); then
        words='{} --help --version'
    else
        case ${{COMP_WORDS[1]}} in
{}        esac
    fi
    mapfile -t COMPREPLY < <(compgen ${{paths:+-f}} -W "$words" -- "$typed")
}}
complete -o filenames -F _loopsim loopsim
)",
                       joined(names, " "), cases);
}

std::string zsh_quoted(std::string_view text) {
    std::string quoted = "'";
    for (const char letter : text) {
        quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return quoted + "'";
}

std::string zsh_arguments(const Flag& flag) {
    const std::string offer = takes_path(flag)       ? "_files"
                              : flag.choices.empty() ? " "
                                                     : "(" + joined(flag.choices, " ") + ")";
    const std::string value =
        takes_value(flag) ? ":" + escaped(flag.value_name, ":") + ":" + offer : "";
    const std::string_view repeats = is_repeatable(flag) ? "*" : "";
    if (is_positional(flag)) {
        return " \\\n        " + zsh_quoted(std::string(repeats) + value);
    }
    std::string arguments;
    for (const std::string& name : spellings(flag)) {
        const bool takes_equals = takes_value(flag) && name.starts_with("--");
        arguments += " \\\n        " +
                     zsh_quoted(fmt::format("{}{}{}[{}]{}", repeats, name, takes_equals ? "=" : "",
                                            escaped(flag.help, "[]:\\"), value));
    }
    return arguments;
}

std::string zsh_script() {
    std::string summaries;
    std::string cases;
    for (const CommandEntry& entry : commands()) {
        summaries += "    " + zsh_quoted(fmt::format("{}:{}", entry.name, entry.summary)) + "\n";
        cases += fmt::format("    {}) _arguments '--help[Print help]'", entry.name);
        for (const Flag& flag : entry.command->flags()) {
            cases += zsh_arguments(flag);
        }
        cases += " ;;\n";
    }
    return fmt::format(R"(#compdef loopsim
local -a summaries=(
{})
if ((CURRENT == 2)); then
    _describe command summaries
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       summaries, cases);
}

std::string fish_script() {
    const auto quoted = [](std::string_view text) { return "'" + escaped(text, "\\'") + "'"; };
    std::string script = "complete -c loopsim -f\n";
    for (const CommandEntry& entry : commands()) {
        script += fmt::format("complete -c loopsim -n __fish_use_subcommand -a {} -d {}\n",
                              entry.name, quoted(entry.summary));
        for (const Flag& flag : entry.command->flags()) {
            script +=
                fmt::format("complete -c loopsim -n '__fish_seen_subcommand_from {}'", entry.name);
            if (!is_positional(flag)) {
                for (const std::string& name : spellings(flag)) {
                    script +=
                        name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
                }
                script += !takes_value(flag) ? "" : takes_path(flag) ? " -r" : " -x";
                script += " -d " + quoted(flag.help);
            }
            script += takes_path(flag) ? " -F" : "";
            script +=
                flag.choices.empty() ? "\n" : " -a " + quoted(joined(flag.choices, " ")) + "\n";
        }
    }
    return script;
}

class Completion final : public Command {
public:
    std::vector<Flag> flags() override {
        return {{"SHELL", &shell_, "SHELL", "The shell", {"bash", "zsh", "fish"}, true},
                output_flag(output_)};
    }

    ExitStatus run() override {
        write_file(output_, shell_ == "bash"  ? bash_script()
                            : shell_ == "zsh" ? zsh_script()
                                              : fish_script());
        return ExitStatus::fine;
    }

private:
    std::string shell_;
    std::string output_;
};

const Registration<Completion> registration("completion", "Print a shell's completion script");

} // namespace
} // namespace loopsim::cli
