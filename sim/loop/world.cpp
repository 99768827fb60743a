#include "loop/world.h"

#include "core/invariant.h"
#include "loop/agent_interleaver.h"
#include "loop/fingerprinter.h"
#include "loop/host.h"

#include <algorithm>
#include <limits>
#include <new>
#include <set>

namespace loopsim {

namespace {

constexpr std::int64_t matrix_entries_per_step = 8;

template <class Walker> struct HandleList final : Walker {
    void handle(Handle value) override {
        if (value) {
            handles.emplace(value.tag, value.index);
        }
    }

    std::set<std::pair<std::uint32_t, std::uint32_t>> handles;
};

std::int64_t steps_allowed(const RunBounds& bounds) {
    constexpr std::uint64_t endless = std::numeric_limits<std::int64_t>::max();
    return static_cast<std::int64_t>(bounds.steps == 0 ? endless : std::min(bounds.steps, endless));
}

} // namespace

Openness& Openness::operator|=(const Openness& other) {
    has_requests |= other.has_requests;
    has_file_operations |= other.has_file_operations;
    reads_clock |= other.reads_clock;
    reads_stamp |= other.reads_stamp;
    draws |= other.draws;
    has_too_many_durations |= other.has_too_many_durations;
    return *this;
}

World::World(Labels& labels, std::unique_ptr<Runtime> runtime, const RunBounds& bounds)
    : labels_(&labels), runtime_(std::move(runtime)), bounds_(bounds) {
    state_.steps_left = steps_allowed(bounds);
    state_.slack_left = bounds.slack;
}

World::~World() = default;

void World::adopt(std::unique_ptr<Host> host) {
    hosts_.push_back(std::move(host));
    if (hosts_.size() == 2) {
        interleaver_ = std::make_unique<AgentInterleaver>(*this);
    }
}

void World::set_sink(TraceSink* sink) {
    sink_ = sink;
    interest_ = sink == nullptr ? Interest::outcome : sink->interest();
}

bool World::step() {
    const TimeConstraints::Use use(open_durations_.constraints(), chooser_);
    const bool goes_on = step_unless_over();
    state_.steps_left -= open_durations_.constraints().take_work() / matrix_entries_per_step;
    return goes_on;
}

void World::run_to_end() {
    const TimeConstraints::Use use(open_durations_.constraints(), chooser_);
    while (step_unless_over()) {
    }
}

bool World::step_unless_over() {
    try {
        if (!state_.has_begun) [[unlikely]] {
            state_.has_begun = true;
            if (prologue_) {
                prologue_(*this);
            }
        }
        if (!state_.is_over) {
            advance();
        }
    } catch (const AgentStopped&) {
        state_.is_over = true;
    } catch (const TooManyOpenDurations&) {
        state_.openness.has_too_many_durations = true;
        state_.is_over = true;
    } catch (const LimitReached& reached) {
        stop_at_limit(reached);
    } catch (const std::bad_alloc&) {
        stop_at_limit(LimitReached(Limit::memory));
    }
    return !state_.is_over;
}

void World::advance() {
    if (interleaver_) {
        interleaver_->advance();
        return;
    }
    Host& host = *hosts_.front();
    const Time next = later_of(host.next_turn_time(), host.now());
    if (next == Time::never()) {
        charge_steps(1);
        if (!host.wake_when_all_are_idle()) {
            state_.is_over = true;
        }
    } else if (next > bounds_.until) {
        reach_until();
        state_.is_over = true;
    } else {
        take_turn(host, next);
    }
}

void World::take_turn(Host& host, Time time) {
    turn_start_ = {&host, time, state_.steps_left, lately_count_};
    charge_steps(1);
    host.advance_to(time);
    host.turn();
    assert_that(host.is_stack_empty(), "no script is running between turns");
    assert_that(time.is_surely_at_most(host.now()), "the clock never goes back");
}

void World::take_slack(Duration spent) {
    // What is left is always a known time.
    state_.slack_left -= Duration::microseconds(spent.in_microseconds());
    assert_that(state_.slack_left >= Duration{}, "a run spends no more slack than it has");
}

void World::stop_at_limit(const LimitReached& reached) {
    state_.runaway = describe_runaway(reached);
    state_.runaway->awaits_open_duration = std::any_of(
        hosts_.begin(), hosts_.end(), [](const auto& host) { return host->has_open_waits(); });
    if (interleaver_) {
        interleaver_->let_out_the_past();
    }
    state_.ending = Ending::limit;
    state_.is_over = true;
}

Time World::now() const {
    return interleaver_ ? interleaver_->now() : hosts_.front()->now();
}

Time World::next_time_of_others(AgentId agent) const {
    return interleaver_ ? interleaver_->next_time_of_others(agent) : Time::never();
}

Outcome World::outcome() const {
    const Time time = state_.ending == Ending::until ? bounds_.until : now();
    return {state_.ending,      time.is_symbolic() ? Time{} : time,
            state_.exit_status, state_.statistics,
            state_.runaway,     failures_.list()};
}

void World::copy_from(const World& other) {
    state_ = other.state_;
    open_durations_ = other.open_durations_;
    failures_ = other.failures_;
    runtime_->copy_from(*other.runtime_);
    for (std::size_t index = 0; index < hosts_.size(); ++index) {
        hosts_[index]->copy_from(*other.hosts_[index]);
    }
    if (interleaver_) {
        *interleaver_ = *other.interleaver_;
    }
}

Fingerprint World::fingerprint() {
    walk_for_fingerprint();
    return fingerprinter_->finish(hosts_.front()->now(), open_durations_.constraints(), nullptr);
}

Fingerprint World::fingerprint(std::vector<std::int64_t>& time_bounds) {
    walk_for_fingerprint();
    return fingerprinter_->finish(hosts_.front()->now(), open_durations_.constraints(),
                                  &time_bounds);
}

void World::walk_for_fingerprint() {
    if (!fingerprinter_) {
        fingerprinter_ = std::make_unique<Fingerprinter>(*runtime_);
    }
    Fingerprinter& walker = *fingerprinter_;
    walker.set_durations_aside(open_durations_.are_symbolic());
    const TimeConstraints::Use use(open_durations_.constraints(), fingerprinter_->undecided());
    walker.number(state_.is_over);
    if (bounds_.until != Time::never()) {
        walker.duration(bounds_.until - now());
    }
    open_durations_.walk(walker);
    failures_.walk(walker);
    walk_hosts(walker);
    runtime_->walk(walker);
}

std::size_t World::fingerprint_words() const {
    return (fingerprinter_ ? fingerprinter_->last_size() : 0) +
           open_durations_.constraints().size_in_words() / 4;
}

std::uint64_t World::steps_taken() const {
    return static_cast<std::uint64_t>(steps_allowed(bounds_) - state_.steps_left);
}

void World::show_roots(RootFinder& finder) const {
    for (const std::unique_ptr<Host>& host : hosts_) {
        finder.enter_agent(host->agent());
        host->show_roots(finder);
    }
    if (interleaver_) {
        interleaver_->show_roots(finder);
    }
}

void World::check_walks() {
    // One that was stopped in the middle of a turn holds what has no future.
    if (interleaver_ && std::any_of(hosts_.begin(), hosts_.end(), [&](const auto& host) {
            return interleaver_->has_stopped(host->agent());
        })) {
        return;
    }
    HandleList<RootFinder> held;
    show_roots(held);
    HandleList<StateWalker> fingerprinted;
    std::vector<Duration> undecided;
    const TimeConstraints::Use use(open_durations_.constraints(), undecided);
    fingerprinted.set_durations_aside(true);
    walk_hosts(fingerprinted);
    assert_that(held.handles == fingerprinted.handles,
                "the fingerprint has each handle that is held, and no other");
}

void World::walk_hosts(StateWalker& walker) const {
    for (const std::unique_ptr<Host>& host : hosts_) {
        walker.enter_agent(host->agent());
        host->walk(walker);
    }
    if (interleaver_) {
        interleaver_->walk(walker);
    }
}

void World::record(AgentId agent, const Event& event) {
    if (!interleaver_) {
        deliver(event);
    } else if (event.type == EventType::log || is_tracing()) {
        interleaver_->record(agent, event);
    }
}

void World::deliver(const Event& event) {
    if (is_tracing() || (interest_ == Interest::logs && event.type == EventType::log)) {
        sink_->record(event);
    }
}

void World::send(AgentId to, const Message& message) {
    if (interleaver_) {
        interleaver_->hold(message.from, AgentInterleaver::Send{to, message});
    } else {
        host(to).receive(message);
    }
}

void World::terminate(AgentId by, AgentId target) {
    if (!interleaver_) {
        throw AgentStopped{};
    }
    interleaver_->hold(by, AgentInterleaver::Terminate{target});
}

void World::exit(int status, Ending ending) {
    if (interleaver_) {
        interleaver_->hold(AgentId::main, AgentInterleaver::Exit{status, ending});
    } else {
        end_process(status, ending);
    }
}

void World::end_process(int status, Ending ending) {
    state_.exit_status = status;
    state_.ending = ending;
    state_.is_over = true;
}

} // namespace loopsim
