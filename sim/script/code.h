#pragma once

#include "core/label.h"
#include "core/source.h"
#include "script/binding.h"

#include <cstdint>
#include <string>
#include <vector>

// A scenario, lowered for the interpreter. It never changes, and all runs of the scenario share it.

namespace loopsim::script {

/// "The promise" is the interpreter's one register. Jumps are relative to the next instruction.
enum class Op : std::uint8_t {
    /// a: text
    log,
    /// a: template
    log_template,
    /// a: variable, b: constant
    set,
    add,
    /// a: action
    action,
    /// a: function
    call,
    /// a: test, b: jump if it fails
    branch,
    /// b: jump
    jump,
    /// a: constant, above 0
    repeat,
    /// b: jump, unless the count is used up
    repeat_next,
    /// a: label
    throw_,
    /// b: jump to the handler
    try_catch,
    try_finally,
    leave_try,
    enter_finally,
    leave_finally,
    return_,
    return_promise,
    /// a: site
    await_value,
    await_promise,

    // Sources, which set the promise.
    fulfilled,
    /// a: site, b: label
    rejected,
    /// a: slot
    named,
    /// a: site
    construct,
    call_async,
    thenable,
    /// Keeps the promise as an input of a combinator.
    push,
    /// a: site, b: how many inputs
    combine,

    /// a: site. The promise becomes the derived one.
    then,
    /// a: slot
    name,

    /// a: the slot of a resolver, or 0 for the one in scope
    resolve,
    resolve_with_promise,
    reject,
};

/// Whether it always goes on to the next instruction, and uses neither the frame nor the promise.
constexpr bool is_straight(Op op) {
    return op <= Op::add;
}

struct Instruction {
    Op op;
    std::uint32_t a = 0;
    std::int32_t b = 0;
    SourcePosition position{};
};

/// The first of the things that a scope can provide: the resolving functions of a promise.
inline constexpr Provided resolving_functions{1};

struct FunctionCode {
    std::uint32_t entry = 0;
    Label name = Label::none;
    /// Set only if some step inside asks for it.
    Provided provides{};
    /// Whether some step inside asks for what a function around this one provides.
    bool captures = false;
    /// Whether all its instructions but the return are straight.
    bool is_straight = false;
};

/// What a reaction does with the outcome of the promise it waits for.
enum class Handler : std::uint8_t { then, catch_, finally, await, all, all_settled, any, race };

/// A place in the scenario that makes a promise, a reaction, or both.
struct Site {
    Handler handler = Handler::then;
    Function function = Function::none;
    /// For an await: where its function goes on.
    std::uint32_t resume = 0;
    Label promise = Label::none;
    /// The names of the job, by the outcome that it is given.
    Label on_fulfilled = Label::none;
    Label on_rejected = Label::none;
};

/// A variable if `variable` is not 0, or else the constant.
struct Operand {
    std::uint32_t variable = 0;
    std::int64_t constant = 0;
};

struct Test {
    Operand left;
    Operand right;
    bool if_less = false;
    bool if_equal = false;
    bool if_greater = false;
};

/// Text, then the value of a variable unless `variable` is 0.
struct TemplatePart {
    std::string text;
    std::uint32_t variable = 0;
};

/// What one of an agent's global slots holds.
enum class Global : std::uint8_t { integer, promise, host_id };

/// Jobs that the language's own machinery queues.
struct BuiltInNames {
    Label adoption_start = Label::none;
    Label adoption_end = Label::none;
    Label after_finally = Label::none;
    Label resolved_with_itself = Label::none;
    Label all_rejected = Label::none;
};

struct Code {
    std::vector<Instruction> instructions;
    /// Entry 0 of these three stands for none.
    std::vector<FunctionCode> functions{1};
    std::vector<Site> sites{1};
    std::vector<Global> globals{Global::integer};
    /// The author's name for each global, for messages.
    std::vector<std::string_view> global_names{""};
    std::vector<std::int64_t> constants;
    std::vector<std::string> texts;
    std::vector<std::vector<TemplatePart>> templates;
    std::vector<Test> tests;
    std::vector<Action> actions;
    BuiltInNames built_in;

    const FunctionCode& function(Function id) const {
        return functions[static_cast<std::size_t>(id)];
    }
    const Site& site(std::uint32_t id) const { return sites[id]; }
};

} // namespace loopsim::script
