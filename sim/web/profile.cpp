#include "web/profile.h"

namespace loopsim::web {
namespace {

constexpr Profile standard{};

constexpr Profile standard_of_2023{.renders_in_every_turn = true};

constexpr Profile chromium{
    .picks_any_queue = false,
    .input_goes_first = true,
    .frame_starved_after = Duration::milliseconds(100),
    .tasks_wait_for_frame_after_input = true,
    .delayed_timers_in_a_row = 3,
    .microtasks_inherit_nesting_level = true,
    .interval_rule = IntervalRule::original_grid,
    .notices_timers_between_tasks = true,
    .timer_leeway = Duration::milliseconds(8),
    .throttling = Throttling::aligned_and_intensive,
    .renders_promptly = true,
    .prompt_frame_delay = one_millisecond,
    .aligns_moves_with_frames = true,
    .idle_deadline_is_fixed = true,
    .reports_every_first_size = true,
    .captures_outside_the_tree = false,
    .reports_errors_before_microtasks = true,
    .notifies_observers_in_creation_order = true,
    .unobserved_mutations_queue_microtask = false,
    .ports_queue_one_message_at_a_time = true,
    .ports_queue_their_backlog = true,
    .closing_a_port_drops_its_messages = true,
    .checkpoints_between_worker_frame_callbacks = false,
    .deferred_scripts_are_tasks = false,
};

constexpr Profile firefox{
    .picks_any_queue = false,
    .queues_runnables = true,
    .input_goes_first = true,
    .frames_go_first = true,
    .clamps_above_nesting_level = 3,
    .microtasks_inherit_nesting_level = true,
    .interval_rule = IntervalRule::period_from_start,
    .timer_batch = Duration::milliseconds(4),
    .task_delays_are_timers = true,
    .timers_wait_for_page_load = true,
    .throttling = Throttling::minimum_delay,
    .clock_resolution = one_millisecond,
    .renders_promptly = true,
    .quiet_idle_cycle = Duration::milliseconds(100),
    .idle_deadline_is_fixed = true,
    .reports_every_first_size = true,
    .reports_errors_before_microtasks = true,
    .notifies_observers_in_creation_order = true,
    .unobserved_mutations_queue_microtask = false,
    .ports_queue_one_message_at_a_time = true,
    .early_messages_go_first = true,
    .deferred_scripts_are_tasks = false,
};

} // namespace

const Profile& profile_of(HostKind kind) {
    switch (kind) {
    case HostKind::browser_2023:
        return standard_of_2023;
    case HostKind::chromium:
        return chromium;
    case HostKind::firefox:
        return firefox;
    default:
        return standard;
    }
}

} // namespace loopsim::web
