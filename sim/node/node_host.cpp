#include "node/node_host.h"

#include <array>
#include <utility>

namespace loopsim::node {

namespace {

constexpr std::string_view loop_design = "https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop";

struct PhaseName {
    std::string_view detail;
    Rule rule;
};

constexpr std::array<PhaseName, 6> phases{{
    {"timers", {"phase-timers", "The timers phase runs the timers that are due.", loop_design}},
    {"pending",
     {"phase-pending", "The pending phase runs the stream callbacks that libuv put off.",
      loop_design}},
    {"idle/prepare",
     {"phase-idle-prepare", "The idle and prepare phases are Node's own; no script runs in them.",
      loop_design}},
    {"poll",
     {"phase-poll", "The poll phase answers finished I/O and delivers messages.", loop_design}},
    {"check",
     {"phase-check", "The check phase runs immediates, after I/O and before any more timers.",
      loop_design}},
    {"close", {"phase-close", "The close phase emits the close events of handles.", loop_design}},
}};

constexpr Rule poll_sleeps{
    "poll-sleeps",
    "With no immediate or closing handle waiting, the poll phase sleeps until there is I/O or a "
    "timer is due.",
    loop_design};
constexpr Rule main_first{"main-before-loop",
                          "The main module runs to its end before the loop starts.",
                          "https://github.com/nodejs/node/blob/main/src/api/embed_helpers.cc"};
constexpr Rule module_in_poll{
    "module-starts-in-poll",
    "Up to Node 21, an ES module is read asynchronously, so its body runs in a poll phase.",
    "https://github.com/nodejs/node/blob/v20.x/lib/internal/modules/esm/load.js"};
constexpr Rule without_ref{
    "unref", "What is unref'd still runs while the loop lives, but does not keep it alive.",
    "https://nodejs.org/api/timers.html#timeoutunref"};
constexpr Rule hangs{
    "port-holds-loop",
    "A port with a message listener keeps the process alive until it is closed or unref'd.",
    "https://nodejs.org/api/worker_threads.html#portunref"};

constexpr int pending_rounds_after_poll = 8;

} // namespace

NodeHost::NodeHost(World& world, Label agent_name, Version version, Callback main, ModuleKind kind)
    : Host(world, agent_name), version_(version), module_kind_(kind), main_(main) {}

// https://github.com/libuv/libuv/blob/v1.x/src/unix/core.c, uv_run
// A turn goes from one wait in the poll phase to the next, where other threads can be heard from.
void NodeHost::turn() {
    bool is_looping = false;
    if (stage_ == Stage::polling) {
        finish_poll_phase();
    } else {
        run_main_module();
    }
    if (stage_ == Stage::polling) {
        run_check_phase();
        run_close_phase();
        if (version_.runs_timers_before_exit_test) {
            run_timers_phase();
            is_looping = is_alive();
        }
    }
    if (!is_looping) {
        if (!is_alive() && !is_alive_after_before_exit()) {
            process_.exit_naturally();
            return;
        }
        run_timers_phase();
    }
    run_pending_phase();
    enter(Phase::idle_prepare);
    begin_poll_phase();
}

void NodeHost::run_main_module() {
    const bool is_module = module_kind_ == ModuleKind::es_module;
    if (is_module && version_.evaluates_module_in_poll) {
        enter(Phase::poll);
        stage_ = Stage::polling;
    }
    const Label queue = labels().intern("main");
    const Task task{main_};
    trace_task(EventType::task_queued, queue, task);
    const Completion completion =
        run_task(queue, task, stage_ == Stage::polling ? module_in_poll : main_first);
    main_.handle = {};
    if (is_module) {
        if (completion.threw) {
            process_.main_module_failed(completion.value, Noticed::at_once);
        }
        drain(DrainPoint::module_body);
    } else if (report_if_thrown(completion) == Unwound::no || version_.drains_after_main_throws) {
        drain(DrainPoint::main_script);
    }
}

bool NodeHost::is_alive() const {
    return immediates_.holds_loop() || timers_.holds_loop() || requests_.holds_loop() ||
           deferred_.holds_loop() || ports_.holds_loop() || workers_.holds_loop();
}

bool NodeHost::is_alive_after_before_exit() {
    end_task();
    process_.emit_before_exit();
    return is_alive();
}

void NodeHost::enter(Phase phase) {
    end_task();
    if (is_tracing()) [[unlikely]] {
        const PhaseName& name = phases[static_cast<std::size_t>(phase)];
        emit({.type = EventType::phase, .detail = name.detail, .rule = &name.rule});
    }
}

void NodeHost::run_timers_phase() {
    enter(Phase::timers);
    timers_.run_phase();
}

void NodeHost::run_pending_phase() {
    enter(Phase::pending);
    deferred_.run_pending();
}

// uv_backend_timeout
bool NodeHost::poll_ends_without_io() const {
    return immediates_.holds_loop() || deferred_.holds_loop() || ports_.is_signalled() ||
           timers_.next_wakeup() <= now() || !is_alive();
}

Time NodeHost::next_turn_time() const {
    if (stage_ == Stage::stopped) {
        return Time::never();
    }
    if (stage_ == Stage::starting || requests_.has_finished() || poll_ends_without_io()) {
        return now();
    }
    return later_of(now(), earlier_of(timers_.next_wakeup(), requests_.next_finish()));
}

void NodeHost::begin_poll_phase() {
    world().charge_steps(8);
    enter(Phase::poll);
    stage_ = Stage::polling;
    if (requests_.has_open()) [[unlikely]] {
        requests_.await_open(next_turn_time());
    }
    if (is_tracing() && next_turn_time() > now()) {
        emit({.type = EventType::wait, .rule = &poll_sleeps});
    }
}

void NodeHost::finish_poll_phase() {
    unseen_time_.before_poll_returns();
    if (requests_.holds_loop()) {
        requests_.collect_finished();
    }
    if (requests_.has_answers() || ports_.is_signalled() || owes_first_drain_) {
        ports_.begin_sweep();
        requests_.answer();
        if (std::exchange(owes_first_drain_, false)) {
            drain(DrainPoint::first_poll);
        }
        ports_.finish_sweep();
    }
    if (version_.runs_pending_after_poll) {
        for (int round = 0; round < pending_rounds_after_poll && deferred_.has_pending(); ++round) {
            run_pending_phase();
        }
    }
}

void NodeHost::run_check_phase() {
    enter(Phase::check);
    if (version_.drains_on_entering_check) {
        drain(DrainPoint::check_phase);
    }
    immediates_.run_phase();
}

void NodeHost::run_close_phase() {
    enter(Phase::close);
    deferred_.run_closing();
}

void NodeHost::make_callback(Label queue, const Task& task, const Rule& rule) {
    if (report_if_thrown(run_task(queue, task, rule)) == Unwound::no) {
        drain(DrainPoint::callback);
    }
}

void NodeHost::receive(const Message& message) {
    if (stage_ != Stage::stopped) {
        advance_to(message.sent);
        workers_.receive(message);
    }
}

bool NodeHost::wake_when_all_are_idle() {
    if (stage_ == Stage::stopped) {
        return false;
    }
    if (agent() == AgentId::main && !workers_.has_running_workers()) {
        if (is_tracing()) {
            emit({.type = EventType::note, .detail = "never exits", .rule = &hangs});
        }
        process_.fail_if_module_is_pending();
    }
    return workers_.stop_listening();
}

void NodeHost::set_ref(HostId id, Ref ref) {
    timers_.set_ref(id, ref);
    immediates_.set_ref(id, ref);
    ports_.set_hold(id, ref == Ref::yes ? Hold::always : Hold::never);
}

void NodeHost::trace_ref(Label name, Ref ref) {
    if (is_tracing()) {
        emit({.type = EventType::note,
              .name = name,
              .detail = ref == Ref::yes ? "ref" : "unref",
              .rule = ref == Ref::yes ? nullptr : &without_ref});
    }
}

void NodeHost::show_roots(RootFinder& finder) const {
    Host::show_roots(finder);
    finder.callback(main_);
    ticks_.show_roots(finder);
    timers_.show_roots(finder);
    immediates_.show_roots(finder);
    requests_.show_roots(finder);
    deferred_.show_roots(finder);
    ports_.show_roots(finder);
    emitters_.show_roots(finder);
    process_.show_roots(finder);
    workers_.show_roots(finder);
}

void NodeHost::walk(StateWalker& walker) const {
    Host::walk(walker);
    walker.number(stage_);
    walker.number(owes_first_drain_);
    walker.callback(main_);
    walker.duration(now().since_start() % one_millisecond);
    ticks_.walk(walker);
    timers_.walk(walker);
    immediates_.walk(walker);
    requests_.walk(walker);
    deferred_.walk(walker);
    ports_.walk(walker);
    emitters_.walk(walker);
    process_.walk(walker);
    workers_.walk(walker);
}

void NodeHost::list_waiting(std::vector<Label>& names) const {
    ticks_.list_waiting(names);
    immediates_.list_waiting(names);
    ports_.list_waiting(names);
    deferred_.list_waiting(names);
    requests_.list_waiting(names);
    timers_.list_waiting(names);
}

} // namespace loopsim::node
