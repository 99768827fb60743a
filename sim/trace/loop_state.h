#pragma once

#include "core/event.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace loopsim::trace {

/// In the order in which views list them.
enum class QueueKind : std::uint8_t { microtasks, tasks, callbacks, timers };

/// Something in a queue.
struct QueueEntry {
    Label name = Label::none;
    Label by = Label::none;
    /// Timers only.
    std::optional<Time> due{};
    /// The event that added it, counting every event of the run from 0.
    std::size_t joined_by_event = 0;
};

struct QueueContents {
    QueueKind kind = QueueKind::tasks;
    Label name = Label::none;
    /// Oldest first; timers soonest first.
    std::vector<QueueEntry> entries;
};

struct AgentState {
    /// Label::none for the main agent.
    Label agent = Label::none;
    /// Outermost frame first.
    std::vector<Label> stack;
    /// Only those that hold something, by kind.
    std::vector<QueueContents> queues;
};

bool joins_a_queue(EventType type);
bool changes_a_queue(EventType type);
/// Whether such an event changes a stack or a queue.
bool changes_loop_state(EventType type);

/// The call stack and the queues of every agent, rebuilt from a run's events alone.
/// Any sequence of events is safe: one that takes out what never joined changes nothing.
class LoopState {
public:
    LoopState();
    LoopState(const LoopState&) = delete;
    LoopState& operator=(const LoopState&) = delete;
    ~LoopState();

    /// Give it every event, in order. Returns the entry that this one takes out of a queue, which
    /// for an event that runs something says what queued it and when.
    std::optional<QueueEntry> apply(const Event& event);

    /// Agents in the order of their first events. Takes time in proportion to what is pending.
    std::vector<AgentState> snapshot() const;

private:
    struct Agents;
    std::unique_ptr<Agents> agents_;
};

} // namespace loopsim::trace
