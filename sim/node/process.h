#pragma once

#include "loop/host.h"
#include "node/emitters.h"

#include <array>
#include <optional>
#include <string_view>

namespace loopsim::node {

class NodeHost;

/// The events that the host emits on `process`, and what each listener's Argument holds.
enum class ProcessEvent : std::uint8_t {
    /// value: what was thrown; number: its Origin.
    uncaught_exception,
    uncaught_exception_monitor,
    /// value: the promise.
    unhandled_rejection,
    rejection_handled,
    /// number: the exit code.
    before_exit,
    exit,
    /// number: the Warning.
    warning,
};

inline constexpr std::array<std::string_view, 7> process_event_names{"uncaughtException",
                                                                     "uncaughtExceptionMonitor",
                                                                     "unhandledRejection",
                                                                     "rejectionHandled",
                                                                     "beforeExit",
                                                                     "exit",
                                                                     "warning"};

enum class Origin : std::uint8_t { exception, rejection, main_module };

/// When a runtime learns that the main module has failed: a promise tells it a turn later.
enum class Noticed : std::uint8_t { at_once, a_turn_later };

enum class Warning : std::uint8_t {
    delay_overflow,
    negative_delay,
    nan_delay,
    unhandled_rejection,
    rejection_deprecated,
    rejection_handled,
};

std::string_view name_of(Warning warning);

/// What becomes of uncaught exceptions, and how a process or a worker thread ends.
class Process {
public:
    explicit Process(NodeHost& host);

    EventName event_name(ProcessEvent event) const;

    std::optional<int> exit_code() const { return exit_code_; }
    void set_exit_code(std::optional<int> code);
    bool is_exiting() const { return is_exiting_; }
    /// process.exit. Throws AgentStopped; it returns only what an exit listener threw.
    Completion exit();

    /// The main module has reached a top-level await.
    void await_main_module() { is_module_pending_ = true; }
    void main_module_fulfilled() { is_module_pending_ = false; }
    void main_module_failed(Handle thrown, Noticed noticed);
    /// For when nothing is left that could end the main module's await.
    void fail_if_module_is_pending();
    /// One of the promise jobs between that failure and its report.
    void run_module_failure_job(Handle job);

    /// Returns if a listener takes the exception. If none does, throws AgentStopped.
    void report_exception(Handle thrown, Label thrower, Origin origin);
    Completion unhandled_rejection(RejectedPromise rejected);
    Completion rejection_handled(RejectedPromise rejected);
    /// For a delay that is not from 1 ms to the largest.
    void warn_of_delay(double milliseconds);
    Completion emit_warning(Warning warning);

    /// The loop has nothing left to do, unless the listeners make more.
    void emit_before_exit();
    void exit_naturally();

    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;

private:
    bool has_listeners(ProcessEvent event) const;
    /// Does nothing without a listener.
    Completion emit(ProcessEvent event, const Argument& argument);
    void warn_once(Warning warning);
    void queue_module_failure_job(std::uint32_t turns_left);
    void end(int code, Ending ending, const Rule& rule);
    void fail(const Failure& failure);
    void fail_if_status_is_not_zero();

    Fixed<NodeHost> host_;
    Label name_;
    std::array<Label, process_event_names.size()> event_names_{};
    std::optional<int> exit_code_;
    SourcePosition exit_code_set_at_;
    bool is_exiting_ = false;
    bool is_module_pending_ = false;
    /// What the main module threw, until it is reported.
    Handle module_failure_;
    /// A bit for each Warning.
    unsigned warned_ = 0;
};

} // namespace loopsim::node
