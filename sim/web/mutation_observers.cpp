#include "web/mutation_observers.h"

#include "web/event_loop.h"
#include "web/links.h"
#include "web/records.h"

#include <algorithm>
#include <utility>

namespace loopsim::web {
namespace {

constexpr Rule one_microtask{
    "mutation-microtask",
    "The first mutation queues one microtask, which tells every observer of all its records.",
    DOM_STANDARD "#queue-a-mutation-observer-compound-microtask"};

bool is_interested(const MutationOptions& options, MutationKind kind, Label attribute) {
    if (kind != MutationKind::attributes) {
        return kind == MutationKind::child_list ? options.child_list : options.character_data;
    }
    const auto& filter = options.attribute_filter;
    return options.attributes &&
           (!filter || std::find(filter->begin(), filter->end(), attribute) != filter->end());
}

} // namespace

HostId MutationObservers::create(Callback callback) {
    return observers_.add({.callback = callback, .order = ++created_});
}

bool MutationObservers::is_live(const Registration& registration) const {
    const Observer* observer = observers_.find(registration.observer);
    return observer != nullptr && observer->connection == registration.connection;
}

std::vector<MutationObservers::Registration>& MutationObservers::registrations_of(TargetId node) {
    if (registrations_.size() <= subject_of(node)) {
        registrations_.resize(subject_of(node) + 1);
    }
    return registrations_[subject_of(node)];
}

// https://dom.spec.whatwg.org/#dom-mutationobserver-observe
void MutationObservers::observe(HostId observer, TargetId node, const MutationOptions& options) {
    Observer& record = observers_[observer];
    std::vector<Registration>& registrations = registrations_of(node);
    loop_->note("observing mutations", record.callback.name);
    // Only an observer that has been given a node before can be registered here already.
    if (std::exchange(record.has_nodes, true)) {
        loop_->world().charge_steps(static_cast<std::int64_t>(registrations.size()));
        for (Registration& each : registrations) {
            if (each.observer == observer && is_live(each) && !each.is_transient) {
                each.options = options;
                return;
            }
        }
    }
    if (registrations.size() == registrations.capacity()) {
        std::erase_if(registrations, [&](const Registration& each) { return !is_live(each); });
        registrations.reserve(2 * registrations.size());
    }
    registrations.push_back({observer, record.connection, options});
}

void MutationObservers::disconnect(HostId observer) {
    Observer& record = observers_[observer];
    loop_->note("observer disconnected", record.callback.name);
    ++record.connection;
    record.has_nodes = false;
    record.records.clear();
}

void MutationObservers::destroy(HostId observer) {
    if (observers_.find(observer) != nullptr) {
        disconnect(observer);
        observers_.remove(observer);
    }
}

void MutationObservers::forget(HostId observer) {
    if (observers_.find(observer) != nullptr) {
        observers_.remove(observer);
    }
}

void MutationObservers::forget_vacant() {
    const auto is_vacant = [&](TargetId node) {
        return loop_->events().kind(node) == TargetKind::vacant;
    };
    std::erase_if(nodes_with_transients_, is_vacant);
    for (std::size_t node = 0; node < registrations_.size(); ++node) {
        if (is_vacant(static_cast<TargetId>(node))) {
            registrations_[node].clear();
        }
    }
}

std::vector<Handle> MutationObservers::take_records(HostId observer) {
    return std::exchange(observers_[observer].records, {});
}

// https://dom.spec.whatwg.org/#queue-a-mutation-record
void MutationObservers::mutated(TargetId node, MutationKind kind, Label attribute, Handle record) {
    loop_->note("mutation", loop_->events().name(node));
    ++mutations_;
    bool is_observed = false;
    bool is_in_document = false;
    for (TargetId each = node; each != TargetId::none; each = loop_->events().parent(each)) {
        is_in_document = is_in_document || each == TargetId::document;
        loop_->world().charge_steps(1);
        if (subject_of(each) >= registrations_.size()) {
            continue;
        }
        std::vector<Registration>& registrations = registrations_[subject_of(each)];
        loop_->world().charge_steps(static_cast<std::int64_t>(registrations.size()));
        std::erase_if(registrations, [&](const Registration& one) { return !is_live(one); });
        for (const Registration& registration : registrations) {
            if ((each == node || registration.options.subtree) &&
                is_interested(registration.options, kind, attribute)) {
                offer(registration.observer, record);
                is_observed = true;
            }
        }
    }
    if (is_in_document) {
        loop_->rendering().invalidate(1);
    }
    if (is_observed || loop_->profile().unobserved_mutations_queue_microtask) {
        queue_notification();
    }
}

void MutationObservers::offer(HostId id, Handle record) {
    Observer& observer = observers_[id];
    if (std::exchange(observer.last_mutation, mutations_) == mutations_) {
        return;
    }
    if (observer.records.size() == limits::pending_work) {
        throw LimitReached(Limit::pending_work);
    }
    observer.records.push_back(record);
    if (!std::exchange(observer.is_pending, true)) {
        pending_.push_back(id);
    }
}

void MutationObservers::queue_notification() {
    if (!std::exchange(is_microtask_queued_, true)) {
        loop_->queue_microtask({{Handle::first_host_tag}, loop_->words().notify_observers},
                               SchedulingState::none);
    }
}

// https://dom.spec.whatwg.org/#transient-registered-observer
void MutationObservers::leaving(TargetId node, TargetId parent) {
    if (observers_.empty()) {
        return;
    }
    std::vector<Registration> transients;
    for (TargetId each = parent; each != TargetId::none; each = loop_->events().parent(each)) {
        for (const Registration& registration : registrations_of(each)) {
            if (registration.options.subtree && is_live(registration)) {
                transients.push_back(registration);
                transients.back().is_transient = true;
            }
        }
    }
    // With no notification meanwhile, a node that has left before has them already.
    std::vector<Registration>& registrations = registrations_of(node);
    if (std::search(registrations.begin(), registrations.end(), transients.begin(),
                    transients.end()) == registrations.end() &&
        !transients.empty()) {
        registrations.insert(registrations.end(), transients.begin(), transients.end());
        nodes_with_transients_.push_back(node);
    }
}

// https://dom.spec.whatwg.org/#notify-mutation-observers
void MutationObservers::notify() {
    is_microtask_queued_ = false;
    for (const TargetId node : std::exchange(nodes_with_transients_, {})) {
        std::erase_if(registrations_of(node),
                      [](const Registration& each) { return each.is_transient; });
    }
    // Microtasks never nest, so one list serves every notification.
    notifying_.swap(pending_);
    pending_.clear();
    std::erase_if(notifying_, [&](HostId id) { return observers_.find(id) == nullptr; });
    for (const HostId id : notifying_) {
        observers_[id].is_pending = false;
    }
    if (loop_->profile().notifies_observers_in_creation_order) {
        std::sort(notifying_.begin(), notifying_.end(), [&](HostId left, HostId right) {
            return observers_[left].order < observers_[right].order;
        });
    }
    for (const HostId id : notifying_) {
        Observer* observer = observers_.find(id);
        if (observer != nullptr && !observer->records.empty()) {
            delivered_.swap(observer->records);
            loop_->note("records delivered", observer->callback.name, &one_microtask);
            loop_->call(observer->callback,
                        {.number = static_cast<std::int64_t>(delivered_.size())});
            delivered_.clear();
        }
    }
    notifying_.clear();
}

// https://dom.spec.whatwg.org/#garbage-collection
void MutationObservers::show_roots(RootFinder& finder) const {
    observers_.for_each([&](HostId id, const Observer& observer) {
        const bool is_due = observer.is_pending || !observer.records.empty();
        finder.held_by(is_due ? HostId::none : id, [&] {
            finder.reference(id);
            finder.callback(observer.callback);
            for (const Handle record : observer.records) {
                finder.handle(record);
            }
        });
    });
    for (const Handle record : delivered_) {
        finder.handle(record);
    }
    for (std::size_t node = 0; node < registrations_.size(); ++node) {
        for (const Registration& each : registrations_[node]) {
            if (is_live(each)) {
                finder.held_by(host_id(static_cast<TargetId>(node)),
                               [&] { finder.reference(each.observer); });
            }
        }
    }
}

// Between turns no observer has records, since the microtask has run.
void MutationObservers::walk(StateWalker& walker) const {
    walk_in_order(observers_, walker,
                  [&](const Observer& observer) { walker.callback(observer.callback); });
    for (std::size_t node = 0; node < registrations_.size(); ++node) {
        for (const Registration& each : registrations_[node]) {
            if (is_live(each)) {
                walker.reference(each.observer);
                walker.number(node << 1U | subject_of(each.options.subtree));
            }
        }
    }
}

} // namespace loopsim::web
