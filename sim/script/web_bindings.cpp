// The steps that stand for a browser's tasks, signals, messages and documents.

#include "core/error.h"
#include "script/web_names.h"

#include <optional>
#include <string>

namespace loopsim::script {

namespace {

using scenario::Role;
using scenario::Value;
using web::EventLoop;
using web::Feature;
using web::TargetId;

std::optional<web::Priority> priority_of(const Value& step) {
    const Value* word = step.find("priority");
    return word != nullptr ? std::optional(static_cast<web::Priority>(word->number)) : std::nullopt;
}

Label name_of(Lowering& lowering, const Value& step, std::string_view key = "name") {
    return lowering.label(step.text_of(key), step.position);
}

Action queue_task(Lowering& lowering, const Value& step) {
    return [function = lowering.callback(step), source = source_of(step.find("source")),
            delay = StepDuration(lowering, step, "delay")](Activation& run) {
        loop_of(run).queue_task(source, run.close(function), delay(run));
    };
}

Action post_task(Lowering& lowering, const Value& step) {
    return [loop = LoopWith(Feature::timers, step), site = lowering.promise(step),
            function = lowering.callback(step), priority = priority_of(step),
            signal = NamedTarget(lowering, step.find("signal")),
            delay = StepDuration(lowering, step, "delay")](Activation& run) {
        loop(run).scheduler().post_task(run.close(function), run.settler(site),
                                        {priority, signal(run), delay(run)});
    };
}

Action yield(Lowering& lowering, const Value& step) {
    return [loop = LoopWith(Feature::timers, step), site = lowering.promise(step)](
               Activation& run) { loop(run).scheduler().yield(run.settler(site)); };
}

Action request_idle_callback(Lowering& lowering, const Value& step) {
    return [loop = LoopWith(Feature::document, step), function = lowering.callback(step),
            name = lowering.name(step.find("name")),
            timeout = StepDuration(lowering, step, "timeout")](Activation& run) {
        run.bind(name, loop(run).idle().request(run.close(function), timeout(run)));
    };
}

Action cancel_idle_callback(Lowering& lowering, const Value& step) {
    return [name = lowering.name(step.find("name"))](Activation& run) {
        loop_of(run).idle().cancel(run.named(name));
    };
}

Action time_remaining(Lowering& lowering, const Value& step) {
    return [into = lowering.variable(step.at("into")),
            deadline = lowering.provided(step)](Activation& run) {
        run.host().let_time_pass_before_reading();
        run.variable(into) =
            loop_of(run).idle().time_remaining(run.argument(deadline)).in_whole_milliseconds();
    };
}

Action did_timeout(Lowering& lowering, const Value& step) {
    return [into = lowering.variable(step.at("into")),
            deadline = lowering.provided(step)](Activation& run) {
        run.variable(into) = run.argument(deadline) == web::IdlePeriods::timed_out ? 1 : 0;
    };
}

Action abort_controller(Lowering& lowering, const Value& step) {
    return [slot = lowering.name(step.find("name")), name = name_of(lowering, step),
            priority = priority_of(step).value_or(web::Priority::user_visible)](Activation& run) {
        run.bind(slot, web::host_id(loop_of(run).signals().create(name, priority)));
    };
}

Action abort_signal(Lowering& lowering, const Value& step) {
    if ((step.find("timeout") == nullptr) == (step.find("any") == nullptr)) {
        throw InputError("`abortSignal` needs either `timeout` or `any`",
                         "for a signal to `abort` yourself, use `abortController`", step.position);
    }
    const NameSlot slot = lowering.name(step.find("name"));
    const Label name = name_of(lowering, step);
    if (step.find("timeout") != nullptr) {
        return [loop = LoopWith(Feature::timers, step), slot, name,
                delay = StepDuration(lowering, step, "timeout"),
                reason = Activation::error(lowering.label("TimeoutError"))](Activation& run) {
            web::Signals& signals = loop(run).signals();
            const TargetId signal = signals.create(name);
            signals.abort_after(signal, delay(run), reason);
            run.bind(slot, web::host_id(signal));
        };
    }
    std::vector<NamedTarget> followed;
    for (const Value& each : step.items_of("any")) {
        followed.emplace_back(lowering, each, *step.at("any").parameter->element);
    }
    return [slot, name, followed = std::move(followed)](Activation& run) {
        std::vector<TargetId> sources;
        sources.reserve(followed.size());
        for (const NamedTarget& each : followed) {
            sources.push_back(each(run));
        }
        run.bind(slot, web::host_id(loop_of(run).signals().create_dependent(name, sources)));
    };
}

Action abort(Lowering& lowering, const Value& step) {
    return [signal = NamedTarget(lowering, step.find("signal")),
            reason = Activation::error(lowering.label("AbortError"))](Activation& run) {
        loop_of(run).signals().abort(signal(run), reason);
    };
}

template <Label web::Words::*Type> Action listen_to_signal(Lowering& lowering, const Value& step) {
    return [signal = NamedTarget(lowering, step.find("signal")), function = lowering.callback(step),
            name = lowering.name(step.find("name"))](Activation& run) {
        EventLoop& loop = loop_of(run);
        run.bind(name,
                 loop.events().add_listener(signal(run), loop.words().*Type, run.close(function)));
    };
}

Action set_priority(Lowering& lowering, const Value& step) {
    return [signal = NamedTarget(lowering, step.find("signal")), priority = *priority_of(step),
            refusal = Activation::error(lowering.label("NotAllowedError"))](Activation& run) {
        if (!loop_of(run).signals().set_priority(signal(run), priority)) {
            run.raise(refusal);
        }
    };
}

Action abortable_fetch(Lowering& lowering, const Value& step) {
    return [site = lowering.promise(step), takes = step.range_of("time"),
            signal = NamedTarget(lowering, step.find("signal"))](Activation& run) {
        loop_of(run).fetch(run.settler(site), takes, signal(run));
    };
}

Action post_message(Lowering& lowering, const Value& step) {
    const Value* to = step.find("to");
    const Value* port = step.find("port");
    refuse_both(step, "to", "port");
    const Function function = lowering.callback(step);
    if (to != nullptr) {
        return [function, agent = static_cast<AgentId>(to->number)](Activation& run) {
            loop_of(run).post_to_agent(agent, run.close(function));
        };
    }
    if (port != nullptr) {
        return [function, sender = NamedTarget(lowering, port)](Activation& run) {
            loop_of(run).messages().post(sender(run), {}, run.close(function));
        };
    }
    return [function](Activation& run) {
        loop_of(run).messages().post_on_fresh_channel(run.close(function));
    };
}

Action window_post_message(Lowering& /*lowering*/, const Value& step) {
    return [loop = LoopWith(Feature::document, step)](Activation& run) {
        loop(run).messages().post_to_window({});
    };
}

Action message_channel(Lowering& lowering, const Value& step) {
    return [first = lowering.name(step.find("port1")), second = lowering.name(step.find("port2")),
            first_name = name_of(lowering, step, "port1"),
            second_name = name_of(lowering, step, "port2"),
            starts = step.flag_of("start", true)](Activation& run) {
        web::Messages& messages = loop_of(run).messages();
        const auto [port1, port2] = messages.create_channel(first_name, second_name);
        run.bind(first, web::host_id(port1));
        run.bind(second, web::host_id(port2));
        if (starts) {
            messages.start(port1);
            messages.start(port2);
        }
    };
}

template <void (web::Messages::*Method)(TargetId)>
Action port_method(Lowering& lowering, const Value& step) {
    return [port = NamedTarget(lowering, step.find("port"))](Activation& run) {
        (loop_of(run).messages().*Method)(port(run));
    };
}

Action close(Lowering& /*lowering*/, const Value& step) {
    return [loop = LoopWith(Feature::close, step)](Activation& run) { loop(run).close(); };
}

Action terminate(Lowering& /*lowering*/, const Value& step) {
    return [worker = static_cast<AgentId>(step.number_of("agent")),
            position = step.at("agent").position](Activation& run) {
        EventLoop& loop = loop_of(run);
        const auto& target = static_cast<const EventLoop&>(loop.world().host(worker));
        if (target.kind() != web::AgentKind::dedicated_worker) {
            throw InputError("only a dedicated worker can be terminated", {}, position);
        }
        if (worker == loop.agent()) {
            throw InputError("a worker cannot terminate itself", "use `close`", position);
        }
        loop.world().terminate(loop.agent(), worker);
    };
}

template <bool IsActive> Action set_fully_active(Lowering& /*lowering*/, const Value& step) {
    return
        [document = document_of(step.at("document")), position = step.position](Activation& run) {
            if (run.host().agent() != AgentId::main) {
                throw InputError("only the main agent can reach its `documents`",
                                 "ask it with `postMessage: {to: main, do: …}`", position);
            }
            loop_of(run).set_fully_active(document, IsActive);
        };
}

Action spin_event_loop(Lowering& lowering, const Value& step) {
    if (step.items.empty()) {
        throw InputError("`spinEventLoop` needs `time`, `name` or both",
                         "without one it would never go on", step.position);
    }
    return [time = StepDuration(lowering, step, "time"), has_time = step.find("time") != nullptr,
            name = lowering.name(step.find("name")), position = step.position](Activation& run) {
        loop_of(run).check_can_spin(position);
        const std::optional<Duration> limit = has_time ? std::optional(time(run)) : std::nullopt;
        run.bind(name, loop_of(run).spin(run.suspend_stack(), limit));
    };
}

Action stop_spinning(Lowering& lowering, const Value& step) {
    return [name = lowering.name(step.find("name"))](Activation& run) {
        loop_of(run).stop_spinning(run.named(name));
    };
}

Action transaction(Lowering& lowering, const Value& step) {
    return [loop = LoopWith(Feature::timers, step), slot = lowering.name(step.find("name")),
            name = name_of(lowering, step)](Activation& run) {
        run.bind(slot, loop(run).transactions().create(name));
    };
}

Action put(Lowering& lowering, const Value& step) {
    return [slot = lowering.name(step.find("transaction")), function = lowering.callback(step),
            inactive = lowering.label("TransactionInactiveError")](Activation& run) {
        if (!loop_of(run).transactions().request(run.named(slot), run.close(function))) {
            run.raise(Activation::error(inactive));
        }
    };
}

Action weak_ref(Lowering& lowering, const Value& step) {
    return
        [slot = lowering.name(step.find("name")), name = name_of(lowering, step)](Activation& run) {
            web::WeakReferences& references = loop_of(run).weak_references();
            references.drop(run.named(slot));
            run.bind(slot, references.create(name));
        };
}

Action deref(Lowering& lowering, const Value& step) {
    return [slot = lowering.name(step.find("name")),
            into = lowering.variable(step.at("into"))](Activation& run) {
        run.variable(into) = loop_of(run).weak_references().deref(run.named(slot)) ? 1 : 0;
    };
}

Action gc(Lowering& /*lowering*/, const Value& /*step*/) {
    return [](Activation& run) { loop_of(run).weak_references().collect_garbage(); };
}

} // namespace

const std::vector<Binding>& web_bindings() {
    static const std::vector<Binding> bindings = [] {
        std::vector<Binding> all = web_dom_bindings();
        all.insert(all.end(), {
                                  {"queueTask", Role::step, queue_task},
                                  {"postTask", Role::step, post_task},
                                  {"postTask", Role::source, post_task},
                                  {"yield", Role::source, yield},
                                  {"requestIdleCallback", Role::step, request_idle_callback},
                                  {"cancelIdleCallback", Role::step, cancel_idle_callback},
                                  {"timeRemaining", Role::step, time_remaining},
                                  {"didTimeout", Role::step, did_timeout},
                                  {"abortController", Role::step, abort_controller},
                                  {"abortSignal", Role::step, abort_signal},
                                  {"abort", Role::step, abort},
                                  {"onabort", Role::step, listen_to_signal<&web::Words::abort>},
                                  {"setPriority", Role::step, set_priority},
                                  {"onprioritychange", Role::step,
                                   listen_to_signal<&web::Words::priority_change>},
                                  {"abortableFetch", Role::source, abortable_fetch},
                                  {"postMessage", Role::step, post_message},
                                  {"windowPostMessage", Role::step, window_post_message},
                                  {"messageChannel", Role::step, message_channel},
                                  {"startPort", Role::step, port_method<&web::Messages::start>},
                                  {"closePort", Role::step, port_method<&web::Messages::close>},
                                  {"close", Role::step, close},
                                  {"terminate", Role::step, terminate},
                                  {"deactivate", Role::step, set_fully_active<false>},
                                  {"activate", Role::step, set_fully_active<true>},
                                  {"spinEventLoop", Role::step, spin_event_loop},
                                  {"stopSpinning", Role::step, stop_spinning},
                                  {"transaction", Role::step, transaction},
                                  {"put", Role::step, put},
                                  {"weakRef", Role::step, weak_ref},
                                  {"deref", Role::step, deref},
                                  {"gc", Role::step, gc},
                              });
        return all;
    }();
    return bindings;
}

} // namespace loopsim::script
