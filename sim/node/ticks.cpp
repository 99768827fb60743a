#include "node/ticks.h"

#include "node/node_host.h"

#include <array>

namespace loopsim::node {

namespace {

constexpr std::string_view source =
    "https://github.com/nodejs/node/blob/main/lib/internal/process/task_queues.js";

constexpr Rule ticks_first{
    "ticks-before-microtasks",
    "Ticks have a queue of their own: Node empties it, then the microtask queue, and repeats until "
    "both are empty.",
    "https://nodejs.org/api/process.html#when-to-use-queuemicrotask-vs-processnexttick"};
constexpr Rule unhandled{
    "rejection-reported-after-drain",
    "A rejection is reported once no tick or microtask is left that could still handle it.",
    "https://nodejs.org/api/process.html#event-unhandledrejection"};
constexpr Rule handled_late{
    "rejection-handled-late",
    "The promise got a handler after it was reported, and Node says so at the end of the drain.",
    "https://nodejs.org/api/process.html#event-rejectionhandled"};

struct Reason {
    std::string_view detail;
    Rule rule;
};

/// By DrainPoint.
constexpr std::array<Reason, 8> reasons{{
    {"the main script ended",
     {"drain-after-main",
      "Ticks and microtasks run when the main script ends, before the loop starts.", source}},
    {"the module's body ended",
     {"drain-after-module",
      "An ES module is evaluated from a microtask, so the rest of that queue runs before any "
      "tick.",
      "https://nodejs.org/api/process.html#when-to-use-queuemicrotask-vs-processnexttick"}},
    {"the callback ended",
     {"drain-after-callback", "Ticks and microtasks run after each callback, before the next one.",
      source}},
    {"the timer list ended",
     {"drain-after-timer-list",
      "Node 10 runs ticks and microtasks only after all the due timers of one delay.",
      "https://github.com/nodejs/node/pull/22842"}},
    {"the batch of immediates ended",
     {"drain-after-immediates",
      "Node 10 runs ticks and microtasks only after the whole batch of immediates.",
      "https://github.com/nodejs/node/pull/22842"}},
    {"the first poll phase woke",
     {"drain-in-first-poll",
      "From Node 26, what an exception left behind runs in the first poll phase, or else after the "
      "next callback.",
      "https://github.com/nodejs/node/blob/main/src/env.cc"}},
    {"the check phase began",
     {"drain-opens-check",
      "The check phase first runs the ticks and microtasks that an exception left behind.",
      "https://github.com/nodejs/node/blob/main/src/env.cc"}},
    {"the exit listeners ended",
     {"drain-after-exit",
      "After a natural exit's listeners, their promise jobs run, but nothing else that they "
      "queued.",
      "https://nodejs.org/api/process.html#event-exit"}},
}};

} // namespace

Ticks::Ticks(NodeHost& host)
    : host_(host), queue_name_(host.labels().intern("nextTick")),
      warning_name_(host.labels().intern("process warning")) {}

[[gnu::flatten]] void Ticks::next_tick(Callback callback) {
    add({callback, host_->running()});
}

void Ticks::rethrow(Callback thrown) {
    add({thrown, host_->running(), Kind::rethrow});
}

void Ticks::warn(Warning warning) {
    add({{{}, warning_name_}, host_->running(), Kind::warning, warning});
}

void Ticks::add(const Tick& tick) {
    if (host_->process().is_exiting()) [[unlikely]] {
        return;
    }
    queue_.push_back(tick);
    if (host_->is_tracing()) [[unlikely]] {
        host_->emit({.type = EventType::microtask_queued,
                     .queue = queue_name_,
                     .name = tick.callback.name,
                     .by = tick.by});
    }
}

bool Ticks::has_rejections_to_report() {
    PendingRejections& pending = host_->pending_rejections();
    return !handled_late_.empty() || !reporting_.empty() ||
           (!pending.empty() && !pending.unhandled(host_->runtime()).empty());
}

Unwound Ticks::drain(DrainPoint point) {
    if (host_->is_tracing()) {
        const Reason& reason = reasons[static_cast<std::size_t>(point)];
        host_->emit(
            {.type = EventType::checkpoint_start, .detail = reason.detail, .rule = &reason.rule});
    }
    if (point == DrainPoint::module_body) {
        host_->run_microtasks();
    }
    const Completion completion = run_until_empty();
    if (host_->is_tracing()) {
        host_->emit({.type = EventType::checkpoint_end});
    }
    if (!completion.threw) {
        return Unwound::no;
    }
    host_->process().report_exception(completion.value, thrower_, Origin::exception);
    return Unwound::yes;
}

// processTicksAndRejections
Completion Ticks::run_until_empty() {
    while (true) {
        if (const Completion completion = run_ticks(); completion.threw) {
            return completion;
        }
        host_->run_microtasks();
        if (!queue_.empty()) {
            continue;
        }
        if (!has_rejections_to_report()) {
            return {};
        }
        if (const Completion completion = report_late_handlers(); completion.threw) {
            return completion;
        }
        if (const Completion completion = report_unhandled(); completion.threw) {
            return completion;
        }
    }
}

Completion Ticks::run_ticks() {
    while (!queue_.empty()) {
        // Read in place: a copy of the whole entry goes through memory, and stalls.
        const Tick& tick = queue_.front();
        const Callback callback{tick.callback.handle, tick.callback.name};
        const Label by = tick.by;
        const Kind kind = tick.kind;
        const Warning warning = tick.warning;
        queue_.pop_front();
        host_->world().charge_steps(1);
        ++host_->statistics().ticks;
        if (host_->is_tracing()) [[unlikely]] {
            host_->emit({.type = EventType::microtask_run,
                         .queue = queue_name_,
                         .name = callback.name,
                         .by = by,
                         .rule = &ticks_first});
        }
        const Completion completion = kind == Kind::callback ? host_->invoke(callback)
                                      : kind == Kind::warning
                                          ? host_->process().emit_warning(warning)
                                          : Completion{callback.handle, true};
        if (completion.threw) [[unlikely]] {
            thrower_ = callback.name;
            return completion;
        }
    }
    return {};
}

// https://github.com/nodejs/node/blob/main/lib/internal/process/promises.js
Completion Ticks::report_late_handlers() {
    while (!handled_late_.empty()) {
        const RejectedPromise rejected = handled_late_.pop_front();
        if (host_->is_tracing()) {
            host_->emit({.type = EventType::rejection,
                         .name = rejected.name,
                         .detail = "handled",
                         .rule = &handled_late});
        }
        const Completion completion = host_->process().rejection_handled(rejected);
        if (completion.threw) {
            thrower_ = rejected.name;
            return completion;
        }
    }
    return {};
}

Completion Ticks::report_unhandled() {
    Fifo<RejectedPromise>& pending = host_->pending_rejections().unhandled(host_->runtime());
    while (!pending.empty()) {
        reporting_.push_back(pending.pop_front());
    }
    const bool is_fixed = host_->version().fixes_rejection_batch_on_entry;
    while (!reporting_.empty()) {
        const RejectedPromise rejected = reporting_.pop_front();
        if (!host_->runtime().is_handled(rejected.promise)) {
            host_->runtime().mark_reported(rejected.promise);
        } else if (!is_fixed) {
            continue;
        }
        if (const Completion completion = report(rejected); completion.threw) {
            if (is_fixed) {
                reporting_.clear();
            }
            thrower_ = rejected.name;
            return completion;
        }
    }
    return {};
}

Completion Ticks::report(RejectedPromise rejected) {
    host_->world().charge_steps(4);
    ++host_->statistics().unhandled_rejections;
    if (host_->is_tracing()) {
        Runtime& runtime = host_->runtime();
        const std::string reason = runtime.describe(runtime.reason_of(rejected.promise));
        host_->emit({.type = EventType::rejection,
                     .name = rejected.name,
                     .detail = "unhandled",
                     .text = reason,
                     .rule = &unhandled});
    }
    return host_->process().unhandled_rejection(rejected);
}

void Ticks::show_roots(RootFinder& finder) const {
    queue_.for_each([&](const Tick& tick) { finder.callback(tick.callback); });
    for (const Fifo<RejectedPromise>* promises : {&handled_late_, &reporting_}) {
        promises->for_each([&](const RejectedPromise& each) { finder.handle(each.promise); });
    }
}

void Ticks::walk(StateWalker& walker) const {
    walker.number(queue_.size());
    queue_.for_each([&](const Tick& tick) {
        walker.callback(tick.callback);
        walker.number(tick.kind);
    });
    for (const Fifo<RejectedPromise>* promises : {&handled_late_, &reporting_}) {
        walker.number(promises->size());
        promises->for_each([&](const RejectedPromise& each) { walker.handle(each.promise); });
    }
}

void Ticks::list_waiting(std::vector<Label>& names) const {
    queue_.for_each([&](const Tick& tick) { names.push_back(tick.callback.name); });
}

} // namespace loopsim::node
