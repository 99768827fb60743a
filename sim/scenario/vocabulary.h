#pragma once

#include "core/host_name.h"

#include <cstdint>
#include <string_view>
#include <vector>

// The scenario language is declared once, as data. The checker, the JSON Schema, the reference
// page and the export to JavaScript all read these declarations.

namespace loopsim::scenario {

/// What a value may be, and which members of Value then hold it.
enum class Type : std::uint8_t {
    /// `text`, as typed.
    text,
    /// A log line. `items`: text, and a `refers` for each ${variable}.
    template_text,
    /// `number`, in microseconds.
    time,
    /// A time or a range. `number`: the shortest; `items`: for a range, the longest, as a `time`.
    duration,
    /// `number`, not negative.
    count,
    /// `number`
    integer,
    /// `number`, 0 or 1.
    flag,
    /// One of Parameter::words. `number`: its index; `text`: its declared spelling.
    word,
    /// A name of the author's own in Parameter::space. `text`; `number`: its slot in that space.
    declares,
    /// A name that something declares in Parameter::space. `text`; `number`: its slot.
    refers,
    /// Steps that run in the function around them. `items`: steps.
    block,
    /// Steps that are a function of their own. `items`: steps.
    body,
    /// A name or a chain. `items`: at most one source, then links; a name becomes `of: NAME`.
    promise,
    /// `items`: promises.
    promises,
    /// `text`: the comparison; `items`: its two sides, each an `integer` or a `refers`.
    test,
    /// Variable → integer. `items`: a `declares` for each, whose one item is the `integer`.
    assignments,
    /// A map with the keys of Parameter::form. `form`; `items`: the fields that were given.
    record,
    /// `items`: each as Parameter::element says.
    list,
    /// Name → Parameter::element. `items`: a `declares` for each, whose one item is its value.
    named,
    /// Nested maps of names. `items`: a `declares` for each, whose items are its children.
    tree,
    /// A step, source or link. `form`; `items`: the fields that were given.
    step,
};

struct Form;

/// A key of a step or of a record.
struct Parameter {
    std::string_view key;
    Type type;
    std::string_view about{};
    bool is_required = false;
    /// For `declares`, `refers`, `named` and `tree`: the kind of name, as messages call it. Each
    /// kind is a namespace. "element" starts with window and document, and "agent" with main.
    std::string_view space{};
    /// For `word`: what is allowed. For `text`: what an editor should offer.
    std::vector<std::string_view> words{};
    /// For `record`.
    const Form* form = nullptr;
    /// For `list` and `named`.
    const Parameter* element = nullptr;
    /// For a `body`: a word that steps written inside it can ask for with Form::needs.
    std::string_view provides{};
};

enum class Role : std::uint8_t { step, source, link, record };
enum class Hosts : std::uint8_t { all, web, node };

/// A step, a promise source, a link, or a record such as an entry of `input`.
struct Form {
    std::string_view word;
    Role role = Role::step;
    Hosts hosts = Hosts::all;
    std::string_view about{};
    /// A value that is not a map of these keys is the first parameter's: `setTimeout: [log: a]`.
    /// A form with no required parameter may be a bare word.
    std::vector<Parameter> parameters{};
    /// The JavaScript it stands for; see export_javascript for the placeholders.
    /// Empty if it has none, and the export then refuses it by name.
    std::string_view javascript{};
    /// Must be written inside a body that provides this word, however deep in callbacks.
    std::string_view needs{};
    /// Among Node hosts, the first that has it.
    int since_node = oldest_node;
};

/// The steps and top-level keys that one family of hosts adds to the language. Two families may
/// each declare a form or a key with the same word.
struct Vocabulary {
    std::vector<Form> forms;
    std::vector<Parameter> top_level;
};

const Vocabulary& general_vocabulary();
const Vocabulary& web_vocabulary();
const Vocabulary& node_vocabulary();

/// The parameters of a CALLBACK: `do`, `name` (declared in the space "callback"), then `options`.
std::vector<Parameter> callback_parameters(std::vector<Parameter> options = {},
                                           std::string_view provides = {});

} // namespace loopsim::scenario
