// The waits as others see them: walked, or listed in the report on a runaway.

#include "web/collector.h"
#include "web/event_loop.h"
#include "web/waiting_names.h"
#include "web/waits.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace loopsim::web {

void Waits::walk_record(HostId id, StateWalker& walker) const {
    const Wait& wait = records_[id];
    walker.identity(id);
    walker.callback(wait.callback);
    walker.number(subject_of(wait.kind) | subject_of(wait.task) << 8U |
                  subject_of(wait.document) << 16U | subject_of(wait.nesting_level) << 24U |
                  subject_of(wait.source) << 32U | subject_of(wait.is_open) << 62U |
                  subject_of(wait.has_leeway) << 63U);
    if (wait.task >= TaskKind::idle_timeout) {
        walker.reference(HostId{wait.subject});
    } else {
        walker.number(wait.subject);
    }
    const bool is_waiting = wait.stage < Wait::Stage::queued;
    if (wait.kind == WaitKind::interval || (wait.is_timer() && is_waiting)) {
        walker.duration(wait.delay);
    }
    if (wait.kind == WaitKind::interval &&
        loop_->profile().interval_rule == IntervalRule::original_grid) {
        walker.duration(wait.due - loop_->now());
    }
    if (is_waiting) {
        walker.number(subject_of(wait.chain) << 8U | subject_of(wait.stage));
    }
}

void Waits::walk_agenda(const Agenda<Listing>& agenda, StateWalker& walker) const {
    std::vector<HostId> cluster;
    Time last;
    agenda.for_each([&](Time due, const Listing& listing) {
        const HostId id = listing.id;
        if (records_.find(id) == nullptr) {
            return;
        }
        if (!cluster.empty() && due - last > loop_->world().slack_left()) {
            walk_start_order(cluster, walker);
        }
        last = due;
        walker.number(true);
        walker.duration(due - loop_->now());
        walk_record(id, walker);
        if (records_[id].is_timer()) {
            cluster.push_back(id);
        }
    });
    walk_start_order(cluster, walker);
    walker.number(false);
}

/// Shows which timers, of some that are due close together, must follow which.
void Waits::walk_start_order(std::vector<HostId>& cluster, StateWalker& walker) const {
    if (cluster.size() > 1) {
        std::vector<std::size_t> places(cluster.size());
        std::iota(places.begin(), places.end(), 0);
        std::sort(places.begin(), places.end(), [&](std::size_t left, std::size_t right) {
            return records_[cluster[left]].order < records_[cluster[right]].order;
        });
        std::uint32_t starter = records_[cluster[places.front()]].starter;
        for (const std::size_t place : places) {
            const bool is_new = std::exchange(starter, records_[cluster[place]].starter) != starter;
            walker.number(2 * place + subject_of(is_new && !loop_->profile().picks_any_queue));
        }
    }
    cluster.clear();
}

/// They settle ties only where an interval keeps its beat.
void Waits::walk_first_orders(StateWalker& walker) const {
    if (loop_->profile().interval_rule != IntervalRule::original_grid) {
        return;
    }
    std::vector<std::pair<std::uint64_t, HostId>> timers;
    bool has_interval = false;
    records_.for_each([&](HostId id, const Wait& wait) {
        has_interval |= wait.kind == WaitKind::interval;
        if (wait.is_timer() && wait.delay != Duration{}) {
            timers.emplace_back(wait.first_order, id);
        }
    });
    if (has_interval) {
        std::sort(timers.begin(), timers.end());
        for (const auto& [order, id] : timers) {
            walker.reference(id);
        }
    }
}

void Waits::show_roots(RootFinder& finder) const {
    records_.for_each([&](HostId /*id*/, const Wait& wait) {
        finder.callback(wait.callback);
        if (names_a_target(wait.task)) {
            show_held(target_in(wait.subject), finder);
        }
    });
}

void Waits::walk(StateWalker& walker) const {
    walker.number(records_.size() << 1U | subject_of(is_throttled_));
    if (is_throttled_) {
        walker.duration(loop_->now() - throttled_since_);
        walker.duration(loop_->now() - last_wake_);
    }
    if (records_.empty()) {
        return;
    }
    walk_agenda(timers_, walker);
    walk_agenda(arrivals_, walker);
    open_.walk(loop_->now(), walker);
    open_.for_each([&](HostId id) { walk_record(id, walker); });
    walk_first_orders(walker);
    for (const Suspended& each : suspended_) {
        if (records_.find(each.id) != nullptr) {
            walker.duration(each.left);
            walk_record(each.id, walker);
        }
    }
    records_.for_each([&](HostId id, const Wait& wait) {
        if (wait.due == Time::never()) {
            walk_record(id, walker);
        }
    });
}

void Waits::list_waiting(std::vector<Label>& names) const {
    WaitingNames<std::pair<Time, std::uint64_t>> waiting;
    records_.for_each([&](HostId /*id*/, const Wait& wait) {
        if (wait.stage < Wait::Stage::queued) {
            waiting.add(wait.callback.name, {wait.due, wait.order});
        }
    });
    waiting.append_to(names);
}

} // namespace loopsim::web
