// The engine reads the real clock before and after each outermost call of a script, which is a
// quarter of the cost of a short callback (js::RunScript, in vm/Interpreter.cpp). So a whole run is
// made from inside one call. That is of Array.prototype.forEach, which the engine counts as a
// script but leaves out of the stacks that it shows.

#include "js/spidermonkey/context.h"

#include <js/Array.h>
#include <jsfriendapi.h>

#include <utility>

namespace loopsim::js::spidermonkey {

namespace {

/// Null once it has been called.
using Pending = const std::function<void()>*;

bool call_pending(JSContext* /*cx*/, unsigned count, JS::Value* values) {
    const JS::CallArgs call = JS::CallArgsFromVp(count, values);
    void* pending = ::js::GetFunctionNativeReserved(&call.callee(), 0).toPrivate();
    (*std::exchange(*static_cast<Pending*>(pending), nullptr))();
    call.rval().setUndefined();
    return true;
}

} // namespace

void Context::stay_entered(const std::function<void()>& body) {
    const JSAutoRealm entered(cx_, home_);
    Pending pending = &body;
    if (JSFunction* function = ::js::NewFunctionWithReserved(cx_, call_pending, 0, 0, nullptr)) {
        JS::RootedValue value(cx_, JS::ObjectValue(*JS_GetFunctionObject(function)));
        ::js::SetFunctionNativeReserved(&value.toObject(), 0, JS::PrivateValue(&pending));
        const JS::HandleValueArray just_one(value);
        const JS::RootedObject array(cx_, JS::NewArrayObject(cx_, just_one));
        JS::RootedValue result(cx_);
        if (array != nullptr) {
            JS::Call(cx_, array, "forEach", just_one, &result);
        }
    }
    JS_ClearPendingException(cx_);
    // Memory has run out, which the run will now report.
    if (pending != nullptr) {
        body();
    }
}

} // namespace loopsim::js::spidermonkey
