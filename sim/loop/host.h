#pragma once

#include "core/chooser.h"
#include "core/event.h"
#include "core/outcome.h"
#include "loop/fifo.h"
#include "loop/fixed.h"
#include "loop/rejections.h"
#include "loop/runtime.h"
#include "loop/state_walker.h"
#include "loop/world.h"

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace loopsim {

/// What a continuation inherits from the code that asked for it (scheduler.yield's priority).
/// Runtimes capture it at `then` and `await`; only hosts know what it means.
/// https://wicg.github.io/scheduling-apis/#scheduling-state
enum class SchedulingState : std::uint32_t { none = 0 };

/// How many tasks, each queued by the one before, led to this one.
enum class ChainLength : std::uint32_t { none = 0 };

struct Microtask {
    Callback callback;
    Label by = Label::none;
    SchedulingState scheduling_state = SchedulingState::none;
};

enum class Repeat : std::uint8_t { no, yes };

/// Thrown to abandon whatever an agent is running: process.exit, or work that reaches `until`.
/// The World catches it, and the agent takes no further turn.
struct AgentStopped {};

/// The event loop of one agent. It owns the agent's queues and clock, and decides what runs next.
/// This class is what every loop shares; browsers and Node derive from it.
///
/// A host is plain values plus Fixed references, so copy_from is an assignment.
class Host {
public:
    Host(World& world, Label agent_name);
    Host(const Host&) = delete;
    virtual ~Host() = default;

    // Driven by the World.

    /// When `turn` next has something to do: now(), later, or Time::never() if only a message
    /// could wake the loop.
    virtual Time next_turn_time() const = 0;
    /// One turn of the loop, or one phase. The clock has been brought up to next_turn_time().
    virtual void turn() = 0;
    /// A message from another agent arrives. `message.sent` may be before or after now(): each
    /// agent has its own clock, and this one may have been asleep or have worked past that time.
    virtual void receive(const Message& message) = 0;
    /// No agent has anything left to do. Return true to go on, having made more to do.
    virtual bool wake_when_all_are_idle() { return false; }
    /// The run is over for this agent: `terminate`, or the main process ending.
    virtual void terminated() {}
    /// Calls `terminated` at this time, forgetting whatever the agent's task did later.
    void terminate_at(Time time);

    virtual void copy_from(const Host& other) = 0;
    /// Overrides call this one too. May be called in the middle of a turn.
    virtual void walk(StateWalker& walker) const;
    virtual void show_roots(RootFinder& finder) const;
    /// Adds the names of what is queued or waiting, soonest first, for the report on a runaway.
    virtual void list_waiting(std::vector<Label>& names) const = 0;
    /// Whether it has any OpenWaits.
    virtual bool has_open_waits() const = 0;

    // APIs that every host offers to scripts.

    /// setTimeout and setInterval. `delay` is the number as the script gave it.
    virtual HostId set_timer(Callback callback, double delay_in_milliseconds, Repeat repeat) = 0;
    /// The same for a whole number of milliseconds, which may be symbolic.
    virtual HostId set_timer(Callback callback, Duration delay, Repeat repeat) = 0;
    virtual void clear_timer(HostId timer) = 0;
    /// Calls `on_response` when a network request that takes this long is answered.
    virtual void fetch(Callback on_response, const DurationRange& takes) = 0;

    void queue_microtask(Callback callback) { queue_microtask(callback, scheduling_state_); }
    void queue_microtask(Callback callback, SchedulingState state) {
        microtasks_.push_back({callback, running_, state});
        if (is_tracing()) [[unlikely]] {
            trace_microtask(EventType::microtask_queued, microtasks_.back());
        }
    }

    /// HostPromiseRejectionTracker(promise, "reject")
    void rejected_without_handler(RejectedPromise rejected) {
        pending_rejections_.add(rejected, runtime());
    }
    /// HostPromiseRejectionTracker(promise, "handle"), for one that Runtime::mark_reported marked.
    virtual void handled_after_report(RejectedPromise rejected) = 0;
    /// False on engines that wrap an awaited promise in another, which costs two more jobs.
    virtual bool awaits_promises_directly() const { return true; }

    void log(std::string_view text);
    /// A busy loop. Throws AgentStopped if it reaches the scenario's `until`.
    void work(Duration duration);

    // For runtimes and for the parts of a host.

    World& world() const { return *world_; }
    Runtime& runtime() const { return world_->runtime(); }
    Labels& labels() const { return world_->labels(); }
    Statistics& statistics() const { return world_->statistics(); }
    AgentId agent() const { return agent_; }
    /// Label::none for the main agent.
    Label agent_name() const { return agent_name_; }
    /// The name as a scenario writes it, which is `main` for the main agent.
    std::string_view agent_text() const;

    Time now() const { return now_; }
    /// Moves the clock on without an event. An earlier time does nothing.
    void advance_to(Time time);

    /// The innermost callback that the host is running: the `by` of whatever is queued now.
    Label running() const { return running_; }
    /// For work that the host does in its own name, such as a task with no callback.
    void set_running(Label name) { running_ = name; }
    bool is_stack_empty() const { return nested_callbacks_ == 0; }

    SchedulingState scheduling_state() const { return scheduling_state_; }
    void set_scheduling_state(SchedulingState state) { scheduling_state_ = state; }

    /// Runs a callback and nothing else: no checkpoint, no report of what it throws.
    Completion invoke(Callback callback, const Argument& argument = {});

    /// Test this before building an event.
    bool is_tracing() const { return world_->is_tracing(); }
    /// Stamps an event with the time, the agent and the position, and hands it on.
    void emit(Event event);
    /// Where the running script is. Runtimes keep it current while tracing.
    void set_position(SourcePosition position) { position_ = position; }
    /// Counts and traces an exception that nothing caught.
    void trace_exception(Handle thrown, Label thrower, const Rule* rule = nullptr);
    /// An exception or a rejection in a console's words.
    Failure failure_of(Failure::Kind kind, Handle thrown, Label thrower) const;
    /// The program has had its chance to handle this, and has not.
    void fail(Failure failure);

    /// False when every choice takes its first option, so that none need be prepared.
    bool has_chooser() const { return world_->has_chooser(); }
    /// An index into `options`. With one option, or no chooser, nobody is asked.
    std::size_t choose(ChoiceKind kind, std::span<const Option> options);
    std::size_t choose(const Choice& choice);
    /// A value in the range, for something that starts now. It may be symbolic.
    Duration draw(const DurationRange& range, Label name) {
        return range.is_open() ? world_->open_durations().draw(*this, range, name) : range.usual;
    }
    /// Whether a request with this range is one for OpenWaits. May ask the chooser.
    bool varies(const DurationRange& range) {
        return range.is_open() && world_->open_durations().vary(*this);
    }
    /// See RunBounds::prunes.
    bool prunes() const { return world_->bounds().prunes && !is_any_delay_telling_; }
    /// For a time in which the least delay may put something off for long.
    void set_any_delay_telling(bool is_so) { is_any_delay_telling_ = is_so; }
    /// Asks how much slack to spend here, and takes it from the run's budget; the caller applies
    /// it. On offer are nothing, `first`, each whole millisecond on top of `first`, and `also`.
    /// Ask only where the answer could change an order: every question multiplies the search.
    struct SlackQuestion {
        ChoiceKind kind;
        /// Phrases as in Option, for spending nothing and for spending {time}.
        std::string_view on_time;
        std::string_view late;
        Label name = Label::none;
        Duration first = one_millisecond;
        Duration also{};
    };
    Duration spend_slack(const SlackQuestion& question);
    /// For a script that is about to be told the time, on which anything may depend.
    void let_time_pass_before_reading();

    /// Store this with a task when it is queued for at once, and ChainLength::none with one that
    /// waited for a time.
    ChainLength next_in_chain() const {
        return ChainLength{static_cast<std::uint32_t>(chain_) + 1};
    }
    /// Call as a task starts, with what was stored. Pushes the clock on, so that a program that
    /// spins on tasks reaches the Time that `next_deadline()` gives, which may be Time::never().
    /// It is called only when a chain has grown long, which is rare.
    template <class Deadline> void enter_chain(ChainLength length, Deadline next_deadline) {
        chain_ = length;
        if (static_cast<std::uint32_t>(length) % links_per_push == 0 && length != ChainLength::none)
            [[unlikely]] {
            push_clock_towards(next_deadline());
        }
    }

    bool has_microtasks() const { return !microtasks_.empty(); }
    /// Runs microtasks until none is left, those queued meanwhile included.
    void run_microtasks();
    PendingRejections& pending_rejections() { return pending_rejections_; }

protected:
    Host& operator=(const Host&) = default;

    /// A microtask's callback threw. Call trace_exception.
    virtual void microtask_threw(Handle thrown, Label thrower) = 0;
    /// Runs a microtask whose tag is Handle::first_host_tag or above.
    virtual void run_host_microtask(Handle /*job*/) {}

private:
    static constexpr std::uint32_t links_per_push = 1000;

    void trace_microtask(EventType type, const Microtask& microtask);
    void push_clock_towards(Time deadline);

    Fixed<World> world_;
    AgentId agent_;
    Label agent_name_;
    Label microtask_queue_name_;
    Time now_;
    Fifo<Microtask, limits::pending_microtasks> microtasks_;
    PendingRejections pending_rejections_;
    Label running_ = Label::none;
    SchedulingState scheduling_state_ = SchedulingState::none;
    ChainLength chain_ = ChainLength::none;
    std::uint32_t nested_callbacks_ = 0;
    SourcePosition position_;
    bool is_any_delay_telling_ = false;
};

} // namespace loopsim
