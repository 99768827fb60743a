#include "web/signals.h"

#include "web/collector.h"
#include "web/event_loop.h"
#include "web/links.h"
#include "web/records.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace loopsim::web {
namespace {

constexpr Rule aborting{
    "signal-abort",
    "Aborting is synchronous: what depends on the signal ends at once, then `abort` is fired.",
    DOM_STANDARD "#abortsignal-signal-abort"};
constexpr Rule changing_priority{
    "priority-change", "The signal's tasks move to their new priority at once, and keep their age.",
    SCHEDULING_APIS "#tasksignal-signal-priority-change"};

constexpr std::array<std::string_view, 3> names{"user-blocking", "user-visible", "background"};

} // namespace

Signals::Signal& Signals::at(TargetId signal) {
    return signals_[loop_->events().record(signal)];
}

const Signals::Signal& Signals::at(TargetId signal) const {
    return signals_[loop_->events().record(signal)];
}

TargetId Signals::create(Label name, Priority priority) {
    const TargetId signal = loop_->events().create_target(
        name, static_cast<std::uint32_t>(signals_.size()), TargetKind::signal);
    signals_.push_back({signal, priority});
    return signal;
}

// https://dom.spec.whatwg.org/#create-a-dependent-abort-signal
TargetId Signals::create_dependent(Label name, std::span<const TargetId> sources) {
    const TargetId signal = create(name);
    for (const TargetId source : sources) {
        if (is_aborted(source)) {
            at(signal).is_aborted = true;
            at(signal).reason = reason(source);
            return signal;
        }
    }
    const auto follow = [&](TargetId source) {
        std::vector<TargetId>& followers = at(source).followers;
        if (followers.empty() || followers.back() != signal) {
            followers.push_back(signal);
            at(signal).sources.push_back(source);
        }
    };
    std::int64_t inherited = 0;
    std::int64_t fresh = 0;
    for (const TargetId id : sources) {
        Signal& source = at(id);
        loop_->world().charge_steps(1 + source.least_sources);
        inherited = std::max(inherited, source.least_sources);
        if (source.least_sources == 0) {
            fresh += std::exchange(source.has_had_follower, true) ? 0 : 1;
            follow(id);
        }
        std::for_each(source.sources.begin(), source.sources.end(), follow);
    }
    at(signal).least_sources = std::max<std::int64_t>(inherited + fresh, 1);
    return signal;
}

bool Signals::is_aborted(TargetId signal) const {
    return signal != TargetId::none && at(signal).is_aborted;
}

// https://dom.spec.whatwg.org/#abortsignal-signal-abort
void Signals::abort(TargetId signal, Handle reason) {
    if (is_aborted(signal)) {
        return;
    }
    std::vector<TargetId> aborted = std::exchange(at(signal).followers, {});
    std::erase_if(aborted, [&](TargetId follower) { return is_aborted(follower); });
    aborted.insert(aborted.begin(), signal);
    for (const TargetId each : aborted) {
        at(each).is_aborted = true;
        at(each).reason = reason;
    }
    aborting_.insert(aborting_.end(), aborted.begin(), aborted.end());
    for (const TargetId each : aborted) {
        run_abort_steps(each, each != signal);
    }
    aborting_.resize(aborting_.size() - aborted.size());
}

void Signals::run_abort_steps(TargetId signal, bool is_follower) {
    loop_->note("aborted", loop_->events().name(signal), &aborting);
    const Handle why = reason(signal);
    for (const HostId id : std::exchange(at(signal).dependants, {})) {
        if (loop_->scheduler().is_pending(id)) {
            loop_->scheduler().abort(id, why);
        } else if (const Wait* request = loop_->waits().find(id)) {
            const Callback on_response = request->callback;
            loop_->waits().cancel(id);
            loop_->invoke(on_response, {.value = why, .is_failure = true});
        } else {
            loop_->events().remove_listener(id);
        }
    }
    // A follower that nothing heeds takes no steps, since it might as well have been collected.
    const DomEvent event{.type = loop_->words().abort, .target = signal};
    if (!is_follower || loop_->events().has_listeners(signal)) {
        loop_->events().dispatch(event);
    } else if (loop_->is_tracing()) {
        loop_->events().trace_dispatch(event);
    }
}

// https://dom.spec.whatwg.org/#dom-abortsignal-timeout
void Signals::abort_after(TargetId signal, Duration delay, Handle reason) {
    loop_->waits().start({.kind = WaitKind::signal_timeout,
                          .task = TaskKind::signal_timeout,
                          .document = loop_->document(),
                          .callback = {reason, loop_->events().name(signal)},
                          .by = loop_->running(),
                          .subject = subject_of(signal),
                          .delay = delay});
}

// https://wicg.github.io/scheduling-apis/#tasksignal-signal-priority-change
bool Signals::set_priority(TargetId signal, Priority priority) {
    if (at(signal).is_changing_priority) {
        return false;
    }
    const Priority previous = std::exchange(at(signal).priority, priority);
    if (previous == priority) {
        return true;
    }
    loop_->note("priority changed", loop_->events().name(signal), &changing_priority,
                names[subject_of(priority)]);
    at(signal).is_changing_priority = true;
    loop_->scheduler().priority_changed(at(signal).dependants);
    loop_->events().dispatch({.type = loop_->words().priority_change,
                              .target = signal,
                              .detail = static_cast<std::int64_t>(previous)});
    at(signal).is_changing_priority = false;
    return true;
}

bool Signals::is_live(HostId dependant) const {
    return loop_->scheduler().is_pending(dependant) || loop_->events().is_listening(dependant) ||
           loop_->waits().find(dependant) != nullptr;
}

void Signals::add_dependant(TargetId signal, HostId dependant) {
    if (signal == TargetId::none) {
        return;
    }
    Signal& record = at(signal);
    if (is_worth_sweeping(record.dependants.size(), record.live_at_last_sweep)) {
        std::erase_if(record.dependants, [&](HostId id) { return !is_live(id); });
        record.live_at_last_sweep = record.dependants.size();
    }
    record.dependants.push_back(dependant);
}

void Signals::forget_vacant() {
    Events& events = loop_->events();
    events.compact(signals_);
    const auto is_vacant = [&](TargetId each) { return events.kind(each) == TargetKind::vacant; };
    for (Signal& signal : signals_) {
        std::erase_if(signal.sources, is_vacant);
        std::erase_if(signal.followers, is_vacant);
    }
}

// A trace shows every signal that is aborted, even one that nothing else heeds.
bool Signals::is_heeded(const Signal& signal) const {
    return loop_->is_tracing() || loop_->events().has_listeners(signal.target) ||
           std::any_of(signal.dependants.begin(), signal.dependants.end(),
                       [&](HostId id) { return is_live(id); });
}

// https://dom.spec.whatwg.org/#abort-signal-garbage-collection
void Signals::show_holdings(const Signal& signal, RootFinder& finder) const {
    finder.handle(signal.reason);
    for (const TargetId follower : signal.followers) {
        if (!is_aborted(follower) && is_heeded(at(follower))) {
            show_held(follower, finder);
        }
    }
    for (const HostId id : signal.dependants) {
        show_held(loop_->events().target_of(id), finder);
    }
}

void Signals::show_roots(RootFinder& finder) const {
    for (const TargetId signal : aborting_) {
        show_held(signal, finder);
    }
    for (const Signal& signal : signals_) {
        finder.held_by(host_id(signal.target), [&] { show_holdings(signal, finder); });
    }
}

void Signals::walk(StateWalker& walker) const {

    for (const Signal& signal : signals_) {
        walker.handle(signal.reason);
        walker.number(signal.followers.size() << 8U | subject_of(signal.priority) << 1U |
                      subject_of(signal.is_aborted));
        for (const TargetId follower : signal.followers) {
            walker.number(follower);
        }
        for (const HostId id : signal.dependants) {
            if (is_live(id)) {
                walker.number(true);
                walker.reference(id);
            }
        }
        walker.number(false);
    }
}

} // namespace loopsim::web
