// What a scenario's top level means on Node: the main module, worker threads and outside I/O.

#include "core/error.h"
#include "node/node_host.h"
#include "script/binding.h"

#include <algorithm>
#include <string>

namespace loopsim::script {

namespace {

using node::ModuleKind;
using node::NodeHost;
using scenario::Value;

struct Thread {
    Label name = Label::none;
    Callback script{};
    bool gets_messages = false;
};

struct Arrival {
    Callback callback;
    DurationRange at;
};

struct Plan {
    node::Version version;
    ModuleKind module_kind;
    /// By AgentId.
    std::vector<Thread> threads{};
    std::vector<Arrival> arrivals{};
    bool refreshes_timers = false;
};

ModuleKind module_kind_of(const scenario::Program& program) {
    const bool is_module = program.javascript ? program.javascript->is_module
                                              : program.root.text_of("type") == "module";
    if (is_module && !node::Version(program.host.version).has_es_modules) {
        const Value* type = program.root.find("type");
        throw InputError("ES modules are not available on " + program.host.text,
                         "node12 and later have them",
                         type != nullptr ? type->position : SourcePosition{});
    }
    return is_module ? ModuleKind::es_module : ModuleKind::commonjs;
}

/// A real program would say these in code of its own: parentPort.on, and keeping hold of a timer.
void survey_steps(const Value& value, Plan& plan) {
    if (value.type == scenario::Type::step) {
        plan.refreshes_timers = plan.refreshes_timers || value.form->word == "refresh";
        if (const Value* to = value.form->word == "postMessage" ? value.find("to") : nullptr) {
            plan.threads[static_cast<std::size_t>(to->number)].gets_messages = true;
        }
    }
    for (const Value& item : value.items) {
        survey_steps(item, plan);
    }
}

void plan_workers(Lowering& lowering, Plan& plan) {
    const scenario::Program& program = lowering.program();
    plan.threads.resize(std::max<std::size_t>(1, program.names("agent").size()));
    for (const Value& agent : program.root.items_of("agents")) {
        if (!plan.version.has_worker_threads) {
            throw InputError("worker threads are not available on " + program.host.text,
                             "node11 and later have them", agent.position);
        }
        if (static_cast<AgentId>(agent.number) == AgentId::main) {
            throw InputError("`main` is the main thread, whose steps are the top level's `script`",
                             "give the worker another name", agent.position);
        }
        Thread& thread = plan.threads[static_cast<std::size_t>(agent.number)];
        thread.name = lowering.label(agent.text, agent.position);
        const Value* script = agent.items.front().find("script");
        thread.script = script != nullptr ? lowering.top_level(lowering.function(*script, "script"))
                                          : Callback{{}, lowering.label("script")};
    }
}

void set_up(const Plan& plan, World& world, Callback main) {
    auto& process = world.add_agent<NodeHost>(Label::none, plan.version, main, plan.module_kind);
    for (std::size_t index = 0; index < plan.threads.size(); ++index) {
        const Thread& thread = plan.threads[index];
        NodeHost& host = index == 0
                             ? process
                             : world.add_agent<NodeHost>(thread.name, plan.version, thread.script,
                                                         ModuleKind::commonjs);
        if (plan.refreshes_timers) {
            host.timers().keep_fired_timers();
        }
        if (index != 0) {
            process.workers().adopt(host.agent());
        }
        if (index != 0 && thread.gets_messages) {
            host.workers().listen_to_parent();
        }
    }
    world.begin_with([&plan](World& begun) {
        for (const Arrival& arrival : plan.arrivals) {
            begun.host(AgentId::main).fetch(arrival.callback, arrival.at);
        }
    });
}

} // namespace

Setup lower_node_setup(Lowering& lowering) {
    const scenario::Program& program = lowering.program();
    Plan plan{node::Version(program.host.version), module_kind_of(program)};
    plan_workers(lowering, plan);
    for (const Value& task : program.root.items_of("tasks")) {
        plan.arrivals.push_back({lowering.top_level(lowering.callback(task)), task.range_of("at")});
    }
    survey_steps(program.root, plan);
    return [plan = std::move(plan)](World& world, Callback main) { set_up(plan, world, main); };
}

} // namespace loopsim::script
