#include "js/spidermonkey/realm.h"

#include "js/spidermonkey/values.h"

#include <js/Debug.h>
#include <js/SavedFrameAPI.h>
#include <js/WeakMap.h>
#include <js/friend/ErrorMessages.h>
#include <jsfriendapi.h>

#include <algorithm>
#include <js/Exception.h>

namespace loopsim::js::spidermonkey {

namespace {

/// Deeper than the library's own calls go between the user's code and a native.
constexpr std::uint32_t frames_searched_first = 12;
constexpr std::string_view script_file = script_name;
/// A script can make functions from strings without end. Past this many, only a trace names them.
constexpr std::size_t most_functions = 4096;

/// Each member of the hook is a function that defines the global of its name.
bool resolve_global(JSContext* cx, JS::HandleObject global, JS::HandleId id, bool* is_resolved) {
    const JS::RootedObject lazy(cx,
                                Context::of(cx).running().hook(ScriptRealm::Hook::lazy_globals));
    JS::RootedValue define(cx);
    if (lazy != nullptr && !JS_GetPropertyById(cx, lazy, id, &define)) {
        return false;
    }
    if (!define.isObject()) {
        return JS_ResolveStandardClass(cx, global, id, is_resolved);
    }
    JS::RootedValue name(cx);
    JS::ObjectOpResult deleted;
    return JS_DeletePropertyById(cx, lazy, id, deleted) && JS_IdToValue(cx, id, &name) &&
           JS::Call(cx, JS::UndefinedHandleValue, define, JS::HandleValueArray(name), &define) &&
           JS_AlreadyHasOwnPropertyById(cx, global, id, is_resolved);
}

const JSClassOps global_operations = [] {
    JSClassOps operations{};
    operations.newEnumerate = JS_NewEnumerateStandardClasses;
    operations.resolve = resolve_global;
    operations.trace = JS_GlobalObjectTraceHook;
    return operations;
}();

const JSClass script_global{"global", JSCLASS_GLOBAL_FLAGS, &global_operations, nullptr, nullptr,
                            nullptr};

/// For an anonymous function the engine makes up a path such as "outer/inner/<".
std::string written_name(std::string_view display_name) {
    const std::string_view last = display_name.substr(display_name.rfind('/') + 1);
    return last.find('<') == std::string_view::npos ? std::string(last) : std::string();
}

/// Makes a realm the one that runs, for as long as it lives.
class Running {
public:
    Running(Context& context, ScriptRealm& realm, JSObject* global)
        : context_(&context), entered_(context.cx(), global), outer_(context.set_running(&realm)) {}
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running() { context_->set_running(outer_); }

private:
    Context* context_;
    JSAutoRealm entered_;
    ScriptRealm* outer_;
};

} // namespace

ScriptRealm::ScriptRealm(Context& context, const RealmParts& parts)
    : context_(&context), cx_(context.cx()), parts_(parts), global_(cx_), native_(cx_),
      debugger_(cx_), result_(cx_), throw_stack_(cx_) {
    for (JS::PersistentRootedObject& hook : hooks_) {
        hook.init(cx_);
    }
}

ScriptRealm::~ScriptRealm() {
    context_->forget(*this);
}

bool ScriptRealm::start() {
    global_ = context_->new_global(script_global, Context::Compartment::shared);
    if (global_ == nullptr) {
        return false;
    }
    realm_ = JS::GetObjectRealmOrNull(global_);
    const Running running(*context_, *this, global_);
    for (JS::PersistentRootedObject& notes : notes_) {
        notes.init(cx_, JS::NewWeakMapObject(cx_));
    }
    native_ = new_native_object(cx_, parts_.native_names);
    return native_ != nullptr && std::all_of(notes_.begin(), notes_.end(),
                                             [](JSObject* notes) { return notes != nullptr; });
}

JSObject* ScriptRealm::load(std::string_view path) {
    const auto file = std::find_if(parts_.library.begin(), parts_.library.end(),
                                   [&](const EmbeddedFile& each) { return each.path == path; });
    if (file == parts_.library.end()) {
        JS_ReportErrorUTF8(cx_, "the library has no file %s", std::string(path).c_str());
        return nullptr;
    }
    return context_->load(*file);
}

void ScriptRealm::start_tracing() {
    const Running running(*context_, *this, global_);
    debugger_ = context_->new_global(Context::plain_global, Context::Compartment::own);
    if (debugger_ == nullptr || !watch_promise_methods(cx_)) {
        return;
    }
    const JSAutoRealm entered(cx_, debugger_);
    JS::RootedValueArray<3> arguments(cx_);
    JS::RootedValue debuggee(cx_, JS::ObjectValue(*global_));
    arguments[2].setObject(*native_);
    const JS::RootedValue tracer(cx_, JS::ObjectOrNullValue(load("library/tracer.js")));
    // It can fail only for want of memory, which the context has then noted.
    if (!JS_DefineDebuggerObject(cx_, debugger_) || !JS_WrapValue(cx_, &debuggee) ||
        !JS_SetProperty(cx_, debugger_, "debuggee", debuggee) || !JS_WrapValue(cx_, arguments[2]) ||
        !JS::Call(cx_, JS::UndefinedHandleValue, tracer, arguments, &debuggee)) {
        JS_ClearPendingException(cx_);
    }
}

Returned ScriptRealm::boot() {
    const Running running(*context_, *this, global_);
    const JS::RootedValue body(cx_, JS::ObjectOrNullValue(load("library/boot.js")));
    JS::RootedValueArray<3> arguments(cx_);
    arguments[2].setObject(*native_);
    return body.isNull() ? failure() : run(JS::UndefinedHandleValue, body, arguments);
}

Returned ScriptRealm::call_job(Slot function) {
    const JS::RootedValue callee(cx_, stored(function));
    return run(JS::UndefinedHandleValue, callee, JS::HandleValueArray::empty());
}

Returned ScriptRealm::call(Slot function) {
    const JS::RootedValue callee(cx_, stored(function));
    const JS::RootedValue receiver(cx_, JS::ObjectValue(*global_));
    return run(receiver, callee, JS::HandleValueArray::empty());
}

Returned ScriptRealm::call(Slot function, const Passed& passed) {
    const JS::RootedValue callee(cx_, stored(function));
    JS::RootedValueArray<3> arguments(cx_);
    arguments[0].set(passed.value ? stored(*passed.value) : JS::UndefinedValue());
    arguments[1].setNumber(passed.number);
    arguments[2].setBoolean(passed.is_failure);
    return run(JS::UndefinedHandleValue, callee, arguments);
}

Returned ScriptRealm::run(JS::HandleValue receiver, JS::HandleValue function,
                          const JS::HandleValueArray& arguments) {
    const Running running(*context_, *this, global_);
    if (!JS::Call(cx_, receiver, function, arguments, &result_)) {
        return failure();
    }
    return result_.isUndefined() ? Returned::undefined : Returned::value;
}

Returned ScriptRealm::failure() {
    JS::ExceptionStack thrown(cx_);
    const bool has_exception =
        JS_IsExceptionPending(cx_) && JS::GetPendingExceptionStack(cx_, &thrown);
    result_ = thrown.exception();
    throw_stack_ = thrown.stack();
    JS_ClearPendingException(cx_);
    if (context_->take_out_of_memory()) {
        embedder().exceeded(Limit::memory, {});
        return Returned::stopped;
    }
    if (!has_exception) {
        return Returned::stopped;
    }
    // The engine's own limits, which it meets inside built-in functions.
    const JS::RootedObject error(cx_, result_.isObject() ? &result_.toObject() : nullptr);
    const JSErrorReport* report = error == nullptr ? nullptr : JS_ErrorFromException(cx_, error);
    if (report == nullptr || report->exnType != JSEXN_INTERNALERR) {
        return Returned::exception;
    }
    const bool is_in_script = report->filename != nullptr && report->filename == script_file;
    embedder().exceeded(report->errorNumber == JSMSG_OVER_RECURSED ? Limit::stack_depth
                                                                   : Limit::memory,
                        is_in_script ? SourcePosition{report->lineno, 1} : SourcePosition{});
    return Returned::stopped;
}

SourcePosition ScriptRealm::position() {
    const JSAutoRealm entered(cx_, global_);
    const SourcePosition near =
        position_within(JS::StackCapture(JS::MaxFrames(frames_searched_first)));
    return near.is_known() ? near : position_within(JS::StackCapture(JS::AllFrames()));
}

SourcePosition ScriptRealm::position_within(JS::StackCapture&& frames) {
    JS::RootedObject frame(cx_);
    if (!JS::CaptureCurrentStack(cx_, &frame, std::move(frames))) {
        JS_ClearPendingException(cx_);
        return {};
    }
    return position_in(frame);
}

SourcePosition ScriptRealm::origin(Slot value) {
    const JSAutoRealm entered(cx_, global_);
    const JS::RootedObject error(cx_,
                                 stored(value).isObject() ? &stored(value).toObject() : nullptr);
    return position_in(error == nullptr ? nullptr : JS::ExceptionStackOrNull(error));
}

SourcePosition ScriptRealm::last_throw() {
    const JSAutoRealm entered(cx_, global_);
    return position_in(throw_stack_);
}

SourcePosition ScriptRealm::position_in(JSObject* stack) {
    JS::RootedObject frame(cx_, stack);
    JS::RootedString file(cx_);
    for (; frame != nullptr; JS::GetSavedFrameParent(cx_, nullptr, frame, &frame)) {
        JS::GetSavedFrameSource(cx_, nullptr, frame, &file);
        bool is_script = false;
        if (JS_StringEqualsAscii(cx_, file, script_name, &is_script) && is_script) {
            SourcePosition position;
            JS::GetSavedFrameLine(cx_, nullptr, frame, &position.line);
            JS::GetSavedFrameColumn(cx_, nullptr, frame, &position.column);
            return position;
        }
    }
    return {};
}

FunctionId ScriptRealm::function_id(JS::HandleValue value) {
    JS::RootedFunction function(cx_);
    for (JSObject* object = value.isObject() ? &value.toObject() : nullptr; object != nullptr;) {
        function = JS_ObjectIsFunction(object) ? JS_GetObjectFunction(object) : nullptr;
        object = function != nullptr && JS_IsFunctionBound(function)
                     ? JS_GetBoundFunctionTarget(function)
                     : nullptr;
    }
    JSScript* script = function == nullptr ? nullptr : JS_GetFunctionScript(cx_, function);
    if (script == nullptr) {
        return FunctionId::none;
    }
    if (const auto known = function_ids_.find(script); known != function_ids_.end()) {
        return known->second;
    }
    const char* name = JS_GetScriptFilename(script);
    const std::string_view file = name == nullptr ? "" : name;
    if (file != script_file && functions_.size() >= most_functions && !is_traced()) {
        return FunctionId::none;
    }
    functions_.emplace_back(JS_GetFunctionObject(function));
    const auto id = static_cast<FunctionId>(file.starts_with(script_file) ? functions_.size() : 0);
    return function_ids_[script] = id;
}

FunctionFacts ScriptRealm::facts(FunctionId id) {
    const JSAutoRealm entered(cx_, global_);
    const JS::RootedFunction function(
        cx_, JS_GetObjectFunction(functions_[static_cast<std::size_t>(id) - 1]));
    FunctionFacts facts{written_name(to_utf8(cx_, JS_GetFunctionDisplayId(function))),
                        to_utf8(cx_, JS_DecompileFunction(cx_, function))};
    JSScript* script = JS_GetFunctionScript(cx_, function);
    if (JS_GetScriptFilename(script) == script_file) {
        facts.line = JS_GetScriptBaseLineNumber(cx_, script);
    }
    return facts;
}

std::string ScriptRealm::describe(Slot value) {
    const Running running(*context_, *this, global_);
    const JS::RootedValue rooted(cx_, stored(value));
    return describe_value(cx_, rooted);
}

bool ScriptRealm::is_handled(Slot promise) {
    const JS::RootedObject object(cx_, &stored(promise).toObject());
    return JS::GetPromiseIsHandled(object);
}

bool ScriptRealm::is_pending(Slot promise) {
    const JS::RootedObject object(cx_, &stored(promise).toObject());
    return JS::GetPromiseState(object) == JS::PromiseState::Pending;
}

bool ScriptRealm::is_rejected(Slot promise) {
    const JS::RootedObject object(cx_, &stored(promise).toObject());
    return JS::GetPromiseState(object) == JS::PromiseState::Rejected;
}

void ScriptRealm::store_reason(Slot promise, Slot reason) {
    const JS::RootedObject object(cx_, &stored(promise).toObject());
    store(reason, JS::GetPromiseResult(object));
}

std::uint32_t ScriptRealm::note(Slot promise, PromiseNote kind) {
    const JSAutoRealm entered(cx_, global_);
    const JS::RootedObject object(cx_, &stored(promise).toObject());
    JS::RootedValue note(cx_);
    JS::GetWeakMapEntry(cx_, notes_[static_cast<std::size_t>(kind)], object, &note);
    return note.isUndefined() ? 0 : note.toPrivateUint32();
}

void ScriptRealm::set_note(Slot promise, PromiseNote kind, std::uint32_t note) {
    const JSAutoRealm entered(cx_, global_);
    const JS::RootedObject object(cx_, &stored(promise).toObject());
    const JS::RootedValue value(cx_, JS::PrivateUint32Value(note));
    if (!JS::SetWeakMapEntry(cx_, notes_[static_cast<std::size_t>(kind)], object, value)) {
        JS_ClearPendingException(cx_);
    }
}

void ScriptRealm::store(Slot slot, const JS::Value& value) {
    const auto index = static_cast<std::size_t>(slot);
    if (index >= slots_.size()) {
        slots_.resize(index + 1);
    }
    slots_[index] = value;
}

void ScriptRealm::trace_slots(JSTracer* tracer) {
    for (JS::Heap<JS::Value>& slot : slots_) {
        JS::TraceEdge(tracer, &slot, "slot");
    }
    for (JS::Heap<JSObject*>& function : functions_) {
        JS::TraceEdge(tracer, &function, "function");
    }
}

} // namespace loopsim::js::spidermonkey
