#pragma once

#include <cstdint>

namespace loopsim::web {

/// Which queue an engine picks first, and a host with a free choice tries first.
enum class Preference : std::uint8_t {
    /// It goes when one of the SchedulerRunnables does.
    by_runnable,
    idle,
    background,
    background_continuation,
    normal,
    user_visible_continuation,
    user_blocking,
    user_blocking_continuation,
    starved_frame,
    input,
    frame,
    delayed_task,
};

} // namespace loopsim::web
