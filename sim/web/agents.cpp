// An agent's life, from its set-up to its end, and what passes between agents.

#include "core/error.h"
#include "web/event_loop.h"
#include "web/links.h"

#include <array>
#include <limits>
#include <string>

namespace loopsim::web {
namespace {

constexpr Rule own_loop{
    "agent-message",
    "Each agent has its own event loop; a message becomes a task there, in the order of sending.",
    HTML_STANDARD "web-messaging.html#message-port-post-message-steps"};
constexpr Rule closing{
    "worker-closed", "After close() the running task and its microtasks finish, and nothing else.",
    HTML_STANDARD "workers.html#close-a-worker"};
constexpr Rule termination{"worker-terminated",
                           "terminate() stops a worker at once, even in the middle of a task.",
                           HTML_STANDARD "workers.html#terminate-a-worker"};
constexpr Rule not_fully_active{
    "document-inactive",
    "While a document is not fully active its tasks are passed over and its timers stand still.",
    HTML_STANDARD "document-sequences.html#fully-active"};

/// Message::kind is this for a worker's error. For a posted message it is the ChainLength, so that
/// agents that answer each other for ever still move the clock.
constexpr std::uint32_t error_message = 0;

/// By AgentKind.
constexpr std::array<std::string_view, 5> kind_names{"a dedicated worker", "a shared worker",
                                                     "a service worker", "a worklet", "a window"};

bool has_feature(AgentKind kind, Feature feature) {
    switch (feature) {
    case Feature::timers:
        return kind != AgentKind::worklet;
    case Feature::animation_frames:
        return kind == AgentKind::window || kind == AgentKind::dedicated_worker;
    case Feature::close:
        return kind == AgentKind::dedicated_worker || kind == AgentKind::shared_worker;
    case Feature::document:
        break;
    }
    return kind == AgentKind::window;
}

} // namespace

Words::Words(Labels& labels)
    : abort(labels.intern("abort")), click(labels.intern("click")), error(labels.intern("error")),
      message(labels.intern("message")), priority_change(labels.intern("prioritychange")),
      unhandled_rejection(labels.intern("unhandledrejection")),
      rejection_handled(labels.intern("rejectionhandled")), timers(labels.intern("timers")),
      network(labels.intern("requests")), idle_period(labels.intern("idle period")),
      notify_observers(labels.intern("notify mutation observers")),
      notify_intersections(labels.intern("notify intersection observers")),
      notify_rejections(labels.intern("report rejections")),
      update_the_rendering(labels.intern("update the rendering")) {}

EventLoop::EventLoop(World& world, Label agent_name, const LoopSettings& settings,
                     const QueueLayout& queues)
    : Host(world, agent_name), profile_(profile_of(settings.host)), kind_(settings.kind),
      timers_have_rivals_(settings.timers_have_rivals), may_render_(settings.may_render),
      may_resize_(settings.may_resize), words_(world.labels()), tasks_(*this, queues),
      waits_(*this), events_(*this), tree_(*this), mutation_observers_(*this),
      layout_observers_(*this), rendering_(*this, settings.render), idle_(*this), signals_(*this),
      scheduler_(*this), messages_(*this), errors_(*this), transactions_(*this),
      weak_references_(*this), page_load_(*this) {}

DocumentId EventLoop::add_document(Label name, Callback script) {
    constexpr std::size_t most = std::numeric_limits<std::underlying_type_t<DocumentId>>::max();
    if (documents_.size() == most) {
        throw InputError("a window can have at most " + std::to_string(most) + " other documents",
                         {}, labels().position(name));
    }
    documents_.push_back({name, script});
    return static_cast<DocumentId>(documents_.size());
}

/// What follows the first task.
void EventLoop::begin_agent() {
    for (std::size_t index = 0; index < documents_.size(); ++index) {
        if (const Callback script = documents_[index].script) {
            queue(Source::networking, {.kind = TaskKind::script,
                                       .document = static_cast<DocumentId>(index + 1),
                                       .callback = script});
        }
    }
    page_load_.begin_parsing();
    // These come ahead of any message that is waiting.
    const auto announce = [&](std::string_view text) {
        const Label type = labels().intern(text);
        tasks_.push(Source::worker_message, {.kind = TaskKind::event,
                                             .callback = named(type),
                                             .subject = subject_of(type, TargetId::window)});
    };
    if (kind_ == AgentKind::shared_worker) {
        announce("connect");
    } else if (kind_ == AgentKind::service_worker) {
        announce("install");
        announce("activate");
    }
}

void EventLoop::require(Feature feature, std::string_view api, SourcePosition position) const {
    if (!has_feature(kind_, feature)) {
        throw InputError(std::string(kind_names[static_cast<std::size_t>(kind_)]) + " has no " +
                             std::string(api),
                         "this ran in the agent '" + std::string(agent_text()) + "'", position);
    }
}

void EventLoop::set_fully_active(DocumentId document, bool is_active) {
    Document& record = documents_[static_cast<std::size_t>(document) - 1];
    if (record.is_active == is_active) {
        return;
    }
    record.is_active = is_active;
    note(is_active ? "document active" : "document inactive", record.name, &not_fully_active);
    tasks_.activity_changed(document);
    waits_.activity_changed(document);
    rendering_.activity_changed(document);
    idle_.activity_changed(document);
}

void EventLoop::post_to_agent(AgentId to, Callback handler) {
    if (to == agent()) {
        messages_.post_on_fresh_channel(handler);
        return;
    }
    if (is_tracing()) {
        emit({.type = EventType::message_sent,
              .name = handler.name,
              .text = world().host(to).agent_text(),
              .rule = &own_loop});
    }
    world().send(to, {.handler = handler,
                      .by = running(),
                      .from = agent(),
                      .sent = now(),
                      .kind = static_cast<std::uint32_t>(next_in_chain())});
}

// https://html.spec.whatwg.org/multipage/workers.html#runtime-script-errors-2
void EventLoop::report_to_owner(Handle thrown) {
    world().send(AgentId::main, {.handler = {thrown, words_.error},
                                 .by = running(),
                                 .from = agent(),
                                 .sent = now(),
                                 .kind = error_message});
}

void EventLoop::receive(const Message& message) {
    if (stage_ == Stage::closed) {
        return;
    }
    const bool is_error = message.kind == error_message;
    waits_.start_at(message.sent, {.kind = WaitKind::message,
                                   .task = is_error ? TaskKind::worker_error : TaskKind::callback,
                                   .chain = ChainLength{message.kind},
                                   .source = Source::worker_message,
                                   .callback = message.handler,
                                   .by = message.by,
                                   .subject = subject_of(message.from)});
}

void EventLoop::close() {
    note("closing", Label::none, &closing);
    stage_ = Stage::closed;
}

void EventLoop::terminated() {
    if (stage_ != Stage::closed) {
        note("terminated", Label::none, &termination);
        stage_ = Stage::closed;
        discard_work();
    }
}

bool EventLoop::wake_when_all_are_idle() {
    if (agent() == AgentId::main && runtime().is_module_pending()) {
        fail(unsettled_await(runtime().position_of_pending_module()));
    }
    return false;
}

void EventLoop::discard_work() {
    tasks_.clear();
    waits_.clear();
    rendering_.clear();
}

void EventLoop::note(std::string_view what, Label name, const Rule* rule, std::string_view text) {
    if (is_tracing()) {
        emit({.type = EventType::note, .name = name, .detail = what, .text = text, .rule = rule});
    }
}

void EventLoop::copy_from(const Host& other) {
    *this = static_cast<const EventLoop&>(other);
}

void EventLoop::show_roots(RootFinder& finder) const {
    Host::show_roots(finder);
    finder.callback(script_);
    finder.handle(task_handle_);
    for (const Handle kept : kept_) {
        finder.handle(kept);
    }
    for (const Document& each : documents_) {
        finder.callback(each.script);
    }
    tasks_.show_roots(finder);
    waits_.show_roots(finder);
    events_.show_roots(finder);
    mutation_observers_.show_roots(finder);
    layout_observers_.show_roots(finder);
    rendering_.show_roots(finder);
    idle_.show_roots(finder);
    signals_.show_roots(finder);
    scheduler_.show_roots(finder);
    messages_.show_roots(finder);
    errors_.show_roots(finder);
    page_load_.show_roots(finder);
}

void EventLoop::walk(StateWalker& walker) const {
    Host::walk(walker);
    walker.number(stage_);
    if (stage_ == Stage::before_script) {
        walker.callback(script_);
        walker.duration(task_start_ - now());
    }
    for (const Document& each : documents_) {
        walker.callback(each.script);
        walker.number(each.is_active);
    }
    tasks_.walk(walker);
    waits_.walk(walker);
    events_.walk(walker);
    tree_.walk(walker);
    mutation_observers_.walk(walker);
    layout_observers_.walk(walker);
    rendering_.walk(walker);
    idle_.walk(walker);
    signals_.walk(walker);
    scheduler_.walk(walker);
    messages_.walk(walker);
    errors_.walk(walker);
    transactions_.walk(walker);
    weak_references_.walk(walker);
    page_load_.walk(walker);
}

void EventLoop::list_waiting(std::vector<Label>& names) const {
    tasks_.list_waiting(names);
    rendering_.list_waiting(names);
    waits_.list_waiting(names);
    idle_.list_waiting(names);
}

} // namespace loopsim::web
