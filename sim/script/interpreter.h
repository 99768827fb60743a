#pragma once

#include "loop/fixed.h"
#include "loop/host.h"
#include "loop/runtime.h"
#include "script/code.h"
#include "script/globals.h"
#include "script/heap.h"
#include "script/promises.h"

#include <cstdint>
#include <string>
#include <vector>

namespace loopsim::script {

/// The Runtime for scenarios: the call stack, the variables and the async frames.
///
/// interpreter.cpp runs instructions, frames.cpp enters and leaves functions, activation.cpp serves
/// the bindings, and interpreter_state.cpp collects, copies and walks.
class Interpreter final : public Runtime {
public:
    Interpreter(const Code& code, const Labels& labels);

    Completion call(Host& host, Handle callback, const Argument& argument) override;

    bool is_handled(Handle promise) const override;
    void mark_reported(Handle promise) override;
    Handle reason_of(Handle promise) override;
    std::string describe(Handle value) override;
    SourcePosition origin_of(Handle value, Label thrower) override {
        const SourcePosition thrown_at = labels_->position(error_text(value));
        return thrown_at.is_known() ? thrown_at : labels_->position(thrower);
    }

    bool only_logs(Handle callback) const override;

    void copy_from(const Runtime& other) override;
    void walk_handle(Handle handle, StateWalker& walker) override;
    void walk(StateWalker& walker) override;
    void reach(Handle handle) override;
    void show_roots(RootFinder& finder) override;

private:
    friend class Activation;

    /// What becomes of a function's result.
    enum class FrameKind : std::uint8_t {
        /// It goes to the caller, or to the host.
        plain,
        /// A throw rejects the frame's promise, if that is not yet resolved. Also for a thenable.
        executor,
        /// It resolves the frame's promise. Also for the handler of `then` and `catch`.
        async,
        finally,
    };

    /// Padded to 32 bytes, so that the depth of the stack is a shift and not a division.
    struct alignas(16) Frame {
        std::uint32_t next;
        FrameKind kind;
        Function function;
        /// The frame's own stack of cells, and beneath it its scope.
        Ref top;
        Ref promise;
    };

    /// Why a `finally` block was entered.
    enum class Exit : std::uint8_t { falls_through, returns, throws };
    /// What an action asked for, to be done once it returns.
    enum class Request : std::uint8_t { none, raise, suspend };

    // interpreter.cpp
    bool run_if_straight(Host& host, Handle callback);
    void run_straight(Host& host, const Instruction& instruction);
    Completion run_script(Host& host, Handle callback, const Argument& argument);
    template <bool IsTracing> void run_top_frame(Host& host);
    bool run_flow(Host& host, const Instruction& instruction, Frame& frame);
    void run_promise_step(Host& host, const Instruction& instruction, Frame& frame);
    bool run_action(Host& host, const Instruction& instruction);
    void log_template(Host& host, const std::vector<TemplatePart>& parts);
    bool holds(const Test& test, Host& host);
    void add(Host& host, const Instruction& instruction);
    void combine(Host& host, const Instruction& instruction, Frame& frame);
    Ref named_promise(Host& host, const Instruction& instruction);
    Ref promise_to_settle(Host& host, const Instruction& instruction, const Frame& frame);

    // frames.cpp
    bool run_if_built_in(Host& host, Handle callback, const Argument& argument);
    void start(Host& host, Handle callback, const Argument& argument);
    void start_reaction(Host& host, Ref reaction, bool is_rejection);
    void enter(Host& host, const Frame& frame);
    void enter(Host& host, Function function, FrameKind kind, Ref scope, Ref promise);
    void enter_executor(Host& host, Ref promise, Ref scope);
    void exit(Host& host, const Result& result);
    void finish(Host& host, const Result& result);
    void await(Host& host, std::uint32_t site, Ref promise);
    void pop_frame(Host& host, std::string_view how);
    void trace_frame(Host& host, EventType type, std::string_view how) const;
    void push(Frame& frame, Cell cell);
    Cell pop(Frame& frame);
    Ref scope_for(Function function, Ref top) const;
    Ref find_scope(Ref top, CellKind kind, Provided provided = {}) const;

    // activation.cpp
    Ref save_stack();
    void restore_stack(Host& host, Ref saved);

    // interpreter_state.cpp
    void collect(Host& host);

    Heap& heap() { return promises_.heap(); }
    const Heap& heap() const { return promises_.heap(); }
    std::int64_t& global(const Host& host, std::uint32_t slot) {
        return globals_.at(host.agent(), slot);
    }

    Fixed<const Code> code_;
    Fixed<const Labels> labels_;
    Promises promises_;
    Globals globals_;

    std::vector<Frame> frames_;
    /// The frames beneath the innermost call from the host.
    std::size_t base_ = 0;
    /// The promise that a chain has reached so far. No collection happens while it matters.
    Ref promise_ = Ref::none;
    /// How the outermost frame of that call ended.
    Completion completion_;
    Request request_ = Request::none;
    Label raised_ = Label::none;
    std::string line_;
};

} // namespace loopsim::script
