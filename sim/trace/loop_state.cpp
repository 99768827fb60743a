#include "trace/loop_state.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

namespace loopsim::trace {
namespace {

enum class Direction : std::uint8_t { none, joins, leaves };

struct Change {
    QueueKind kind = QueueKind::tasks;
    Direction direction = Direction::none;
};

Change change_made_by(EventType type) {
    switch (type) {
    case EventType::timer_set:
        return {QueueKind::timers, Direction::joins};
    case EventType::timer_due:
    case EventType::timer_cleared:
        return {QueueKind::timers, Direction::leaves};
    case EventType::callback_requested:
        return {QueueKind::callbacks, Direction::joins};
    case EventType::callback_run:
    case EventType::callback_cancelled:
        return {QueueKind::callbacks, Direction::leaves};
    case EventType::task_queued:
        return {QueueKind::tasks, Direction::joins};
    case EventType::task_run:
    case EventType::task_removed:
        return {QueueKind::tasks, Direction::leaves};
    case EventType::microtask_queued:
        return {QueueKind::microtasks, Direction::joins};
    case EventType::microtask_run:
        return {QueueKind::microtasks, Direction::leaves};
    default:
        return {};
    }
}

/// Ordered so that the oldest of several entries that look alike comes first.
class Queue {
public:
    void add(const QueueEntry& entry) {
        entries_.emplace_hint(entries_.end(), key_of(entry, entry.joined_by_event), entry);
    }

    std::optional<QueueEntry> take_oldest_like(const QueueEntry& wanted) {
        const Key lowest = key_of(wanted, 0);
        const auto found = entries_.lower_bound(lowest);
        if (found == entries_.end() || key_of(found->second, 0) != lowest) {
            return std::nullopt;
        }
        return entries_.extract(found).mapped();
    }

    std::vector<QueueEntry> in_order() const {
        std::vector<QueueEntry> ordered;
        ordered.reserve(entries_.size());
        for (const auto& [key, entry] : entries_) {
            ordered.push_back(entry);
        }
        std::sort(ordered.begin(), ordered.end(), [](const auto& left, const auto& right) {
            return std::tie(left.due, left.joined_by_event) <
                   std::tie(right.due, right.joined_by_event);
        });
        return ordered;
    }

private:
    using Key = std::tuple<Time, Label, Label, std::size_t>;

    static Key key_of(const QueueEntry& entry, std::size_t age) {
        return {entry.due.value_or(Time{}), entry.name, entry.by, age};
    }

    std::map<Key, QueueEntry> entries_;
};

struct Agent {
    Label name;
    std::vector<Label> stack{};
    std::map<std::pair<QueueKind, Label>, Queue> queues{};
};

} // namespace

bool joins_a_queue(EventType type) {
    return change_made_by(type).direction == Direction::joins;
}

bool changes_a_queue(EventType type) {
    return change_made_by(type).direction != Direction::none;
}

bool changes_loop_state(EventType type) {
    return type == EventType::call || type == EventType::return_ || changes_a_queue(type);
}

struct LoopState::Agents {
    std::vector<Agent> list;
    std::unordered_map<Label, std::size_t> indexes;
    std::size_t events = 0;

    Agent& named(Label name) {
        const auto [found, is_new] = indexes.try_emplace(name, list.size());
        if (is_new) {
            list.push_back({name});
        }
        return list[found->second];
    }
};

LoopState::LoopState() : agents_(std::make_unique<Agents>()) {}
LoopState::~LoopState() = default;

std::optional<QueueEntry> LoopState::apply(const Event& event) {
    const std::size_t index = agents_->events++;
    Agent& agent = agents_->named(event.agent);
    if (event.type == EventType::call) {
        agent.stack.push_back(event.name);
    } else if (event.type == EventType::return_ && !agent.stack.empty()) {
        agent.stack.pop_back();
    } else if (changes_a_queue(event.type)) {
        const auto [kind, direction] = change_made_by(event.type);
        Queue& queue = agent.queues[{kind, event.queue}];
        const QueueEntry entry{event.name, event.by,
                               kind == QueueKind::timers ? event.due : std::nullopt, index};
        if (direction == Direction::leaves) {
            return queue.take_oldest_like(entry);
        }
        queue.add(entry);
    }
    return std::nullopt;
}

std::vector<AgentState> LoopState::snapshot() const {
    std::vector<AgentState> states;
    for (const Agent& agent : agents_->list) {
        AgentState state{agent.name, agent.stack, {}};
        for (const auto& [key, queue] : agent.queues) {
            if (auto entries = queue.in_order(); !entries.empty()) {
                state.queues.push_back({key.first, key.second, std::move(entries)});
            }
        }
        states.push_back(std::move(state));
    }
    return states;
}

} // namespace loopsim::trace
