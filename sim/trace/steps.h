#pragma once

#include "trace/diff.h"
#include "trace/scopes.h"
#include "trace/trace.h"

#include <string>
#include <vector>

namespace loopsim::trace {

/// Something whose order a person cares about: a task, a microtask or a callback (the three kinds
/// of run), a paint, a logged line, an uncaught exception or a reported rejection.
struct Step {
    Index event = 0;
    /// The innermost run that it happens in.
    Index parent = no_index;
    /// The first line that a run logs itself.
    Index first_log = no_index;
    /// How many runs it is in.
    std::uint8_t depth = 0;
    /// A line of its run, with no step between the two but other such lines.
    bool is_opening_line = false;
    /// A run's identity with the lines that it logs; anything else's with its run's content.
    Key content = 0;
    /// Its content with that of every run around it.
    Key placed = 0;
};

bool is_step(EventType type, Compared only);

/// A trace's steps, in order.
class Steps {
public:
    Steps(const Trace& trace, Compared only);

    const Trace& trace() const { return *trace_; }
    Index size() const { return static_cast<Index>(steps_.size()); }
    const Step& operator[](Index step) const { return steps_[step]; }
    const EventShape& shape(Index step) const { return trace_->shape(steps_[step].event); }
    Time time(Index step) const { return trace_->times[steps_[step].event]; }

    /// "task", "microtask", "nextTick", "callback", "paint", "log", "uncaught exception", …
    std::string kind(Index step) const;
    /// A run's name, or the text of a line or an error.
    std::string_view name(Index step) const;

private:
    void add(Index event, Index run);

    const Trace* trace_;
    std::vector<Step> steps_;
};

} // namespace loopsim::trace
