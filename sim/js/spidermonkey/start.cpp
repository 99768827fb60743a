#include "js/spidermonkey/start.h"

#include <js/BuildId.h>
#include <js/Context.h>
#include <js/ContextOptions.h>
#include <js/GCAPI.h>
#include <js/LocaleSensitive.h>
#include <js/Stack.h>
#include <jsapi.h>

#include <cstdlib>
#include <cstring>
#include <limits>
#include <sys/resource.h>

namespace loopsim::js::spidermonkey {

namespace {

/// The compiler reserves two gigabytes of addresses, and the heap needs room beside them.
constexpr std::size_t address_space_for_compiler = std::size_t{4} << 30U;

bool append_build_id(JS::BuildIdCharVector* id) {
    const char* version = JS_GetImplementationVersion();
    return id->append(version, std::strlen(version));
}

void tune_collector(JSContext* cx) {
    // Functions are told apart by the address of their script.
    JS_SetGCParameter(cx, JSGC_COMPACTING_ENABLED, 0);
    // Left to itself, the engine lets a small heap's garbage pass 100 MB.
    constexpr std::uint32_t least_megabytes_for_collection = 3;
    JS_SetGCParameter(cx, JSGC_ALLOCATION_THRESHOLD, least_megabytes_for_collection);
    JS_SetGCParameter(cx, JSGC_MALLOC_THRESHOLD_BASE, least_megabytes_for_collection);
    // It takes frequent collections, which virtual time brings, as a reason to let the heap triple.
    constexpr std::uint32_t heap_growth_percent = 150;
    JS_SetGCParameter(cx, JSGC_HIGH_FREQUENCY_SMALL_HEAP_GROWTH, heap_growth_percent);
    constexpr std::uint32_t largest_nursery = std::uint32_t{4} << 20U;
    JS_SetGCParameter(cx, JSGC_MAX_NURSERY_BYTES, largest_nursery);
}

} // namespace

std::size_t address_space() {
    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    return limit.rlim_cur;
}

bool start_process() {
    // This version of the engine takes its time zone from the environment and nowhere else.
    setenv("TZ", "UTC", 1);
    if (address_space() < address_space_for_compiler) {
        JS::DisableJitBackend();
    }
    JS::SetProcessBuildIdOp(append_build_id);
    return JS_Init();
}

JSContext* new_context(JS::SelfHostedCache built_ins, JS::SelfHostedWriter writer) {
    JSContext* cx = JS_NewContext(std::numeric_limits<std::uint32_t>::max());
    if (cx == nullptr) {
        return nullptr;
    }
    tune_collector(cx);
    // Steps are counted at the engine's checks for interrupts. The optimising compiler moves those,
    // and when it has finished depends on another thread.
    JS_SetGlobalJitCompilerOption(cx, JSJITCOMPILER_ION_ENABLE, 0);
    JS::ContextOptionsRef(cx).setAsyncStack(false).setAsmJS(false).setWasm(false);
    ::js::SetStackFormat(cx, ::js::StackFormat::V8);
    if (!JS::InitSelfHostedCode(cx, built_ins, writer) ||
        !JS_SetDefaultLocale(JS_GetRuntime(cx), "en-US")) {
        JS_DestroyContext(cx);
        return nullptr;
    }
    return cx;
}

} // namespace loopsim::js::spidermonkey
