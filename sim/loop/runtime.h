#pragma once

#include "core/label.h"

#include <cstdint>
#include <string>

namespace loopsim {

class Host;
class RootFinder;
class StateWalker;

/// Something that lives in a runtime: a function, a job, a promise, a thrown value, a message's
/// data. Hosts store handles and hand them back; only the runtime knows what they mean.
///
/// A handle stays valid while Host::walk reaches it, so a host must not keep one only in a local
/// variable across a call into the runtime. There is nothing to release.
struct Handle {
    /// 0 is no handle. Tags from `first_host_tag` up mark a host's own microtasks.
    std::uint32_t tag = 0;
    std::uint32_t index = 0;

    static constexpr std::uint32_t first_host_tag = 0xFFFF'FF00;

    explicit operator bool() const { return tag != 0; }
    bool operator==(const Handle&) const = default;
};

/// This and Completion are aligned so that they are passed in registers. At twelve bytes they go
/// through memory, which stalls every job.
struct alignas(8) Callback {
    Handle handle;
    Label name = Label::none;

    explicit operator bool() const { return static_cast<bool>(handle); }
};

/// What a host passes to a callback. Each host API says what it puts here.
struct Argument {
    std::int64_t number = 0;
    Handle value{};
    /// For a callback that settles a promise: reject it with `value`, rather than resolve it.
    bool is_failure = false;
};

/// https://tc39.es/ecma262/#sec-completion-record-specification-type
struct alignas(8) Completion {
    /// What was returned or thrown. Valid until the next call into the runtime, or while walked.
    Handle value{};
    bool threw = false;
};

/// Runs callbacks, one at a time, and calls the host's APIs. It holds no ordering rule.
/// One runtime serves all the agents of a run.
class Runtime {
public:
    virtual ~Runtime() = default;

    /// Runs a callback or a job to completion. Keeps both its own handle and the argument's alive.
    virtual Completion call(Host& host, Handle callback, const Argument& argument) = 0;

    /// [[PromiseIsHandled]]
    virtual bool is_handled(Handle promise) const = 0;
    /// Notes that the promise was reported as unhandled. If it gets a handler later, the runtime
    /// calls Host::handled_after_report, once. The mark does not keep the promise alive.
    virtual void mark_reported(Handle promise) = 0;
    /// The value that a rejected promise was rejected with.
    virtual Handle reason_of(Handle promise) = 0;
    /// A thrown value or a reason, in words. Runs no script.
    virtual std::string describe(Handle value) = 0;
    /// Where that value was made or thrown, if that is known. `thrower` is the callback or the
    /// promise that it came from.
    virtual SourcePosition origin_of(Handle value, Label thrower) = 0;
    /// Where the running script is, if the runtime knows that without a trace.
    virtual SourcePosition position() const { return {}; }
    /// Whether a module script is at a top-level await.
    virtual bool is_module_pending() const { return false; }
    /// Of that await, if it is known.
    virtual SourcePosition position_of_pending_module() const { return {}; }

    /// Whether calling it can do nothing but log fixed lines.
    virtual bool only_logs(Handle /*callback*/) const { return false; }

    /// Takes the state of another runtime made for the same input. Only between turns.
    virtual void copy_from(const Runtime& other) = 0;
    /// Tells `walker` everything that decides the runtime's future, in a form that does not depend
    /// on where things happen to be stored. Only between turns. It is called for each handle that
    /// the hosts hold, then `walk` is called once.
    virtual void walk_handle(Handle handle, StateWalker& walker) = 0;
    virtual void walk(StateWalker& walker) = 0;
    /// The same two for a host's collector: they show the ids that the runtime holds, in its names
    /// and in what those handles reach.
    virtual void reach(Handle /*handle*/) {}
    virtual void show_roots(RootFinder& /*finder*/) {}
};

} // namespace loopsim
