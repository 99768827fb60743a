#include "node/process.h"

#include "node/node_host.h"

#include <cmath>
#include <string>
#include <utility>

namespace loopsim::node {

namespace {

constexpr std::string_view exit_codes = "https://nodejs.org/api/process.html#exit-codes";
constexpr std::string_view uncaught = "https://nodejs.org/api/process.html#event-uncaughtexception";

constexpr Rule caught_by_listener{
    "exception-goes-to-listener",
    "An uncaughtException listener runs at once, and the ticks and microtasks that were due wait "
    "for a later callback to end.",
    uncaught};
constexpr Rule fatal_exception{
    "exception-is-fatal",
    "With no uncaughtException listener, only the exit listeners run, and the status is 1.",
    uncaught};
constexpr Rule fatal_rejection{
    "rejection-becomes-exception",
    "From Node 15, a rejection with no unhandledRejection listener is an uncaught exception.",
    "https://nodejs.org/api/cli.html#--unhandled-rejectionsmode"};
constexpr Rule listener_threw{
    "exception-in-listener",
    "An uncaughtException listener that throws ends the process at once, with status 7.",
    exit_codes};
constexpr Rule explicit_exit{
    "exit-is-immediate",
    "process.exit runs the exit listeners and stops: nothing that is queued gets to run.",
    "https://nodejs.org/api/process.html#processexitcode"};
constexpr Rule natural_exit{
    "exit-when-loop-is-dead",
    "Nothing keeps the loop alive, not even after beforeExit; a pending promise never does.",
    "https://nodejs.org/api/process.html#event-beforeexit"};
constexpr Rule unsettled_await{
    "exit-with-unsettled-await",
    "The loop died while the main module was still at an await, so the status is 13.", exit_codes};
constexpr Rule warning_is_a_tick{
    "warning-is-a-tick", "A process warning is emitted from a tick, not from inside the call.",
    "https://nodejs.org/api/process.html#event-warning"};

constexpr int uncaught_exception_status = 1;
constexpr int listener_threw_status = 7;
constexpr int unsettled_await_status = 13;

} // namespace

std::string_view name_of(Warning warning) {
    constexpr std::array<std::string_view, 6> names{
        "TimeoutOverflowWarning", "TimeoutNegativeWarning",
        "TimeoutNaNWarning",      "UnhandledPromiseRejectionWarning",
        "DeprecationWarning",     "PromiseRejectionHandledWarning"};
    return names[static_cast<std::size_t>(warning)];
}

Process::Process(NodeHost& host) : host_(host), name_(host.labels().intern("process")) {
    for (std::size_t index = 0; index < event_names_.size(); ++index) {
        event_names_[index] = host.labels().intern(process_event_names[index]);
    }
}

EventName Process::event_name(ProcessEvent event) const {
    return {name_, event_names_[static_cast<std::size_t>(event)]};
}

bool Process::has_listeners(ProcessEvent event) const {
    return host_->emitters().has_listeners(event_name(event));
}

Completion Process::emit(ProcessEvent event, const Argument& argument) {
    return has_listeners(event) ? host_->emitters().emit(event_name(event), argument)
                                : Completion{};
}

void Process::set_exit_code(std::optional<int> code) {
    exit_code_ = code;
    exit_code_set_at_ = host_->runtime().position();
}

/// How a worker ends is for its parent to handle.
void Process::fail(const Failure& failure) {
    if (host_->agent() == AgentId::main) {
        host_->fail(failure);
    }
}

void Process::fail_if_status_is_not_zero() {
    if (const int status = static_cast<std::uint8_t>(exit_code_.value_or(0)); status != 0) {
        fail({Failure::Kind::exit_status, "The process exits with status " + std::to_string(status),
              exit_code_set_at_});
    }
}

void Process::fail_if_module_is_pending() {
    if (is_module_pending_) {
        fail(loopsim::unsettled_await(host_->runtime().position_of_pending_module()));
    }
}

// https://github.com/nodejs/node/blob/main/lib/internal/process/execution.js
void Process::report_exception(Handle thrown, Label thrower, Origin origin) {
    const bool is_taken = has_listeners(ProcessEvent::uncaught_exception);
    if (!is_taken) {
        fail(host_->failure_of(origin == Origin::rejection ? Failure::Kind::rejection
                                                           : Failure::Kind::exception,
                               thrown, thrower));
    }
    host_->trace_exception(thrown, thrower,
                           origin == Origin::rejection ? &fatal_rejection
                           : is_taken                  ? &caught_by_listener
                                                       : &fatal_exception);
    for (const ProcessEvent event :
         {ProcessEvent::uncaught_exception_monitor, ProcessEvent::uncaught_exception}) {
        const Completion completion = emit(event, {static_cast<std::int64_t>(origin), thrown});
        if (completion.threw) {
            host_->trace_exception(completion.value, event_name(event).type, &listener_threw);
            fail(host_->failure_of(Failure::Kind::exception, completion.value, Label::none));
            host_->workers().send_error(completion.value);
            end(listener_threw_status, Ending::exited, listener_threw);
            throw AgentStopped{};
        }
    }
    if (is_taken) {
        host_->immediates().set_empty();
        return;
    }
    host_->workers().send_error(thrown);
    if (!std::exchange(is_exiting_, true)) {
        exit_code_ = uncaught_exception_status;
        emit(ProcessEvent::exit, {uncaught_exception_status});
    }
    end(exit_code_.value_or(uncaught_exception_status), Ending::exited, fatal_exception);
    throw AgentStopped{};
}

// https://github.com/nodejs/node/blob/main/lib/internal/process/promises.js
Completion Process::unhandled_rejection(RejectedPromise rejected) {
    if (has_listeners(ProcessEvent::unhandled_rejection)) {
        return emit(ProcessEvent::unhandled_rejection, {.value = rejected.promise});
    }
    if (host_->version().throws_unhandled_rejections) {
        report_exception(host_->runtime().reason_of(rejected.promise), rejected.name,
                         Origin::rejection);
    } else {
        host_->fail(host_->failure_of(Failure::Kind::rejection,
                                      host_->runtime().reason_of(rejected.promise), rejected.name));
        // One warning gives the reason, and a second explains.
        host_->ticks().warn(Warning::unhandled_rejection);
        host_->ticks().warn(Warning::unhandled_rejection);
        warn_once(Warning::rejection_deprecated);
    }
    return {};
}

Completion Process::rejection_handled(RejectedPromise rejected) {
    if (!has_listeners(ProcessEvent::rejection_handled)) {
        host_->ticks().warn(Warning::rejection_handled);
    }
    return emit(ProcessEvent::rejection_handled, {.value = rejected.promise});
}

void Process::warn_once(Warning warning) {
    const unsigned bit = 1U << static_cast<unsigned>(warning);
    if ((std::exchange(warned_, warned_ | bit) & bit) == 0) {
        host_->ticks().warn(warning);
    }
}

void Process::warn_of_delay(double milliseconds) {
    if (milliseconds > 1) {
        host_->ticks().warn(Warning::delay_overflow);
    } else if (!(milliseconds >= 0) && host_->version().warns_of_negative_and_nan_delays) {
        warn_once(std::isnan(milliseconds) ? Warning::nan_delay : Warning::negative_delay);
    }
}

Completion Process::emit_warning(Warning warning) {
    if (host_->is_tracing()) {
        host_->emit({.type = EventType::note,
                     .detail = "warning",
                     .text = name_of(warning),
                     .rule = &warning_is_a_tick});
    }
    return emit(ProcessEvent::warning, {static_cast<std::int64_t>(warning)});
}

// The loader's own promises pass the failure along, a microtask at a time.
void Process::main_module_failed(Handle thrown, Noticed noticed) {
    is_module_pending_ = false;
    module_failure_ = thrown;
    queue_module_failure_job(host_->version().module_failure_turns -
                             (noticed == Noticed::at_once ? 0 : 1));
}

void Process::queue_module_failure_job(std::uint32_t turns_left) {
    host_->queue_microtask(
        {{Handle::first_host_tag, turns_left}, host_->labels().intern("module loader")});
}

void Process::run_module_failure_job(Handle job) {
    if (job.index > 1) {
        queue_module_failure_job(job.index - 1);
    } else {
        report_exception(std::exchange(module_failure_, {}), host_->main_name(),
                         Origin::main_module);
    }
}

// https://github.com/nodejs/node/blob/main/lib/internal/process/per_thread.js
Completion Process::exit() {
    if (!std::exchange(is_exiting_, true)) {
        const Completion completion = emit(ProcessEvent::exit, {exit_code_.value_or(0)});
        if (completion.threw) {
            return completion;
        }
    }
    fail_if_status_is_not_zero();
    end(exit_code_.value_or(0), Ending::exited, explicit_exit);
    throw AgentStopped{};
}

// https://github.com/nodejs/node/blob/main/src/api/embed_helpers.cc, SpinEventLoop
void Process::emit_before_exit() {
    const Completion completion = emit(ProcessEvent::before_exit, {exit_code_.value_or(0)});
    if (completion.threw) {
        report_exception(completion.value, event_name(ProcessEvent::before_exit).type,
                         Origin::exception);
    } else {
        host_->drain(DrainPoint::callback);
    }
}

void Process::exit_naturally() {
    is_exiting_ = true;
    int told = exit_code_.value_or(0);
    const bool is_unsettled = is_module_pending_ && !exit_code_;
    fail_if_module_is_pending();
    if (is_unsettled) {
        exit_code_ = unsettled_await_status;
        told = host_->version().tells_exit_listeners_of_unsettled_await ? *exit_code_ : told;
    }
    if (const Completion completion = emit(ProcessEvent::exit, {told}); completion.threw) {
        report_exception(completion.value, event_name(ProcessEvent::exit).type, Origin::exception);
    } else {
        host_->drain(DrainPoint::exit);
    }
    if (!is_unsettled) {
        fail_if_status_is_not_zero();
    }
    end(exit_code_.value_or(0), Ending::finished, is_unsettled ? unsettled_await : natural_exit);
}

void Process::end(int code, Ending ending, const Rule& rule) {
    const bool is_main = host_->agent() == AgentId::main;
    // The operating system keeps eight bits.
    const int status = is_main ? static_cast<std::uint8_t>(code) : code;
    if (host_->is_tracing()) {
        const std::string text = "status " + std::to_string(status);
        host_->emit({.type = EventType::note, .detail = "exit", .text = text, .rule = &rule});
    }
    host_->stop();
    if (is_main) {
        host_->world().exit(status, ending);
    } else {
        host_->workers().send_exit(host_->agent());
    }
}

void Process::show_roots(RootFinder& finder) const {
    finder.handle(module_failure_);
}

void Process::walk(StateWalker& walker) const {
    walker.number(exit_code_.has_value());
    walker.number(exit_code_.value_or(0));
    walker.number(is_exiting_);
    walker.number(is_module_pending_);
    walker.handle(module_failure_);
    walker.number(warned_);
}

} // namespace loopsim::node
