// A collection in which slots hold their values only as the embedder says.

#include "js/spidermonkey/realm.h"

#include <js/Array.h>
#include <js/WeakMap.h>
#include <jsfriendapi.h>

namespace loopsim::js::spidermonkey {

// An entry of a WeakMap lasts for as long as its key does. Each owner's is an array: where its ties
// start, and then their values.
bool ScriptRealm::add_ties(JS::HandleObject map, std::span<const Tie> ties) {
    JS::RootedValueVector values(cx_);
    JS::RootedObject owner(cx_);
    JS::RootedValue entry(cx_);
    for (std::size_t next = 0; next < ties.size();) {
        const Slot slot = ties[next].owner;
        values.clear();
        bool has_room = values.append(JS::NumberValue(next));
        for (; next < ties.size() && ties[next].owner == slot; ++next) {
            has_room = has_room && values.append(stored(ties[next].held));
        }
        if (!stored(slot).isObject()) {
            continue;
        }
        owner = &stored(slot).toObject();
        entry.setObjectOrNull(has_room ? JS::NewArrayObject(cx_, values) : nullptr);
        if (entry.isNull() || !JS::SetWeakMapEntry(cx_, map, owner, entry)) {
            return false;
        }
    }
    return true;
}

bool ScriptRealm::restore_ties(JS::HandleObject map, std::span<const Tie> ties) {
    JS::RootedObject survivors(cx_);
    std::uint32_t count = 0;
    if (!JS_NondeterministicGetWeakMapKeys(cx_, map, &survivors) ||
        !JS::GetArrayLength(cx_, survivors, &count)) {
        return false;
    }
    JS::RootedObject object(cx_);
    JS::RootedValue value(cx_);
    for (std::uint32_t index = 0; index < count; ++index) {
        JS_GetElement(cx_, survivors, index, &value);
        object = &value.toObject();
        JS::GetWeakMapEntry(cx_, map, object, &value);
        object = &value.toObject();
        JS_GetElement(cx_, object, 0, &value);
        const std::span<const Tie> rest = ties.subspan(static_cast<std::size_t>(value.toNumber()));
        for (std::uint32_t tie = 0; tie < rest.size() && rest[tie].owner == rest[0].owner; ++tie) {
            JS_GetElement(cx_, object, tie + 1, &value);
            store(rest[tie].held, value);
        }
    }
    return true;
}

bool ScriptRealm::collect(const Reachability& reachability) {
    const JSAutoRealm entered(cx_, global_);
    const JS::RootedObject map(cx_, JS::NewWeakMapObject(cx_));
    bool has_room = map != nullptr && add_ties(map, reachability.ties);
    if (has_room) {
        for (std::size_t index = 0; index < slots_.size(); ++index) {
            if (!reachability.is_root[index]) {
                slots_[index] = JS::UndefinedValue();
            }
        }
        context_->collect_garbage(slots_.size());
        has_room = restore_ties(map, reachability.ties);
    }
    JS_ClearPendingException(cx_);
    return has_room;
}

void ScriptRealm::take_carrier(ReactionContext context, Slot slot) {
    store(slot, JS::ObjectOrNullValue(context_->exchange_carrier(context, nullptr)));
}

void ScriptRealm::put_back_carrier(ReactionContext context, Slot slot) {
    context_->exchange_carrier(context,
                               stored(slot).isObject() ? &stored(slot).toObject() : nullptr);
}

} // namespace loopsim::js::spidermonkey
