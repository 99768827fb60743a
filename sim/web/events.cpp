#include "web/events.h"

#include "web/collector.h"
#include "web/event_loop.h"
#include "web/links.h"

#include <algorithm>

namespace loopsim::web {
namespace {

constexpr Rule by_script{
    "dispatch-by-script",
    "The listeners run at once, inside the calling script, so no microtask runs between them.",
    DOM_STANDARD "#concept-event-dispatch"};
constexpr Rule by_host{
    "dispatch-by-browser",
    "The browser calls each listener on an empty stack, so microtasks run after every one.",
    DOM_STANDARD "#concept-event-listener-inner-invoke"};

/// Where a target's list for this type is, or would go.
template <class Lists> auto place_of_type(Lists& lists, Label type) {
    return std::lower_bound(lists.begin(), lists.end(), type,
                            [](const auto& list, Label key) { return list.type < key; });
}

/// Laid out as the ids of Slots are, so that it is the id of nothing else.
constexpr std::uint64_t target_ids = std::uint64_t{pool::targets} << 22U;

} // namespace

HostId host_id(TargetId target) {
    return target == TargetId::none ? HostId::none : HostId{target_ids | subject_of(target)};
}

TargetId target_id(HostId id) {
    const std::uint64_t index = subject_of(id) ^ target_ids;
    return index < subject_of(TargetId::none) ? static_cast<TargetId>(index) : TargetId::none;
}

Events::Events(EventLoop& loop) : loop_(loop) {
    create_target(loop.labels().intern(loop.kind() == AgentKind::window ? "window" : "self"));
}

TargetId Events::create_target(Label name, std::uint32_t record, TargetKind kind) {
    if (vacant_.empty() && targets_.size() == subject_of(TargetId::none)) {
        throw LimitReached(Limit::pending_work);
    }
    loop_->world().charge_steps(4);
    --creations_left_;
    auto target = static_cast<TargetId>(targets_.size());
    if (vacant_.empty()) {
        targets_.emplace_back();
    } else {
        target = vacant_.back();
        vacant_.pop_back();
    }
    at(target) = {.name = name, .record = record, .kind = kind};
    return target;
}

void Events::vacate(TargetId target) {
    for (const List& list : at(target).lists) {
        for (const HostId id : list.listeners) {
            if (is_listening(id)) {
                listeners_.remove(id);
                has_collected_listeners_ = true;
            }
        }
    }
    at(target) = {};
    vacant_.push_back(target);
    has_vacated_ = true;
}

std::vector<Label> Events::forget_unused_types() {
    ++list_moves_;
    std::vector<Label> types;
    for (Target& target : targets_) {
        std::erase_if(target.lists,
                      [](const List& list) { return list.live == 0 && list.readers == 0; });
        for (const List& list : target.lists) {
            types.push_back(list.type);
        }
    }
    for (const DomEvent& event : dispatching_) {
        types.push_back(event.type);
    }
    std::sort(types.begin(), types.end());
    return types;
}

bool Events::has_listeners(TargetId target) const {
    const std::vector<List>& lists = at(target).lists;
    return std::any_of(lists.begin(), lists.end(), [](const List& list) { return list.live != 0; });
}

TargetId Events::target_of(HostId listener) const {
    const Listener* found = listeners_.find(listener);
    return found != nullptr ? found->target : TargetId::none;
}

Events::List* Events::find_list(TargetId target, Label type) {
    auto& lists = at(target).lists;
    const auto found = place_of_type(lists, type);
    return found != lists.end() && found->type == type ? &*found : nullptr;
}

Events::List& Events::list_of(TargetId target, Label type) {
    if (List* list = find_list(target, type)) {
        return *list;
    }
    ++list_moves_;
    auto& lists = at(target).lists;
    return *lists.insert(place_of_type(lists, type), {type});
}

// https://dom.spec.whatwg.org/#add-an-event-listener
HostId Events::add_listener(TargetId target, Label type, Callback callback,
                            const ListenerOptions& options) {
    if (loop_->signals().is_aborted(options.signal)) {
        return HostId::none;
    }
    const HostId id = listeners_.add({callback, target, type, options.capture, options.once});
    List& list = list_of(target, type);
    list.listeners.push_back(id);
    ++list.live;
    list.capturing += options.capture ? 1 : 0;
    has_had_capture_ |= options.capture;
    loop_->signals().add_dependant(options.signal, id);
    if (loop_->is_tracing()) {
        loop_->note("listener added", callback.name, nullptr, loop_->labels().text(name(target)));
    }
    return id;
}

void Events::remove_listener(HostId listener) {
    const Listener* found = listeners_.find(listener);
    if (found == nullptr) {
        return;
    }
    if (loop_->is_tracing()) {
        loop_->note("listener removed", found->callback.name, nullptr,
                    loop_->labels().text(name(found->target)));
    }
    List& list = list_of(found->target, found->type);
    list.capturing -= found->capture ? 1 : 0;
    listeners_.remove(listener);
    --list.live;
    sweep(list);
}

void Events::sweep(List& list) {
    if (list.readers == 0 && list.listeners.size() > 2 * std::size_t{list.live}) {
        std::erase_if(list.listeners, [&](HostId id) { return !is_listening(id); });
    }
}

[[gnu::noinline]] void Events::trace_dispatch(const DomEvent& event) {
    const bool is_in_script = loop_->is_in_script();
    // Whether microtasks follow an error's listeners is for the rule of its report to say.
    const Rule* hosts_rule = event.type == loop_->words().error ? nullptr : &by_host;
    loop_->emit({.type = EventType::dispatch,
                 .name = event.type,
                 .detail = is_in_script ? "script" : "host",
                 .text = loop_->labels().text(name(event.target)),
                 .rule = is_in_script ? &by_script : hosts_rule});
}

// https://dom.spec.whatwg.org/#concept-event-dispatch
[[gnu::flatten]] bool Events::dispatch(const DomEvent& event) {
    if (loop_->is_tracing()) [[unlikely]] {
        trace_dispatch(event);
    }
    dispatching_.emplace_back(event).id = DispatchId{++dispatches_};
    const std::size_t start = paths_.size();
    for (TargetId target = event.target; target != TargetId::none; target = parent(target)) {
        paths_.push_back(target);
    }
    const std::size_t end = paths_.size();
    loop_->world().charge_steps(static_cast<std::int64_t>(2 + end - start));
    if (!loop_->profile().captures_outside_the_tree && !loop_->tree().is_node(event.target)) {
        invoke(event.target, EventPhase::at_target);
    } else {
        for (std::size_t index = has_had_capture_ ? end : start; index > start; --index) {
            invoke(paths_[index - 1], EventPhase::capturing);
        }
        for (std::size_t index = start; index < (event.bubbles ? end : start + 1); ++index) {
            invoke(paths_[index], EventPhase::bubbling);
        }
    }
    paths_.resize(start);
    const bool is_canceled = event.is_cancelable && dispatching_.back().is_canceled;
    dispatching_.pop_back();
    return !is_canceled;
}

// https://dom.spec.whatwg.org/#concept-event-listener-invoke
void Events::invoke(TargetId target, EventPhase pass) {
    DomEvent& event = dispatching_.back();
    const Label type = event.type;
    List* list = find_list(target, type);
    if (list == nullptr || event.stops_propagation || event.stops_immediate_propagation) {
        return;
    }
    const bool is_only_pass = pass == EventPhase::at_target;
    if (!is_only_pass && list->capturing == (pass == EventPhase::capturing ? 0 : list->live)) {
        return;
    }
    event.current_target = target;
    event.phase = target == event.target ? EventPhase::at_target : pass;
    const Argument argument{static_cast<std::int64_t>(event.id), event.payload};
    // The standard copies the list. Stopping at its present end, with no sweep meanwhile, is the
    // same.
    const std::size_t count = list->listeners.size();
    ++list->readers;
    std::uint64_t moves = list_moves_;
    loop_->world().charge_steps(static_cast<std::int64_t>(count));
    for (std::size_t index = 0; index < count; ++index) {
        const HostId id = list->listeners[index];
        const Listener* listener = listeners_.find(id);
        if (listener == nullptr ||
            (!is_only_pass && listener->capture != (pass == EventPhase::capturing))) {
            continue;
        }
        const Callback callback = listener->callback;
        if (listener->once) {
            remove_listener(id);
        }
        loop_->call(callback, argument);
        if (std::exchange(moves, list_moves_) != list_moves_) [[unlikely]] {
            list = find_list(target, type);
        }
        if (dispatching_.back().stops_immediate_propagation) {
            break;
        }
    }
    --list->readers;
    sweep(*list);
}

// https://html.spec.whatwg.org/multipage/interaction.html#dom-click
void Events::click(TargetId element) {
    if (std::exchange(at(element).is_being_clicked, true)) {
        return;
    }
    dispatch({.type = loop_->words().click,
              .target = element,
              .bubbles = true,
              .is_cancelable = true,
              .is_trusted = false});
    at(element).is_being_clicked = false;
}

DomEvent* Events::find(DispatchId id) {
    const auto found = std::find_if(dispatching_.rbegin(), dispatching_.rend(),
                                    [&](const DomEvent& event) { return event.id == id; });
    return found == dispatching_.rend() ? nullptr : &*found;
}

void Events::show_roots(RootFinder& finder) const {
    listeners_.for_each([&](HostId /*id*/, const Listener& listener) {
        finder.held_by(host_id(listener.target), [&] { finder.callback(listener.callback); });
    });
    for (const DomEvent& event : dispatching_) {
        finder.handle(event.payload);
        finder.handle(event.object);
    }
    for (const TargetId target : paths_) {
        show_held(target, finder);
    }
}

void Events::walk(StateWalker& walker) const {
    walker.number(targets_.size() << 32U | listeners_.size());
    for (std::size_t index = 0; index < targets_.size(); ++index) {
        // The window and the document are never the value of a name.
        if (index > subject_of(TargetId::document)) {
            walker.identity(host_id(static_cast<TargetId>(index)));
            walker.number(targets_[index].parent);
        }
        // Until an id is reused, signals and ports have their records in the order of their ids.
        if (has_vacated_) {
            walker.number(subject_of(targets_[index].record) << 8U |
                          subject_of(targets_[index].kind));
        }
        for (const List& list : targets_[index].lists) {
            for (const HostId id : list.listeners) {
                if (const Listener* listener = listeners_.find(id)) {
                    walker.identity(id);
                    walker.callback(listener->callback);
                    walker.number(subject_of(list.type, listener->target));
                    walker.number(subject_of(listener->capture) << 1U | subject_of(listener->once));
                }
            }
        }
    }
}

} // namespace loopsim::web
