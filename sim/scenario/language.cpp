#include "scenario/language.h"

#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace loopsim::scenario {
namespace {

Form top_level_with(const Vocabulary& family) {
    Form form{
        .word = "scenario", .role = Role::record, .parameters = general_vocabulary().top_level};
    form.parameters.insert(form.parameters.end(), family.top_level.begin(), family.top_level.end());
    return form;
}

bool is_required(const Parameter& parameter) {
    return parameter.is_required;
}

char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

} // namespace

const std::vector<const Form*>& all_forms() {
    static const std::vector<const Form*> forms = [] {
        std::vector<const Form*> result;
        for (const Vocabulary* family :
             {&general_vocabulary(), &web_vocabulary(), &node_vocabulary()}) {
            for (const Form& form : family->forms) {
                if (form.role != Role::record) {
                    result.push_back(&form);
                }
            }
        }
        return result;
    }();
    return forms;
}

const Form& top_level_form(Hosts family) {
    static const Form web = top_level_with(web_vocabulary());
    static const Form node = top_level_with(node_vocabulary());
    return family == Hosts::node ? node : web;
}

Hosts family_of(const HostName& host) {
    return host.is_node() ? Hosts::node : Hosts::web;
}

bool is_on(const Form& form, const HostName& host) {
    return (form.hosts == Hosts::all || form.hosts == family_of(host)) &&
           (!host.is_node() || host.version >= form.since_node);
}

std::string hosts_text(Hosts hosts, int since_node) {
    const std::string web = "browser, browser-2023, chromium and firefox";
    const std::string node = fmt::format("node{} to node{}", since_node, newest_node);
    return hosts == Hosts::web ? web : hosts == Hosts::node ? node : web + ", and " + node;
}

bool is_word(std::string_view typed, std::string_view word) {
    // Few words have spaces around them, and this is called for every candidate.
    if (typed.size() > word.size() && (typed.front() <= ' ' || typed.back() <= ' ')) {
        typed = trimmed(typed);
    }
    return std::equal(typed.begin(), typed.end(), word.begin(), word.end(),
                      [](char left, char right) { return lower(left) == lower(right); });
}

bool is_slip_for(std::string_view typed, std::string_view word) {
    while (!typed.empty() && !word.empty() && lower(typed.front()) == lower(word.front())) {
        typed.remove_prefix(1);
        word.remove_prefix(1);
    }
    while (!typed.empty() && !word.empty() && lower(typed.back()) == lower(word.back())) {
        typed.remove_suffix(1);
        word.remove_suffix(1);
    }
    const bool is_swap = typed.size() == 2 && word.size() == 2 &&
                         lower(typed[0]) == lower(word[1]) && lower(typed[1]) == lower(word[0]);
    return is_swap || (typed.size() <= 1 && word.size() <= 1);
}

const Parameter* find_parameter(const Form& form, std::string_view typed) {
    for (const Parameter& parameter : form.parameters) {
        if (is_word(typed, parameter.key)) {
            return &parameter;
        }
    }
    return nullptr;
}

bool hides_its_key(const Form& form) {
    if (form.parameters.size() != 1) {
        return false;
    }
    const Type type = form.parameters.front().type;
    return type == Type::assignments || type == Type::named || type == Type::tree ||
           type == Type::record;
}

bool has_short_form(const Form& form) {
    return !form.parameters.empty() &&
           std::none_of(form.parameters.begin() + 1, form.parameters.end(), is_required);
}

bool may_be_bare(const Form& form) {
    return std::none_of(form.parameters.begin(), form.parameters.end(), is_required);
}

} // namespace loopsim::scenario
