#pragma once

#include "core/host_name.h"
#include "core/time.h"

#include <cstdint>

namespace loopsim::web {

/// When an interval's next run is arranged, and for what time.
enum class IntervalRule : std::uint8_t {
    /// After the callback and its checkpoint, for a full period from then.
    period_after_callback,
    /// After the callback, for a period from its start.
    period_from_start,
    /// Before the callback, for the next point of the grid on which it began.
    original_grid,
};

/// How a hidden page's timers are held back.
enum class Throttling : std::uint8_t {
    /// Timers with a delay wake together, once a second.
    aligned,
    /// The same, and after a minute deeply nested ones wake once a minute.
    aligned_and_intensive,
    /// All timers wait until a second has passed since the last ones woke.
    minimum_delay,
};

/// All that differs among the browser hosts. Each member starts as today's standards have it.
/// docs/browser.md shows the same table.
struct Profile {
    // Picking a task.

    /// Any queue may be picked, and any timer may be late. An engine has one fixed policy.
    bool picks_any_queue = true;
    /// Timers and scheduled tasks have their places through a TimerExecutor and SchedulerRunnables.
    bool queues_runnables = false;
    bool input_goes_first = false;
    bool frames_go_first = false;
    /// A frame overtakes other tasks once this long has passed without one. Zero is never.
    Duration frame_starved_after{};
    /// After input, ordinary tasks wait for the frame that shows its effect.
    bool tasks_wait_for_frame_after_input = false;
    /// How many delayed timers may run while another task waits.
    std::uint8_t delayed_timers_in_a_row = 0;

    // Timers.

    /// Timers set by a timer nested deeper than this take at least 4 ms.
    std::uint8_t clamps_above_nesting_level = 5;
    bool microtasks_inherit_nesting_level = false;
    IntervalRule interval_rule = IntervalRule::period_after_callback;
    /// Otherwise a timer is queued the moment it is due, even in the middle of a task.
    bool notices_timers_between_tasks = false;
    /// Timers of 32 ms or more, and delays other than those of setTimeout and setInterval, take
    /// their turn as if they were due this much later.
    Duration timer_leeway{};
    /// Due timers run back to back for up to this long. Zero is no batching.
    Duration timer_batch{};
    /// The delay of a postTask runs out in the same batches as timers.
    bool task_delays_are_timers = false;
    bool timers_wait_for_page_load = false;
    Throttling throttling = Throttling::aligned;
    /// The step of performance.now().
    Duration clock_resolution = Duration::microseconds(100);

    // Rendering and idle periods.

    /// Otherwise "update the rendering" is a task.
    bool renders_in_every_turn = false;
    /// A page that is not animating gets its frame after `prompt_frame_delay`, not at a tick.
    bool renders_promptly = false;
    Duration prompt_frame_delay{};
    /// Mouse moves, wheels and touch moves are delivered at the start of a frame.
    bool aligns_moves_with_frames = false;
    /// How often an idle callback that requests itself runs on a quiet page.
    Duration quiet_idle_cycle = Duration::milliseconds(50);
    /// Otherwise a timer or a frame that an idle callback asks for brings its own deadline closer.
    bool idle_deadline_is_fixed = false;

    // Errors, observers and messages.

    /// Otherwise a ResizeObserver is not called for an element that has no size when observed.
    bool reports_every_first_size = false;
    /// Otherwise a target that is not a node calls its listeners in the order they were added.
    bool captures_outside_the_tree = true;
    bool reports_errors_before_microtasks = false;
    /// Otherwise mutation observers run in the order in which they got their first record.
    bool notifies_observers_in_creation_order = false;
    bool unobserved_mutations_queue_microtask = true;
    bool ports_queue_one_message_at_a_time = false;
    /// But once one has been delivered, all that then wait are queued.
    bool ports_queue_their_backlog = false;
    bool closing_a_port_drops_its_messages = false;

    // Workers.

    /// Messages sent to a worker before its script ran are queued ahead of what the script queues.
    bool early_messages_go_first = false;
    bool checkpoints_between_worker_frame_callbacks = true;

    // Page load.

    /// Otherwise those that have arrived run back to back, in the parser's task.
    bool deferred_scripts_are_tasks = true;
};

/// `kind` is one of the browser hosts.
const Profile& profile_of(HostKind kind);

} // namespace loopsim::web
