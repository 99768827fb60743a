#pragma once

#include "loop/host.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// How JavaScript reaches a host. The APIs that a script sees are written in JavaScript, in the
// folders library, web and node, on top of a few functions in C++: the members of `native`.

namespace loopsim::js {

class Arguments;
class ScriptRuntime;

/// A call to a native. Reading an argument converts nothing and runs no script, so the JavaScript
/// that calls a native checks and converts what the user gave it. A native may call its host,
/// which may call back into the script, and may throw whatever a host throws.
class Call {
public:
    Call(ScriptRuntime& runtime, Host& host, Arguments& arguments)
        : runtime_(&runtime), host_(&host), arguments_(&arguments) {}

    /// A native is only ever bound for the family that lists it.
    template <class Loop = Host> Loop& host() const { return static_cast<Loop&>(*host_); }
    ScriptRuntime& runtime() const { return *runtime_; }
    Arguments& arguments() const { return *arguments_; }

    /// NaN unless it is a number.
    double number(std::size_t index) const;
    /// Truncated; 0 unless it is a finite number.
    std::int64_t integer(std::size_t index) const;
    /// A number of milliseconds, held between nothing and limits::virtual_time.
    Duration milliseconds(std::size_t index) const;
    /// The same, or the run's range for "request" or for "file".
    DurationRange duration(std::size_t index) const;
    /// Whether it is truthy.
    bool flag(std::size_t index) const;
    /// Empty unless it is a string.
    std::string text(std::size_t index) const;
    Label label(std::size_t index) const;
    /// What `give_id` gave. HostId::none for undefined.
    HostId id(std::size_t index) const;
    /// Any value, for a host to hold and hand back. No handle for undefined.
    Handle value(std::size_t index) const;

    /// A function that the host calls once, as a microtask.
    Handle job(std::size_t index) const;

    /// A function that the host calls with no arguments, and the global as `this`.
    ///
    /// The trace names it after the argument at `namesake`. A string is the name itself. A
    /// function of the user's gives its own name, or else `cause` and its first log line.
    /// Anything else gives `cause`.
    Callback callback(std::size_t index, std::string_view cause, std::size_t namesake) const;
    /// The same, called with the three members of the host's Argument: (value, number, isFailure).
    Callback receiver(std::size_t index, std::string_view cause, std::size_t namesake) const;
    /// The name alone.
    Label name(std::string_view cause, std::size_t namesake) const;

    // A native returns undefined unless it calls one of these.

    void give_number(double number);
    void give_flag(bool flag);
    void give_text(std::string_view text);
    void give_value(Handle value);
    /// As an array. None of them may be no handle.
    void give_values(std::span<const Handle> values);
    /// Opaque: JavaScript may keep it, compare it and hand it back.
    void give_id(HostId id);
    /// As milliseconds.
    void give_duration(Duration duration);

private:
    ScriptRuntime* runtime_;
    Host* host_;
    Arguments* arguments_;
};

struct Native {
    /// Its name as a member of `native`.
    std::string_view name;
    void (*run)(Call& call);
    /// False lets a busy loop that calls it stay one stretch of work: the host's clock may be
    /// behind.
    bool needs_present_time = true;
};

/// A script is given the shared natives and those of its host's family.
std::span<const Native> shared_natives();
std::span<const Native> web_natives();
std::span<const Native> node_natives();

} // namespace loopsim::js
