#include "scenario/vocabulary.h"

#include <utility>

namespace loopsim::scenario {
namespace {

Parameter required(std::string_view key, Type type, std::string_view about,
                   std::string_view space = {}) {
    return {.key = key, .type = type, .about = about, .is_required = true, .space = space};
}

Form form(Role role, std::string_view word, std::string_view about,
          std::vector<Parameter> parameters, std::string_view javascript) {
    return {word, role, Hosts::all, about, std::move(parameters), javascript};
}

void add_statements(std::vector<Form>& forms) {
    const auto step = [&](std::string_view word, std::string_view about,
                          std::vector<Parameter> parameters, std::string_view javascript) {
        forms.push_back(form(Role::step, word, about, std::move(parameters), javascript));
    };
    const Parameter values =
        required("values", Type::assignments, "Variables, each with an integer.", "variable");

    step("log", "Prints a line, as `console.log` does.",
         {required("text", Type::template_text, "The text as typed; `${n}` inserts a variable.")},
         "console.log(${text});");
    step("work", "Keeps the thread busy. No other step takes time.",
         {required("time", Type::duration, "For how long.")},
         "for (const end = performance.now() + ${time}; performance.now() < end; );");
    step("call", "Calls one of `functions`, in a new stack frame.",
         {required("function", Type::refers, "Its name.", "function")}, "${function}();");
    step("set", "Sets integer variables. Each agent has its own, which are 0 until set.", {values},
         "${values}");
    step("add", "Adds to integer variables.", {values}, "${values:add}");
    step("if", "Runs steps only if a comparison holds.",
         {required("test", Type::test,
                   "Two variables or integers with `<`, `<=`, `==`, `!=`, `>=` or `>` between."),
          required("do", Type::block, "The steps to run if it holds."),
          {"else", Type::block, "The steps to run if it does not."}},
         "if (${test}) ${do}$[ else ${else}$]");
    step("repeat", "Runs steps several times, as a `for` loop does.",
         {required("times", Type::count, "How many times."),
          required("do", Type::block, "The steps to repeat.")},
         "for (let i = 0; i < ${times}; i++) ${do}");
    step("throw", "Throws an exception.", {required("text", Type::text, "The error's message.")},
         "throw new Error(${text});");
    step("try", "Handles exceptions. It needs `catch`, `finally` or both.",
         {required("do", Type::block, "The steps that may throw."),
          {"catch", Type::block, "The steps to run if they do."},
          {"finally", Type::block, "The steps to run afterwards in any case."}},
         "try ${do}$[ catch ${catch}$]$[ finally ${finally}$]");
    step("return", "Leaves the function or callback.",
         {{"promise", Type::promise, "A promise to return."}}, "return$[ ${promise}$];");
}

void add_asynchronous_steps(std::vector<Form>& forms) {
    const auto step = [&](std::string_view word, std::string_view about,
                          std::vector<Parameter> parameters, std::string_view javascript) {
        forms.push_back(form(Role::step, word, about, std::move(parameters), javascript));
    };
    const Parameter delay{"delay", Type::duration, "How long to wait at least. The default is 0."};
    const Parameter timer = required("name", Type::refers, "The timer's `name`.", "callback");
    const Parameter settled{
        .key = "promise",
        .type = Type::refers,
        .about = "The name that follows a `new`. The default is the innermost `new` or `thenable` "
                 "written around this step.",
        .space = "promise"};

    step("queueMicrotask", "Queues a microtask.", callback_parameters(), "queueMicrotask(${do});");
    step("setTimeout", "Sets a timer that runs once.", callback_parameters({delay}),
         "$[${name} = $]setTimeout(${do}$[, ${delay}$]);");
    step("setInterval", "Sets a timer that repeats.", callback_parameters({delay}),
         "$[${name} = $]setInterval(${do}$[, ${delay}$]);");
    step("clearTimeout", "Cancels a timer, unless it has run or is not set yet.", {timer},
         "clearTimeout(${name});");
    step("clearInterval", "Stops a repeating timer.", {timer}, "clearInterval(${name});");
    step("promise", "Makes a promise and chains callbacks on it.",
         {required("chain", Type::promise, "At most one source, then links.")},
         "${chain:statement};");
    step("async", "Calls an async function, which runs at once up to its first `await`.",
         {required("do", Type::body, "The function's steps.")}, "(async ${do})();");
    step("await", "Suspends the `async` body that it is written in.",
         {{"promise", Type::promise, "What to wait for. The default is a plain value."}},
         "await $[${promise}$|undefined$];");
    step("resolve", "Resolves a promise made by `new` or `thenable`.",
         {settled, {"with", Type::promise, "A promise whose outcome it takes on."}},
         "$[${promise}.$]resolve($[${with}$]);");
    step("reject", "Rejects a promise made by `new` or `thenable`.", {settled},
         "$[${promise}.$]reject(new Error(\"rejected\"));");
}

void add_sources(std::vector<Form>& forms) {
    const auto source = [&](std::string_view word, std::string_view about, Parameter parameter,
                            std::string_view javascript) {
        forms.push_back(form(Role::source, word, about, {std::move(parameter)}, javascript));
    };
    const Parameter time = required("time", Type::duration, "How long it takes.");
    const Parameter promises = required("promises", Type::promises, "Names or chains.");

    source("new", "A promise that `resolve` or `reject` settles.",
           required("do", Type::body, "The executor, which runs at once."),
           "new Promise((resolve, reject) => ${do:block})");
    source("rejected", "A promise that is already rejected.",
           required("text", Type::text, "The error's message."),
           "Promise.reject(new Error(${text}))");
    source("of", "A promise that was named earlier.",
           required("promise", Type::refers, "Its name.", "promise"), "${promise}");
    source("async", "The promise of an async call.",
           required("do", Type::body, "The function's steps."), "(async ${do})()");
    source("thenable", "A promise that follows an object with a `then` method.",
           required("do", Type::body, "The method, which runs in a microtask."),
           "Promise.resolve({ then(resolve, reject) ${do:block} })");
    source("sleep", "A promise that a timer fulfils.", time,
           "new Promise((wake) => setTimeout(wake, ${time}))");
    source("fetch", "A promise that a networking task fulfils, or on Node a poll callback.", time,
           "respondAfter(${time})");
    source("all", "Fulfilled once all are fulfilled; rejected once one is rejected.", promises,
           "Promise.all(${promises})");
    source("race", "Settled as the first to settle is.", promises, "Promise.race(${promises})");
    source("any", "Fulfilled once one is fulfilled; rejected once all are rejected.", promises,
           "Promise.any(${promises})");
    source("allSettled", "Fulfilled once all are settled.", promises,
           "Promise.allSettled(${promises})");
}

void add_links(std::vector<Form>& forms) {
    forms.push_back(form(Role::link, "then", "Runs in a microtask once the promise is fulfilled.",
                         callback_parameters(), ".then(${do})"));
    forms.push_back(form(Role::link, "catch", "Runs in a microtask once the promise is rejected.",
                         callback_parameters(), ".catch(${do})"));
    forms.push_back(form(Role::link, "finally", "Runs in a microtask once the promise is settled.",
                         callback_parameters(), ".finally(${do})"));
    forms.push_back(form(Role::link, "name", "Names the promise reached so far.",
                         {required("name", Type::declares, "The name.", "promise")}, "${name}"));
}

Parameter list_of(std::string_view key, std::string_view about, const Parameter& element) {
    return {.key = key, .type = Type::list, .about = about, .element = &element};
}

/// What every host is to meet, and under a host's name what that one is to meet instead.
const Form& expectation_form() {
    static const Parameter line{"line", Type::text, "A logged line."};
    static const Parameter message{"message", Type::text, "A part of the message of a failure."};
    static const Parameter lines = list_of("lines", "Logged lines.", line);
    static const Form one_host =
        form(Role::record, "expect", "What a run must show.",
             {list_of("log", "Every line that the default run logs, in order.", line),
              list_of("before", "Pairs of lines that are in this order in every legal run.", lines),
              list_of("oneOf", "Whole logs, one of which every legal run gives.", lines),
              list_of("failures",
                      "Parts of error messages. Each is in a failure of some legal run, and every "
                      "failure holds one.",
                      message)},
             {});
    static const Form all_hosts = [] {
        Form result = one_host;
        for (const std::string& host : host_names()) {
            result.parameters.push_back({.key = host,
                                         .type = Type::record,
                                         .about = "Replaces the same keys for this host alone.",
                                         .form = &one_host});
        }
        return result;
    }();
    return all_hosts;
}

std::vector<Parameter> top_level() {
    static const Parameter host{.key = "host",
                                .type = Type::word,
                                .about = "An event loop.",
                                .words = {host_names().begin(), host_names().end()}};
    static const Parameter function{"function", Type::body, "The function's steps."};
    return {
        {"name", Type::text, "The title."},
        {"about", Type::text, "An explanation, shown to a learner."},
        list_of("host",
                "The event loop to run on, or several. The default is `browser`; `--host` "
                "overrides it.",
                host),
        {"script", Type::body, "The first task, at time 0."},
        {.key = "functions",
         .type = Type::named,
         .about = "Functions for `call`, by name. They may be recursive.",
         .space = "function",
         .element = &function},
        {"js", Type::text,
         "JavaScript to run in place of steps: the code, or the name of a .js, .cjs or .mjs file "
         "beside the scenario."},
        {"until", Type::time, "The virtual time at which the run stops normally."},
        {"slack", Type::time, "How much time may pass unseen in a whole run. The default is 4 ms."},
        {"requestTime", Type::duration,
         "How long a request from JavaScript takes if its URL has no `delay`. The default is "
         "1ms..2s."},
        {"fileTime", Type::duration,
         "How long a file operation from JavaScript takes. The default is 0..100."},
        {.key = "random",
         .type = Type::word,
         .about = "Whether a search varies `Math.random`, which is the default, or keeps its one "
                  "sequence.",
         .words = {"open", "fixed"}},
        {.key = "expect",
         .type = Type::record,
         .about = "What `loopsim test` checks.",
         .form = &expectation_form()},
    };
}

} // namespace

std::vector<Parameter> callback_parameters(std::vector<Parameter> options,
                                           std::string_view provides) {
    Parameter body = required("do", Type::body, "The callback's steps.");
    body.provides = provides;
    const Parameter name{.key = "name",
                         .type = Type::declares,
                         .about = "Labels the callback in the trace, and is its handle.",
                         .space = "callback"};
    options.insert(options.begin(), {body, name});
    return options;
}

const Vocabulary& general_vocabulary() {
    static const Vocabulary vocabulary = [] {
        Vocabulary result{{}, top_level()};
        add_statements(result.forms);
        add_asynchronous_steps(result.forms);
        add_sources(result.forms);
        add_links(result.forms);
        return result;
    }();
    return vocabulary;
}

} // namespace loopsim::scenario
