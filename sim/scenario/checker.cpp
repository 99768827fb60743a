#include "scenario/checker.h"

#include "core/text.h"
#include "scenario/language.h"
#include "scenario/names.h"
#include "scenario/scalars.h"
#include "scenario/surroundings.h"
#include "scenario/unknown_words.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace loopsim::scenario {
namespace {

std::string_view shape_text(const Node& node) {
    return node.shape == Shape::list ? "a list" : node.shape == Shape::map ? "a map" : "text";
}

std::string mismatch_help(Type type, const Node& node) {
    if (node.shape == Shape::map && node.entries() > 0 && node.key(0).text().starts_with('-')) {
        return "put an ordinary space after the `-`";
    }
    if (type == Type::block || type == Type::body) {
        return node.is_null() ? "indent the steps below it, or write `[]` for none"
                              : "start each step with `- `, or put them all in [ ]";
    }
    if (type == Type::text || type == Type::template_text) {
        return node.is_null()
                   ? "text that starts with `#` or `&` needs quotes; no text at all is \"\""
                   : "text that holds brackets or `: ` needs quotes";
    }
    return type == Type::promise ? "a chain is a list: `[sleep: 5, then: [log: done]]`" : "";
}

/// Editors read `$schema`, and `x-` keys are a place to define anchors.
bool is_ignored_at_top_level(std::string_view key) {
    return key == "$schema" || key.starts_with("x-");
}

class Checker {
public:
    Checker(const HostName& host, Problems& problems) : host_(host), problems_(problems) {
        for (const Form* form : all_forms()) {
            if (is_on(*form, host)) {
                (belongs(*form, Place::body) ? steps_ : chain_forms_).push_back(form);
            }
        }
    }

    Program check(const Node& root) {
        Value checked = record(top_level_form(family_of(host_)), root, root.position);
        add_default_page(checked);
        names_.report(problems_);
        return {host_, checked, names_.spaces(), {}, {}, arena_};
    }

private:
    using Values = std::vector<Value>;

    Value holding(Type type, const Node& node, const Values& items) {
        return {.type = type, .position = node.position, .items = arena_->keep<Value>(items)};
    }

    /// JavaScript with no `dom` runs on the page that snippets take for granted.
    void add_default_page(Value& root) {
        const Parameter* dom = find_parameter(*root.form, "dom");
        if (dom != nullptr && root.find("js") != nullptr && root.find("dom") == nullptr) {
            static const Document page = read_json(R"({"outer": {"inner": {}}})");
            Values fields(root.items.begin(), root.items.end());
            add_field(fields, *root.form, *dom, page.root, "dom");
            root.items = arena_->keep<Value>(fields);
        }
    }

    /// `owner` is what messages call the value: its key, or its step's word.
    std::optional<Value> value(const Parameter& parameter, const Node& node, std::string_view owner,
                               const Form* form = nullptr) {
        const auto has_shape = [&](Shape shape) {
            return expect(shape, parameter.type, node, owner);
        };
        switch (parameter.type) {
        case Type::block:
        case Type::body:
            return has_shape(Shape::list) ? std::optional(body(parameter, node, form))
                                          : std::nullopt;
        case Type::promise:
            return promise(node, owner);
        case Type::promises:
            return has_shape(Shape::list) ? std::optional(promises(node, owner)) : std::nullopt;
        case Type::record:
            return record(*parameter.form, node, node.position);
        case Type::list:
            return list(parameter, node, owner);
        case Type::assignments:
        case Type::named:
        case Type::tree:
            if (parameter.type == Type::tree && node.is_null()) {
                return Value{Type::tree, node.position};
            }
            return has_shape(Shape::map) ? std::optional(named(parameter, node)) : std::nullopt;
        default:
            return has_shape(Shape::scalar) ? scalar(parameter, node) : std::nullopt;
        }
    }

    bool expect(Shape shape, Type type, const Node& node, std::string_view owner) {
        if (node.shape == shape) {
            return true;
        }
        problems_.add(node.position,
                      node.is_null()
                          ? fmt::format("{} needs {}", in_backticks(owner), type_text(type))
                          : fmt::format("{} takes {}, not {}", in_backticks(owner), type_text(type),
                                        shape_text(node)),
                      mismatch_help(type, node));
        return false;
    }

    std::optional<Value> scalar(const Parameter& parameter, const Node& node) {
        try {
            return read_scalar(parameter, node, names_, *arena_);
        } catch (const InputError& error) {
            problems_.add(node.position, error);
            return std::nullopt;
        }
    }

    std::optional<Value> list(const Parameter& parameter, const Node& node,
                              std::string_view owner) {
        const Parameter& element = *parameter.element;
        if (node.is_null() && !expect(Shape::list, Type::list, node, owner)) {
            return std::nullopt;
        }
        Values items;
        items.reserve(node.children().size());
        for (const Node& item : node.as_list()) {
            if (element.type == Type::list && item.shape != Shape::list) {
                problems_.add(item.position, fmt::format("`{}` takes a list of lists", owner),
                              "write `[[a, b], …]`");
                break;
            }
            if (std::optional<Value> checked = value(element, item, owner)) {
                items.push_back(*checked);
            }
        }
        return holding(Type::list, node, items);
    }

    /// A map whose keys are the author's names.
    Value named(const Parameter& parameter, const Node& node) {
        static const Parameter integer{"value", Type::integer};
        const Parameter key{.key = parameter.key, .type = Type::declares, .space = parameter.space};
        Values entries;
        std::unordered_set<std::string_view> seen;
        for (std::size_t entry = 0; entry < node.entries(); ++entry) {
            std::optional<Value> name = value(key, node.key(entry), parameter.key);
            if (!name) {
                continue;
            }
            const std::string_view text = trimmed(node.key(entry).text());
            const bool is_agent = parameter.space == "agent";
            if (parameter.type == Type::tree || is_agent ? !names_.introduce(parameter.space, text)
                                                         : !seen.insert(text).second) {
                problems_.add(name->position,
                              fmt::format("duplicate {} {}", parameter.space, in_backticks(text)),
                              "that name is already taken");
            }
            const Parameter& element = parameter.type == Type::tree    ? parameter
                                       : parameter.type == Type::named ? *parameter.element
                                                                       : integer;
            if (std::optional<Value> content = value(element, node.value(entry), text)) {
                name->items = parameter.type == Type::tree ? content->items
                                                           : arena_->keep<Value>({&*content, 1});
                entries.push_back(*name);
            }
        }
        return holding(parameter.type, node, entries);
    }

    Value record(const Form& form, const Node& node, SourcePosition position) {
        Values fields;
        if (node.shape == Shape::map && !hides_its_key(form)) {
            add_keyed_fields(fields, form, node, position);
        } else if (!node.is_null() || !may_be_bare(form)) {
            add_only_field(fields, form, node);
        }
        return {.type = form.role == Role::record ? Type::record : Type::step,
                .position = position,
                .items = arena_->keep<Value>(fields),
                .form = &form};
    }

    void add_only_field(Values& fields, const Form& form, const Node& node) {
        if (has_short_form(form)) {
            add_field(fields, form, form.parameters.front(), node, form.word);
        } else if (form.parameters.empty()) {
            problems_.add(node.position, fmt::format("`{}` takes no value", form.word),
                          "write the word alone");
        } else {
            problems_.add(node.position, fmt::format("`{}` takes a map", form.word),
                          "write " + outline(form));
        }
    }

    static std::string outline(const Form& form) {
        std::string keys;
        for (const Parameter& parameter : form.parameters) {
            if (parameter.is_required) {
                keys += fmt::format("{}{}: …", keys.empty() ? "" : ", ", parameter.key);
            }
        }
        return fmt::format("`{{{}}}`", keys);
    }

    void add_field(Values& fields, const Form& form, const Parameter& parameter, const Node& node,
                   std::string_view called) {
        if (std::optional<Value> field = value(parameter, node, called, &form)) {
            field->parameter = &parameter;
            fields.push_back(*field);
        }
    }

    void add_keyed_fields(Values& fields, const Form& form, const Node& map,
                          SourcePosition position) {
        std::vector<const Parameter*> given;
        bool has_unknown_key = false;
        fields.reserve(std::min(map.entries(), form.parameters.size()));
        for (std::size_t entry = 0; entry < map.entries(); ++entry) {
            const Node& key = map.key(entry);
            const Parameter* parameter = find_parameter(form, key.text());
            if (parameter == nullptr) {
                if (&form != &top_level_form(family_of(host_)) ||
                    !is_ignored_at_top_level(key.text())) {
                    has_unknown_key = true;
                    report_unknown_key(key, form, host_, problems_);
                    check_as_nearest_key(form, key, map.value(entry));
                }
            } else if (std::find(given.begin(), given.end(), parameter) != given.end()) {
                problems_.add(key.position, fmt::format("duplicate key `{}`", parameter->key),
                              "give each key once; keys ignore letter case");
            } else {
                given.push_back(parameter);
                add_field(fields, form, *parameter, map.value(entry), parameter->key);
            }
        }
        for (const Parameter& parameter : form.parameters) {
            if (parameter.is_required && !has_unknown_key &&
                std::find(given.begin(), given.end(), &parameter) == given.end()) {
                problems_.add(position, fmt::format("`{}` needs `{}`", form.word, parameter.key),
                              "write " + outline(form));
            }
        }
        if (form.word == "try" && given.size() == 1 && !has_unknown_key) {
            problems_.add(position, "`try` needs `do`, and `catch` or `finally`");
        }
    }

    /// What is under a mistyped word has errors and declares names too.
    void check_as_nearest_key(const Form& form, const Node& key, const Node& node) {
        for (const Parameter& parameter : form.parameters) {
            if (is_slip_for(key.text(), parameter.key)) {
                value(parameter, node, parameter.key, &form);
                return;
            }
        }
    }

    Value body(const Parameter& parameter, const Node& node, const Form* form) {
        Values steps;
        steps.reserve(node.children().size());
        if (parameter.type == Type::body) {
            surroundings_.enter(form, parameter);
        }
        add_forms(steps, node, Place::body);
        if (parameter.type == Type::body) {
            surroundings_.leave();
        }
        return holding(parameter.type, node, steps);
    }

    std::optional<Value> promise(const Node& node, std::string_view owner) {
        if (node.shape == Shape::scalar) {
            return holding(Type::promise, node,
                           {record(*find_form("of", Place::chain), node, node.position)});
        }
        if (!expect(Shape::list, Type::promise, node, owner)) {
            return std::nullopt;
        }
        Values chain;
        add_forms(chain, node, Place::chain);
        for (std::size_t index = 1; index < chain.size(); ++index) {
            const Value& item = chain[index];
            if (item.form->role == Role::source) {
                problems_.add(
                    item.position,
                    fmt::format("`{}` starts a chain, so it must come first", item.form->word),
                    "to go on with another promise, `return` it from a `then`");
            } else if (item.form->word == "name" && chain[index - 1].form->word == "new" &&
                       !item.items.empty()) {
                names_.allow_settling(item.items.front());
            }
        }
        return holding(Type::promise, node, chain);
    }

    Value promises(const Node& node, std::string_view owner) {
        Values chains;
        chains.reserve(node.children().size());
        for (const Node& item : node.children()) {
            if (std::optional<Value> checked = promise(item, owner)) {
                chains.push_back(*checked);
            }
        }
        return holding(Type::promises, node, chains);
    }

    const Form* find_form(std::string_view typed, Place place,
                          bool (*matches)(std::string_view, std::string_view) = is_word) const {
        typed = trimmed(typed);
        const std::vector<const Form*>& forms = place == Place::body ? steps_ : chain_forms_;
        const auto found = std::find_if(forms.begin(), forms.end(), [&](const Form* form) {
            return matches(typed, form->word);
        });
        return found != forms.end() ? *found : nullptr;
    }

    void add_forms(Values& items, const Node& list, Place place) {
        const Node* previous = nullptr;
        for (const Node& item : list.children()) {
            if (item.shape == Shape::list) {
                // As `- *steps` gives.
                add_forms(items, item, place);
            } else if (item.shape == Shape::scalar) {
                add_form(items, item, {.position = item.position}, place, previous);
            } else if (item.entries() == 0) {
                problems_.add(item.position, "this item is empty", "remove it, or write a step");
            } else {
                add_form(items, item.key(0), item.value(0), place, nullptr);
                if (item.entries() > 1) {
                    report_second_key(item, place);
                }
            }
            previous = &item;
        }
    }

    void report_second_key(const Node& item, Place place) {
        const std::string first = in_backticks(item.key(0).text());
        const std::string second = in_backticks(item.key(1).text());
        const Form* form = find_form(item.key(0).text(), place);
        const bool is_option =
            form != nullptr && find_parameter(*form, item.key(1).text()) != nullptr;
        problems_.add(item.key(1).position,
                      first == second
                          ? fmt::format("duplicate key {}", first)
                          : fmt::format("a step has one key, but {} is beside {}", second, first),
                      is_option ? fmt::format("indent {} further, as a key of {}", second, first)
                                : "start each step with its own `- `");
    }

    void add_form(Values& items, const Node& word, const Node& argument, Place place,
                  const Node* previous) {
        const Form* form = find_form(word.text(), place);
        if (form == nullptr) {
            report_unknown_form(word, place, previous, host_, problems_);
            form = find_form(word.text(), place, is_slip_for);
            if (form == nullptr || argument.is_null()) {
                return;
            }
        }
        items.push_back(record(*form, argument, word.position));
        surroundings_.check(items.back(), argument);
    }

    const HostName& host_;
    Problems& problems_;
    /// Those that the host has.
    std::vector<const Form*> steps_;
    std::vector<const Form*> chain_forms_;
    std::shared_ptr<Arena> arena_ = std::make_shared<Arena>();
    Names names_{*arena_};
    Surroundings surroundings_{names_, problems_};
};

} // namespace

Program check_document(const Node& root, const HostName& host, Problems& problems) {
    return Checker(host, problems).check(root);
}

} // namespace loopsim::scenario
