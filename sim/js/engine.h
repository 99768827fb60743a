#pragma once

#include "core/embedded.h"
#include "core/limits.h"
#include "core/source.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// All that loopsim asks of a JavaScript engine. The engine is a module that is loaded on first use
// and links with nothing of loopsim's, so everything here is a plain value or a virtual function.

namespace loopsim::js {

/// A place in a realm's table of values, which keeps a value alive until it is cleared.
enum class Slot : std::uint32_t {};

/// The code of a function in the user's script. All its closures share one id.
enum class FunctionId : std::uint32_t { none = 0 };

/// What the embedder wants back when a promise reaction becomes a job. Keep the numbers small.
enum class ReactionContext : std::uint32_t { none = 0 };

enum class Goal : std::uint8_t { script, common_js, module };

struct Code {
    std::string text;
    Goal goal = Goal::script;
};

struct SyntaxFault {
    std::string message;
    SourcePosition position;
};

struct FunctionFacts {
    /// Empty if it has none.
    std::string name;
    std::string text;
    std::uint32_t line = 0;
};

/// A promise reaction that is being made. Its members are filled in only in a traced realm.
struct Reaction {
    /// "then", "Promise.all", …; empty for `await` and for resolving with a thenable.
    std::string_view method{};
    /// Left out where there is no handler.
    std::optional<FunctionId> on_fulfilled{};
    std::optional<FunctionId> on_rejected{};
    /// The promise has been rejected already.
    bool is_rejected = false;
};

/// What is kept beside a promise, without keeping it alive.
enum class PromiseNote : std::uint8_t { name, was_reported, rejected_on_line };

/// Values that the engine shows its embedder, and the place for an answer. See Call.
class Arguments {
public:
    virtual double number(std::size_t index) const = 0;
    virtual bool flag(std::size_t index) const = 0;
    virtual bool is_undefined(std::size_t index) const = 0;
    virtual bool is_text(std::size_t index) const = 0;
    virtual std::string text(std::size_t index) const = 0;
    virtual std::uint64_t id(std::size_t index) const = 0;
    virtual FunctionId function(std::size_t index) const = 0;
    virtual void store(std::size_t index, Slot slot) const = 0;

    virtual void give_number(double number) = 0;
    virtual void give_flag(bool flag) = 0;
    virtual void give_text(std::string_view text) = 0;
    virtual void give_id(std::uint64_t id) = 0;
    virtual void give_stored(Slot slot) = 0;
    /// As an array.
    virtual void give_all_stored(std::span<const Slot> slots) = 0;

protected:
    ~Arguments() = default;
};

/// What a realm calls as its script runs. Returning false stops the script, beyond any `catch`.
class Embedder {
public:
    /// A function is entered or a loop goes round.
    virtual bool tick() noexcept = 0;
    virtual bool call_native(std::size_t index, Arguments& arguments) noexcept = 0;
    /// The script is about to be stopped.
    virtual void exceeded(Limit limit, SourcePosition position) noexcept = 0;
    /// Microseconds since 1970, for Date and `native.date`.
    virtual double date() noexcept = 0;
    /// Code is about to be made from a string.
    virtual bool allows_evaluating(std::string_view code) noexcept = 0;

    virtual ReactionContext context_for(const Reaction& reaction) noexcept = 0;
    /// In a traced realm: the method of the Reaction has made this promise.
    virtual void made_promise(Arguments& promise) noexcept = 0;
    /// HostEnqueuePromiseJob. `settles_promise` is false for the job that ends an `await`.
    virtual bool enqueue_job(Arguments& job, ReactionContext context,
                             bool settles_promise) noexcept = 0;
    /// HostPromiseRejectionTracker
    virtual void track_rejection(Arguments& promise, bool is_handled) noexcept = 0;

protected:
    ~Embedder() = default;
};

/// What a function is called with, as (value, number, isFailure).
struct Passed {
    std::optional<Slot> value;
    double number = 0;
    bool is_failure = false;
};

enum class Returned : std::uint8_t { undefined, value, exception, stopped };

/// The value in `held` lasts for as long as the object in `owner` does.
struct Tie {
    Slot owner;
    Slot held;
};

/// Which slots keep their values through a collection.
struct Reachability {
    /// By Slot.
    std::vector<bool> is_root;
    /// Those of each owner are together. No object is in the slots of two owners.
    std::vector<Tie> ties{};
};

/// One global object and all that a script makes from it.
class Realm {
public:
    virtual ~Realm() = default;

    /// Before `boot`: runs library/tracer.js, and fills in each Reaction.
    virtual void start_tracing() = 0;
    /// The tracer lets go when its next report is declined.
    virtual void stop_tracing() = 0;
    /// Ticks at each function and loop, which is slow. The script is also stopped if it spends
    /// seconds inside built-in functions, where there are no ticks.
    virtual void start_ticking() = 0;
    /// Runs library/boot.js, which runs the user's code.
    virtual Returned boot() = 0;
    virtual Returned call_job(Slot function) = 0;
    /// With the global as `this`.
    virtual Returned call(Slot function) = 0;
    virtual Returned call(Slot function, const Passed& passed) = 0;
    /// Stores what the last call returned or threw.
    virtual void store_result(Slot slot) = 0;
    virtual void clear(Slot slot) = 0;

    // None of these runs any script.

    /// Where the innermost frame of the user's code is.
    virtual SourcePosition position() = 0;
    /// The reaction that is being made.
    virtual Reaction& reaction() = 0;
    virtual FunctionFacts facts(FunctionId function) = 0;
    virtual std::string describe(Slot value) = 0;
    /// For an error: where the user's code was when it was made.
    virtual SourcePosition origin(Slot value) = 0;
    /// The same for the `throw` that ended the last call.
    virtual SourcePosition last_throw() = 0;
    virtual bool is_pending(Slot promise) = 0;
    virtual bool is_handled(Slot promise) = 0;
    virtual bool is_rejected(Slot promise) = 0;
    virtual void store_reason(Slot promise, Slot reason) = 0;
    /// 0 until it is set.
    virtual std::uint32_t note(Slot promise, PromiseNote kind) = 0;
    virtual void set_note(Slot promise, PromiseNote kind, std::uint32_t note) = 0;

    /// What the engine has allocated, garbage included.
    virtual std::size_t heap_bytes() = 0;
    /// Empties each slot but the roots and those tied to an object that can still be reached.
    /// False if memory has run out.
    virtual bool collect(const Reachability& reachability) = 0;
    virtual bool is_empty(Slot slot) const = 0;
    /// Moves into a slot the object that each reaction of this context holds, if there is one.
    virtual void take_carrier(ReactionContext context, Slot slot) = 0;
    virtual void put_back_carrier(ReactionContext context, Slot slot) = 0;
};

/// All of it must outlive the realm.
struct RealmParts {
    const Code* code = nullptr;
    Embedder* embedder = nullptr;
    std::span<const std::string_view> native_names;
    std::span<const EmbeddedFile> library;
};

/// The engine of one thread. It lasts as long as the thread.
class Engine {
public:
    virtual std::optional<SyntaxFault> check(const Code& code) = 0;
    /// Calls a function that `tool` exports, with Reflect.parse at hand, and gives the string that
    /// it returns; nothing if it throws.
    virtual std::optional<std::string> analyse(const EmbeddedFile& tool, const char* function,
                                               std::string_view text) = 0;
    /// Null if memory has run out.
    virtual std::unique_ptr<Realm> new_realm(const RealmParts& parts) = 0;
    /// Calls `body` once, which must not throw. The calls that it makes to realms are cheaper for
    /// it, and are otherwise the same.
    virtual void stay_entered(const std::function<void()>& body) = 0;

protected:
    ~Engine() = default;
};

/// The module's one export. Null if the engine cannot start.
using EngineEntry = Engine* (*)();
inline constexpr const char* engine_entry_name = "loopsim_engine_of_thread";

/// Loads and starts the engine if need be. Throws InputError, saying what to install, if it cannot.
Engine& engine_of_thread();

} // namespace loopsim::js
