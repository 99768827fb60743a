#pragma once

#include "core/stored_event.h"
#include "loop/earliest.h"
#include "loop/fifo.h"
#include "loop/fixed.h"
#include "loop/world.h"

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

namespace loopsim {

/// Makes agents run in parallel on one thread.
///
/// A task cannot see another agent while it runs, so it is run whole, on its agent's own clock,
/// and all that others could see of it is held back. Those effects are then let out one by one in
/// order of time, between the other agents' effects and turns.
class AgentInterleaver {
public:
    struct Log {
        StoredEvent event;
    };
    struct Send {
        AgentId to;
        Message message;
    };
    struct Terminate {
        AgentId target;
    };
    struct Exit {
        int status;
        Ending ending;
    };
    using Effect = std::variant<Exit, Log, Send, Terminate>;

    explicit AgentInterleaver(World& world) : world_(world) {}

    void hold(AgentId agent, Effect effect);
    /// A log line is an effect. Only a trace sees any other event, whose place is no choice.
    void record(AgentId agent, const Event& event);

    /// Lets out one effect, or gives one agent a turn.
    void advance();
    /// For a run that was stopped: lets out all that came before the next turn.
    void let_out_the_past();

    Time now() const { return now_; }
    bool has_stopped(AgentId agent) const {
        return static_cast<std::size_t>(agent) < lanes_.size() &&
               lanes_[static_cast<std::size_t>(agent)].is_stopped;
    }
    Time next_time_of_others(AgentId agent) const { return actions_.first_time_without(agent); }
    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;

private:
    struct HeldEffect {
        Time time;
        /// How many of the agent's events had been held before it.
        std::uint64_t events_before = 0;
        Effect effect;
    };

    struct Lane {
        Fifo<HeldEffect> effects;
        Fifo<std::optional<StoredEvent>> events;
        std::uint64_t events_held = 0;
        bool is_stopped = false;
        /// Whether it is in `took_turns_`.
        bool took_turn = false;
    };

    Lane& lane(AgentId agent);
    bool goes_out_next(AgentId agent, Time time);
    void begin();
    void refresh(AgentId agent);
    AgentId choose_agent();
    void act(AgentId agent);
    void let_out(const Effect& effect);
    void let_out_events(AgentId agent, std::uint64_t up_to);
    void let_out_events_before(Time time);
    void deliver(Event event);
    void wake_or_end();
    bool wake(AgentId agent);

    Fixed<World> world_;
    std::vector<Lane> lanes_;
    /// Each agent's next effect or, if it has none, its next turn.
    Earliest actions_;
    /// Each agent's first held event that no effect of its own precedes.
    Earliest events_;
    /// The agents whose clocks may have moved since all were last idle.
    std::vector<AgentId> took_turns_;
    /// Agents are woken last first, and one that had nothing to do is not asked again.
    std::uint32_t next_to_wake_ = 0;
    std::optional<AgentId> in_turn_;
    bool has_begun_ = false;
    /// No agent acts earlier than this any more.
    Time now_;
    Time last_event_time_;
};

} // namespace loopsim
