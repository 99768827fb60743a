#pragma once

#include "core/failure.h"
#include "loop/state_walker.h"

#include <vector>

namespace loopsim {

/// The failures of one run so far. One that is like an earlier one of its agent adds nothing.
class Failures {
public:
    void add(AgentId agent, Failure failure);
    /// The agent was stopped at this time, so what its last task did later never happened.
    void forget_after(AgentId agent, Time time);

    bool empty() const { return entries_.empty(); }
    std::vector<Failure> list() const;
    void walk(StateWalker& walker) const;

private:
    struct Entry {
        AgentId agent;
        Failure failure;
    };

    std::vector<Entry> entries_;
};

} // namespace loopsim
