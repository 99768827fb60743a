#pragma once

#include "js/engine.h"
#include "js/spidermonkey/watchdog.h"

#include <js/Promise.h>
#include <js/experimental/JSStencil.h>
#include <jsapi.h>

#include <unordered_map>
#include <vector>

namespace loopsim::js::spidermonkey {

class ScriptRealm;

/// The file name of the user's code in stacks. It is not the path, which must reach no result.
inline constexpr const char* script_name = "script";

/// A thread's JSContext. It passes the engine's questions to the realm that is running, and holds
/// the script to its limits.
class Context final : public Engine, private JS::JobQueue {
public:
    /// Takes over `cx`. Use it only if `start` then succeeds.
    explicit Context(JSContext* cx);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() override;
    bool start();

    static Context& of(JSContext* cx) { return *static_cast<Context*>(JS_GetContextPrivate(cx)); }

    std::optional<SyntaxFault> check(const Code& code) override;
    std::optional<std::string> analyse(const EmbeddedFile& tool, const char* function,
                                       std::string_view text) override;
    std::unique_ptr<Realm> new_realm(const RealmParts& parts) override;
    void stay_entered(const std::function<void()>& body) override;

    JSContext* cx() const { return cx_; }
    ScriptRealm& running() const { return *running_; }
    /// Gives the realm that was running before, to be put back. Null is none.
    ScriptRealm* set_running(ScriptRealm* realm);
    /// Whether the engine has failed to allocate since this was last asked.
    bool take_out_of_memory() { return std::exchange(is_out_of_memory_, false); }
    void forget(ScriptRealm& realm);
    std::size_t heap_bytes();
    /// For an embedder that has this many slots to see to.
    void collect_garbage(std::size_t slots);
    /// Null stands for one that is yet to be made.
    JSObject* exchange_carrier(ReactionContext context, JSObject* carrier);

    /// Realms share one compartment, which makes them cheap. A debugger needs its own.
    enum class Compartment : std::uint8_t { shared, own };
    JSObject* new_global(const JSClass& type, Compartment compartment);
    static const JSClass plain_global;

    // These make something in the current realm, or give null with an exception pending.

    /// A file of the library, as a function of (module, require, native, Promise).
    JSObject* load(const EmbeddedFile& file);
    JSScript* compile_script(std::string_view text);
    JSObject* compile_common_js(std::string_view text);
    JSObject* compile_module(std::string_view text, const char* name);

private:
    JSObject* getIncumbentGlobal(JSContext* cx) override;
    bool enqueuePromiseJob(JSContext* cx, JS::HandleObject promise, JS::HandleObject job,
                           JS::HandleObject allocation_site, JS::HandleObject incumbent) override;
    void runJobs(JSContext* /*cx*/) override {}
    bool empty() const override { return true; }
    ::js::UniquePtr<SavedJobQueue> saveJobQueue(JSContext* cx) override;

    void install_hooks();
    void limit_stack();
    void keep_ticking();
    bool interrupted();
    std::optional<Limit> exceeded_limit();

    /// Declared first, so that the roots below go before it.
    std::unique_ptr<JSContext, void (*)(JSContext*)> owned_;
    JSContext* cx_;
    /// Where syntax is checked and tools run.
    JS::PersistentRootedObject home_;
    JS::PersistentRootedObject memory_info_;
    JS::PersistentRootedObjectVector carriers_;
    std::unordered_map<const char*, RefPtr<JS::Stencil>> stencils_;
    std::vector<ScriptRealm*> realms_;
    ScriptRealm* running_ = nullptr;
    std::size_t realms_made_ = 0;
    std::uintptr_t lowest_stack_address_ = 0;
    std::size_t memory_limit_;
    std::uint32_t ticks_to_memory_check_ = 1;
    bool is_out_of_memory_ = false;
    bool is_interrupt_requested_ = false;
    Watchdog watchdog_;
};

} // namespace loopsim::js::spidermonkey
