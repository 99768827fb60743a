// Lowers promises: sources, links, await, resolve and reject.

#include "script/compiler.h"

#include <fmt/core.h>

#include <utility>

namespace loopsim::script {

namespace {

Label either(Label preferred, Label otherwise) {
    return preferred != Label::none ? preferred : otherwise;
}

} // namespace

void Compiler::lower_promise(const Value& chain) {
    const std::span<const Value> items = chain.items;
    if (items.empty() || items.front().form->role != scenario::Role::source) {
        emit(Op::fulfilled, chain);
    }
    bool holds_new = false;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Value& item = items[index];
        if (item.form->word == "name") {
            emit(Op::name, item, slot("promise", item.at("name").number));
            if (holds_new) {
                emit(Op::name, item, slot("resolver", item.at("name").number));
            }
            continue;
        }
        holds_new = item.form->word == "new";
        const bool is_named = index + 1 < items.size() && items[index + 1].form->word == "name";
        const Label given_name =
            is_named ? labels_->intern(items[index + 1].text_of("name"), item.position)
                     : Label::none;
        if (item.form->role == scenario::Role::source) {
            lower_source(item, given_name);
        } else {
            lower_link(item, given_name);
        }
    }
}

void Compiler::lower_source(const Value& source, Label given_name) {
    const std::string_view word = source.form->word;
    if (word == "of") {
        emit(Op::named, source, slot("promise", source.at("promise").number));
    } else if (word == "rejected") {
        const Label name = either(given_name, labels_->intern("Promise.reject", source.position));
        emit(Op::rejected, source, add_site({.promise = name}),
             static_cast<std::int32_t>(labels_->intern(source.text_of("text"), source.position)));
    } else if (word == "new" || word == "thenable") {
        lower_executor(source, word == "new" ? Op::construct : Op::thenable, given_name);
    } else if (word == "async") {
        lower_executor(source, Op::call_async, given_name);
    } else if (word == "all" || word == "allSettled") {
        lower_combinator(source, word == "all" ? Handler::all : Handler::all_settled, given_name);
    } else if (word == "any" || word == "race") {
        lower_combinator(source, word == "any" ? Handler::any : Handler::race, given_name);
    } else {
        given_name_ = given_name;
        lower_binding(source);
        given_name_ = Label::none;
    }
}

/// A source with a body of its own: `new`, `thenable` or `async`.
void Compiler::lower_executor(const Value& source, Op op, Label given_name) {
    const Naming naming =
        name_callback(source, op == Op::construct ? "new Promise" : source.form->word);
    const Label promise = either(given_name, naming.name);
    const Function function = new_function();
    lower_function(source.find("do"),
                   {.id = function,
                    .offers = op == Op::call_async ? Provided{} : resolving_functions,
                    .promise = promise},
                   naming);
    emit(op, source, add_site({.function = function, .promise = promise}));
}

void Compiler::lower_combinator(const Value& source, Handler handler, Label given_name) {
    const std::span<const Value> inputs = source.items_of("promises");
    for (const Value& input : inputs) {
        lower_promise(input);
        emit(Op::push, input);
    }
    const std::string name = fmt::format("Promise.{}", source.form->word);
    const Label job = labels_->intern(name + ": count an input", source.position);
    const Site site{.handler = handler,
                    .promise = either(given_name, labels_->intern(name, source.position)),
                    .on_fulfilled = job,
                    .on_rejected = job};
    emit(Op::combine, source, add_site(site), static_cast<std::int32_t>(inputs.size()));
}

void Compiler::lower_link(const Value& link, Label given_name) {
    const std::string_view word = link.form->word;
    const Naming naming = name_callback(link, word);
    Site site{.handler = word == "then"    ? Handler::then
                         : word == "catch" ? Handler::catch_
                                           : Handler::finally,
              .function = lower_callback(link, naming),
              .promise = either(given_name, naming.name),
              .on_fulfilled = naming.name,
              .on_rejected = naming.name};
    if (site.handler != Handler::finally) {
        // A link with no handler for the outcome still takes a job to pass it on.
        (site.handler == Handler::then ? site.on_rejected : site.on_fulfilled) =
            labels_->intern(fmt::format("skip {}", labels_->text(naming.name)), link.position);
    }
    emit(Op::then, link, add_site(site));
}

void Compiler::lower_await(const Value& step) {
    const Value* const promise = step.find("promise");
    if (promise != nullptr) {
        lower_promise(*promise);
    }
    OpenFunction& open = open_.back();
    const Label job = labels_->intern(
        fmt::format("resume {}", labels_->text(code_->function(open.id).name)), step.position);
    const std::uint32_t site =
        add_site({.handler = Handler::await,
                  .function = open.id,
                  .resume = static_cast<std::uint32_t>(open.instructions.size() + 1),
                  .promise = open.promise,
                  .on_fulfilled = job,
                  .on_rejected = job});
    open.await_sites.push_back(site);
    emit(promise != nullptr ? Op::await_promise : Op::await_value, step, site);
}

void Compiler::lower_settling(const Value& step) {
    const Value* const name = step.find("promise");
    if (name == nullptr) {
        use(resolving_functions);
    }
    const std::uint32_t resolver = name != nullptr ? slot("resolver", name->number) : 0;
    if (const Value* const adopted = step.find("with")) {
        lower_promise(*adopted);
        emit(Op::resolve_with_promise, step, resolver);
    } else {
        emit(step.form->word == "reject" ? Op::reject : Op::resolve, step, resolver);
    }
}

std::uint32_t Compiler::add_site(const Site& site) {
    code_->sites.push_back(site);
    return static_cast<std::uint32_t>(code_->sites.size() - 1);
}

} // namespace loopsim::script
