#include "command.h"
#include "core/error.h"
#include "core/output.h"
#include "core/text.h"
#include "flag_text.h"
#include "messages.h"
#include "run/input.h"

#include <CLI/CLI.hpp>

#include <charconv>
#include <csignal>
#include <new>

namespace loopsim::cli {

namespace {

std::string did_you_mean(std::string_view typed, const std::vector<std::string>& words) {
    const std::vector<std::string_view> candidates(words.begin(), words.end());
    return "did you mean `" + std::string(nearest_word(typed, candidates)) + "`?";
}

std::string checked_choice(const Flag& flag, const std::string& typed) {
    if (flag.choices.empty()) {
        return typed;
    }
    for (const std::string& choice : flag.choices) {
        if (lower_case(choice) == lower_case(trimmed(typed))) {
            return choice;
        }
    }
    throw InputError(std::string(flag.names) + " cannot be `" + typed + "`",
                     did_you_mean(typed, flag.choices) + " It takes " + joined(flag.choices, ", "));
}

std::uint64_t whole_number(const Flag& flag, std::string_view typed) {
    std::string digits(trimmed(typed));
    std::erase(digits, '_');
    const char* const end = digits.data() + digits.size();
    std::uint64_t number = 0;
    const auto [rest, error] = std::from_chars(digits.data(), end, number);
    if (error != std::errc{} || rest != end) {
        throw InputError(std::string(flag.names) + " takes a whole number" +
                         (error == std::errc::result_out_of_range ? " below 2^64" : "") +
                         ", not `" + std::string(typed) + "`");
    }
    return number;
}

void store(const Flag& flag, const std::string& typed) {
    if (const auto* text = std::get_if<std::string*>(&flag.target)) {
        **text = checked_choice(flag, typed);
    } else if (const auto* optional = std::get_if<std::optional<std::string>*>(&flag.target)) {
        **optional = checked_choice(flag, typed);
    } else if (const auto* list = std::get_if<std::vector<std::string>*>(&flag.target)) {
        (*list)->push_back(checked_choice(flag, typed));
    } else {
        *std::get<std::optional<std::uint64_t>*>(flag.target) = whole_number(flag, typed);
    }
}

void declare(CLI::App& app, const Flag& flag) {
    const std::string names(flag.names);
    std::string help(flag.help);
    if (bool* const* is_set = std::get_if<bool*>(&flag.target)) {
        app.add_flag(names, **is_set, help);
        return;
    }
    if (has_few_choices(flag)) {
        help += " [" + joined(flag.choices, ", ") + "]";
    }
    const auto store_all = [flag](const CLI::results_t& values) {
        for (const std::string& value : values) {
            store(flag, value);
        }
        return true;
    };
    CLI::Option* option = app.add_option(names, store_all, help);
    option->required(flag.is_required)
        ->type_name(is_positional(flag) ? "" : std::string(flag.value_name));
    if (is_repeatable(flag)) {
        option->take_all();
        if (is_positional(flag)) {
            option->expected(1, -1)->allow_extra_args();
        }
    }
}

/// Says what was wrong with the words that the parser had no use for.
[[noreturn]] void refuse_extras(const CLI::App& app) {
    const std::string word = app.remaining().front();
    if (!word.starts_with('-') || word.size() == 1) {
        throw InputError("`" + word + "` is one argument too many",
                         "see `" + app.get_name() + " --help`");
    }
    std::vector<std::string> flags;
    for (const CLI::Option* option : app.get_options()) {
        for (const std::string& name : option->get_lnames()) {
            flags.push_back("--" + name);
        }
    }
    throw InputError("unknown flag `" + word + "`", did_you_mean(word, flags));
}

/// Returns false if it printed the help or the version, and there is no more to do.
bool parse(CLI::App& app, int argc, const char* const* argv) {
    try {
        app.parse(argc, argv);
        return true;
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        write_file("-", text.str());
        return false;
    } catch (const CLI::ExtrasError&) {
        refuse_extras(app);
    } catch (const CLI::ParseError& error) {
        throw InputError(error.what(), "see `" + app.get_name() + " --help`");
    }
}

ExitStatus run_command(const CommandEntry& entry, int argc, const char* const* argv) {
    CLI::App app{std::string(entry.summary), "loopsim " + std::string(entry.name)};
    for (const Flag& flag : entry.command->flags()) {
        declare(app, flag);
    }
    return parse(app, argc, argv) ? entry.command->run() : ExitStatus::fine;
}

CommandEntry command_named(const std::string& word) {
    std::vector<std::string> names;
    for (const CommandEntry& entry : commands()) {
        if (entry.name == lower_case(word)) {
            return entry;
        }
        names.emplace_back(entry.name);
    }
    throw InputError("unknown command `" + word + "`",
                     is_input_path(word) ? "to run a file, write `loopsim run " + word + "`"
                     : word == "version" ? did_you_mean(word, {"--version"})
                                         : did_you_mean(word, names));
}

// Only the command that was asked for is declared to the parser, which keeps start-up short.
ExitStatus dispatch(int argc, char** argv) {
    const auto is_word = [&](int index) {
        return index < argc && *argv[index] != '\0' && *argv[index] != '-';
    };
    const std::string word = argc > 1 ? argv[1] : "";
    if (word == "help" && is_word(2)) {
        const char* const asking[] = {argv[2], "--help"};
        return run_command(command_named(argv[2]), 2, asking);
    }
    if (word != "help" && is_word(1)) {
        return run_command(command_named(word), argc - 1, argv + 1);
    }

    CLI::App app{"A deterministic simulator of the JavaScript event loop", "loopsim"};
    app.set_version_flag("--version", "loopsim " LOOPSIM_VERSION);
    app.footer(
        "`loopsim COMMAND --help` lists a command's flags. To begin, try `loopsim lessons`.");
    for (const CommandEntry& entry : commands()) {
        app.add_subcommand(std::string(entry.name), std::string(entry.summary))->group("Commands");
    }
    if (word.empty()) {
        tell(app.help());
        return ExitStatus::bad_input;
    }
    if (word == "help" || parse(app, argc, argv)) {
        write_file("-", app.help());
    }
    return ExitStatus::fine;
}

ExitStatus report_errors(int argc, char** argv) {
    try {
        return dispatch(argc, argv);
    } catch (const InputError& error) {
        tell(render(error, standard_error_is_coloured()));
        return ExitStatus::bad_input;
    } catch (const LimitReached& reached) {
        tell("loopsim: error: the limit on " + std::string(to_text(reached.limit())) +
             " was reached\n");
    } catch (const std::logic_error& fault) {
        tell(render(own_fault(fault), standard_error_is_coloured()));
        return ExitStatus::bad_input;
    } catch (const std::bad_alloc&) {
        tell("loopsim: error: out of memory\n");
    }
    return ExitStatus::limit;
}

} // namespace

} // namespace loopsim::cli

int main(int argc, char** argv) {
    // A closed pipe or a file past its size limit is then an error of `write`, and is reported.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    return static_cast<int>(loopsim::cli::report_errors(argc, argv));
}
