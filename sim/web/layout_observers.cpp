#include "web/layout_observers.h"

#include "loop/holdings.h"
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
    if (!record.places.try_emplace(element, record.observations.size()).second) {
        return;
    }
    record.observations.push_back({{.target = element}});
    busy_.try_emplace(record.order, observer);
    loop_->note(record.kind == LayoutObserverKind::resize ? "observing size"
                                                          : "observing intersection",
                record.callback.name);
    loop_->rendering().request_layout();
}

void LayoutObservers::unobserve(HostId observer, TargetId element) {
    Observer& record = observers_[observer];
    if (const auto place = record.places.extract(element)) {
        record.observations[place.mapped()] = {};
    }
    if (is_worth_sweeping(record.observations.size(), record.places.size())) {
        sweep(record);
    }
}

void LayoutObservers::sweep(Observer& observer) {
    if (observer.observations.size() == observer.places.size()) {
        return;
    }
    std::erase_if(observer.observations,
                  [](const Observation& each) { return each.last.target == TargetId::none; });
    for (std::size_t place = 0; place < observer.observations.size(); ++place) {
        observer.places[observer.observations[place].last.target] = place;
    }
}

void LayoutObservers::disconnect(HostId observer) {
    Observer& record = observers_[observer];
    loop_->note("observer disconnected", record.callback.name);
    record.observations.clear();
    record.places = {};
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
    for (const auto& [order, id] : busy_) {
        Observer& observer = observers_[id];
        for (Observation& observation : observer.observations) {
            const TargetId target = observation.last.target;
            if (target != TargetId::none && loop_->events().kind(target) == TargetKind::vacant) {
                observer.places.erase(target);
                observation = {};
            }
        }
        sweep(observer);
    }
}

/// Whether it has nothing to report until a script puts its element into the document. It then
/// takes no steps, since it might as well have been collected.
bool LayoutObservers::is_dormant(const Observer& observer, const Observation& observation) const {
    const bool owes_report =
        observer.kind == LayoutObserverKind::intersection
            ? observation.is_new || observation.last.is_intersecting
            : observation.is_active || observation.last.size != Size{} ||
                  (observation.is_new && loop_->profile().reports_every_first_size);
    const TargetId element = observation.last.target;
    return element == TargetId::none || (!owes_report && !loop_->tree().is_connected(element));
}

std::vector<LayoutEntry> LayoutObservers::take_records(HostId observer) {
    return std::exchange(observers_[observer].entries, {});
}

/// Leaves out the idle ones.
std::vector<HostId> LayoutObservers::in_creation_order(LayoutObserverKind kind) {
    std::erase_if(busy_, [&](const auto& entry) {
        Observer& observer = observers_[entry.second];
        if (observer.is_idle()) {
            observer.observations.clear();
        }
        return observer.is_idle();
    });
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
        sweep(observers_[id]);
        for (Observation& observation : observers_[id].observations) {
            if (is_dormant(observers_[id], observation)) {
                continue;
            }
            const TargetId target = observation.last.target;
            observation.laid_out = loop_->tree().size(target);
            const bool has_changed =
                observation.laid_out != observation.last.size ||
                (observation.is_new && loop_->profile().reports_every_first_size);
            observation.is_active = has_changed && depth_of(target) > depth;
            gathered.has_active = gathered.has_active || observation.is_active;
            gathered.has_skipped = gathered.has_skipped || (has_changed && !observation.is_active);
        }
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
        for (Observation& observation : observer->observations) {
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
        for (Observation& observation : observers_[id].observations) {
            loop_->world().charge_steps(is_dormant(observers_[id], observation) ? 0 : 1);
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
        Observer& observer = observers_[id];
        sweep(observer);
        for (Observation& observation : observer.observations) {
            if (is_dormant(observer, observation)) {
                continue;
            }
            const TargetId target = observation.last.target;
            const bool is_intersecting = loop_->tree().is_intersecting(target);
            if (std::exchange(observation.is_new, false) ||
                is_intersecting != observation.last.is_intersecting) {
                observation.last = {target, loop_->tree().size(target), is_intersecting};
                observer.entries.push_back(observation.last);
                has_entries = true;
            }
        }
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
void LayoutObservers::walk_holdings(StateWalker& walker) const {
    const auto show_targets = [&](const std::vector<LayoutEntry>& entries) {
        for (const LayoutEntry& entry : entries) {
            show_held(entry.target, walker);
        }
    };
    observers_.for_each([&](HostId id, const Observer& observer) {
        walk_held_by(id, walker, [&] { walker.callback(observer.callback); });
        for (const Observation& observation : observer.observations) {
            const TargetId element = observation.last.target;
            if (element != TargetId::none) {
                walk_held_by(host_id(element), walker, [&] { walker.reference(id); });
            }
            if (!is_dormant(observer, observation)) {
                show_held(element, walker);
            }
        }
        if (!observer.entries.empty()) {
            walker.reference(id);
            show_targets(observer.entries);
        }
    });
    show_targets(delivered_);
}

void LayoutObservers::walk(StateWalker& walker) const {
    if (!walker.keeps_numbers()) {
        walk_holdings(walker);
        return;
    }
    const auto walk_entry = [&](const LayoutEntry& entry) {
        walker.number(subject_of(entry.target) << 1U | subject_of(entry.is_intersecting));
        walker.number(entry.size.width);
        walker.number(entry.size.height);
    };
    walk_in_order(observers_, walker, [&](const Observer& observer) {
        walker.callback(observer.callback);
        walker.number(observer.kind);
        walker.number(observer.observations.size() << 32U | observer.entries.size());
        for (const Observation& observation : observer.observations) {
            walker.number(observation.is_new);
            walk_entry(observation.last);
        }
        std::for_each(observer.entries.begin(), observer.entries.end(), walk_entry);
    });
}

} // namespace loopsim::web
