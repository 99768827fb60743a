#include "js/script_runtime.h"

#include "core/error.h"
#include "js/mendings.h"
#include "js/snippet.h"
#include "js/split_mix.h"
#include "js/transcribed_realm.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <stdexcept>

namespace loopsim::js {

namespace {

// What each takes, in steps of about ten nanoseconds.
constexpr std::int64_t steps_per_tick = 3;
constexpr std::int64_t steps_per_clock_reading = 3;
constexpr std::int64_t steps_per_native = 8;
constexpr std::int64_t steps_per_call = 10;
constexpr std::int64_t steps_per_promise_job = 24;

/// A runaway is stopped within this many steps of its bound, at a line of its own.
constexpr std::int64_t widest_margin = 1000;
constexpr std::int64_t beyond_any_bound = std::numeric_limits<std::int64_t>::max() / 4;
/// The run starts at 2025-01-01T00:00:00Z.
constexpr Duration start_since_1970 = Duration::seconds(1'735'689'600);

std::unique_ptr<Realm> new_realm(const RealmParts& parts) {
    std::unique_ptr<Realm> realm = engine_of_thread().new_realm(parts);
    if (!realm) {
        throw std::bad_alloc();
    }
    return realm;
}

std::unique_ptr<Realm> realm_for(const RealmParts& parts, Transcript* transcript) {
    return transcript != nullptr ? transcribed_realm(parts, *transcript, new_realm)
                                 : new_realm(parts);
}

} // namespace

NativeTable::NativeTable(const HostName& host) {
    for (const std::span<const Native> table :
         {Tracer::natives(), shared_natives(), host.is_node() ? node_natives() : web_natives()}) {
        for (const Native& native : table) {
            names.push_back(native.name);
            functions.push_back(native);
        }
    }
}

ScriptRuntime::ScriptRuntime(const Snippet& snippet, const NativeTable& natives, Labels& labels,
                             Transcript* transcript)
    : snippet_(&snippet), natives_(&natives), labels_(&labels),
      realm_(realm_for({&snippet.code(), this, natives.names, javascript_library()}, transcript)),
      handles_(*realm_), names_(*realm_, snippet, labels), collector_(*this), contexts_(*this),
      tracer_(*this) {}

Completion ScriptRuntime::call(Host& host, Handle callback, const Argument& argument) {
    host_ = &host;
    host.world().charge_steps(steps_per_call);
    if (kind_of(callback) == HandleKind::trip) [[unlikely]] {
        return make_trip(callback);
    }
    observe(handles_.serial(callback));
    clock_.begin_callback();
    handles_.pin(callback);
    handles_.pin(argument.value);
    handles_.sweep_if_due(host.world());
    const Completion completion = completion_of(run(callback, argument));
    handles_.unpin();
    handles_.unpin();
    if (!closing_jobs_.empty()) [[unlikely]] {
        run_closing_jobs(completion.value);
    }
    if (failure_) [[unlikely]] {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
    if (clock_.is_ahead_of_host()) {
        approach_host();
    }
    observe(0);
    if (kind_of(callback) == HandleKind::job) {
        handles_.release(callback);
    }
    return completion;
}

/// It is not observed and makes no handle, so that trips which touch different files commute.
Completion ScriptRuntime::make_trip(Handle trip) {
    const Returned returned = realm_->call(slot_of(trip));
    const Completion completion =
        returned == Returned::value ? Completion{trip} : completion_of(returned);
    if (failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
    return completion;
}

Completion ScriptRuntime::completion_of(Returned returned) {
    if (returned == Returned::undefined) {
        return {};
    }
    if (returned == Returned::stopped) [[unlikely]] {
        // If nothing of ours stopped it, the engine gave up for want of memory.
        exceeded(Limit::memory, {});
        return {};
    }
    const Handle result = handles_.make(HandleKind::value);
    realm_->store_result(slot_of(result));
    if (returned == Returned::exception) {
        last_throw_ = snippet_->in_file(realm_->last_throw());
    }
    return {result, returned == Returned::exception};
}

Returned ScriptRuntime::run(Handle callback, const Argument& argument) {
    switch (kind_of(callback)) {
    case HandleKind::job:
        return realm_->call_job(slot_of(callback));
    case HandleKind::main:
        return start();
    case HandleKind::receiver:
        observe(handles_.serial(argument.value) << 1U | (argument.is_failure ? 1U : 0U));
        observe(static_cast<std::uint64_t>(argument.number));
        return realm_->call(slot_of(callback),
                            {argument.value ? std::optional(slot_of(argument.value)) : std::nullopt,
                             static_cast<double>(argument.number), argument.is_failure});
    default:
        return realm_->call(slot_of(callback));
    }
}

Returned ScriptRuntime::start() {
    const std::int64_t steps = host_->world().steps_left();
    margin_ = std::min(widest_margin, steps / 10);
    if (steps < beyond_any_bound) {
        realm_->start_ticking();
    }
    was_traced_ = host_->is_tracing();
    if (was_traced_) {
        realm_->start_tracing();
    }
    return realm_->boot();
}

void ScriptRuntime::close_with(Handle job, SchedulingState state) {
    contexts_.note_job(state);
    handles_.keep(job);
    closing_jobs_.push_back({.callback = {job}, .scheduling_state = state});
}

void ScriptRuntime::run_closing_jobs(Handle result) {
    const SchedulingState state = host_->scheduling_state();
    handles_.pin(result);
    while (!closing_jobs_.empty() && !failure_) {
        const Microtask job = closing_jobs_.front();
        closing_jobs_.erase(closing_jobs_.begin());
        host_->set_scheduling_state(job.scheduling_state);
        realm_->call_job(slot_of(job.callback.handle));
        handles_.release(job.callback.handle);
    }
    handles_.unpin();
    host_->set_scheduling_state(state);
}

void ScriptRuntime::mark_reported(Handle promise) {
    observe(~handles_.serial(promise));
    realm_->set_note(slot_of(promise), PromiseNote::was_reported, 1);
}

Handle ScriptRuntime::reason_of(Handle promise) {
    observe(handles_.serial(promise));
    const Handle reason = handles_.make(HandleKind::value);
    realm_->store_reason(slot_of(promise), slot_of(reason));
    const std::uint32_t line = realm_->note(slot_of(promise), PromiseNote::rejected_on_line);
    last_throw_ = {line, line == 0 ? 0U : 1U};
    return reason;
}

std::string ScriptRuntime::describe(Handle value) {
    return value ? realm_->describe(slot_of(value)) : "undefined";
}

// Only a traced run names its promise jobs, so the thrower would place it differently in each
// format.
SourcePosition ScriptRuntime::origin_of(Handle value, Label /*thrower*/) {
    const SourcePosition made =
        value ? snippet_->in_file(realm_->origin(slot_of(value))) : SourcePosition{};
    return made.is_known() ? made : last_throw_;
}

void ScriptRuntime::watch_module(Handle evaluation) {
    handles_.keep(evaluation);
    module_evaluation_ = evaluation;
}

void ScriptRuntime::copy_from(const Runtime& /*other*/) {
    throw std::logic_error("a JavaScript heap cannot be copied");
}

void ScriptRuntime::walk_handle(Handle handle, StateWalker& walker) {
    walker.number(handles_.serial(handle));
}

void ScriptRuntime::walk(StateWalker& walker) {
    walker.number(history_.front());
    walker.number(history_.back());
    walker.number(accesses_);
    draws_.walk(walker);
    clock_.walk(walker);
    // A script can read the time itself, where a scenario can only tell times apart.
    if (host_ != nullptr && snippet_->may_read_clock()) {
        walker.duration(host_->now().since_start());
    }
}

void ScriptRuntime::observe(std::uint64_t told) {
    auto& [low, high] = history_;
    low = mixed(low + told + golden_ratio);
    high = std::rotl(high, 23) * golden_ratio + low;
}

void ScriptRuntime::check_foreseen(bool was_foreseen, std::string_view api) const {
    if (!was_foreseen && host_->has_chooser()) [[unlikely]] {
        throw InputError("code that reaches " + std::string(api) +
                             " by a computed name cannot be explored",
                         "write its name out somewhere in the code; a comment will do", position());
    }
}

void ScriptRuntime::observe_access(double access, double last_writer) {
    accesses_ += mixed(mixed(std::bit_cast<std::uint64_t>(access)) +
                       std::bit_cast<std::uint64_t>(last_writer));
}

SourcePosition ScriptRuntime::position() const {
    return snippet_->in_file(realm_->position());
}

template <class Body> bool ScriptRuntime::guarded(Body body) noexcept {
    if (failure_) [[unlikely]] {
        return false;
    }
    try {
        body();
        return true;
    } catch (...) {
        keep_failure();
        return false;
    }
}

void ScriptRuntime::keep_failure() noexcept {
    try {
        throw;
    } catch (const LimitReached& reached) {
        failure_ = std::make_exception_ptr(
            reached.position().is_known() ? reached : LimitReached(reached.limit(), position()));
    } catch (const std::bad_alloc&) {
        failure_ = std::make_exception_ptr(LimitReached(Limit::memory, position()));
    } catch (...) {
        failure_ = std::current_exception();
    }
}

/// Before anything that the host will see.
void ScriptRuntime::approach_host() {
    if (clock_.is_ahead_of_host()) {
        host_->set_position(first_reading_);
        clock_.catch_up(*host_);
    }
    if (host_->is_tracing()) [[unlikely]] {
        host_->set_position(position());
    }
}

bool ScriptRuntime::tick() noexcept {
    return guarded([this] {
        World& world = host_->world();
        world.charge_steps(steps_per_tick);
        if (world.steps_left() < margin_) [[unlikely]] {
            stop_near_bound();
        }
    });
}

// The bound itself may be crossed between two callbacks, where there is no line to show.
void ScriptRuntime::stop_near_bound() {
    if (const SourcePosition here = position(); here.is_known()) {
        throw LimitReached(Limit::steps, here);
    }
}

bool ScriptRuntime::call_native(std::size_t index, Arguments& arguments) noexcept {
    return guarded([&] {
        if (index >= Tracer::natives().size()) {
            host_->world().charge_steps(steps_per_native);
            handles_.sweep_if_due(host_->world());
        }
        const Native& native = natives_->functions[index];
        if (native.needs_present_time) {
            approach_host();
        }
        Call call(*this, *host_, arguments);
        native.run(call);
    });
}

void ScriptRuntime::exceeded(Limit limit, SourcePosition position) noexcept {
    guarded([&] { throw LimitReached(limit, snippet_->in_file(position)); });
}

double ScriptRuntime::date() noexcept {
    Time now;
    guarded([&] {
        host_->world().charge_steps(steps_per_clock_reading);
        check_foreseen(snippet_->may_read_clock(), "the clock");
        if (host_->is_tracing() && !clock_.is_ahead_of_host()) {
            first_reading_ = position();
        }

        now = clock_.read(*host_);
    });
    const std::int64_t date = (start_since_1970 + now.since_start()).in_microseconds();
    observe(static_cast<std::uint64_t>(date));
    return static_cast<double>(date);
}

bool ScriptRuntime::allows_evaluating(std::string_view code) noexcept {
    // A failure stops the script at the first tick of the new code; the engine's refusal could be
    // caught.
    guarded([&] {
        const HostName& host = snippet_->program().host;
        if (const auto mendings = mendings_for(host, code); !mendings.empty()) {
            throw InputError(std::string(mendings.front()->subject) + " cannot be simulated on " +
                                 host.text + " in code that is made from a string",
                             "write it in the script itself", position());
        }
    });
    return true;
}

// https://html.spec.whatwg.org/multipage/webappapis.html#hostmakejobcallback
ReactionContext ScriptRuntime::context_for(const Reaction& reaction) noexcept {
    ReactionContext context = ReactionContext::none;
    guarded([&] {
        if (snippet_->code().goal == Goal::module) {
            module_awaits_.note(*realm_);
        }
        const SchedulingState state = host_->scheduling_state();
        if (was_traced_ || state != SchedulingState::none) {
            context = contexts_.context_of(
                {state, was_traced_ ? tracer_.name_jobs(reaction) : JobNames{}});
        }
    });
    return context;
}

void ScriptRuntime::made_promise(Arguments& promise) noexcept {
    guarded([&] {
        if (host_->is_tracing()) {
            Call call(*this, *host_, promise);
            tracer_.name_promise(call);
        }
    });
}

// https://html.spec.whatwg.org/multipage/webappapis.html#hostenqueuepromisejob
bool ScriptRuntime::enqueue_job(Arguments& job, ReactionContext context,
                                bool settles_promise) noexcept {
    return guarded([&] {
        host_->world().charge_steps(steps_per_promise_job);
        approach_host();
        const Inherited& inherited = contexts_[context];
        const Handle handle = handles_.make(HandleKind::job);
        job.store(0, slot_of(handle));
        if (std::exchange(hurries_next_job_, false)) [[unlikely]] {
            close_with(handle, inherited.state);
            return;
        }
        contexts_.note_job(inherited.state);
        host_->queue_microtask({handle, tracer_.name_job(*host_, inherited.names, settles_promise)},
                               inherited.state);
    });
}

// https://html.spec.whatwg.org/multipage/webappapis.html#the-hostpromiserejectiontracker-implementation
void ScriptRuntime::track_rejection(Arguments& promise, bool is_handled) noexcept {
    guarded([&] {
        approach_host();
        const Handle handle = handles_.make(HandleKind::value);
        promise.store(0, slot_of(handle));
        const RejectedPromise rejected{handle, tracer_.promise_name(handle)};
        if (!is_handled) {
            realm_->set_note(slot_of(handle), PromiseNote::rejected_on_line, position().line);
            host_->rejected_without_handler(rejected);
        } else if (realm_->note(slot_of(handle), PromiseNote::was_reported) != 0) {
            host_->handled_after_report(rejected);
        }
    });
}

} // namespace loopsim::js
