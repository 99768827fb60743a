#include "script/interpreter.h"

#include "core/error.h"

#include <fmt/format.h>

#include <utility>

namespace loopsim::script {

[[gnu::flatten]] Completion Interpreter::call(Host& host, Handle callback,
                                              const Argument& argument) {
    return run_if_built_in(host, callback, argument) || run_if_straight(host, callback)
               ? Completion{}
               : run_script(host, callback, argument);
}

/// Most callbacks only log or count, and unless they are traced those need no frame.
bool Interpreter::run_if_straight(Host& host, Handle callback) {
    if (kind_of(callback) != HandleKind::function) {
        return false;
    }
    const FunctionCode& function = code_->function(function_of(callback));
    if (!function.is_straight || host.is_tracing() || frames_.size() >= limits::stack_frames) {
        return false;
    }
    for (const Instruction* next = &code_->instructions[function.entry];; ++next) {
        host.world().charge_steps(1);
        if (next->op == Op::return_) {
            return true;
        }
        run_straight(host, *next);
    }
}

void Interpreter::run_straight(Host& host, const Instruction& instruction) {
    if (instruction.op == Op::add) {
        add(host, instruction);
    } else if (instruction.op == Op::log) {
        host.log(code_->texts[instruction.a]);
    } else if (instruction.op == Op::set) {
        global(host, instruction.a) = code_->constants[static_cast<std::size_t>(instruction.b)];
    } else {
        log_template(host, code_->templates[instruction.a]);
    }
}

Completion Interpreter::run_script(Host& host, Handle callback, const Argument& argument) {
    const std::size_t outer_base = std::exchange(base_, frames_.size());
    start(host, callback, argument);
    while (frames_.size() > base_) {
        if (heap().wants_collection()) [[unlikely]] {
            heap().mark(promise_);
            heap().mark(cell_of(argument.value));
            collect(host);
        }
        if (host.is_tracing()) [[unlikely]] {
            run_top_frame<true>(host);
        } else {
            run_top_frame<false>(host);
        }
    }
    base_ = outer_base;
    promise_ = Ref::none;
    return std::exchange(completion_, {});
}

/// Runs until the top frame changes other than by a `call`, or the heap needs collecting.
template <bool IsTracing> void Interpreter::run_top_frame(Host& host) {
    const Code& code = *code_;
    const Instruction* const instructions = code.instructions.data();
    World& world = host.world();
    for (std::uint32_t next = frames_.back().next;;) {
        const Instruction& instruction = instructions[next++];
        world.charge_steps(1);
        if constexpr (IsTracing) {
            host.set_position(instruction.position);
        }
        switch (instruction.op) {
        case Op::log:
        case Op::log_template:
        case Op::set:
        case Op::add:
            run_straight(host, instruction);
            break;
        case Op::action:
            frames_.back().next = next;
            if (!run_action(host, instruction)) {
                return;
            }
            break;
        case Op::branch:
            next += holds(code.tests[instruction.a], host) ? 0 : instruction.b;
            break;
        case Op::jump:
            next += instruction.b;
            break;
        case Op::call:
            frames_.back().next = next;
            world.note_running(code.function(Function{instruction.a}).name);
            enter(host, Function{instruction.a}, FrameKind::plain, Ref::none, Ref::none);
            next = code.function(Function{instruction.a}).entry;
            break;
        case Op::repeat_next:
            if (Cell& counter = heap()[frames_.back().top]; counter.count() > 1) {
                counter.set_count(counter.count() - 1);
                next += instruction.b;
            } else {
                pop(frames_.back());
            }
            if (heap().wants_collection()) {
                frames_.back().next = next;
                return;
            }
            break;
        case Op::await_value:
            return await(host, instruction.a, Promises::already_fulfilled);
        case Op::await_promise:
            if (!host.awaits_promises_directly()) [[unlikely]] {
                const Ref wrapper = promises_.make(0);
                promises_.resolve(host, wrapper, {.promise = std::exchange(promise_, wrapper)});
            }
            return await(host, instruction.a, promise_);
        case Op::return_:
            return exit(host, {});
        case Op::return_promise:
            return exit(host, {.promise = promise_});
        case Op::fulfilled:
            promise_ = Promises::already_fulfilled;
            break;
        case Op::then:
            promise_ =
                promises_.then(host, promise_, instruction.a,
                               scope_for(code.site(instruction.a).function, frames_.back().top));
            break;
        default:
            frames_.back().next = next;
            if (!run_flow(host, instruction, frames_.back())) {
                return;
            }
        }
    }
}

/// The rarer instructions. Returns false if the top frame may have changed.
[[gnu::noinline]] bool Interpreter::run_flow(Host& host, const Instruction& instruction,
                                             Frame& frame) {
    const std::uint32_t target = frame.next + instruction.b;
    switch (instruction.op) {
    case Op::repeat:
        push(frame, {.kind = CellKind::loop_counter});
        heap()[frame.top].set_count(static_cast<std::uint64_t>(code_->constants[instruction.a]));
        return true;
    case Op::throw_:
        exit(host, Result::failure(Label{instruction.a}));
        return false;
    case Op::try_catch:
        push(frame, {.kind = CellKind::catch_handler, .site = target});
        return true;
    case Op::try_finally:
        push(frame, {.kind = CellKind::finally_handler, .site = target});
        return true;
    case Op::leave_try:
        pop(frame);
        return true;
    case Op::enter_finally:
        pop(frame);
        push(frame, {.kind = CellKind::pending_exit});
        return true;
    case Op::leave_finally:
        if (const Cell held = pop(frame); Exit{held.state} != Exit::falls_through) {
            exit(host, {Exit{held.state} == Exit::throws, held.first, Label{held.data}});
        }
        return false;
    case Op::construct:
        enter_executor(host, promises_.make(instruction.a), frame.top);
        return false;
    case Op::call_async: {
        const Function function = code_->site(instruction.a).function;
        host.world().note_running(code_->function(function).name);
        enter(host, function, FrameKind::async, scope_for(function, frame.top),
              promises_.make(instruction.a));
        return false;
    }
    default:
        run_promise_step(host, instruction, frame);
        return true;
    }
}

void Interpreter::run_promise_step(Host& host, const Instruction& instruction, Frame& frame) {
    switch (instruction.op) {
    case Op::rejected:
        promise_ = promises_.make(instruction.a);
        return promises_.resolve(host, promise_,
                                 Result::failure(static_cast<Label>(instruction.b)));
    case Op::named:
        promise_ = named_promise(host, instruction);
        return;
    case Op::thenable: {
        const Function function = code_->site(instruction.a).function;
        promise_ = promises_.make(instruction.a);
        heap()[promise_].scope = scope_for(function, frame.top);
        return host.queue_microtask(
            {handle_to(HandleKind::thenable, promise_), code_->function(function).name});
    }
    case Op::push:
        return push(frame, {.kind = CellKind::input, .first = promise_});
    case Op::combine:
        return combine(host, instruction, frame);
    case Op::name:
        global(host, instruction.a) = static_cast<std::int64_t>(promise_);
        return;
    default:
        const Result result = instruction.op == Op::reject    ? Result::failure(Label::none)
                              : instruction.op == Op::resolve ? Result{}
                                                              : Result{.promise = promise_};
        promises_.resolve_once(host, promise_to_settle(host, instruction, frame), result);
    }
}

/// Returns false if the top frame may have changed.
bool Interpreter::run_action(Host& host, const Instruction& instruction) {
    Activation activation(*this, host);
    try {
        code_->actions[instruction.a](activation);
    } catch (InputError& error) {
        error.place_at(instruction.position);
        throw;
    }
    if (request_ == Request::none) [[likely]] {
        return true;
    }
    if (std::exchange(request_, Request::none) == Request::raise) {
        exit(host, Result::failure(raised_));
    } else {
        while (frames_.size() > base_) {
            pop_frame(host, "spin");
        }
    }
    return false;
}

[[gnu::noinline]] void Interpreter::log_template(Host& host,
                                                 const std::vector<TemplatePart>& parts) {
    line_.clear();
    if (host.world().wants_logs()) {
        for (const TemplatePart& part : parts) {
            line_ += part.text;
            if (part.variable != 0) {
                const fmt::format_int digits(global(host, part.variable));
                line_.append(digits.data(), digits.size());
            }
        }
    }
    host.log(line_);
}

bool Interpreter::holds(const Test& test, Host& host) {
    const auto value = [&](const Operand& operand) {
        return operand.variable == 0 ? operand.constant : global(host, operand.variable);
    };
    const std::int64_t left = value(test.left);
    const std::int64_t right = value(test.right);
    return left < right ? test.if_less : left == right ? test.if_equal : test.if_greater;
}

void Interpreter::add(Host& host, const Instruction& instruction) {
    std::int64_t& variable = global(host, instruction.a);
    const std::int64_t amount = code_->constants[static_cast<std::size_t>(instruction.b)];
    if (__builtin_add_overflow(variable, amount, &variable)) [[unlikely]] {
        throw InputError(
            fmt::format("`{}` no longer fits in 64 bits", code_->global_names[instruction.a]), {},
            instruction.position);
    }
}

void Interpreter::combine(Host& host, const Instruction& instruction, Frame& frame) {
    // The inputs come off the stack last first, and must be subscribed to in order.
    Ref first = Ref::none;
    for (std::int32_t count = instruction.b; count > 0; --count) {
        first = std::exchange(frame.top, std::exchange(heap()[frame.top].scope, first));
    }
    promise_ = promises_.combine(host, instruction.a, static_cast<std::uint32_t>(instruction.b));
    for (Ref input = first; input != Ref::none; input = heap()[input].scope) {
        promises_.add_input(host, promise_, heap()[input].first);
    }
}

Ref Interpreter::named_promise(Host& host, const Instruction& instruction) {
    const auto promise = static_cast<Ref>(global(host, instruction.a));
    if (promise == Ref::none) {
        throw InputError(fmt::format("the promise `{}` is used before it has been made",
                                     code_->global_names[instruction.a]),
                         "a name is bound when its `name` link runs, and only in that agent",
                         instruction.position);
    }
    return promise;
}

Ref Interpreter::promise_to_settle(Host& host, const Instruction& instruction, const Frame& frame) {
    if (instruction.a != 0) {
        return named_promise(host, instruction);
    }
    const Cell& scope = heap()[find_scope(frame.top, CellKind::resolvers)];
    if (AgentId{scope.data} != host.agent()) {
        throw InputError("this would settle a promise that belongs to another agent",
                         "agents share only messages: post one back, and settle the promise there",
                         instruction.position);
    }
    return scope.first;
}

} // namespace loopsim::script
