#include "web/layout_observers.h"

#include "web/collector.h"
#include "web/event_loop.h"
#include "web/links.h"
#include "web/records.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace loopsim::web {
namespace {

constexpr Rule depth_loop{
    "resize-observer-loop",
    "Resize observers run after layout, and again in the same frame for deeper elements only.",
    "https://drafts.csswg.org/resize-observer/#broadcast-resize-notifications-h"};
constexpr Rule left_over{
    "resize-observer-error",
    "A change no deeper than the last one delivered raises an error and waits for the next frame.",
    "https://drafts.csswg.org/resize-observer/#deliver-resize-error"};
constexpr Rule later_task{
    "intersection-observer-task",
    "Intersections are worked out in the frame, but their callbacks come in a later task.",
    "https://w3c.github.io/IntersectionObserver/#queue-intersection-observer-task"};

} // namespace

HostId LayoutObservers::create(LayoutObserverKind kind, Callback callback) {
    return observers_.add({.kind = kind, .callback = callback, .order = ++created_});
}

void LayoutObservers::observe(HostId observer, TargetId element) {
    Observer& record = observers_[observer];
    if (!record.keys.try_emplace(element, ++created_).second) {
        return;
    }
    record.awake.try_emplace(created_, Observation{{.target = element}});
    busy_.try_emplace(record.order, observer);
    loop_->note(record.kind == LayoutObserverKind::resize ? "observing size"
                                                          : "observing intersection",
                record.callback.name);
    loop_->rendering().request_layout();
}

void LayoutObservers::unobserve(HostId observer, TargetId element) {
    Observer& record = observers_[observer];
    if (const auto key = record.keys.extract(element)) {
        record.awake.erase(key.mapped());
        record.dormant.erase(key.mapped());
    }
}

void LayoutObservers::disconnect(HostId observer) {
    Observer& record = observers_[observer];
    loop_->note("observer disconnected", record.callback.name);
    record.awake.clear();
    record.dormant.clear();
    record.keys = {};
    record.entries.clear();
}

void LayoutObservers::destroy(HostId observer) {
    if (observers_.find(observer) != nullptr) {
        disconnect(observer);
        busy_.erase(observers_[observer].order);
        observers_.remove(observer);
    }
}

void LayoutObservers::forget(HostId observer) {
    if (const Observer* record = observers_.find(observer)) {
        busy_.erase(record->order);
        observers_.remove(observer);
        has_collected_observers_ = true;
    }
}

void LayoutObservers::forget_vacant() {
    std::erase_if(dormant_, [&](const auto& entry) {
        const auto [element, id] = entry;
        if (observers_.find(id) != nullptr && loop_->events().kind(element) == TargetKind::vacant) {
            unobserve(id, element);
        }
        return observers_.find(id) == nullptr || !observers_[id].keys.contains(element);
    });
}

void LayoutObservers::wake(TargetId element) {
    for (auto entry = dormant_.lower_bound({element, HostId::none});
         entry != dormant_.end() && entry->first == element; entry = dormant_.erase(entry)) {
        Observer* observer = observers_.find(entry->second);
        if (observer != nullptr && observer->keys.contains(element)) {
            observer->awake.insert(observer->dormant.extract(observer->keys[element]));
            busy_.try_emplace(observer->order, entry->second);
        }
    }
}

template <class Update> void LayoutObservers::update_each(HostId id, Update update) {
    Observer& observer = observers_[id];
    for (auto next = observer.awake.begin(); next != observer.awake.end();) {
        const auto each = next++;
        const TargetId element = each->second.last.target;
        if (!update(each->second) && loop_->tree().depth(element) == 0) {
            observer.dormant.insert(observer.awake.extract(each));
            dormant_.emplace(element, id);
        }
    }
}

std::vector<LayoutEntry> LayoutObservers::take_records(HostId observer) {
    return std::exchange(observers_[observer].entries, {});
}

/// Leaves out the idle ones.
std::vector<HostId> LayoutObservers::in_creation_order(LayoutObserverKind kind) {
    std::erase_if(busy_, [&](const auto& entry) { return observers_[entry.second].is_idle(); });
    std::vector<HostId> ids;
    for (const auto& [order, id] : busy_) {
        if (observers_[id].kind == kind) {
            ids.push_back(id);
        }
    }
    return ids;
}

// https://drafts.csswg.org/resize-observer/#html-event-loop
bool LayoutObservers::run_resize_loop() {
    Gathered gathered = gather_resized(0);
    while (gathered.has_active) {
        if (loop_->is_tracing()) {
            loop_->emit({.type = EventType::render_step,
                         .detail = "resize observers",
                         .rule = &depth_loop});
        }
        gathered = gather_resized(broadcast_resized());
    }
    if (gathered.has_skipped) {
        loop_->errors().report("ResizeObserver loop completed with undelivered notifications.",
                               &left_over);
    }
    return gathered.has_skipped;
}

// https://drafts.csswg.org/resize-observer/#gather-active-observations-h
LayoutObservers::Gathered LayoutObservers::gather_resized(std::uint32_t depth) {
    Gathered gathered;
    for (const HostId id : in_creation_order(LayoutObserverKind::resize)) {
        update_each(id, [&](Observation& observation) {
            const TargetId target = observation.last.target;
            observation.laid_out = loop_->tree().size(target);
            const bool has_changed =
                observation.laid_out != observation.last.size ||
                (observation.is_new && loop_->profile().reports_every_first_size);
            observation.is_active = has_changed && depth_of(target) > depth;
            gathered.has_active = gathered.has_active || observation.is_active;
            gathered.has_skipped = gathered.has_skipped || (has_changed && !observation.is_active);
            return has_changed || observation.laid_out != Size{};
        });
    }
    return gathered;
}

/// An element outside the document is the root of a tree of its own.
std::uint32_t LayoutObservers::depth_of(TargetId element) const {
    return std::max(loop_->tree().depth(element), std::uint32_t{1});
}

// https://drafts.csswg.org/resize-observer/#broadcast-resize-notifications-h
std::uint32_t LayoutObservers::broadcast_resized() {
    std::uint32_t shallowest = std::numeric_limits<std::uint32_t>::max();
    is_broadcasting_ = true;
    for (const HostId id : in_creation_order(LayoutObserverKind::resize)) {
        Observer* observer = observers_.find(id);
        if (observer == nullptr) {
            continue;
        }
        for (auto& [key, observation] : observer->awake) {
            if (std::exchange(observation.is_active, false)) {
                observation.is_new = false;
                observation.last.size = observation.laid_out;
                observer->entries.push_back(observation.last);
                shallowest = std::min(shallowest, depth_of(observation.last.target));
            }
        }
        deliver(id);
    }
    is_broadcasting_ = false;
    return shallowest;
}

void LayoutObservers::layout_was_forced() {
    if (!is_broadcasting_) {
        return;
    }
    for (const HostId id : in_creation_order(LayoutObserverKind::resize)) {
        loop_->world().charge_steps(std::ssize(observers_[id].awake));
        for (auto& [key, observation] : observers_[id].awake) {
            if (observation.is_active) {
                observation.laid_out = loop_->tree().size(observation.last.target);
            }
        }
    }
}

// https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo
void LayoutObservers::update_intersections() {
    bool has_entries = false;
    for (const HostId id : in_creation_order(LayoutObserverKind::intersection)) {
        update_each(id, [&](Observation& observation) {
            const TargetId target = observation.last.target;
            const bool is_intersecting = loop_->tree().is_intersecting(target);
            if (std::exchange(observation.is_new, false) ||
                is_intersecting != observation.last.is_intersecting) {
                observation.last = {target, loop_->tree().size(target), is_intersecting};
                observers_[id].entries.push_back(observation.last);
                has_entries = true;
            }
            return is_intersecting;
        });
    }
    if (has_entries && loop_->is_tracing()) {
        loop_->emit(
            {.type = EventType::render_step, .detail = "intersections", .rule = &later_task});
    }
    if (has_entries && !std::exchange(is_task_queued_, true)) {
        const Callback name = named(loop_->words().notify_intersections);
        loop_->queue(Source::intersection_observer, loop_->make_task(TaskKind::intersections, name),
                     &later_task);
    }
}

// https://w3c.github.io/IntersectionObserver/#notify-intersection-observers-algo
void LayoutObservers::notify_intersections() {
    is_task_queued_ = false;
    for (const HostId id : in_creation_order(LayoutObserverKind::intersection)) {
        deliver(id);
    }
}

void LayoutObservers::deliver(HostId id) {
    Observer* observer = observers_.find(id);
    if (observer != nullptr && !observer->entries.empty()) {
        delivered_.swap(observer->entries);
        loop_->call(observer->callback, {.number = static_cast<std::int64_t>(delivered_.size())});
        delivered_.clear();
    }
}

// https://w3c.github.io/IntersectionObserver/#lifetime
void LayoutObservers::show_roots(RootFinder& finder) const {
    const auto show_targets = [&](const std::vector<LayoutEntry>& entries) {
        for (const LayoutEntry& entry : entries) {
            show_held(entry.target, finder);
        }
    };
    observers_.for_each([&](HostId id, const Observer& observer) {
        finder.held_by(id, [&] { finder.callback(observer.callback); });
        for (const auto& [element, key] : observer.keys) {
            finder.held_by(host_id(element), [&] { finder.reference(id); });
        }
        for (const auto& [key, observation] : observer.awake) {
            show_held(observation.last.target, finder);
        }
        if (!observer.entries.empty()) {
            finder.reference(id);
            show_targets(observer.entries);
        }
    });
    show_targets(delivered_);
}

void LayoutObservers::walk(StateWalker& walker) const {
    const auto walk_entry = [&](const LayoutEntry& entry) {
        walker.number(subject_of(entry.target) << 1U | subject_of(entry.is_intersecting));
        walker.number(entry.size.width);
        walker.number(entry.size.height);
    };
    walk_in_order(observers_, walker, [&](const Observer& observer) {
        walker.callback(observer.callback);
        walker.number(observer.kind);
        Observations all = observer.awake;
        all.insert(observer.dormant.begin(), observer.dormant.end());
        walker.number(all.size() << 32U | observer.entries.size());
        for (const auto& [key, observation] : all) {
            walker.number(observation.is_new);
            walk_entry(observation.last);
        }
        std::for_each(observer.entries.begin(), observer.entries.end(), walk_entry);
    });
}

} // namespace loopsim::web
