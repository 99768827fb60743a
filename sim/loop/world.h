#pragma once

#include "core/chooser.h"
#include "core/limits.h"
#include "core/outcome.h"
#include "core/trace_sink.h"
#include "loop/failures.h"
#include "loop/open_durations.h"
#include "loop/root_finder.h"
#include "loop/runtime.h"
#include "loop/state_walker.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace loopsim {

class AgentInterleaver;
class Fingerprinter;
class Host;

/// All that passes from one agent to another.
struct Message {
    /// Runs in the receiving agent.
    Callback handler;
    Label by = Label::none;
    AgentId from = AgentId::main;
    Time sent{};
    /// For the hosts' own use, such as telling a worker's exit from a message.
    std::uint32_t kind = 0;
};

/// What a run may do, and what is open in it.
struct RunBounds {
    /// 0 is no bound.
    std::uint64_t steps = limits::default_steps;
    Duration slack = limits::default_slack;
    Time until = Time::never();
    /// For JavaScript that does not say how long one takes.
    DurationRange request_time = limits::default_request_time;
    DurationRange file_time = limits::default_file_time;
    /// Math.random keeps its one sequence, whatever the chooser.
    bool fixes_random = false;
    /// False has the hosts ask about time wherever it could pass, even where they can tell that no
    /// order depends on it. That is far slower, and is how their pruning is tested.
    bool prunes = true;
};

/// Equal for two worlds whose futures are the same.
struct Fingerprint {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    bool operator==(const Fingerprint&) const = default;
};

/// What a run has left open, or could not follow, besides the order of its tasks.
struct Openness {
    bool has_requests = false;
    bool has_file_operations = false;
    /// It was told the time.
    bool reads_clock = false;
    /// The same by an event's time stamp, which no choice moves.
    bool reads_stamp = false;
    /// It called Math.random.
    bool draws = false;
    /// It was given up, having more open durations than TimeConstraints can hold.
    bool has_too_many_durations = false;

    Openness& operator|=(const Openness& other);
};

/// One run: a host for each agent, the runtime they share, and the budgets.
class World {
public:
    World(Labels& labels, std::unique_ptr<Runtime> runtime, const RunBounds& bounds);
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Before the first step. The first agent added is the main one.
    template <class Loop, class... Arguments> Loop& add_agent(Arguments&&... arguments) {
        auto loop = std::make_unique<Loop>(*this, std::forward<Arguments>(arguments)...);
        Loop& added = *loop;
        adopt(std::move(loop));
        return added;
    }

    /// For the part of the set-up that may ask the chooser. It is called by the first step.
    void begin_with(std::function<void(World&)> prologue) { prologue_ = std::move(prologue); }

    /// Null takes the first option of every choice. May be changed between steps.
    void set_chooser(Chooser* chooser) { chooser_ = chooser; }
    /// The sink is given events only; its `begin` and `end` are the caller's to call.
    void set_sink(TraceSink* sink);

    /// Lets one agent take one turn, and returns false once the run is over. Between steps the
    /// whole state of the run is in this object. Throws InputError for what cannot be simulated.
    bool step();
    void run_to_end();
    /// Once `step` has returned false.
    Outcome outcome() const;

    /// Takes the state of another world of the same input and host; its own chooser and sink stay.
    /// Not for JavaScript. It reuses storage, so keep worlds and copy into them.
    void copy_from(const World& other);
    /// Between steps. Leaves out the statistics, the steps taken and the slack left, since a state
    /// with more slack can do all that its twin can.
    Fingerprint fingerprint();
    /// The same, less what is known of the symbolic times, which is added to `time_bounds`. A state
    /// can do all that its twin can if none of those is lower.
    Fingerprint fingerprint(std::vector<std::int64_t>& time_bounds);
    /// How many numbers the last fingerprint was made of: a measure of the state's size.
    std::size_t fingerprint_words() const;
    std::uint64_t steps_taken() const;
    /// Those of every host.
    void show_roots(RootFinder& finder) const;
    /// Between steps, for tests: asserts that the hosts show the same handles to either walk.
    void check_walks();

    // For hosts and runtimes.

    Runtime& runtime() const { return *runtime_; }
    Labels& labels() const { return *labels_; }
    Statistics& statistics() { return state_.statistics; }
    std::size_t agent_count() const { return hosts_.size(); }
    Host& host(AgentId agent) const { return *hosts_[static_cast<std::size_t>(agent)]; }
    const RunBounds& bounds() const { return bounds_; }
    Time until() const { return bounds_.until; }
    OpenDurations& open_durations() { return open_durations_; }
    Openness& openness() { return state_.openness; }
    Failures& failures() { return failures_; }
    /// Something was cut off by `until`.
    void reach_until() { state_.ending = Ending::until; }
    /// When any other agent next acts; Time::never() if none will.
    Time next_time_of_others(AgentId agent) const;

    bool is_tracing() const { return interest_ == Interest::everything; }
    bool wants_logs() const { return interest_ != Interest::outcome || hosts_.size() > 1; }
    void record(AgentId agent, const Event& event);

    bool has_chooser() const { return chooser_ != nullptr; }
    Chooser& chooser() const { return *chooser_; }
    Duration slack_left() const { return state_.slack_left; }
    void take_slack(Duration spent);

    /// Throws LimitReached past the bound. A step is about ten nanoseconds of the simulator's
    /// time, so that the default bound takes about as long to reach on any path.
    void charge_steps(std::int64_t steps) {
        state_.steps_left -= steps;
        if (state_.steps_left < 0) [[unlikely]] {
            throw LimitReached(Limit::steps);
        }
    }
    std::int64_t steps_left() const { return state_.steps_left; }
    /// Remembers what ran lately, to name what keeps repeating in a runaway.
    void note_running(Label name) { lately_[lately_count_++ % lately_.size()] = name; }

    /// The receiver's Host::receive is called when all agents have caught up with the sender.
    void send(AgentId to, const Message& message);
    /// Stops `target` at the time on the clock of `by`, even in the middle of a task.
    void terminate(AgentId by, AgentId target);
    /// The main agent's process ends with this status at its clock's time, and every agent with
    /// it. The caller then returns, or throws AgentStopped.
    void exit(int status, Ending ending);

private:
    friend class AgentInterleaver;

    /// What copy_from copies, besides the hosts and the runtime.
    struct State {
        std::int64_t steps_left = 0;
        Duration slack_left;
        Statistics statistics;
        bool is_over = false;
        Ending ending = Ending::finished;
        std::optional<int> exit_status;
        std::optional<Runaway> runaway;
        Openness openness;
        bool has_begun = false;
    };

    void adopt(std::unique_ptr<Host> host);
    bool step_unless_over();
    void advance();

    void walk_for_fingerprint();
    void walk_hosts(StateWalker& walker) const;
    void take_turn(Host& host, Time time);
    void stop_at_limit(const LimitReached& reached);
    Runaway describe_runaway(const LimitReached& reached) const;
    Time now() const;
    void deliver(const Event& event);
    void end_process(int status, Ending ending);

    Labels* labels_;
    std::unique_ptr<Runtime> runtime_;
    std::vector<std::unique_ptr<Host>> hosts_;
    /// Only with two agents or more.
    std::unique_ptr<AgentInterleaver> interleaver_;
    std::unique_ptr<Fingerprinter> fingerprinter_;
    RunBounds bounds_;
    State state_;
    OpenDurations open_durations_;
    Failures failures_;
    std::function<void(World&)> prologue_;
    Chooser* chooser_ = nullptr;
    TraceSink* sink_ = nullptr;
    Interest interest_ = Interest::outcome;
    std::array<Label, 256> lately_{};
    std::size_t lately_count_ = 0;
    /// How things stood when the present turn began, to tell an endless turn from endless turns.
    struct TurnStart {
        const Host* host = nullptr;
        Time time;
        std::int64_t steps_left = 0;
        std::size_t lately_count = 0;
    } turn_start_;
};

} // namespace loopsim
