#include "scenario/web_top_level.h"

#include <utility>

namespace loopsim::scenario {

namespace {

Form record(std::string_view word, std::string_view about, std::vector<Parameter> parameters) {
    return {word, Role::record, Hosts::web, about, std::move(parameters)};
}

Parameter each(const Form& form) {
    return {.key = form.word, .type = Type::record, .about = form.about, .form = &form};
}

Parameter tasks() {
    static const Form task = record(
        "task", "A task that arrives from outside.",
        callback_parameters({{"at", Type::duration, "When it is queued. The default is 0."},
                             task_source_parameter(),
                             {"document", Type::refers,
                              "One of `documents`. The default is the page's own, which is always "
                              "fully active.",
                              false, "document"}}));
    static const Parameter element = each(task);
    return {.key = "tasks",
            .type = Type::list,
            .about = "Tasks that arrive from outside.",
            .element = &element};
}

Parameter input() {
    static const Form event = record(
        "input", "An event from the user. `resize` and `scroll` wait for the next frame.",
        {event_type_parameter(),
         {"at", Type::duration, "When it happens. The default is 0."},
         {"target", Type::refers,
          "Where it happens. The default is `window` for `resize`, and otherwise `document`.",
          false, "element"}});
    static const Parameter element = each(event);
    return {.key = "input",
            .type = Type::list,
            .about = "User events, each dispatched from a task with an empty stack.",
            .element = &element};
}

Parameter render() {
    static const Parameter time{"time", Type::time, "A rendering opportunity."};
    static const Form form =
        record("render", "When the page may render.",
               {{"enabled", Type::flag, "With false, it never does. The default is true."},
                {"hz", Type::count, "Opportunities each second, 1 to 1000. The default is 60."},
                {.key = "at",
                 .type = Type::list,
                 .about = "The only times at which it may, in place of `hz`.",
                 .element = &time}});
    return {.key = "render",
            .type = Type::record,
            .about = "Rendering opportunities: `{hz: 60}` (the default), `{at: [10, 30]}` or "
                     "`false`.",
            .form = &form};
}

Parameter queues() {
    static const Parameter source = task_source_parameter();
    static const Form queue =
        record("queue", "A task queue.",
               {{.key = "sources",
                 .type = Type::list,
                 .about = "The task sources that feed it. The default is the one with its name.",
                 .element = &source},
                {"priority", Type::integer,
                 "A queue of higher priority always goes first. The default is 0, which is also "
                 "that of every queue not listed."}});
    static const Parameter element = each(queue);
    return {.key = "queues",
            .type = Type::named,
            .about = "Task queues by name: which sources share one, and their priorities.",
            .space = "queue",
            .element = &element};
}

Parameter agents() {
    static const Form agent = record(
        "agent", "An event loop with its own microtasks and variables.",
        {{"script", Type::body, "Its first task."},
         {.key = "kind",
          .type = Type::word,
          .about = "A kind of worker, a worklet, or a frame. The default is `dedicated`.",
          .words = {"dedicated", "shared", "service", "worklet", "cross-origin-frame"}},
         {"at", Type::duration, "When it starts; messages wait until then. The default is 0."}});
    static const Parameter element = each(agent);
    return {.key = "agents",
            .type = Type::named,
            .about = "Other event loops by name. They share the clock, and talk by `postMessage`.",
            .space = "agent",
            .element = &element};
}

Parameter documents() {
    static const Form document =
        record("document", "A document such as a same-origin frame's.",
               {{"script", Type::body,
                 "Queued after the first task. What it queues belongs to this document."}});
    static const Parameter element = each(document);
    return {.key = "documents",
            .type = Type::named,
            .about = "Other documents on the window's event loop, by name.",
            .space = "document",
            .element = &element};
}

Parameter page() {
    static const Form part = [] {
        std::vector<Parameter> parameters = callback_parameters(
            {{.key = "script",
              .type = Type::word,
              .about = "How the script is loaded. The default is `blocking`: the parser waits.",
              .words = {"blocking", "async", "defer"}},
             {"markup", Type::text, "In place of a script: a name for a stretch of the body."},
             {"takes", Type::duration,
              "How long the script takes to download, or the markup to parse. A blocking script "
              "without it is inline. The default is 0."}});
        parameters.front().is_required = false;
        return record("part", "A script element, or markup.", std::move(parameters));
    }();
    static const Parameter element = each(part);
    return {.key = "page",
            .type = Type::list,
            .about = "What the parser meets, in order, after the first task. Without it the page "
                     "has already loaded.",
            .element = &element};
}

} // namespace

Parameter task_source_parameter() {
    return {"source", Type::declares,
            "A task source: `timer`, `networking`, `user-interaction`, `dom-manipulation` (the "
            "default), `navigation-and-traversal`, `posted-message`, `port-message`, "
            "`worker-message`, `rendering`, `idle-task`, `intersection-observer`, "
            "`database-access`, or a name of your own.",
            false, "source"};
}

Parameter event_type_parameter() {
    return {.key = "type",
            .type = Type::text,
            .about = "The event's type, in which letter case matters.",
            .is_required = true,
            .words = {"click", "resize", "scroll", "animationstart", "animationend", "message",
                      "error", "unhandledrejection", "rejectionhandled", "visibilitychange",
                      "DOMContentLoaded", "load", "connect", "install", "activate"}};
}

Parameter visibility_parameter(std::string_view key, std::string_view about) {
    return {.key = key, .type = Type::word, .about = about, .words = {"visible", "hidden"}};
}

std::vector<Parameter> web_top_level() {
    return {
        tasks(),
        {.key = "dom",
         .type = Type::tree,
         .about = "Elements, as nested maps. `window` and `document` are always above them.",
         .space = "element"},
        input(),
        render(),
        visibility_parameter("visibility", "How the page starts. The default is `visible`."),
        queues(),
        documents(),
        page(),
        agents(),
    };
}

} // namespace loopsim::scenario
