#include "node/emitters.h"

#include <utility>

namespace loopsim::node {

namespace {

constexpr Rule synchronous{
    "emit-is-synchronous",
    "emit calls the listeners that it finds, one after another, with no ticks or microtasks in "
    "between.",
    "https://nodejs.org/api/events.html#asynchronous-vs-synchronous"};
constexpr Rule unheard{"emit-unheard",
                       "Nothing is listening yet, and an event is not kept for later listeners.",
                       "https://nodejs.org/api/events.html#emitteremiteventname-args"};

} // namespace

HostId Emitters::add(EventName event, Callback listener, Once once) {
    host_->world().charge_steps(4);
    const HostId id = listeners_.add({event, listener, once});
    List& list = lists_[event];
    list.ids.push_back(id);
    ++list.live;
    if (host_->is_tracing()) {
        host_->emit({.type = EventType::note,
                     .name = listener.name,
                     .detail = "listener added",
                     .text = host_->labels().text(event.type)});
    }
    return id;
}

bool Emitters::is_live(HostId id) const {
    const Listener* listener = listeners_.find(id);
    return listener != nullptr && !listener->is_removed;
}

void Emitters::remove(HostId id) {
    if (!is_live(id)) {
        return;
    }
    Listener& listener = listeners_[id];
    listener.is_removed = true;
    if (host_->is_tracing()) {
        host_->emit({.type = EventType::note,
                     .name = listener.callback.name,
                     .detail = "listener removed",
                     .text = host_->labels().text(listener.event.type)});
    }
    if (List& list = lists_[listener.event]; list.ids.size() > 2 * --list.live) {
        std::erase_if(list.ids, [&](HostId each) { return !is_live(each); });
    }
    free_if_unused(id);
}

void Emitters::free_if_unused(HostId id) {
    if (listeners_[id].is_removed && listeners_[id].emits_in_progress == 0) {
        listeners_.remove(id);
    }
}

const Emitters::List* Emitters::list_with_listeners(EventName event) const {
    const auto found = lists_.find(event);
    return found != lists_.end() && found->second.live > 0 ? &found->second : nullptr;
}

Completion Emitters::emit(EventName event, const Argument& argument) {
    const List* list = list_with_listeners(event);
    if (host_->is_tracing()) {
        host_->emit({.type = EventType::dispatch,
                     .name = event.type,
                     .detail = host_->is_stack_empty() ? "host" : "script",
                     .text = host_->labels().text(event.emitter),
                     .rule = list == nullptr ? &unheard : &synchronous});
    }
    if (list == nullptr) {
        return {};
    }
    const std::size_t first = emitting_.size();
    for (const HostId id : list->ids) {
        if (is_live(id)) {
            ++listeners_[id].emits_in_progress;
            emitting_.push_back(id);
        }
    }
    if (emitting_.size() > limits::pending_work) {
        throw LimitReached(Limit::pending_work);
    }
    host_->world().charge_steps(2 + static_cast<std::int64_t>(emitting_.size() - first));

    Completion completion;
    for (std::size_t index = first; index < emitting_.size() && !completion.threw; ++index) {
        Listener& listener = listeners_[emitting_[index]];
        if (listener.once == Once::yes) {
            if (std::exchange(listener.has_fired, true)) {
                continue;
            }
            remove(emitting_[index]);
        }
        completion = host_->invoke(listener.callback, argument);
    }
    for (; emitting_.size() > first; emitting_.pop_back()) {
        --listeners_[emitting_.back()].emits_in_progress;
        free_if_unused(emitting_.back());
    }
    return completion;
}

void Emitters::show_roots(RootFinder& finder) const {
    listeners_.for_each([&](HostId /*id*/, const Listener& listener) {
        finder.callback(listener.is_removed ? Callback{} : listener.callback);
    });
    for (const HostId id : emitting_) {
        finder.callback(listeners_[id].callback);
    }
}

void Emitters::walk(StateWalker& walker) const {
    for (const auto& [event, list] : lists_) {
        if (list.live == 0) {
            continue;
        }
        walker.number(true);
        walker.number(event.emitter);
        walker.number(event.type);
        walker.number(list.live);
        for (const HostId id : list.ids) {
            if (is_live(id)) {
                walker.identity(id);
                walker.callback(listeners_[id].callback);
                walker.number(listeners_[id].once);
            }
        }
    }
    walker.number(false);
}

} // namespace loopsim::node
