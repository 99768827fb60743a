// The steps that stand for Node's own APIs.

#include "core/error.h"
#include "core/text.h"
#include "node/node_host.h"
#include "script/binding.h"

#include <string>

namespace loopsim::script {

namespace {

using node::NodeHost;
using scenario::Role;
using scenario::Value;

NodeHost& host_of(Activation& run) {
    return run.host<NodeHost>();
}

AgentId agent_of(const Value& name) {
    return static_cast<AgentId>(name.number);
}

const Value& worker_named(const Value& name) {
    if (agent_of(name) == AgentId::main) {
        throw InputError("`main` is not a worker", "name one of the `agents`", name.position);
    }
    return name;
}

Action next_tick(Lowering& lowering, const Value& step) {
    return [function = lowering.callback(step)](Activation& run) {
        host_of(run).ticks().next_tick(run.close(function));
    };
}

Action set_immediate(Lowering& lowering, const Value& step) {
    return [function = lowering.callback(step),
            name = lowering.name(step.find("name"))](Activation& run) {
        run.bind(name, host_of(run).immediates().set(run.close(function)));
    };
}

Action clear_immediate(Lowering& lowering, const Value& step) {
    return [name = lowering.name(step.find("name"))](Activation& run) {
        host_of(run).immediates().clear(run.named(name));
    };
}

template <node::Ref Holds> Action set_ref(Lowering& lowering, const Value& step) {
    return [name = lowering.name(step.find("name"))](Activation& run) {
        host_of(run).set_ref(run.named(name), Holds);
    };
}

Action refresh(Lowering& lowering, const Value& step) {
    return [name = lowering.name(step.find("name"))](Activation& run) {
        host_of(run).timers().refresh(run.named(name));
    };
}

Action io(Lowering& lowering, const Value& step) {
    return [function = lowering.callback(step),
            takes = StepDuration(lowering, step, "takes")](Activation& run) {
        host_of(run).requests().submit(run.close(function), takes(run));
    };
}

Action read_file(Lowering& lowering, const Value& step) {
    return [function = lowering.callback(step)](Activation& run) {
        NodeHost& host = host_of(run);
        host.requests().submit(run.close(function), {}, host.version().read_file_trips);
    };
}

Action socket_end(Lowering& lowering, const Value& step) {
    return [function = lowering.callback(step)](Activation& run) {
        host_of(run).deferred().add_pending(run.close(function));
    };
}

Action socket_destroy(Lowering& lowering, const Value& step) {
    return [function = lowering.callback(step)](Activation& run) {
        host_of(run).deferred().close(run.close(function));
    };
}

/// Events are case-sensitive in Node, so `beforeexit` would be a listener that is never called.
void check_process_event(const Value& event) {
    for (const std::string_view known : node::process_event_names) {
        if (known != event.text && lower_case(known) == lower_case(event.text)) {
            throw InputError("Node emits no `" + std::string(event.text) + "` on `process`",
                             "did you mean `" + std::string(known) + "`?", event.position);
        }
    }
}

node::EventName event_of(Lowering& lowering, const Value& step) {
    refuse_both(step, "emitter", "worker");
    const Value& event = step.at("event");
    const Value* worker = step.find("worker");
    const std::string_view emitter =
        worker != nullptr ? worker_named(*worker).text : step.text_of("emitter", "process");
    if (worker != nullptr && event.text != "exit" && event.text != "error") {
        throw InputError("a worker emits only `error` and `exit`, not `" + std::string(event.text) +
                             "`",
                         "a message's listener is the body of its `postMessage`", event.position);
    }
    if (emitter == "process") {
        check_process_event(event);
    }
    return {lowering.label(emitter), lowering.label(event.text)};
}

Action on(Lowering& lowering, const Value& step) {
    const node::Once once = step.flag_of("once") ? node::Once::yes : node::Once::no;
    return [event = event_of(lowering, step),
            function = lowering.callback(step, step.text_of("event")),
            name = lowering.name(step.find("name")), once](Activation& run) {
        run.bind(name, host_of(run).emitters().add(event, run.close(function), once));
    };
}

Action off(Lowering& lowering, const Value& step) {
    return [name = lowering.name(step.find("name"))](Activation& run) {
        host_of(run).emitters().remove(run.named(name));
    };
}

void raise_if_thrown(Activation& run, const Completion& completion) {
    if (completion.threw) {
        run.raise(completion.value);
    }
}

Action emit(Lowering& lowering, const Value& step) {
    return [event = event_of(lowering, step), is_error = step.text_of("event") == "error",
            unheard = lowering.label("Unhandled error.")](Activation& run) {
        node::Emitters& emitters = host_of(run).emitters();
        const bool throws = is_error && !emitters.has_listeners(event);
        raise_if_thrown(run, emitters.emit(event));
        if (throws) {
            run.raise(Activation::error(unheard));
        }
    };
}

HostId port_named(Activation& run, NameSlot name, SourcePosition position) {
    const HostId port = run.named(name);
    if (port == HostId::none) {
        throw InputError("this thread has not made this port yet",
                         "put its `messageChannel` step earlier, in the same agent", position);
    }
    return port;
}

Action post_message(Lowering& lowering, const Value& step) {
    refuse_both(step, "to", "port");
    const Function function = lowering.callback(step);
    if (const Value* to = step.find("to")) {
        return [function, agent = agent_of(*to)](Activation& run) {
            host_of(run).workers().post(agent, run.close(function));
        };
    }
    if (const Value* port = step.find("port")) {
        return [function, name = lowering.name(port), position = port->position](Activation& run) {
            host_of(run).ports().post(port_named(run, name, position), run.close(function),
                                      node::Letter::for_listener);
        };
    }
    return [function](Activation& run) {
        host_of(run).ports().post_on_fresh_channel(run.close(function));
    };
}

Action message_channel(Lowering& lowering, const Value& step) {
    return [first = lowering.name(step.find("port1")),
            second = lowering.name(step.find("port2"))](Activation& run) {
        node::Ports& ports = host_of(run).ports();
        const node::Channel channel = ports.open_channel();
        for (const HostId port : {channel.port1, channel.port2}) {
            ports.set_listening(port, true);
            ports.set_hold(port, node::Hold::while_messages_wait);
        }
        // A port has one name, so the one that had it can no longer be reached.
        ports.abandon(run.named(first));
        run.bind(first, channel.port1);
        ports.abandon(run.named(second));
        run.bind(second, channel.port2);
    };
}

Action close_port(Lowering& lowering, const Value& step) {
    const Value& port = step.at("port");
    const Function listener = step.find("do") != nullptr ? lowering.callback(step) : Function::none;
    return [listener, name = lowering.name(&port), position = port.position](Activation& run) {
        node::Ports& ports = host_of(run).ports();
        const HostId id = port_named(run, name, position);
        if (listener != Function::none) {
            ports.set_close_listener(id, run.close(listener));
        }
        ports.close(id);
    };
}

Action terminate(Lowering& /*lowering*/, const Value& step) {
    return [worker = agent_of(worker_named(step.at("agent")))](Activation& run) {
        host_of(run).workers().terminate(worker);
    };
}

Action exit_code(Lowering& /*lowering*/, const Value& step) {
    return [code = static_cast<int>(step.number_of("code"))](Activation& run) {
        host_of(run).process().set_exit_code(code);
    };
}

Action exit(Lowering& /*lowering*/, const Value& step) {
    return [has_code = step.find("code") != nullptr,
            code = static_cast<int>(step.number_of("code"))](Activation& run) {
        node::Process& process = host_of(run).process();
        if (has_code) {
            process.set_exit_code(code);
        }
        raise_if_thrown(run, process.exit());
    };
}

} // namespace

const std::vector<Binding>& node_bindings() {
    static const std::vector<Binding> bindings{
        {"nextTick", Role::step, next_tick},
        {"setImmediate", Role::step, set_immediate},
        {"clearImmediate", Role::step, clear_immediate},
        {"ref", Role::step, set_ref<node::Ref::yes>},
        {"unref", Role::step, set_ref<node::Ref::no>},
        {"refresh", Role::step, refresh},
        {"io", Role::step, io},
        {"readFile", Role::step, read_file},
        {"socketEnd", Role::step, socket_end},
        {"socketDestroy", Role::step, socket_destroy},
        {"on", Role::step, on},
        {"off", Role::step, off},
        {"emit", Role::step, emit},
        {"postMessage", Role::step, post_message},
        {"messageChannel", Role::step, message_channel},
        {"closePort", Role::step, close_port},
        {"terminate", Role::step, terminate},
        {"exit", Role::step, exit},
        {"exitCode", Role::step, exit_code},
    };
    return bindings;
}

} // namespace loopsim::script
