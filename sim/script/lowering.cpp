#include "script/binding.h"
#include "script/compiler.h"
#include "script/handles.h"

#include <fmt/core.h>

#include <utility>

namespace loopsim::script {

const scenario::Program& Lowering::program() const {
    return *compiler_->program_;
}

Labels& Lowering::labels() const {
    return *compiler_->labels_;
}

Label Lowering::label(std::string_view text, SourcePosition position) {
    return labels().intern(text, position);
}

Function Lowering::callback(const scenario::Value& step, std::string_view cause) {
    // The body may hold sources of its own.
    const Label given_name = std::exchange(compiler_->given_name_, Label::none);
    const Function function = compiler_->lower_callback(
        step, compiler_->name_callback(step, cause.empty() ? step.form->word : cause));
    compiler_->given_name_ = given_name;
    return function;
}

Function Lowering::function(const scenario::Value& body, std::string_view name) {
    const Function function = compiler_->new_function();
    compiler_->lower_function(&body, {function}, {label(name, body.position), true});
    return function;
}

Callback Lowering::top_level(Function function) const {
    return {handle_to(function, Ref::none), compiler_->code_->function(function).name};
}

NameSlot Lowering::name(const scenario::Value* name) {
    return name == nullptr ? NameSlot::none
                           : NameSlot{compiler_->slot(name->parameter->space, name->number)};
}

Variable Lowering::variable(const scenario::Value& name) {
    return Variable{compiler_->slot("variable", name.number)};
}

Provided Lowering::provided(const scenario::Value& step) {
    const Provided provided = compiler_->provided_named(step.form->needs);
    compiler_->use(provided);
    return provided;
}

PromiseSite Lowering::promise(const scenario::Value& step) {
    Label name = compiler_->given_name_;
    if (name == Label::none) {
        const scenario::Value* time = step.find("time");
        name = time == nullptr
                   ? compiler_->name_callback(step, step.form->word).name
                   : label(fmt::format("{} {}", step.form->word, to_text(time->range())),
                           step.position);
    }
    return PromiseSite{compiler_->add_site({.promise = name})};
}

} // namespace loopsim::script
