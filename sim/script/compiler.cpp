#include "script/compiler.h"

#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace loopsim::script {

namespace {

using scenario::Type;
using scenario::Value;

template <class Entry> std::uint32_t append(std::vector<Entry>& table, Entry entry) {
    table.push_back(std::move(entry));
    return static_cast<std::uint32_t>(table.size() - 1);
}

/// The first step with this word that runs in the function itself, not in a callback of its.
const Value* first_step(std::span<const Value> steps, std::string_view word) {
    for (const Value& step : steps) {
        if (step.form->word == word) {
            return &step;
        }
        for (const Value& field : step.items) {
            const Value* found =
                field.type == Type::block ? first_step(field.items, word) : nullptr;
            if (found != nullptr) {
                return found;
            }
        }
    }
    return nullptr;
}

std::string as_typed(const Value& log_line) {
    std::string text;
    for (const Value& part : log_line.items) {
        text +=
            part.type == Type::text ? std::string(part.text) : "${" + std::string(part.text) + "}";
    }
    return text;
}

const Binding& binding_for(const scenario::Form& form, const HostName& host) {
    for (const auto* table :
         {host.is_node() ? &node_bindings() : &web_bindings(), &shared_bindings()}) {
        for (const Binding& binding : *table) {
            if (binding.word == form.word && binding.role == form.role) {
                return binding;
            }
        }
    }
    throw std::logic_error(fmt::format("the step {} is declared but not bound", form.word));
}

} // namespace

Compiler::Compiler(const scenario::Program& program, Labels& labels, Code& code)
    : program_(&program), labels_(&labels), code_(&code) {
    code.built_in = {.adoption_start = labels.intern("adoption: subscribe"),
                     .adoption_end = labels.intern("adoption: settle"),
                     .after_finally = labels.intern("finally: restore the outcome"),
                     .resolved_with_itself =
                         labels.intern("TypeError: a promise was resolved with itself"),
                     .all_rejected = labels.intern("AggregateError: all promises were rejected")};
    code.functions.resize(1 + program.names("function").size());
}

Function Compiler::lower_script() {
    for (const Value& declared : program_->root.items_of("functions")) {
        lower_function(&declared.items.front(), {static_cast<Function>(1 + declared.number)},
                       {labels_->intern(declared.text, declared.position), true});
    }
    const Value* script = program_->root.find("script");
    const Function main = new_function();
    lower_function(
        script, {main},
        {labels_->intern("script", script != nullptr ? script->position : SourcePosition{}), true});
    return main;
}

Function Compiler::new_function() {
    return Function{append(code_->functions, {})};
}

/// A null body is an empty one.
void Compiler::lower_function(const Value* body, OpenFunction function, Naming naming) {
    const auto id = static_cast<std::size_t>(function.id);
    code_->functions[id].name = naming.name;
    function.owner = naming.is_authors || open_.empty() ? naming.name : open_.back().owner;
    if (function.offers == Provided{} && body != nullptr && body->parameter != nullptr) {
        function.offers = provided_named(body->parameter->provides);
    }
    OpenFunction& open = open_.emplace_back(std::move(function));
    SourcePosition end = labels_->position(naming.name);
    if (body != nullptr && !body->items.empty()) {
        lower_steps(body->items);
        end = body->items.back().position;
    }
    code_->functions[id].is_straight =
        std::all_of(open.instructions.begin(), open.instructions.end(),
                    [](const Instruction& each) { return is_straight(each.op); });
    open.instructions.push_back({.op = Op::return_, .position = end});

    const auto entry = static_cast<std::uint32_t>(code_->instructions.size());
    code_->functions[id].entry = entry;
    code_->instructions.insert(code_->instructions.end(), open.instructions.begin(),
                               open.instructions.end());
    for (const std::uint32_t site : open.await_sites) {
        code_->sites[site].resume += entry;
    }
    open_.pop_back();
}

Function Compiler::lower_callback(const Value& step, Naming naming) {
    const Function function = new_function();
    lower_function(step.find("do"), {function}, naming);
    return function;
}

// A label is made only of the callback's own text, so that an edit elsewhere leaves it alone.
Compiler::Naming Compiler::name_callback(const Value& step, std::string_view cause) {
    constexpr std::size_t longest_quotation = 40;
    if (const std::string_view name = step.text_of("name"); !name.empty()) {
        return {labels_->intern(name, step.position), true};
    }
    std::string text(cause);
    if (const Value* log = first_step(step.items_of("do"), "log")) {
        text += " '" + shortened(printable(as_typed(log->at("text"))), longest_quotation) + "'";
    } else if (const Value* call = first_step(step.items_of("do"), "call")) {
        text += " " + std::string(call->at("function").text) + "()";
    } else if (!open_.empty()) {
        text.append(" in ").append(labels_->text(open_.back().owner));
    }
    return {labels_->intern(text, step.position)};
}

void Compiler::lower_steps(std::span<const Value> steps) {
    for (const Value& step : steps) {
        lower_step(step);
    }
}

void Compiler::lower_step(const Value& step) {
    const std::string_view word = step.form->word;
    if (word == "log") {
        lower_log(step);
    } else if (word == "call") {
        emit(Op::call, step, static_cast<std::uint32_t>(1 + step.at("function").number));
    } else if (word == "set" || word == "add") {
        lower_assignments(step, word == "set" ? Op::set : Op::add);
    } else if (word == "if") {
        lower_if(step);
    } else if (word == "repeat") {
        lower_repeat(step);
    } else if (word == "throw") {
        emit(Op::throw_, step,
             static_cast<std::uint32_t>(labels_->intern(step.text_of("text"), step.position)));
    } else if (word == "try") {
        lower_try(step);
    } else if (word == "return") {
        const Value* promise = step.find("promise");
        if (promise != nullptr) {
            lower_promise(*promise);
        }
        emit(promise != nullptr ? Op::return_promise : Op::return_, step);
    } else if (word == "await") {
        lower_await(step);
    } else if (word == "promise") {
        lower_promise(step.at("chain"));
    } else if (word == "async") {
        lower_source(step, Label::none);
    } else if (word == "resolve" || word == "reject") {
        lower_settling(step);
    } else {
        lower_binding(step);
    }
}

void Compiler::lower_log(const Value& step) {
    std::vector<TemplatePart> parts(1);
    for (const Value& part : step.at("text").items) {
        if (part.type == Type::text) {
            parts.back().text += part.text;
        } else {
            parts.back().variable = slot("variable", part.number);
            parts.emplace_back();
        }
    }
    if (parts.size() == 1) {
        emit(Op::log, step, append(code_->texts, std::move(parts.front().text)));
    } else {
        emit(Op::log_template, step, append(code_->templates, std::move(parts)));
    }
}

void Compiler::lower_assignments(const Value& step, Op op) {
    for (const Value& variable : step.items_of("values")) {
        emit(op, step, slot("variable", variable.number),
             static_cast<std::int32_t>(constant(variable.items.front().number)));
    }
}

void Compiler::lower_if(const Value& step) {
    const Value& test = step.at("test");
    const auto operand = [&](const Value& side) {
        return side.type == Type::integer ? Operand{0, side.number}
                                          : Operand{slot("variable", side.number), 0};
    };
    const bool is_unequal = test.text.starts_with('!');
    const Test lowered{
        operand(test.items[0]), operand(test.items[1]), is_unequal || test.text.starts_with('<'),
        !is_unequal && test.text.ends_with('='), is_unequal || test.text.starts_with('>')};
    std::size_t skip = emit(Op::branch, step, append(code_->tests, lowered));
    lower_steps(step.items_of("do"));
    if (!step.items_of("else").empty()) {
        jump_here(std::exchange(skip, emit(Op::jump, step)));
        lower_steps(step.items_of("else"));
    }
    jump_here(skip);
}

void Compiler::lower_repeat(const Value& step) {
    if (step.number_of("times") == 0) {
        return;
    }
    const std::size_t start = emit(Op::repeat, step, constant(step.number_of("times")));
    lower_steps(step.items_of("do"));
    emit(Op::repeat_next, step, 0,
         -static_cast<std::int32_t>(open_.back().instructions.size() - start));
}

void Compiler::lower_try(const Value& step) {
    const Value* const on_throw = step.find("catch");
    const Value* const on_exit = step.find("finally");
    const std::size_t to_finally = on_exit != nullptr ? emit(Op::try_finally, step) : 0;
    const std::size_t to_catch = on_throw != nullptr ? emit(Op::try_catch, step) : 0;
    lower_steps(step.items_of("do"));
    if (on_throw != nullptr) {
        emit(Op::leave_try, step);
        const std::size_t skip = emit(Op::jump, step);
        jump_here(to_catch);
        lower_steps(on_throw->items);
        jump_here(skip);
    }
    if (on_exit != nullptr) {
        emit(Op::enter_finally, step);
        jump_here(to_finally);
        lower_steps(on_exit->items);
        emit(Op::leave_finally, step);
    }
}

void Compiler::lower_binding(const Value& step) {
    Lowering lowering(*this);
    Action action = binding_for(*step.form, program_->host).lower(lowering, step);
    emit(Op::action, step, append(code_->actions, std::move(action)));
}

std::size_t Compiler::emit(Op op, const Value& step, std::uint32_t a, std::int32_t b) {
    return append(open_.back().instructions, {op, a, b, step.position});
}

void Compiler::jump_here(std::size_t from) {
    std::vector<Instruction>& instructions = open_.back().instructions;
    instructions[from].b = static_cast<std::int32_t>(instructions.size() - from - 1);
}

std::uint32_t Compiler::constant(std::int64_t number) {
    return append(code_->constants, number);
}

/// A kind of name gets its slots when it is first used, so that agents and elements take none.
std::uint32_t Compiler::slot(std::string_view space, std::int64_t index) {
    auto found = std::find_if(spaces_.begin(), spaces_.end(),
                              [&](const Space& each) { return each.kind == space; });
    if (found == spaces_.end()) {
        found = spaces_.insert(found, {space, static_cast<std::uint32_t>(code_->globals.size())});
        const bool holds_promises = space == "promise" || space == "resolver";
        for (const std::string& name : program_->names(holds_promises ? "promise" : space)) {
            code_->global_names.emplace_back(name);
            code_->globals.push_back(holds_promises        ? Global::promise
                                     : space == "variable" ? Global::integer
                                                           : Global::host_id);
        }
    }
    return found->first_slot + static_cast<std::uint32_t>(index);
}

Provided Compiler::provided_named(std::string_view word) {
    auto found = std::find(provided_words_.begin(), provided_words_.end(), word);
    if (found == provided_words_.end()) {
        found = provided_words_.insert(found, word);
    }
    return static_cast<Provided>(found - provided_words_.begin());
}

/// The nearest function that offers it must provide it, and those in between must pass it on.
void Compiler::use(Provided provided) {
    for (auto open = open_.rbegin(); open != open_.rend(); ++open) {
        FunctionCode& function = code_->functions[static_cast<std::size_t>(open->id)];
        if (open->offers == provided) {
            function.provides = provided;
            return;
        }
        function.captures = true;
    }
}

} // namespace loopsim::script
