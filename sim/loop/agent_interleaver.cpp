#include "loop/agent_interleaver.h"

#include "loop/host.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace loopsim {

namespace {

// At one instant, what a task did arrives whole before any agent takes a turn.
constexpr std::uint32_t effect_rank = 0;
constexpr std::uint32_t turn_rank = 1;
constexpr std::int64_t steps_per_action = 4;

} // namespace

AgentInterleaver::Lane& AgentInterleaver::lane(AgentId agent) {
    const auto index = static_cast<std::size_t>(agent);
    if (index >= lanes_.size()) [[unlikely]] {
        lanes_.resize(index + 1);
    }
    return lanes_[index];
}

void AgentInterleaver::hold(AgentId agent, Effect effect) {
    world_->charge_steps(steps_per_action);
    Lane& own = lane(agent);
    own.effects.push_back({world_->host(agent).now(), own.events_held, std::move(effect)});
}

void AgentInterleaver::record(AgentId agent, const Event& event) {
    const bool is_log = event.type == EventType::log;
    if (goes_out_next(agent, event.time)) {
        if (is_log) {
            world_->charge_steps(steps_per_action);
            now_ = event.time;
        }
        deliver(event);
    } else if (is_log) {
        hold(agent, Log{StoredEvent(event)});
    } else {
        Lane& own = lane(agent);
        own.events.push_back(StoredEvent(event));
        ++own.events_held;
    }
}

/// Whether nothing can come before what an agent does at this time, so that a long task need not
/// be held in memory.
bool AgentInterleaver::goes_out_next(AgentId agent, Time time) {
    return in_turn_ == agent && !world_->has_chooser() && lane(agent).effects.empty() &&
           lane(agent).events.empty() &&
           (time == now_ ||
            time < std::min(actions_.first_time_without(agent), events_.first_time_without(agent)));
}

void AgentInterleaver::begin() {
    has_begun_ = true;
    lanes_.resize(world_->agent_count());
    next_to_wake_ = static_cast<std::uint32_t>(lanes_.size() - 1);
    actions_.reset(lanes_.size());
    events_.reset(lanes_.size());
    for (std::uint32_t index = 0; index < lanes_.size(); ++index) {
        refresh(AgentId{index});
    }
}

void AgentInterleaver::refresh(AgentId agent) {
    const Lane& own = lane(agent);
    if (!own.effects.empty()) {
        actions_.set({own.effects.front().time, effect_rank, agent});
    } else {
        const Host& host = world_->host(agent);
        const Time time = own.is_stopped ? Time::never() : host.next_turn_time();
        actions_.set({later_of(time, host.now()), turn_rank, agent});
    }
    if (own.events_held > 0) {
        const std::uint64_t first_held = own.events_held - own.events.size();
        const bool is_free =
            !own.events.empty() &&
            (own.effects.empty() || first_held < own.effects.front().events_before);
        events_.set({is_free ? own.events.front()->view().time : Time::never(), 0, agent});
    }
}

void AgentInterleaver::advance() {
    if (!has_begun_) {
        begin();
    }
    const Time next = actions_.first().time;
    if (next == Time::never()) {
        wake_or_end();
    } else if (next > world_->until()) {
        let_out_events_before(Time::never());
        now_ = world_->until();
        world_->reach_until();
        world_->state_.is_over = true;
    } else {
        act(choose_agent());
    }
}

void AgentInterleaver::wake_or_end() {
    let_out_events_before(Time::never());
    for (const AgentId agent : std::exchange(took_turns_, {})) {
        lane(agent).took_turn = false;
        now_ = std::max(now_, world_->host(agent).now());
    }
    // The main agent is asked last, since its answer may be to end the process.
    for (; world_->state_.ending != Ending::until; --next_to_wake_) {
        if (wake(AgentId{next_to_wake_})) {
            return;
        }
        if (next_to_wake_ == 0) {
            break;
        }
    }
    let_out_events_before(Time::never());
    world_->state_.is_over = true;
}

/// Returns whether that made more to do.
bool AgentInterleaver::wake(AgentId agent) {
    bool goes_on = false;
    try {
        if (!lane(agent).is_stopped) {
            world_->host(agent).advance_to(now_);
            goes_on = world_->host(agent).wake_when_all_are_idle();
        }
    } catch (const AgentStopped&) {
        lane(agent).is_stopped = true;
    }
    refresh(agent);
    return goes_on || !lane(agent).effects.empty();
}

// Agents that are due together go in any order, and slack lets a later one overtake.
AgentId AgentInterleaver::choose_agent() {
    const Earliest::Entry first = actions_.first();
    if (!world_->has_chooser()) {
        return first.agent;
    }
    const Time soonest = later_of(first.time, now_);
    const Time latest = std::min(soonest + world_->slack_left(), world_->until());
    std::vector<Earliest::Entry> ready;
    for (std::uint32_t index = 0; index < lanes_.size(); ++index) {
        if (const Earliest::Entry& entry = actions_.of(AgentId{index}); entry.time <= latest) {
            ready.push_back(entry);
        }
    }
    if (ready.size() < 2) {
        return first.agent;
    }
    std::sort(ready.begin(), ready.end());
    std::vector<Option> options;
    for (const Earliest::Entry& entry : ready) {
        const Label name = world_->host(entry.agent).agent_name();
        // The slack that it costs is a known time, even where these two are symbolic.
        const Duration delay =
            Duration::microseconds((later_of(entry.time, soonest) - soonest).in_microseconds());
        options.push_back({delay == Duration{} ? "{name} goes first"
                                               : "{name} goes first, the others being {time} late",
                           name == Label::none ? world_->labels().intern("main") : name, delay});
    }
    world_->charge_steps(static_cast<std::int64_t>(lanes_.size()));
    const std::size_t index = world_->chooser().choose({ChoiceKind::agent, soonest, options});
    world_->take_slack(options[index].time);
    if (index != 0 && world_->is_tracing()) {
        let_out_events_before(soonest);
        const std::string text = describe(options[index], world_->labels());
        deliver({.type = EventType::choice, .text = text, .time = soonest});
    }
    return ready[index].agent;
}

void AgentInterleaver::act(AgentId agent) {
    now_ = later_of(now_, actions_.of(agent).time);
    let_out_events_before(now_ + Duration::microseconds(1));
    if (Lane& own = lane(agent); own.effects.empty()) {
        if (!std::exchange(own.took_turn, true)) {
            took_turns_.push_back(agent);
        }
        in_turn_ = agent;
        try {
            world_->take_turn(world_->host(agent), now_);
        } catch (const AgentStopped&) {
            own.is_stopped = true;
        }
        in_turn_.reset();
    } else {
        const HeldEffect held = own.effects.pop_front();
        let_out_events(agent, held.events_before);
        let_out(held.effect);
    }
    refresh(agent);
}

void AgentInterleaver::let_out(const Effect& effect) {
    if (const auto* log = std::get_if<Log>(&effect)) {
        Event event = log->event.view();
        event.time = now_;
        deliver(event);
    } else if (const auto* send = std::get_if<Send>(&effect)) {
        if (!lane(send->to).is_stopped) {
            Message message = send->message;
            message.sent = later_of(message.sent, now_);
            world_->host(send->to).receive(message);
            refresh(send->to);
        }
    } else if (const auto* terminate = std::get_if<Terminate>(&effect)) {
        Lane& target = lane(terminate->target);
        if (!target.is_stopped || !target.effects.empty()) {
            target.effects.clear();
            target.events.clear();
            target.is_stopped = true;
            world_->host(terminate->target).terminate_at(now_);
            refresh(terminate->target);
        }
    } else {
        world_->end_process(std::get<Exit>(effect).status, std::get<Exit>(effect).ending);
    }
}

void AgentInterleaver::let_out_events(AgentId agent, std::uint64_t up_to) {
    Lane& own = lane(agent);
    while (own.events_held - own.events.size() < up_to) {
        deliver(own.events.pop_front()->view());
    }
}

void AgentInterleaver::let_out_events_before(Time time) {
    while (events_.first().time < time) {
        const AgentId agent = events_.first().agent;
        deliver(lane(agent).events.pop_front()->view());
        refresh(agent);
    }
}

void AgentInterleaver::deliver(Event event) {
    // An agent that was overtaken is late by that much.
    if (!world_->open_durations().are_symbolic()) {
        last_event_time_ = event.time = std::max(event.time, last_event_time_);
    }
    world_->deliver(event);
}

void AgentInterleaver::let_out_the_past() {
    begin();
    while (actions_.first().rank == effect_rank && actions_.first().time != Time::never()) {
        const AgentId agent = actions_.first().agent;
        HeldEffect& next = lane(agent).effects.front();
        if (std::holds_alternative<Log>(next.effect)) {
            act(agent);
        } else {
            lane(agent).effects.pop_front();
            refresh(agent);
        }
    }
    let_out_events_before(
        std::min(actions_.first().time + Duration::microseconds(1), Time::never()));
}

void AgentInterleaver::show_roots(RootFinder& finder) const {
    for (const Lane& own : lanes_) {
        own.effects.for_each([&](const HeldEffect& held) {
            if (const auto* send = std::get_if<Send>(&held.effect)) {
                finder.callback(send->message.handler);
            }
        });
    }
}

void AgentInterleaver::walk(StateWalker& walker) const {
    for (std::uint32_t index = 0; index < lanes_.size(); ++index) {
        const Lane& own = lanes_[index];
        walker.number(own.is_stopped);
        walker.duration(world_->host(AgentId{index}).now() - now_);
        walker.number(own.effects.size());
        own.effects.for_each([&](const HeldEffect& held) {
            walker.duration(held.time - now_);
            walker.number(held.effect.index());
            if (const auto* log = std::get_if<Log>(&held.effect)) {
                walker.number(std::hash<std::string_view>{}(log->event.view().text));
            } else if (const auto* send = std::get_if<Send>(&held.effect)) {
                walker.number(send->to);
                walker.number(send->message.kind);
                walker.callback(send->message.handler);
            } else if (const auto* terminate = std::get_if<Terminate>(&held.effect)) {
                walker.number(terminate->target);
            }
        });
    }
}

} // namespace loopsim
