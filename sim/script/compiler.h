#pragma once

#include "scenario/program.h"
#include "script/binding.h"
#include "script/code.h"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loopsim::script {

/// Lowers a checked program to Code. compiler.cpp has functions and the general steps,
/// chain_compiler.cpp has promises, and lowering.cpp serves the bindings.
class Compiler {
public:
    using Value = scenario::Value;

    Compiler(const scenario::Program& program, Labels& labels, Code& code);

    /// The scenario's `functions`, then its `script`, which is returned.
    Function lower_script();

private:
    friend class Lowering;

    /// A function that is being lowered.
    struct OpenFunction {
        Function id;
        std::vector<Instruction> instructions{};
        /// Its awaits, whose places are known only once it has one itself.
        std::vector<std::uint32_t> await_sites{};
        /// What it could provide to the steps inside it.
        Provided offers{};
        /// The nearest name that the author gave, for callbacks that have nothing else to go by.
        Label owner = Label::none;
        /// For an async function: its promise.
        Label promise = Label::none;
    };

    /// How a callback is known in a trace.
    struct Naming {
        Label name = Label::none;
        bool is_authors = false;
    };

    // compiler.cpp
    Function new_function();
    void lower_function(const Value* body, OpenFunction function, Naming naming);
    Function lower_callback(const Value& step, Naming naming);
    Naming name_callback(const Value& step, std::string_view cause);
    void lower_steps(std::span<const Value> steps);
    void lower_step(const Value& step);
    void lower_log(const Value& step);
    void lower_assignments(const Value& step, Op op);
    void lower_if(const Value& step);
    void lower_repeat(const Value& step);
    void lower_try(const Value& step);
    void lower_binding(const Value& step);
    std::size_t emit(Op op, const Value& step, std::uint32_t a = 0, std::int32_t b = 0);
    void jump_here(std::size_t from);
    std::uint32_t constant(std::int64_t number);
    std::uint32_t slot(std::string_view space, std::int64_t index);
    Provided provided_named(std::string_view word);
    void use(Provided provided);

    // chain_compiler.cpp
    void lower_promise(const Value& chain);
    void lower_source(const Value& source, Label given_name);
    void lower_executor(const Value& source, Op op, Label given_name);
    void lower_combinator(const Value& source, Handler handler, Label given_name);
    void lower_link(const Value& link, Label given_name);
    void lower_await(const Value& step);
    void lower_settling(const Value& step);
    std::uint32_t add_site(const Site& site);

    /// Where a kind of name starts among an agent's globals.
    struct Space {
        std::string_view kind;
        std::uint32_t first_slot;
    };

    const scenario::Program* program_;
    Labels* labels_;
    Code* code_;
    std::deque<OpenFunction> open_;
    std::vector<Space> spaces_;
    std::vector<std::string_view> provided_words_{"", "resolvers"};
    /// The author's name for the source that a binding is lowering.
    Label given_name_ = Label::none;
};

} // namespace loopsim::script
