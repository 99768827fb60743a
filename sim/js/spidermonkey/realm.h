#pragma once

#include "js/engine.h"
#include "js/spidermonkey/context.h"

#include <js/GCVector.h>
#include <jsapi.h>

#include <array>
#include <deque>
#include <unordered_map>

namespace loopsim::js::spidermonkey {

class ScriptRealm final : public Realm {
public:
    /// Use it only if `start` then succeeds.
    ScriptRealm(Context& context, const RealmParts& parts);
    ScriptRealm(const ScriptRealm&) = delete;
    ScriptRealm& operator=(const ScriptRealm&) = delete;
    ~ScriptRealm() override;
    bool start();

    void start_tracing() override;
    void stop_tracing() override { debugger_ = nullptr; }
    void start_ticking() override { is_bounded_ = true; }
    Returned boot() override;
    Returned call_job(Slot function) override;
    Returned call(Slot function) override;
    Returned call(Slot function, const Passed& passed) override;
    void store_result(Slot slot) override { store(slot, result_); }
    void clear(Slot slot) override { store(slot, JS::UndefinedValue()); }

    SourcePosition position() override;
    Reaction& reaction() override { return reaction_; }
    FunctionFacts facts(FunctionId function) override;
    std::string describe(Slot value) override;
    SourcePosition origin(Slot value) override;
    SourcePosition last_throw() override;
    bool is_pending(Slot promise) override;
    bool is_handled(Slot promise) override;
    bool is_rejected(Slot promise) override;
    void store_reason(Slot promise, Slot reason) override;
    std::uint32_t note(Slot promise, PromiseNote kind) override;
    void set_note(Slot promise, PromiseNote kind, std::uint32_t note) override;

    std::size_t heap_bytes() override { return context_->heap_bytes(); }
    bool collect(const Reachability& reachability) override;
    bool is_empty(Slot slot) const override { return stored(slot).isUndefined(); }
    void take_carrier(ReactionContext context, Slot slot) override;
    void put_back_carrier(ReactionContext context, Slot slot) override;

    JSContext* cx() const { return cx_; }
    Embedder& embedder() const { return *parts_.embedder; }
    const RealmParts& parts() const { return parts_; }
    bool is_bounded() const { return is_bounded_; }
    bool is_traced() const { return debugger_ != nullptr; }
    /// False while the tracer's own code runs.
    bool is_current() const { return ::js::GetContextRealm(cx_) == realm_; }

    /// Functions that the library has given the engine to call, by name.
    enum class Hook : std::uint8_t { lazy_globals, resolve_import, dynamic_import };
    JS::PersistentRootedObject& hook(Hook hook) { return hooks_[static_cast<std::size_t>(hook)]; }

    /// A file of the library, as Context::load gives it.
    JSObject* load(std::string_view path);
    FunctionId function_id(JS::HandleValue value);
    void store(Slot slot, const JS::Value& value);
    JS::Value stored(Slot slot) const { return slots_[static_cast<std::size_t>(slot)]; }
    void trace_slots(JSTracer* tracer);

private:
    Returned run(JS::HandleValue receiver, JS::HandleValue function,
                 const JS::HandleValueArray& arguments);
    Returned failure();
    SourcePosition position_within(JS::StackCapture&& frames);
    SourcePosition position_in(JSObject* stack);
    bool add_ties(JS::HandleObject map, std::span<const Tie> ties);
    bool restore_ties(JS::HandleObject map, std::span<const Tie> ties);

    Context* context_;
    JSContext* cx_;
    RealmParts parts_;
    JS::Realm* realm_ = nullptr;
    JS::PersistentRootedObject global_;
    JS::PersistentRootedObject native_;
    JS::PersistentRootedObject debugger_;
    JS::PersistentRootedValue result_;
    JS::PersistentRootedObject throw_stack_;
    std::array<JS::PersistentRootedObject, 3> hooks_;
    /// A WeakMap for each PromiseNote.
    std::array<JS::PersistentRootedObject, 3> notes_;
    /// A deque, since the collector remembers the address of each.
    std::deque<JS::Heap<JS::Value>> slots_;
    /// One closure of each script seen, which keeps the script's address from being used again.
    std::deque<JS::Heap<JSObject*>> functions_;
    std::unordered_map<JSScript*, FunctionId> function_ids_;
    Reaction reaction_;
    bool is_bounded_ = false;
};

// In natives.cpp.

/// The object that the library knows as `native`.
JSObject* new_native_object(JSContext* cx, std::span<const std::string_view> embedders_names);
/// Makes `then` and its kin fill in the running realm's Reaction.
bool watch_promise_methods(JSContext* cx);
void install_module_hooks(JSContext* cx);

} // namespace loopsim::js::spidermonkey
