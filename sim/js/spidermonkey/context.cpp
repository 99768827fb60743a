#include "js/spidermonkey/context.h"

#include "js/spidermonkey/realm.h"
#include "js/spidermonkey/start.h"
#include "js/spidermonkey/values.h"

#include <js/CharacterEncoding.h>
#include <js/CompilationAndEvaluation.h>
#include <js/Date.h>
#include <js/MemoryCallbacks.h>
#include <js/Modules.h>
#include <js/Object.h>
#include <js/SourceText.h>

#include <algorithm>
#include <pthread.h>

namespace loopsim {
std::span<const EmbeddedFile> compiled_built_ins();
} // namespace loopsim

namespace loopsim::js::spidermonkey {

namespace {

constexpr std::size_t largest_heap = std::size_t{512} << 20U;
constexpr std::size_t largest_stack = std::size_t{8} << 20U;
constexpr std::size_t smallest_address_space = std::size_t{256} << 20U;
constexpr std::uint32_t ticks_per_memory_check = 16384;
constexpr std::size_t realms_per_collection = 128;
/// Many times what each takes, so that only time inside built-in functions is left over.
constexpr std::int64_t nanoseconds_per_tick = 400;
constexpr std::int64_t nanoseconds_per_call = 4000;
constexpr std::int64_t nanoseconds_per_collected_byte = 20;
constexpr std::int64_t nanoseconds_per_collected_slot = 4000;
constexpr std::int64_t slowness_of_tracing = 50;

using Utf8Source = JS::SourceText<mozilla::Utf8Unit>;

bool borrow(JSContext* cx, Utf8Source& source, std::string_view text) {
    return source.init(cx, text.data(), text.size(), JS::SourceOwnership::Borrowed);
}

double virtual_date(double /*real*/, JSContext* cx) {
    return Context::of(cx).running().embedder().date();
}

bool allows_evaluating(JSContext* cx, JS::RuntimeCode /*kind*/, JS::HandleString code) {
    return code == nullptr ||
           Context::of(cx).running().embedder().allows_evaluating(to_utf8(cx, code));
}

void track_rejection(JSContext* cx, bool /*is_muted*/, JS::HandleObject promise,
                     JS::PromiseRejectionHandlingState state, void* /*data*/) {
    ScriptRealm& realm = Context::of(cx).running();
    const JS::RootedValue value(cx, JS::ObjectValue(*promise));
    ShownValues shown(realm, JS::HandleValueArray(value));
    realm.embedder().track_rejection(shown, state == JS::PromiseRejectionHandlingState::Handled);
}

/// Ends after the contexts of all threads, as the engine requires.
class Process {
public:
    Process() : has_started_(address_space() >= smallest_address_space && start_process()) {
        JS::SetReduceMicrosecondTimePrecisionCallback(virtual_date);
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (has_started_) {
            JS_ShutDown();
        }
    }

    std::unique_ptr<Context> start_context() {
        // The engine sets up what all contexts share as it makes the first.
        const std::lock_guard lock(mutex_);
        const std::string_view bytes = compiled_built_ins().front().bytes;
        const JS::SelfHostedCache cache(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                        bytes.size());
        JSContext* cx = has_started_ ? new_context(cache) : nullptr;
        auto context = cx == nullptr ? nullptr : std::make_unique<Context>(cx);
        return context && context->start() ? std::move(context) : nullptr;
    }

private:
    bool has_started_;
    std::mutex mutex_;
};

} // namespace

const JSClass Context::plain_global{
    "global", JSCLASS_GLOBAL_FLAGS, &JS::DefaultGlobalClassOps, nullptr, nullptr, nullptr};

Context::Context(JSContext* cx)
    : owned_(cx, JS_DestroyContext), cx_(cx), home_(cx), memory_info_(cx), carriers_(cx),
      memory_limit_(std::min(largest_heap, address_space() / 8)),
      watchdog_([cx] { JS_RequestInterruptCallback(cx); }) {}

Context::~Context() {
    JS_SetGCCallback(cx_, nullptr, nullptr);
    realms_.clear();
}

bool Context::start() {
    JS_SetContextPrivate(cx_, this);
    limit_stack();
    install_hooks();
    home_ = new_global(plain_global, Compartment::own);
    if (home_ == nullptr) {
        return false;
    }
    JS::SetReservedSlot(home_, 0, JS::PrivateUint32Value(0));
    const JSAutoRealm entered(cx_, home_);
    memory_info_ = ::js::gc::NewMemoryInfoObject(cx_);
    return memory_info_ != nullptr;
}

void Context::install_hooks() {
    static const JSSecurityCallbacks security{allows_evaluating, nullptr};
    JS_SetSecurityCallbacks(cx_, &security);
    JS::SetJobQueue(cx_, this);
    JS::SetPromiseRejectionTrackerCallback(cx_, track_rejection);
    install_module_hooks(cx_);
    JS::SetOutOfMemoryCallback(
        cx_, [](JSContext* cx, void*) { of(cx).is_out_of_memory_ = true; }, nullptr);
    // A large allocation sets off a collection, long before the next regular check.
    JS_SetGCCallback(
        cx_,
        [](JSContext* cx, JSGCStatus, JS::GCReason, void*) {
            of(cx).ticks_to_memory_check_ = 1;
            JS_RequestInterruptCallbackCanWait(cx);
        },
        nullptr);
    JS_AddExtraGCRootsTracer(
        cx_,
        [](JSTracer* tracer, void* self) {
            for (ScriptRealm* realm : static_cast<Context*>(self)->realms_) {
                realm->trace_slots(tracer);
            }
        },
        this);
    JS_AddInterruptCallback(cx_, [](JSContext* cx) { return of(cx).interrupted(); });
}

// The engine's own limit throws an error that a script could catch, so ours comes first.
void Context::limit_stack() {
    pthread_attr_t attributes;
    void* bottom = nullptr;
    std::size_t size = 0;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    const std::size_t usable = std::min(size, largest_stack);
    JS_SetNativeStackQuota(cx_, usable / 4 * 3);
    lowest_stack_address_ = reinterpret_cast<std::uintptr_t>(bottom) + size - usable / 2;
}

// An interrupt that always asks for the next makes the engine call at each function and loop.
void Context::keep_ticking() {
    if (running_ != nullptr && running_->is_bounded() && !is_interrupt_requested_) {
        is_interrupt_requested_ = true;
        JS_RequestInterruptCallbackCanWait(cx_);
    }
}

bool Context::interrupted() {
    is_interrupt_requested_ = false;
    keep_ticking();
    if (running_ == nullptr || !running_->is_current()) {
        return true;
    }
    watchdog_.allow(nanoseconds_per_tick * (running_->is_traced() ? slowness_of_tracing : 1));
    const bool is_too_deep =
        reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < lowest_stack_address_;
    if (is_too_deep || watchdog_.has_alarm() || is_out_of_memory_ || --ticks_to_memory_check_ == 0)
        [[unlikely]] {
        if (const std::optional<Limit> limit =
                is_too_deep ? Limit::stack_depth : exceeded_limit()) {
            running_->embedder().exceeded(*limit, running_->position());
            return false;
        }
    }
    return !running_->is_bounded() || running_->embedder().tick();
}

std::optional<Limit> Context::exceeded_limit() {
    if (watchdog_.take_alarm()) {
        return Limit::steps;
    }
    if (take_out_of_memory()) {
        return Limit::memory;
    }
    if (heap_bytes() > memory_limit_) {
        JS_GC(cx_);
    }
    ticks_to_memory_check_ = ticks_per_memory_check;
    return heap_bytes() > memory_limit_ ? std::optional(Limit::memory) : std::nullopt;
}

std::size_t Context::heap_bytes() {
    const JSAutoRealm entered(cx_, home_);
    JS::RootedValue outside_heap(cx_);
    return JS_GetProperty(cx_, memory_info_, "mallocBytes", &outside_heap)
               ? static_cast<std::size_t>(outside_heap.toNumber()) +
                     JS_GetGCParameter(cx_, JSGC_BYTES)
               : memory_limit_ + 1;
}

void Context::collect_garbage(std::size_t slots) {
    watchdog_.allow(static_cast<std::int64_t>(heap_bytes()) * nanoseconds_per_collected_byte +
                    static_cast<std::int64_t>(slots) * nanoseconds_per_collected_slot);
    JS_GC(cx_);
}

ScriptRealm* Context::set_running(ScriptRealm* realm) {
    ScriptRealm* outer = std::exchange(running_, realm);
    watchdog_.set_watching(realm != nullptr && realm->is_bounded());
    if (realm != nullptr) {
        watchdog_.allow(nanoseconds_per_call * (realm->is_traced() ? slowness_of_tracing : 1));
        keep_ticking();
    }
    return outer;
}

JSObject* Context::new_global(const JSClass& type, Compartment compartment) {
    JS::RealmOptions options;
    // Or else the timing of collections would decide which tier runs, and so how steps are counted.
    options.creationOptions().setPreserveJitCode(true);
    if (compartment == Compartment::shared) {
        options.creationOptions().setExistingCompartment(home_);
    } else if (home_ != nullptr) {
        options.creationOptions().setNewCompartmentInExistingZone(home_);
    }
    return JS_NewGlobalObject(cx_, &type, nullptr, JS::DontFireOnNewGlobalHook, options);
}

std::unique_ptr<Realm> Context::new_realm(const RealmParts& parts) {
    if (++realms_made_ % realms_per_collection == 0) {
        JS_GC(cx_);
    }
    auto realm = std::make_unique<ScriptRealm>(*this, parts);
    realms_.push_back(realm.get());
    return realm->start() ? std::move(realm) : nullptr;
}

void Context::forget(ScriptRealm& realm) {
    std::erase(realms_, &realm);
}

// The incumbent global is the one thing that the engine carries from `then` or `await` to the job.
// So each ReactionContext has a global of its own, which is never used for anything else.
JSObject* Context::getIncumbentGlobal(JSContext* /*cx*/) {
    const auto context =
        static_cast<std::uint32_t>(running_->embedder().context_for(running_->reaction()));
    if (context == 0) {
        return home_;
    }
    if (carriers_.length() <= context && !carriers_.resize(context + 1)) {
        return nullptr;
    }
    if (carriers_[context] == nullptr) {
        JSObject* carrier = new_global(plain_global, Compartment::shared);
        if (carrier != nullptr) {
            JS::SetReservedSlot(carrier, 0, JS::PrivateUint32Value(context));
        }
        carriers_[context].set(carrier);
    }
    return carriers_[context];
}

JSObject* Context::exchange_carrier(ReactionContext context, JSObject* carrier) {
    return std::exchange(carriers_[static_cast<std::size_t>(context)].get(), carrier);
}

bool Context::enqueuePromiseJob(JSContext* cx, JS::HandleObject promise, JS::HandleObject job,
                                JS::HandleObject /*allocation_site*/, JS::HandleObject incumbent) {
    // For debuggers, Promise.all and its kin add a reaction that does nothing and has no incumbent.
    if (incumbent == nullptr) {
        return true;
    }
    const ReactionContext context{JS::GetReservedSlot(incumbent, 0).toPrivateUint32()};
    const JS::RootedValue value(cx, JS::ObjectValue(*job));
    ShownValues shown(*running_, JS::HandleValueArray(value));
    return running_->embedder().enqueue_job(shown, context, promise != nullptr);
}

// The tracer uses no promises, so there is nothing to set aside while it runs.
::js::UniquePtr<JS::JobQueue::SavedJobQueue> Context::saveJobQueue(JSContext* /*cx*/) {
    return ::js::MakeUnique<SavedJobQueue>();
}

JSObject* Context::load(const EmbeddedFile& file) {
    RefPtr<JS::Stencil>& stencil = stencils_[file.bytes.data()];
    if (!stencil) {
        const std::string name = "loopsim:" + std::string(file.path);
        const std::string text = "(function (module, require, native, Promise) { 'use strict'; " +
                                 std::string(file.bytes) + "\n})";
        JS::CompileOptions options(cx_);
        options.setFileAndLine(name.c_str(), 1);
        // Or else each realm would compile each function again as it first calls it.
        options.setForceFullParse();
        Utf8Source source;
        if (borrow(cx_, source, text)) {
            stencil = JS::CompileGlobalScriptToStencil(cx_, options, source);
        }
    }
    if (!stencil) {
        return nullptr;
    }
    const JS::RootedScript script(
        cx_, JS::InstantiateGlobalStencil(cx_, JS::InstantiateOptions(), stencil));
    JS::RootedValue function(cx_);
    return script != nullptr && JS_ExecuteScript(cx_, script, &function) ? &function.toObject()
                                                                         : nullptr;
}

JSScript* Context::compile_script(std::string_view text) {
    JS::CompileOptions options(cx_);
    options.setFileAndLine(script_name, 1).setNoScriptRval(true);
    Utf8Source source;
    return borrow(cx_, source, text) ? JS::Compile(cx_, options, source) : nullptr;
}

// https://nodejs.org/api/modules.html#the-module-wrapper
JSObject* Context::compile_common_js(std::string_view text) {
    static constexpr const char* parameters[] = {"exports", "require", "module", "__filename",
                                                 "__dirname"};
    JS::CompileOptions options(cx_);
    // The function's head takes the line before the first.
    options.setFileAndLine(script_name, 0);
    const JS::RootedObjectVector no_scopes(cx_);
    // The overload for UTF-8 reads each byte as a character.
    std::size_t length = 0;
    JS::UniqueTwoByteChars wide(
        JS::UTF8CharsToNewTwoByteCharsZ(cx_, JS::UTF8Chars(text.data(), text.size()), &length,
                                        ::js::MallocArena)
            .get());
    JS::SourceText<char16_t> source;
    JSFunction* function = wide && source.init(cx_, std::move(wide), length)
                               ? JS::CompileFunction(cx_, no_scopes, options, script_name,
                                                     std::size(parameters), parameters, source)
                               : nullptr;
    return function == nullptr ? nullptr : JS_GetFunctionObject(function);
}

JSObject* Context::compile_module(std::string_view text, const char* name) {
    JS::CompileOptions options(cx_);
    options.setFileAndLine(name, 1);
    Utf8Source source;
    return borrow(cx_, source, text) ? JS::CompileModule(cx_, options, source) : nullptr;
}

std::optional<SyntaxFault> Context::check(const Code& code) {
    const JSAutoRealm entered(cx_, home_);
    const bool compiles = code.goal == Goal::script ? compile_script(code.text) != nullptr
                          : code.goal == Goal::module
                              ? compile_module(code.text, script_name) != nullptr
                              : compile_common_js(code.text) != nullptr;
    if (compiles) {
        return std::nullopt;
    }
    JS::RootedValue thrown(cx_);
    JS_GetPendingException(cx_, &thrown);
    JS_ClearPendingException(cx_);
    const JS::RootedObject error(cx_, thrown.isObject() ? &thrown.toObject() : nullptr);
    const JSErrorReport* report = error == nullptr ? nullptr : JS_ErrorFromException(cx_, error);
    if (take_out_of_memory() || report == nullptr) {
        return SyntaxFault{"there is too little memory to compile this", {}};
    }
    return SyntaxFault{report->message().c_str(), {report->lineno, report->column + 1}};
}

std::optional<std::string> Context::analyse(const EmbeddedFile& tool, const char* function,
                                            std::string_view text) {
    const JSAutoRealm entered(cx_, home_);
    const JS::RootedValue body(cx_, JS::ObjectOrNullValue(load(tool)));
    const JS::RootedObject module(cx_, JS_NewPlainObject(cx_));
    const JS::RootedValue module_value(cx_, JS::ObjectOrNullValue(module));
    const JS::RootedValue argument(cx_, from_utf8(cx_, text));
    JS::RootedValue result(cx_);
    if (module != nullptr && JS_InitReflectParse(cx_, home_) &&
        JS::Call(cx_, JS::UndefinedHandleValue, body, JS::HandleValueArray(module_value),
                 &result) &&
        JS_GetProperty(cx_, module, "exports", &result)) {
        const JS::RootedObject exports(cx_, &result.toObject());
        if (JS::Call(cx_, exports, function, JS::HandleValueArray(argument), &result)) {
            return to_utf8(cx_, result.toString());
        }
    }
    JS_ClearPendingException(cx_);
    take_out_of_memory();
    return std::nullopt;
}

} // namespace loopsim::js::spidermonkey

extern "C" [[gnu::visibility("default")]] loopsim::js::Engine* loopsim_engine_of_thread() {
    using namespace loopsim::js::spidermonkey;
    static Process process;
    try {
        thread_local const std::unique_ptr<Context> context = process.start_context();
        return context.get();
    } catch (const std::exception&) {
        return nullptr;
    }
}
