#include "scenario/export_steps.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace loopsim::scenario {
namespace {

constexpr std::size_t indent_step = 2;

bool is_name_link(const Value& item) {
    return item.form->word == "name";
}

/// Every host has these steps, but the engines behind the older Node hosts lack their API.
int first_node_with(std::string_view word) {
    return word == "queueMicrotask" ? 11
           : word == "allSettled"   ? 12
           : word == "any"          ? 15
                                    : oldest_node;
}

/// A range is drawn anew in each run.
std::string duration_code(const DurationRange& range) {
    const std::string shortest = milliseconds_text(range.shortest);
    return range.is_open() ? fmt::format("({} + Math.floor(Math.random() * {}))", shortest,
                                         (range.longest - range.shortest) / one_millisecond + 1)
                           : shortest;
}

} // namespace

StepWriter::StepWriter(const Program& program, Identifiers& identifiers, Problems& problems)
    : program_(&program), identifiers_(&identifiers), problems_(&problems) {
    find_settled_promises(program.root);
}

void StepWriter::find_settled_promises(const Value& value) {
    if (value.type == Type::step &&
        (value.form->word == "resolve" || value.form->word == "reject")) {
        settled_by_name_.insert(value.number_of("promise", -1));
    }
    for (const Value& item : value.items) {
        find_settled_promises(item);
    }
}

std::string StepWriter::statements(const Value& body) {
    for (const Value& step : body.items) {
        write_step(step, step.form->javascript);
        write_text("\n", 0);
    }
    return std::exchange(code_, {});
}

std::string StepWriter::braced(const Value& body) {
    write_block(body);
    return std::exchange(code_, {});
}

const std::vector<Piece>& StepWriter::template_of(std::string_view text) {
    const auto [entry, is_new] = templates_.try_emplace(text.data());
    if (is_new) {
        entry->second = parse_template(text);
        const std::vector<std::string_view> words = identifiers_in(text);
        used_words_.insert(words.begin(), words.end());
    }
    return entry->second;
}

/// Each new line in `text` is indented by `indent` more than it says.
void StepWriter::write_text(std::string_view text, std::size_t indent) {
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        code_.append(text.substr(0, end + 1)).append(indent, ' ');
        text.remove_prefix(end + 1);
        indent_ = indent + std::min(text.find_first_not_of(' '), text.size());
    }
    code_ += text;
}

void StepWriter::write_block(const Value& body) {
    const std::size_t indent = indent_;
    code_ += '{';
    for (const Value& step : body.items) {
        write_text("\n", indent + indent_step);
        write_step(step, step.form->javascript);
    }
    write_text(body.items.empty() ? "}" : "\n}", indent);
}

void StepWriter::write_step(const Value& step, std::string_view javascript) {
    const std::string_view word = step.form->word;
    const std::vector<const Piece*> pieces = choose_pieces(template_of(javascript), step);
    const bool is_refused =
        pieces.empty() || std::any_of(pieces.begin(), pieces.end(), [&](const Piece* piece) {
            return piece->kind == Piece::Kind::refusal ||
                   (piece->kind == Piece::Kind::field && step.find(piece->text) == nullptr);
        });
    if (is_refused) {
        problems_->add(step.position, fmt::format("JavaScript cannot express this `{}`", word));
        return;
    }
    if (program_->host.is_node() && program_->host.version < first_node_with(word)) {
        problems_->add(
            step.position, fmt::format("Node {} has no API for `{}`", program_->host.version, word),
            fmt::format("export for node{} or later with `--host`", first_node_with(word)));
    }
    for (const Value& field : step.items) {
        const std::string_view key = field.parameter->key;
        if (key != "name" && std::none_of(pieces.begin(), pieces.end(), [&](const Piece* piece) {
                return piece->kind != Piece::Kind::text && piece->text == key;
            })) {
            problems_->add(field.position,
                           fmt::format("JavaScript cannot express this `{}` of `{}`", key, word));
        }
    }
    const std::size_t indent = indent_;
    for (const Piece* piece : pieces) {
        if (piece->kind == Piece::Kind::text) {
            write_text(piece->text, indent);
        } else if (piece->kind == Piece::Kind::field) {
            const Value& field = step.at(piece->text);
            write_value(field, *field.parameter, piece->detail);
        }
    }
}

void StepWriter::write_value(const Value& value, const Parameter& parameter,
                             std::string_view mode) {
    static const Parameter variable{.key = "variable", .type = Type::refers, .space = "variable"};
    switch (value.type) {
    case Type::template_text:
        return write_template_text(value);
    case Type::time:
    case Type::duration:
        code_ += duration_code(value.range());
        return;
    case Type::count:
    case Type::integer:
        code_ += std::to_string(value.number);
        return;
    case Type::flag:
        code_ += value.number != 0 ? "true" : "false";
        return;
    case Type::declares:
    case Type::refers:
        code_ +=
            mode == "text" ? string_literal(value.text) : identifiers_->of(parameter.space, value);
        return;
    case Type::body:
        code_ += mode == "block" ? "" : fmt::format("({}) => ", parameter.provides);
        return write_block(value);
    case Type::block:
        return write_block(value);
    case Type::promise:
        return write_chain(value, mode == "statement");
    case Type::promises:
        return write_items(value, parameter);
    case Type::list:
        return write_items(value, *parameter.element);
    case Type::test:
        write_value(value.items[0], variable, {});
        code_ +=
            fmt::format(" {}{} ", value.text, value.text == "==" || value.text == "!=" ? "=" : "");
        return write_value(value.items[1], variable, {});
    case Type::assignments:
        return write_assignments(value, mode == "add" ? "+=" : "=");
    default:
        code_ += string_literal(value.text);
    }
}

void StepWriter::write_items(const Value& list, const Parameter& element) {
    code_ += '[';
    for (const Value& item : list.items) {
        code_ += &item == list.items.data() ? "" : ", ";
        write_value(item, element, {});
    }
    code_ += ']';
}

void StepWriter::write_template_text(const Value& text) {
    const bool is_plain =
        text.items.empty() || (text.items.size() == 1 && text.items[0].type == Type::text);
    const char quote = is_plain ? '"' : '`';
    code_ += quote;
    for (const Value& part : text.items) {
        code_ += part.type == Type::text ? escaped_for(quote, part.text)
                                         : "${" + identifiers_->of("variable", part) + "}";
    }
    code_ += quote;
}

void StepWriter::write_assignments(const Value& values, std::string_view operation) {
    for (const Value& name : values.items) {
        write_text(&name == values.items.data() ? "" : "\n", indent_);
        code_ += fmt::format("{} {} {};", identifiers_->of("variable", name), operation,
                             name.items[0].number);
    }
}

/// Each name is assigned what precedes it: `(q = (p = source).then(a)).then(b)`. A statement reads
/// better as several: `p = source; q = p.then(a); q.then(b)`.
void StepWriter::write_chain(const Value& chain, bool is_statement) {
    const std::span<const Value> items = chain.items;
    const std::size_t indent = indent_;
    const auto name_of = [&](const Value& link) {
        return identifiers_->of("promise", link.at("name"));
    };
    const auto write_next_assignment = [&](auto from) {
        const auto next = std::find_if(from, items.end(), is_name_link);
        code_ += next != items.end() ? name_of(*next) + " = " : "";
    };
    if (is_statement) {
        write_next_assignment(items.begin());
    }
    for (auto item = items.rbegin(); !is_statement && item != items.rend(); ++item) {
        code_ += is_name_link(*item) ? "(" + name_of(*item) + " = " : "";
    }
    write_source(chain);
    for (auto item = items.begin(); item != items.end(); ++item) {
        if (!is_name_link(*item)) {
            if (item->form->role == Role::link) {
                write_step(*item, item->form->javascript);
            }
        } else if (!is_statement) {
            code_ += ')';
        } else if (item + 1 != items.end()) {
            write_text(";\n", indent);
            write_next_assignment(item + 1);
            code_ += name_of(*item);
        }
    }
}

void StepWriter::write_source(const Value& chain) {
    const std::span<const Value> items = chain.items;
    if (items.empty() || items[0].form->role != Role::source) {
        code_ += "Promise.resolve()";
    } else if (items[0].form->word == "new" && items.size() > 1 && is_name_link(items[1]) &&
               settled_by_name_.contains(items[1].number_of("name"))) {
        write_step(items[0], "settleable((resolve, reject) => ${do:block})");
    } else {
        write_step(items[0], items[0].form->javascript);
    }
}

} // namespace loopsim::scenario
