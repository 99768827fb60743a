#pragma once

#include "core/time.h"
#include "trace/loop_state.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What `diff` found, ready to show. Every string may hold a user's text as it was written: whoever
// shows one must escape it. "Before" is the first trace (the golden) and "after" the second.

namespace loopsim::trace {

enum class FindingKind : std::uint8_t { moved, added, removed, changed, shifted, outcome, host };

struct Finding {
    FindingKind kind = FindingKind::changed;
    /// "timeout now runs before promise2"
    std::string sentence;
};

/// A task, a microtask, a callback or a paint, with what happened while it ran.
struct RunSummary {
    Time time;
    /// Empty for the main agent.
    std::string agent;
    /// "task", "microtask", "nextTick", "callback", "paint" or "log".
    std::string kind;
    std::string name;
    /// The first few lines that it logged before anything else ran.
    std::vector<std::string> logs;
};

/// One line of the two traces side by side.
struct AlignedRow {
    /// Left out for a row that is the same on both sides. Something that moved has two rows: one
    /// with only `before`, and one with only `after`.
    std::optional<FindingKind> change;
    std::optional<RunSummary> before;
    std::optional<RunSummary> after;
    /// If not 0, the row stands for this many rows with no change of order, and has neither side.
    std::size_t skipped = 0;
};

struct QueueView {
    /// Empty for the main agent.
    std::string agent;
    QueueKind kind = QueueKind::tasks;
    std::string name;
    /// The first few, as "tick (due at 5 ms)".
    std::vector<std::string> entries;
    std::size_t size = 0;
};

/// One trace at the moment when the two part.
struct Moment {
    Time time;
    /// What happens next, in words: "runs task timeout", "the run ends".
    std::string next;
    /// Of the agent in which it happens, outermost frame first.
    std::vector<std::string> stack;
    /// Those that hold something.
    std::vector<QueueView> queues;
};

struct Divergence {
    /// How many events the traces share before it.
    std::size_t event = 0;
    Moment before;
    Moment after;
};

struct Difference {
    /// What to call the two traces: their paths.
    std::string before_name;
    std::string after_name;
    std::string before_host;
    std::string after_host;
    /// The most telling first. None if the traces are the same.
    std::vector<Finding> findings;
    /// Left out if the events are the same, and only the host or the outcome is not.
    std::optional<Divergence> divergence;
    /// Only if DiffOptions::wants_rows. Each change has a few rows of context.
    std::vector<AlignedRow> rows;

    bool is_empty() const { return findings.empty(); }
};

/// "moved", "added", …
std::string_view to_text(FindingKind kind);
/// "microtasks", "tasks", …
std::string_view to_text(QueueKind kind);

} // namespace loopsim::trace
