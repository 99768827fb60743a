#include "node/immediates.h"

#include "node/node_host.h"

#include <utility>

namespace loopsim::node {

namespace {

constexpr std::string_view documentation =
    "https://nodejs.org/api/timers.html#setimmediatecallback-args";

constexpr Rule waits_for_check{
    "immediate-waits-for-check",
    "An immediate waits for the next check phase to begin, even if one is running now.",
    documentation};
constexpr Rule batch_order{
    "immediate-batch",
    "The check phase runs the immediates that were queued when it began, oldest first.",
    documentation};
constexpr Rule after_exception{
    "immediate-after-exception",
    "After a listener takes an uncaught exception, Node queues an empty immediate so that the "
    "ticks left behind get to run.",
    "https://github.com/nodejs/node/blob/main/lib/internal/process/execution.js"};

} // namespace

Immediates::Immediates(NodeHost& host)
    : host_(host), queue_name_(host.labels().intern("immediates")),
      empty_name_(host.labels().intern("empty immediate")) {}

HostId Immediates::set(Callback callback) {
    return add(callback, waits_for_check);
}

void Immediates::set_empty() {
    add({.handle = {}, .name = empty_name_}, after_exception);
}

HostId Immediates::add(Callback callback, const Rule& rule) {
    const HostId id = immediates_.add({host_->queue_task(queue_name_, callback, rule)});
    queue_.push_back(id);
    ++with_ref_;
    return id;
}

Task Immediates::take(HostId id) {
    const Immediate immediate = immediates_[id];
    with_ref_ -= immediate.has_ref ? 1 : 0;
    immediates_.remove(id);
    return immediate.task;
}

void Immediates::clear(HostId id) {
    if (immediates_.find(id) == nullptr) {
        return;
    }
    host_->trace_task(EventType::task_removed, queue_name_, take(id));
    if (queue_.size() > 2 * immediates_.size()) {
        queue_.remove_if([&](HostId queued) { return immediates_.find(queued) == nullptr; });
    }
}

void Immediates::set_ref(HostId id, Ref ref) {
    Immediate* immediate = immediates_.find(id);
    const bool has_ref = ref == Ref::yes;
    if (immediate != nullptr && std::exchange(immediate->has_ref, has_ref) != has_ref) {
        with_ref_ = has_ref ? with_ref_ + 1 : with_ref_ - 1;
        host_->trace_ref(immediate->task.callback.name, ref);
    }
}

bool Immediates::batch_has_more() {
    while (!batch_.empty() && immediates_.find(batch_.front()) == nullptr) {
        batch_.pop_front();
    }
    return !batch_.empty();
}

// https://github.com/nodejs/node/blob/main/src/env.cc, Environment::CheckImmediate
void Immediates::run_phase() {
    if (empty()) {
        return;
    }
    const bool drains_between = host_->version().drains_between_immediates;
    // Node 10 marks the batch as unfinished only when an exception leaves some of it to run.
    bool is_marked_unfinished = drains_between;
    batch_.swap(queue_);
    while (run_batch() == Unwound::yes) {
        if (batch_has_more()) {
            is_marked_unfinished = true;
            continue;
        }
        if (!is_marked_unfinished) {
            return;
        }
        // Node calls again to finish the batch, finds none of it left, and takes a new one.
        batch_.swap(queue_);
    }
    host_->drain(drains_between ? DrainPoint::callback : DrainPoint::immediate_batch);
}

// https://github.com/nodejs/node/blob/main/lib/internal/timers.js, processImmediate
Unwound Immediates::run_batch() {
    while (batch_has_more()) {
        const Task task = take(batch_.pop_front());
        if (host_->report_if_thrown(host_->run_task(queue_name_, task, batch_order)) ==
            Unwound::yes) {
            return Unwound::yes;
        }
        if (host_->version().drains_between_immediates && batch_has_more() &&
            host_->drain(DrainPoint::callback) == Unwound::yes) {
            return Unwound::yes;
        }
    }
    return Unwound::no;
}

void Immediates::show_roots(RootFinder& finder) const {
    immediates_.for_each([&](HostId /*id*/, const Immediate& immediate) {
        finder.callback(immediate.task.callback);
    });
}

void Immediates::walk(StateWalker& walker) const {
    walker.number(immediates_.size());
    for (const Fifo<HostId>* ids : {&batch_, &queue_}) {
        ids->for_each([&](HostId id) {
            if (const Immediate* immediate = immediates_.find(id)) {
                walker.identity(id);
                immediate->task.walk(walker);
                walker.number(immediate->has_ref);
            }
        });
    }
}

void Immediates::list_waiting(std::vector<Label>& names) const {
    for (const Fifo<HostId>* ids : {&batch_, &queue_}) {
        ids->for_each([&](HostId id) {
            if (const Immediate* immediate = immediates_.find(id)) {
                names.push_back(immediate->task.callback.name);
            }
        });
    }
}

} // namespace loopsim::node
