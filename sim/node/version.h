#pragma once

#include <cstdint>

namespace loopsim::node {

/// All that differs between major versions, each as its last release behaves on Linux.
struct Version {
    explicit constexpr Version(int major_version) : major(major_version) {}

    int major;

    // libuv

    /// 1.44.2
    bool runs_pending_after_poll = major >= 18;
    /// 1.45
    bool runs_timers_before_exit_test = major >= 20;
    /// 1.48
    bool fixes_due_handles_on_entry = major >= 21;

    // Timers and immediates

    /// With a libuv handle for each list come fractional delays, a private handle for an unref'd
    /// timer, and a drain only after each list.
    bool has_handle_for_each_list = major <= 10;
    bool drains_between_immediates = major >= 11;
    bool warns_of_negative_and_nan_delays = major >= 23;

    // Promises and exceptions

    bool awaits_promises_directly = major >= 12;
    bool drains_after_main_throws = major >= 12;
    /// These two pick up the ticks and microtasks that an exception left behind.
    bool drains_on_entering_check = major >= 12 && major != 13 && major <= 25;
    bool drains_in_first_poll = major >= 26;
    bool throws_unhandled_rejections = major >= 15;
    bool fixes_rejection_batch_on_entry = major >= 20;
    /// A port is an EventTarget too.
    bool rethrows_from_event_targets_in_a_tick = major >= 16;

    // The signals that AbortSignal.any makes

    /// All are aborted before the source's listeners run, and not each just before its own.
    bool marks_followers_first = major >= 22;
    /// Until it has had a listener, a follower only looks at its sources when it is read.
    bool follows_from_first_listener = major == 24;

    // Modules and threads

    bool has_worker_threads = major >= 11;
    bool posts_from_closing_port = major <= 13 || major == 15;
    bool has_es_modules = major >= 12;
    bool evaluates_module_in_poll = major <= 21;
    /// Microtask turns from the failure of the main module to the report of it.
    std::uint32_t module_failure_turns = major == 16 ? 8 : major == 17 ? 6 : major <= 21 ? 3 : 4;
    bool tells_exit_listeners_of_unsettled_await = major >= 22;

    // Files

    /// readFile and writeFile take all their steps in one trip through the thread pool.
    bool does_whole_files_in_one_trip = major >= 26;
    /// For a small file.
    std::uint8_t read_file_trips = does_whole_files_in_one_trip ? 1 : 4;
    /// fs.promises.readFile reads once more after the last byte, to find the end.
    bool reads_past_the_end = major <= 13;
};

} // namespace loopsim::node
