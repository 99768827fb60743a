#include "loop/world.h"

#include "loop/agent_interleaver.h"
#include "loop/fingerprinter.h"
#include "loop/host.h"

#include <algorithm>
#include <limits>
#include <new>

namespace loopsim {

namespace {

std::int64_t steps_allowed(const RunBounds& bounds) {
    constexpr std::uint64_t endless = std::numeric_limits<std::int64_t>::max();
    return static_cast<std::int64_t>(bounds.steps == 0 ? endless : std::min(bounds.steps, endless));
}

} // namespace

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
    try {
        if (!state_.is_over) {
            advance();
        }
    } catch (const AgentStopped&) {
        state_.is_over = true;
    } catch (const LimitReached& reached) {
        stop_at_limit(reached);
    } catch (const std::bad_alloc&) {
        stop_at_limit(LimitReached(Limit::memory));
    }
    return !state_.is_over;
}

void World::run_to_end() {
    while (step()) {
    }
}

void World::advance() {
    if (interleaver_) {
        interleaver_->advance();
        return;
    }
    Host& host = *hosts_.front();
    const Time next = std::max(host.next_turn_time(), host.now());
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
}

void World::stop_at_limit(const LimitReached& reached) {
    state_.runaway = describe_runaway(reached);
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
    return {state_.ending, state_.ending == Ending::until ? bounds_.until : now(),
            state_.exit_status, state_.statistics, state_.runaway};
}

void World::copy_from(const World& other) {
    state_ = other.state_;
    runtime_->copy_from(*other.runtime_);
    for (std::size_t index = 0; index < hosts_.size(); ++index) {
        hosts_[index]->copy_from(*other.hosts_[index]);
    }
    if (interleaver_) {
        *interleaver_ = *other.interleaver_;
    }
}

Fingerprint World::fingerprint() {
    if (!fingerprinter_) {
        fingerprinter_ = std::make_unique<Fingerprinter>(*runtime_);
    }
    StateWalker& walker = *fingerprinter_;
    walker.number(state_.is_over);
    if (bounds_.until != Time::never()) {
        walker.duration(bounds_.until - now());
    }
    walk_hosts(walker);
    runtime_->walk(walker);
    return fingerprinter_->finish();
}

std::size_t World::fingerprint_words() const {
    return fingerprinter_ ? fingerprinter_->last_size() : 0;
}

std::uint64_t World::steps_taken() const {
    return static_cast<std::uint64_t>(steps_allowed(bounds_) - state_.steps_left);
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
