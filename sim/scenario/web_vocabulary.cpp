#include "scenario/vocabulary.h"
#include "scenario/web_top_level.h"

#include <utility>

namespace loopsim::scenario {

namespace {

Form step(std::string_view word, std::string_view about, std::vector<Parameter> parameters,
          std::string_view javascript = {}, std::string_view needs = {}) {
    return {word, Role::step, Hosts::web, about, std::move(parameters), javascript, needs};
}

Form source(std::string_view word, std::string_view about, std::vector<Parameter> parameters,
            std::string_view javascript = {}) {
    return {word, Role::source, Hosts::web, about, std::move(parameters), javascript};
}

Parameter required(Parameter parameter) {
    parameter.is_required = true;
    return parameter;
}

Parameter callback_name(std::string_view about) {
    return {"name", Type::refers, about, true, "callback"};
}

Parameter element(std::string_view about) {
    return {"target", Type::refers, about, true, "element"};
}

Parameter signal(std::string_view about) {
    return {"signal", Type::refers, about, false, "signal"};
}

Parameter priority(std::string_view about) {
    return {.key = "priority",
            .type = Type::word,
            .about = about,
            .words = {"user-blocking", "user-visible", "background"}};
}

Parameter result(std::string_view about) {
    return {"into", Type::declares, about, true, "variable"};
}

std::vector<Form> task_steps() {
    const std::vector<Parameter> posted = callback_parameters(
        {priority("Left out, it follows the signal's, or else is `user-visible`."),
         {"delay", Type::duration, "How long to wait before it is queued. The default is 0."},
         signal("Aborting this signal removes the task and rejects its promise.")});
    return {
        step("queueTask", "The standard's \"queue a task\".",
             callback_parameters({task_source_parameter(),
                                  {"delay", Type::duration,
                                   "How long to wait before it is queued. The default is 0."}})),
        step("postTask", "scheduler.postTask: queues a task by priority.", posted,
             "scheduler.postTask(${do}, {$[ priority: ${priority},$]$[ delay: ${delay},$]"
             "$[ signal: ${signal}.signal,$] });"),
        source("postTask", "The promise of scheduler.postTask, settled as its callback ends.",
               posted,
               "scheduler.postTask(${do}, {$[ priority: ${priority},$]$[ delay: ${delay},$]"
               "$[ signal: ${signal}.signal,$] })"),
        source("yield", "scheduler.yield(): fulfilled by a task that inherits this one's priority.",
               {}, "scheduler.yield()"),
        step("requestIdleCallback", "Runs in an idle period.",
             callback_parameters({{"timeout", Type::duration,
                                   "Runs it after this long, even if the loop is busy."}},
                                 "deadline"),
             "$[${name} = $]requestIdleCallback(${do}$[, { timeout: ${timeout} }$]);"),
        step("cancelIdleCallback", "Cancels an idle callback.",
             {callback_name("The callback's name.")}, "cancelIdleCallback(${name});"),
        step("timeRemaining", "Reads how much of the idle period is left, for `if` to test.",
             {result("The variable that gets it, in whole milliseconds, rounded down.")},
             "${into} = Math.floor(deadline.timeRemaining());", "deadline"),
        step("didTimeout", "Reads whether the idle callback is running because of its `timeout`.",
             {result("The variable that gets 1 or 0.")}, "${into} = Number(deadline.didTimeout);",
             "deadline"),
    };
}

std::vector<Form> signal_steps() {
    static const Parameter followed = signal("A signal to follow.");
    const Parameter name{"name", Type::declares, "A name for the signal.", true, "signal"};
    const Parameter watched = required(signal("The signal."));
    return {
        step("abortController", "Makes an AbortController and names its signal.",
             {name, priority("Makes it a TaskController with this priority.")},
             "${name} = $[new TaskController({ priority: ${priority} })$|new AbortController()$];"),
        step("abortSignal", "AbortSignal.timeout or AbortSignal.any.",
             {name,
              {"timeout", Type::duration, "It is aborted by a timer task after this long."},
              {.key = "any",
               .type = Type::list,
               .about = "It is aborted with the first of these, in place of `timeout`.",
               .element = &followed}},
             "${name} = { signal: AbortSignal.$[timeout(${timeout})$|"
             "any(${any}.map((each) => each.signal))$] };"),
        step("abort", "Aborts a signal at once.", {watched}, "${signal}.abort();"),
        step("onabort", "Listens for a signal's `abort` event.", callback_parameters({watched}),
             "${signal}.signal.addEventListener(\"abort\", ${do});"),
        step("setPriority", "Moves the tasks that follow a TaskController's signal.",
             {watched, required(priority("The new priority."))},
             "${signal}.setPriority(${priority});"),
        step("onprioritychange", "Listens for a signal's `prioritychange` event.",
             callback_parameters({watched}),
             "${signal}.signal.addEventListener(\"prioritychange\", ${do});"),
        source("abortableFetch", "Like `fetch`, but rejected at once if its signal is aborted.",
               {{"time", Type::duration, "How long it takes.", true}, watched}),
    };
}

std::vector<Form> event_steps() {
    const Parameter target{"target", Type::refers,
                           "An element, `document`, or the default `window`, which in a worker is "
                           "its global.",
                           false, "element"};
    return {
        step("addEventListener", "Adds a listener.",
             callback_parameters(
                 {target,
                  event_type_parameter(),
                  {"capture", Type::flag, "Listens on the way down. The default is false."},
                  {"once", Type::flag, "Removes it as it is called. The default is false."},
                  signal("Aborting this signal removes the listener.")},
                 "event"),
             "{\n"
             "  const listener = ${do};\n"
             "  const options = {$[ capture: ${capture},$]$[ once: ${once},$]"
             "$[ signal: ${signal}.signal,$] };\n"
             "  $[${target}$|window$].addEventListener(${type}, listener, options);"
             "$[\n  ${name} = () => $[${target}$|window$].removeEventListener(${type}, listener, "
             "options);$]\n"
             "}"),
        step("removeEventListener", "Removes a listener.", {callback_name("The listener's name.")},
             "if (${name}) ${name}();"),
        step("dispatchEvent", "Calls the listeners at once, with no microtask between them.",
             {event_type_parameter(),
              target,
              {"bubbles", Type::flag, "Whether it goes back up. The default is true."}},
             "$[${target}$|window$].dispatchEvent(new Event(${type}, "
             "{ bubbles: $[${bubbles}$|true$] }));"),
        step("click", "element.click(): dispatches `click`, unless inside the same call.",
             {element("The element.")}, "${target}.click();"),
        step("stopPropagation", "The event goes to no further target.", {},
             "event.stopPropagation();", "event"),
        step("stopImmediatePropagation", "The event goes to no further listener.", {},
             "event.stopImmediatePropagation();", "event"),
        step("preventDefault", "Cancels the event. A worker's `error` then stays in the worker.",
             {}, "event.preventDefault();", "event"),
    };
}

std::vector<Form> observer_steps() {
    const Parameter observed = element("The element to observe.");
    return {
        step("mutate", "Sets an attribute, and makes the page need a paint.",
             {element("The element.")}, "${target}.setAttribute(\"data-changed\", \"\");"),
        step("observeMutations", "A MutationObserver, which is called from a microtask.",
             callback_parameters(
                 {observed,
                  {"subtree", Type::flag, "Also observes its descendants. The default is false."}}),
             "($[${name} = $]new MutationObserver(${do})).observe(${target}, "
             "{ attributes: true$[, subtree: ${subtree}$] });"),
        step(
            "setSize", "Sets an element's size, which the next frame lays out.",
            {element("The element."),
             {"width", Type::count, "In pixels. Until set, it is its parent's."},
             {"height", Type::count, "In pixels. Until set, it is that of its children together."}},
            "Object.assign(${target}.style, {$[ width: \"${width}px\",$]"
            "$[ height: \"${height}px\",$] });"),
        step("observeResize",
             "A ResizeObserver, which is called after layout: at first, and for each new size.",
             callback_parameters({observed}),
             "($[${name} = $]new ResizeObserver(${do})).observe(${target});"),
        step("observeIntersection",
             "An IntersectionObserver, which is called from a task after the frame: at first, and "
             "when the element comes into view or leaves it.",
             callback_parameters({observed}),
             "($[${name} = $]new IntersectionObserver(${do})).observe(${target});"),
        step("disconnect", "Stops an observer, and drops its records.",
             {callback_name("The observer's name.")}, "if (${name}) ${name}.disconnect();"),
    };
}

std::vector<Form> rendering_steps() {
    return {
        step("requestAnimationFrame", "Runs in the next frame, before layout and paint.",
             callback_parameters(), "$[${name} = $]requestAnimationFrame(${do});"),
        step("cancelAnimationFrame", "Cancels an animation frame callback.",
             {callback_name("The callback's name.")}, "cancelAnimationFrame(${name});"),
        step("resizeTo", "Resizes the viewport. The next frame fires `resize` at `window`.",
             {{"width", Type::count, "In pixels. A page starts at 800.", true}}),
        step("matchMedia", "Listens for a change in the media query (min-width: …).",
             callback_parameters({{"minWidth", Type::count, "In pixels.", true}}),
             "matchMedia(\"(min-width: ${minWidth}px)\").addEventListener(\"change\", ${do});"),
        step(
            "scroll", "Scrolls. The next frame fires `scroll`, once.",
            {{"target", Type::refers, "What scrolls. The default is `document`.", false, "element"},
             {"show", Type::refers, "An element that comes into view, as all are at first.", false,
              "element"},
             {"hide", Type::refers, "An element that goes out of view.", false, "element"}}),
        step("animate",
             "Starts a CSS animation. Frames fire `animationstart` and `animationend` for it.",
             {element("The element."), {"duration", Type::duration, "How long it lasts.", true}}),
        step("visibility",
             "The user hides or shows the page. A task changes the state and fires "
             "`visibilitychange`.",
             {required(visibility_parameter("state", "The new state."))}),
    };
}

std::vector<Form> message_steps() {
    const Parameter port{"port", Type::refers, "The port.", true, "port"};
    return {
        step("postMessage",
             "A message whose handler is the body. By default it goes through a fresh "
             "MessageChannel.",
             callback_parameters(
                 {{"to", Type::refers, "The agent that runs the handler; `main` is the window.",
                   false, "agent"},
                  {"port", Type::refers, "Posts on this port, to the other port of its channel.",
                   false, "port"}}),
             "{\n"
             "  const { port1, port2 } = new MessageChannel();\n"
             "  port2.onmessage = ${do};\n"
             "  port1.postMessage(null);\n"
             "}"),
        step("windowPostMessage", "window.postMessage: a task fires `message` at `window`.", {},
             "window.postMessage(null);"),
        step(
            "messageChannel", "new MessageChannel()",
            {{"port1", Type::declares, "A name for the first port.", true, "port"},
             {"port2", Type::declares, "A name for the second port.", true, "port"},
             {"start", Type::flag,
              "With false, each port holds its messages until `startPort`. The default is true."}}),
        step("startPort", "port.start(): lets the port's messages through.", {port}),
        step("closePort", "port.close(): later messages are lost, in both directions.", {port}),
        step("close",
             "A worker's close(): this task and its microtasks finish, and no other starts.", {}),
        step("terminate", "worker.terminate(): stops a dedicated worker wherever it is.",
             {{"agent", Type::refers, "The worker.", true, "agent"}}),
    };
}

std::vector<Form> document_steps() {
    const Parameter document{"document", Type::refers, "One of `documents`.", true, "document"};
    return {
        step("deactivate",
             "The document stops being fully active: its tasks are passed over, and its timers "
             "stand still.",
             {document}),
        step("activate", "The document is fully active again.", {document}),
        step("spinEventLoop",
             "The standard's \"spin the event loop\": ends the task, and goes on from here in a "
             "later one.",
             {{"time", Type::duration, "Goes on after this long."},
              {"name", Type::declares, "Goes on when `stopSpinning` gives this name.", false,
               "spin"}}),
        step("stopSpinning", "Meets the condition that a `spinEventLoop` waits for.",
             {{"name", Type::refers, "Its name.", true, "spin"}}),
        step("transaction",
             "Starts an IndexedDB transaction, which is active until the checkpoint ends.",
             {{"name", Type::declares, "A name for it.", true, "transaction"}}),
        step("put",
             "An IndexedDB request, whose success listener is the body. It throws "
             "TransactionInactiveError unless the transaction is active.",
             callback_parameters(
                 {{"transaction", Type::refers, "The transaction.", true, "transaction"}})),
        step("weakRef", "A WeakRef to a new object, which is kept until the checkpoint ends.",
             {{"name", Type::declares, "A name for it.", true, "reference"}}),
        step("deref", "Looks through a WeakRef, which keeps the object until the checkpoint ends.",
             {{"name", Type::refers, "The WeakRef.", true, "reference"},
              result("The variable that gets 1 if the object is there, or else 0.")}),
        step("gc", "Collects each WeakRef's object that is not being kept.", {}),
    };
}

} // namespace

const Vocabulary& web_vocabulary() {
    static const Vocabulary vocabulary = [] {
        Vocabulary all{{}, web_top_level()};
        for (const auto group : {task_steps, signal_steps, event_steps, observer_steps,
                                 rendering_steps, message_steps, document_steps}) {
            for (Form& form : group()) {
                all.forms.push_back(std::move(form));
            }
        }
        return all;
    }();
    return vocabulary;
}

} // namespace loopsim::scenario
