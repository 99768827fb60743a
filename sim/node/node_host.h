#pragma once

#include "loop/host.h"
#include "node/deferred.h"
#include "node/emitters.h"
#include "node/immediates.h"
#include "node/ports.h"
#include "node/process.h"
#include "node/requests.h"
#include "node/task.h"
#include "node/ticks.h"
#include "node/timers.h"
#include "node/unseen_time.h"
#include "node/version.h"
#include "node/workers.h"

#include <algorithm>

namespace loopsim::node {

enum class ModuleKind : std::uint8_t { commonjs, es_module };

/// One thread of Node: its main module, then libuv's loop, then its exit.
class NodeHost final : public Host {
public:
    NodeHost(World& world, Label agent_name, Version version, Callback main, ModuleKind kind);

    Time next_turn_time() const override;
    void turn() override;
    void receive(const Message& message) override;
    bool wake_when_all_are_idle() override;
    void terminated() override { stop(); }
    void copy_from(const Host& other) override { *this = static_cast<const NodeHost&>(other); }
    void walk(StateWalker& walker) const override;
    void show_roots(RootFinder& finder) const override;
    void list_waiting(std::vector<Label>& names) const override;
    bool has_open_waits() const override { return requests_.has_open(); }
    /// Whether the loop has yet to poll.
    bool is_starting() const { return stage_ == Stage::starting; }

    HostId set_timer(Callback callback, double delay_in_milliseconds, Repeat repeat) override {
        return timers_.set(callback, delay_in_milliseconds, repeat);
    }
    HostId set_timer(Callback callback, Duration delay, Repeat repeat) override {
        return timers_.set(callback, delay, repeat);
    }
    void clear_timer(HostId timer) override { timers_.clear(timer); }
    void fetch(Callback on_response, const DurationRange& takes) override {
        requests_.await_network(on_response, takes);
    }
    void handled_after_report(RejectedPromise rejected) override {
        ticks_.handled_after_report(rejected);
    }
    bool awaits_promises_directly() const override { return version_.awaits_promises_directly; }
    /// For a timer, an immediate or a port.
    void set_ref(HostId id, Ref ref);

    const Version& version() const { return version_; }
    Timers& timers() { return timers_; }
    Immediates& immediates() { return immediates_; }
    Ticks& ticks() { return ticks_; }
    Requests& requests() { return requests_; }
    Deferred& deferred() { return deferred_; }
    Ports& ports() { return ports_; }
    Emitters& emitters() { return emitters_; }
    Process& process() { return process_; }
    Workers& workers() { return workers_; }
    UnseenTime& unseen_time() { return unseen_time_; }

    // For the parts of this host.

    /// uv_loop_alive
    bool is_alive() const;
    /// Whether the poll phase would return now even if no request had finished.
    bool poll_ends_without_io() const;
    /// The thread takes no further turn.
    void stop() { stage_ = Stage::stopped; }
    Label main_name() const { return main_.name; }
    /// For walking a time that may be Time::never().
    Duration time_until(Time time) const {
        return time == Time::never() ? time.since_start() : time - now();
    }

    /// A task for the caller to store.
    Task queue_task(Label queue, Callback callback, const Rule& rule) {
        const Task task{callback, running(), next_in_chain()};
        trace_task(EventType::task_queued, queue, task, &rule);
        return task;
    }

    /// A task lasts until the end of the drain that follows it, or until the next task begins.
    void begin_task(Label queue, const Task& task, const Rule& rule) {
        end_task();
        world().charge_steps(2);
        ++statistics().tasks;
        enter_chain(task.chain, [&] {
            return requests_.has_open() ? now()
                                        : std::min(timers_.next_wakeup(), requests_.next_finish());
        });
        trace_task(EventType::task_run, queue, task, &rule);
        task_name_ = task.callback.name;
        task_start_ = now();
        set_running(task_name_);
    }

    void end_task() {
        if (task_start_ != Time::never()) {
            raise_to(statistics().longest_task, now() - task_start_);
            task_start_ = Time::never();
            if (is_tracing()) [[unlikely]] {
                emit({.type = EventType::task_end, .name = task_name_});
            }
        }
    }

    Completion run_task(Label queue, const Task& task, const Rule& rule) {
        begin_task(queue, task, rule);
        return task.callback ? invoke(task.callback) : Completion{};
    }

    /// For how the running task's callback ended.
    Unwound report_if_thrown(const Completion& completion) {
        if (!completion.threw) [[likely]] {
            return Unwound::no;
        }
        process_.report_exception(completion.value, task_name_, Origin::exception);
        return Unwound::yes;
    }

    Unwound drain(DrainPoint point) {
        const bool is_idle = ticks_.is_idle() && !has_microtasks() && pending_rejections().empty();
        const Unwound unwound = is_idle ? Unwound::no : ticks_.drain(point);
        end_task();
        return unwound;
    }

    /// Runs a task, then a drain unless the task threw.
    /// https://github.com/nodejs/node/blob/main/src/api/callback.cc
    void make_callback(Label queue, const Task& task, const Rule& rule);

    void trace_task(EventType type, Label queue, const Task& task, const Rule* rule = nullptr) {
        if (is_tracing()) [[unlikely]] {
            emit({.type = type,
                  .queue = queue,
                  .name = task.callback.name,
                  .by = task.by,
                  .rule = rule});
        }
    }
    void trace_ref(Label name, Ref ref);

private:
    enum class Stage : std::uint8_t { starting, polling, stopped };
    enum class Phase : std::uint8_t { timers, pending, idle_prepare, poll, check, close };

    NodeHost& operator=(const NodeHost&) = default;

    void microtask_threw(Handle thrown, Label thrower) override {
        process_.report_exception(thrown, thrower, Origin::exception);
    }
    void run_host_microtask(Handle job) override { process_.run_module_failure_job(job); }

    void run_main_module();
    bool is_alive_after_before_exit();
    void enter(Phase phase);
    void run_timers_phase();
    void run_pending_phase();
    void begin_poll_phase();
    void finish_poll_phase();
    void run_check_phase();
    void run_close_phase();

    Version version_;
    ModuleKind module_kind_;
    Callback main_;
    Stage stage_ = Stage::starting;
    bool owes_first_drain_ = version_.drains_in_first_poll;
    Label task_name_ = Label::none;
    /// Time::never() between tasks.
    Time task_start_ = Time::never();

    Timers timers_{*this};
    Immediates immediates_{*this};
    Ticks ticks_{*this};
    Requests requests_{*this};
    Deferred deferred_{*this};
    Ports ports_{*this};
    Emitters emitters_{*this};
    Process process_{*this};
    Workers workers_{*this};
    UnseenTime unseen_time_{*this};
};

} // namespace loopsim::node
