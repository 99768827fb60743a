#include "scenario/unknown_words.h"

#include "scenario/language.h"
#include "scenario/yaml_mistakes.h"

#include <fmt/core.h>

namespace loopsim::scenario {
namespace {

const Form* any_form(std::string_view typed) {
    for (const Form* form : all_forms()) {
        if (is_word(typed, form->word)) {
            return form;
        }
    }
    return nullptr;
}

/// Help for a key and its value that YAML read as one word; empty if that is not what happened.
std::string punctuation_help(std::string_view typed) {
    if (typed.find("：") != std::string_view::npos) {
        return "this has a full-width colon; write `:` and a space";
    }
    if (starts_with_odd_space(typed)) {
        return "indent with ordinary spaces, not no-break or full-width ones";
    }
    if (typed.find(':') != std::string_view::npos) {
        return "put an ordinary space after the colon";
    }
    if (typed.starts_with('-')) {
        return "put an ordinary space after the `-`";
    }
    const std::string_view first = typed.substr(0, typed.find_first_of(" ("));
    if (const Form* form = any_form(first); form != nullptr && first.size() < typed.size()) {
        return fmt::format("write `{}: …`, with a colon", form->word);
    }
    return {};
}

bool follows_text_on_its_line(const Node& word, const Node* previous) {
    return previous != nullptr && previous->shape == Shape::map && previous->entries() == 1 &&
           is_word(previous->key(0).text(), "log") && previous->value(0).style == Style::plain &&
           previous->position.line == word.position.line;
}

void report_other_host(const Node& word, std::string_view what, const std::string& hosts,
                       const HostName& host, Problems& problems) {
    problems.add(word.position,
                 fmt::format("the host {} has no `{}`; it is on {}", host.text, what, hosts),
                 "choose one of those with `host` or `--host`");
}

} // namespace

bool belongs(const Form& form, Place place) {
    return (form.role == Role::step) == (place == Place::body);
}

void report_unknown_form(const Node& word, Place place, const Node* previous, const HostName& host,
                         Problems& problems) {
    std::vector<std::string_view> candidates;
    const Form* elsewhere = nullptr;
    for (const Form* form : all_forms()) {
        if (belongs(*form, place) && is_on(*form, host)) {
            candidates.push_back(form->word);
        } else if (belongs(*form, place) && is_word(word.text(), form->word) &&
                   (elsewhere == nullptr || form->hosts == family_of(host))) {
            elsewhere = form;
        }
    }
    if (elsewhere != nullptr) {
        report_other_host(word, elsewhere->word,
                          hosts_text(elsewhere->hosts, elsewhere->since_node), host, problems);
        return;
    }
    if (const Form* misplaced = any_form(word.text())) {
        problems.add(word.position,
                     fmt::format(fmt::runtime(place == Place::body
                                                  ? "`{}` is part of a promise chain, not a step"
                                                  : "`{}` is a step, not part of a promise chain"),
                                 misplaced->word),
                     fmt::format(fmt::runtime(place == Place::body ? "write `promise: [{}: …]`"
                                                                   : "write `then: [{}: …]`"),
                                 misplaced->word));
        return;
    }
    std::string help = punctuation_help(word.text());
    if (help.empty()) {
        help = did_you_mean(word.text(), candidates);
        if (follows_text_on_its_line(word, previous)) {
            help += " If it is part of the text before the comma, put that text in quotes";
        } else if (place == Place::chain) {
            help += " A chain starts from a named promise with `of: NAME`";
        }
    }
    problems.add(word.position,
                 fmt::format("unknown {} {}", place == Place::body ? "step" : "source or link",
                             in_backticks(word.text())),
                 help);
}

void report_unknown_key(const Node& key, const Form& form, const HostName& host,
                        Problems& problems) {
    const bool is_top_level = &form == &top_level_form(family_of(host));
    const Hosts others = host.is_node() ? Hosts::web : Hosts::node;
    if (const Parameter* other = find_parameter(top_level_form(others), key.text());
        other != nullptr && is_top_level) {
        report_other_host(key, other->key, hosts_text(others), host, problems);
        return;
    }
    std::vector<std::string_view> keys;
    keys.reserve(form.parameters.size());
    for (const Parameter& parameter : form.parameters) {
        keys.push_back(parameter.key);
    }
    std::string help = punctuation_help(key.text());
    if (const Form* step = any_form(key.text()); step != nullptr && step->word != "name") {
        help = fmt::format("`{0}` goes in a list{1}: write `- {0}: …` or `[{0}: …]`", step->word,
                           is_top_level ? " under `script`" : "");
    } else if (keys.size() == 1 && keys.front() == "text") {
        help = "text that holds braces or `: ` needs quotes";
    } else if (help.empty()) {
        constexpr std::size_t most_listed = 6;
        help = did_you_mean(key.text(), keys);
        if (is_top_level) {
            help += " A key that only holds anchors starts with `x-`";
        } else if (keys.size() > 1 && keys.size() <= most_listed) {
            help += " It takes " + alternatives(keys);
        }
    }
    problems.add(key.position,
                 fmt::format("unknown key {} {}", in_backticks(key.text()),
                             is_top_level ? "at the top level" : fmt::format("in `{}`", form.word)),
                 help);
}

} // namespace loopsim::scenario
