#pragma once

#include "js/binding.h"
#include "web/event_loop.h"

// What the natives of the browser hosts share; native.d.ts says what each does.

namespace loopsim::js {

inline web::EventLoop& loop_of(const Call& call) {
    return call.host<web::EventLoop>();
}

/// TargetId::none for undefined.
web::TargetId target_at(const Call& call, std::size_t index);
void give_target(Call& call, web::TargetId target);
/// See Collector::collect_if_due.
void collect_if_due(const Call& call);

std::span<const Native> event_natives();
std::span<const Native> page_natives();
std::span<const Native> scheduling_natives();

} // namespace loopsim::js
