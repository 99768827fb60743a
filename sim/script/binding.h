#pragma once

#include "loop/host.h"
#include "scenario/program.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

// How the steps that stand for a host's APIs are run. A binding reads its step once, before the
// run, and returns an Action that holds the results, so that no step searches or parses as it runs.

namespace loopsim::script {

class Compiler;
class Interpreter;

/// A body, lowered to a function.
enum class Function : std::uint32_t { none = 0 };
/// Where a name of the author's keeps the HostId it stands for. Each agent has its own.
enum class NameSlot : std::uint32_t { none = 0 };
enum class Variable : std::uint32_t {};
/// The Argument::number that a callback written around this step was called with.
enum class Provided : std::uint32_t {};
/// A place where a promise is made.
enum class PromiseSite : std::uint32_t {};

/// What a binding can ask for before the run.
class Lowering {
public:
    explicit Lowering(Compiler& compiler) : compiler_(&compiler) {}

    const scenario::Program& program() const;
    Labels& labels() const;
    Label label(std::string_view text, SourcePosition position = {});

    /// Lowers the `do` of a step or record. It is labelled with its `name`, or else with `cause`
    /// (by default the form's word) and its first log line.
    Function callback(const scenario::Value& step, std::string_view cause = {});
    /// Lowers any `body` under exactly this name.
    Function function(const scenario::Value& body, std::string_view name);
    /// The same, as a callback that closes over nothing: for a Setup, which has no Activation.
    Callback top_level(Function function) const;

    /// The slot of a `declares` or `refers` value. Null, for a name not given, is NameSlot::none.
    NameSlot name(const scenario::Value* name);
    Variable variable(const scenario::Value& name);
    /// For a step whose form `needs` something.
    Provided provided(const scenario::Value& step);
    /// For a source, or any step that calls Activation::settler.
    PromiseSite promise(const scenario::Value& step);

private:
    Compiler* compiler_;
};

/// What an Action can do as it runs.
class Activation {
public:
    Activation(Interpreter& interpreter, Host& host) : interpreter_(&interpreter), host_(&host) {}

    /// The running agent's host. A step is only ever bound for the family that declares it.
    template <class Loop = Host> Loop& host() const { return static_cast<Loop&>(*host_); }

    /// A callback that runs `function` in the present scope.
    Callback close(Function function) const;

    /// HostId::none until it is bound.
    HostId named(NameSlot slot) const;
    /// Does nothing with NameSlot::none.
    void bind(NameSlot slot, HostId id);
    std::int64_t& variable(Variable variable);
    std::int64_t argument(Provided provided) const;

    /// Makes a pending promise, which is the source's result, and returns the callback that settles
    /// it: with Argument::value if that is a promise, or as Argument::is_failure says.
    Callback settler(PromiseSite site);
    /// A value to throw or to reject with, which Runtime::describe gives as `text`.
    static Handle error(Label text);
    /// Throws in the script once the action returns.
    void raise(Handle thrown);
    /// Saves the whole call stack, which then unwinds once the action returns, as if the callback
    /// had ended. The result restores it and goes on. Throws InputError if the stack holds a host's
    /// own frame, as in a listener called by dispatchEvent.
    Callback suspend_stack();

private:
    Interpreter* interpreter_;
    Host* host_;
};

/// A step's `duration` field. A range gives a value anew each time that the step runs.
class StepDuration {
public:
    StepDuration(Lowering& lowering, const scenario::Value& step, std::string_view key);

    Duration operator()(Host& host) const { return host.draw(range_, name_); }
    Duration operator()(const Activation& run) const { return (*this)(run.host()); }
    const DurationRange& range() const { return range_; }

private:
    DurationRange range_;
    /// What a choice calls it.
    Label name_ = Label::none;
};

using Action = std::function<void(Activation&)>;

struct Binding {
    std::string_view word;
    scenario::Role role;
    Action (*lower)(Lowering& lowering, const scenario::Value& step);
};

/// Adds the agents to a new world and gives them what the top level describes. `main` is the main
/// agent's script, in whichever runtime the world has.
using Setup = std::function<void(World& world, Callback main)>;

/// Throws InputError if the step has both keys.
void refuse_both(const scenario::Value& step, std::string_view one, std::string_view other);

/// A family's bindings are searched before those that every host shares.
const std::vector<Binding>& shared_bindings();
const std::vector<Binding>& web_bindings();
const std::vector<Binding>& node_bindings();

Setup lower_web_setup(Lowering& lowering);
Setup lower_node_setup(Lowering& lowering);

} // namespace loopsim::script
