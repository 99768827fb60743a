#include "scenario/vocabulary.h"

#include <utility>

namespace loopsim::scenario {

namespace {

/// The first version whose worker_threads needs no flag.
constexpr int has_worker_threads = 11;

Form step(std::string_view word, std::string_view about, std::vector<Parameter> parameters,
          std::string_view javascript = {}, int since = oldest_node) {
    return {.word = word,
            .hosts = Hosts::node,
            .about = about,
            .parameters = std::move(parameters),
            .javascript = javascript,
            .since_node = since};
}

Parameter callback_name(std::string_view about) {
    return {"name", Type::refers, about, true, "callback"};
}

std::vector<Form> scheduling_steps() {
    return {
        step("nextTick",
             "process.nextTick: runs before microtasks, once the running callback ends.",
             callback_parameters(), "process.nextTick(${do});"),
        step("setImmediate", "Runs in the next check phase.", callback_parameters(),
             "$[${name} = $]setImmediate(${do});"),
        step("clearImmediate", "Cancels an immediate.", {callback_name("The immediate's name.")},
             "clearImmediate(${name});"),
        step("unref", "The timer or immediate no longer keeps the loop alive.",
             {callback_name("The name of a timer or an immediate.")},
             "if (${name}) ${name}.unref();"),
        step("ref", "Undoes `unref`.", {callback_name("The name of a timer or an immediate.")},
             "if (${name}) ${name}.ref();"),
        step("refresh", "Starts a timer's whole delay again, even if it has already fired.",
             {callback_name("The timer's name.")}, "if (${name}) ${name}.refresh();"),
    };
}

std::vector<Form> io_steps() {
    return {
        step(
            "io",
            "One request to the pool of four threads, such as fs.stat, answered in the poll phase.",
            callback_parameters(
                {{"takes", Type::duration, "How long it occupies a thread. The default is 0."}}),
            "require('fs').stat('.', ${do});"),
        step("readFile",
             "fs.readFile of a small file: four requests in a row, or one from Node 26.",
             callback_parameters(), "require('fs').readFile(process.argv[1], ${do});"),
        step("socketEnd", "socket.end on an open socket. The callback runs in the pending phase.",
             callback_parameters()),
        step("socketDestroy",
             "socket.destroy on an open socket. The callback is its close listener, and runs in "
             "the close phase.",
             callback_parameters()),
    };
}

std::vector<Form> emitter_steps() {
    const Parameter event{
        .key = "event",
        .type = Type::text,
        .about = "The event's name. Node itself emits those offered on `process`, "
                 "and `error` and `exit` on a worker.",
        .is_required = true,
        .words = {"uncaughtException", "uncaughtExceptionMonitor", "unhandledRejection",
                  "rejectionHandled", "beforeExit", "exit", "warning"}};
    const Parameter emitter{"emitter", Type::declares,
                            "An EventEmitter, made where it is first named. The default is "
                            "`process`.",
                            false, "emitter"};
    return {
        step("on", "Adds a listener to `process`, an EventEmitter or a worker.",
             callback_parameters({event,
                                  emitter,
                                  {"worker", Type::refers,
                                   "Listens to this worker, from the main thread.", false, "agent"},
                                  {"once", Type::flag,
                                   "Removes the listener as it is called. The default is false."}}),
             "{\n"
             "  const emitter = $[${emitter=process}process$|(${emitter} = ${emitter} || "
             "new (require('events'))())$|process$];\n"
             "  const listener = ${do};\n"
             "  emitter.$[${once=true}once$|${once=false}on$|on$](${event}, listener);"
             "$[\n  ${name} = () => emitter.off(${event}, listener);$]\n"
             "}"),
        step("off", "Removes a listener.", {callback_name("The listener's name.")},
             "if (${name}) ${name}();"),
        step("emit", "Calls an event's listeners at once. `error` with no listener throws.",
             {event, emitter},
             "$[${emitter=process}process$|(${emitter} || new (require('events'))())$|process$]"
             ".emit(${event});"),
    };
}

std::vector<Form> message_steps() {
    std::vector<Parameter> close_port{{"port", Type::refers, "The port to close.", true, "port"}};
    for (Parameter& parameter : callback_parameters()) {
        parameter.is_required = false;
        close_port.push_back(std::move(parameter));
    }
    return {
        step("postMessage",
             "A message whose listener is the body, delivered in the poll phase. By default it "
             "goes through a fresh MessageChannel.",
             callback_parameters(
                 {{"to", Type::refers, "The thread that gets it: a worker, or `main`.", false,
                   "agent"},
                  {"port", Type::refers, "Posts on this port, to the other port of its channel.",
                   false, "port"}}),
             "{\n"
             "  const { port1, port2 } = new (require('worker_threads').MessageChannel)();\n"
             "  port2.once('message', ${do});\n"
             "  port1.postMessage(null);\n"
             "}",
             has_worker_threads),
        step("messageChannel",
             "new MessageChannel(). Its ports keep the loop alive only while messages wait.",
             {{"port1", Type::declares, "A name for the first port.", true, "port"},
              {"port2", Type::declares, "A name for the second port.", true, "port"}},
             {}, has_worker_threads),
        step("closePort", "port.close(). The body, if there is one, is the port's close listener.",
             std::move(close_port), {}, has_worker_threads),
        step("terminate", "worker.terminate(): stops a worker wherever it is.",
             {{"agent", Type::refers, "The worker.", true, "agent"}}, {}, has_worker_threads),
    };
}

std::vector<Form> exit_steps() {
    return {
        step("exit", "process.exit: runs the exit listeners, then ends the process or the worker.",
             {{"code", Type::count, "The exit status. The default is `exitCode`, or else 0."}},
             "process.exit($[${code}$]);"),
        step("exitCode", "Sets process.exitCode, the status that the process will end with.",
             {{"code", Type::count, "The exit status.", true}}, "process.exitCode = ${code};"),
    };
}

std::vector<Parameter> top_level() {
    static const Form worker{
        .word = "agent",
        .role = Role::record,
        .hosts = Hosts::node,
        .about = "A worker thread, which starts with the main script.",
        .parameters = {{"script", Type::body, "Its main script."},
                       {.key = "kind",
                        .type = Type::word,
                        .about = "Node has only dedicated workers, and that is the default.",
                        .words = {"dedicated"}}}};
    static const Form task{
        .word = "task",
        .role = Role::record,
        .hosts = Hosts::node,
        .about = "Data that arrives on a socket, which stays open until then.",
        .parameters = callback_parameters(
            {{"at", Type::duration, "When it arrives. The default is 0."},
             {.key = "source",
              .type = Type::word,
              .about = "On Node, all that comes from outside is I/O, and that is the default.",
              .words = {"networking"}}})};
    static const Parameter each_worker{.key = "agent", .type = Type::record, .form = &worker};
    static const Parameter each_task{.key = "task", .type = Type::record, .form = &task};
    return {
        {.key = "type",
         .type = Type::word,
         .about = "The kind of main module, as in package.json. The default is commonjs.",
         .words = {"commonjs", "module"}},
        {.key = "agents",
         .type = Type::named,
         .about = "Worker threads by name, each with a loop of its own.",
         .space = "agent",
         .element = &each_worker},
        {.key = "tasks",
         .type = Type::list,
         .about = "I/O that arrives from outside, and is answered in the poll phase.",
         .element = &each_task},
    };
}

} // namespace

const Vocabulary& node_vocabulary() {
    static const Vocabulary vocabulary = [] {
        Vocabulary all{{}, top_level()};
        for (const auto group :
             {scheduling_steps, io_steps, emitter_steps, message_steps, exit_steps}) {
            for (Form& form : group()) {
                all.forms.push_back(std::move(form));
            }
        }
        return all;
    }();
    return vocabulary;
}

} // namespace loopsim::scenario
