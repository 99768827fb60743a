#pragma once

#include "core/label.h"
#include "loop/host.h"

#include <cstdint>

namespace loopsim::web {

class EventLoop;

/// An event target of one agent: its global, a node, a port, a signal. See collector.h for
/// how long it lasts.
enum class TargetId : std::uint32_t { window = 0, document = 1, none = (1U << 22U) - 1 };

/// One of the documents that share a window's event loop.
enum class DocumentId : std::uint8_t { main = 0 };

/// Sources of the author's own follow these.
/// https://html.spec.whatwg.org/multipage/webappapis.html#task-source
enum class Source : std::uint32_t {
    timer,
    networking,
    user_interaction,
    dom_manipulation,
    navigation_and_traversal,
    posted_message,
    port_message,
    worker_message,
    rendering,
    idle_task,
    intersection_observer,
    database_access,
    // Chromium keeps this apart from `timer`.
    delayed_timer,
    // The six ranks of scheduler.postTask and scheduler.yield, highest first.
    user_blocking_continuation,
    user_blocking,
    user_visible_continuation,
    user_visible,
    background_continuation,
    background,
    first_own,
};

constexpr bool is_scheduler_rank(Source source) {
    return source >= Source::user_blocking_continuation && source <= Source::background;
}

/// What a task does. The comments say what Task::subject holds.
enum class TaskKind : std::uint8_t {
    cancelled,
    script,
    callback,
    /// An event's type and target; the callback's handle is its payload.
    event,
    /// The signal; the callback's handle is the reason.
    signal_timeout,
    rendering,
    /// Whether the page becomes hidden.
    visibility,
    intersections,
    idle_callbacks,
    /// The port.
    port_message,
    /// How many promises to report.
    unhandled_rejections,
    /// The promise's name, in the place of an event's type; the callback's handle is the promise.
    rejection_handled,
    /// The callback's handle is what a worker threw.
    worker_error,
    parser,
    /// The script's place in the page.
    async_script,
    content_loaded,
    load,

    // The subject of each kind from here on is a HostId.

    timer,
    response,
    input,
    idle_timeout,
    scheduled,
    scheduled_delay,
    database_request,
};

/// The subject is the id of a Wait, which lasts until the task has run.
constexpr bool names_its_wait(TaskKind kind) {
    return kind >= TaskKind::timer && kind <= TaskKind::input;
}

/// The subject is a target, or an event's type and target.
constexpr bool names_a_target(TaskKind kind) {
    return kind == TaskKind::event || kind == TaskKind::signal_timeout ||
           kind == TaskKind::port_message;
}

/// Orders the tasks of one event loop by when they were queued. It identifies a task, too.
enum class Age : std::uint64_t { none = 0 };

/// https://html.spec.whatwg.org/multipage/webappapis.html#concept-task
struct Task {
    TaskKind kind = TaskKind::callback;
    DocumentId document = DocumentId::main;
    ChainLength chain = ChainLength::none;
    /// Its name is the task's, even where it has no handle.
    Callback callback{};
    Label by = Label::none;
    std::uint64_t subject = 0;
    Age age = Age::none;

    HostId id() const { return HostId{subject}; }
    bool has_id() const { return kind >= TaskKind::timer; }
};

/// For a task that the host performs itself, and so has no function to call.
constexpr Callback named(Label name) {
    return {{}, name};
}

/// An id, an enum or a flag as a number, for Task::subject and for walks.
template <class Id> constexpr std::uint64_t subject_of(Id id) {
    return static_cast<std::uint64_t>(id);
}

/// Task::subject for an event.
constexpr std::uint64_t subject_of(Label type, TargetId target) {
    return subject_of(type) << 32U | subject_of(target);
}
constexpr Label event_type_in(std::uint64_t subject) {
    return static_cast<Label>(subject >> 32U);
}
constexpr TargetId target_in(std::uint64_t subject) {
    return static_cast<TargetId>(subject & 0xFFFF'FFFFU);
}

/// The Kind of each pool of Slots in an event loop.
namespace pool {
enum : unsigned {
    waits = 1,
    listeners,
    mutation_observers,
    layout_observers,
    animation_frames,
    idle_callbacks,
    scheduled_tasks,
    transactions,
    weak_references,
    targets,
};
} // namespace pool

} // namespace loopsim::web
