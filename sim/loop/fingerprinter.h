#pragma once

#include "loop/state_walker.h"
#include "loop/world.h"

#include <cstddef>
#include <utility>
#include <vector>

namespace loopsim {

/// Hashes a walk. Ids are replaced by the order in which their owners were walked, since the same
/// state reached by two paths has its records in different slots.
class Fingerprinter final : public StateWalker {
public:
    explicit Fingerprinter(Runtime& runtime) : runtime_(&runtime) {}

    void handle(Handle value) override { runtime_->walk_handle(value, *this); }
    void identity(HostId id) override;
    void reference(HostId id) override;
    void enter_agent(AgentId agent) override { agent_ = agent; }

    /// Where a walk cannot tell how two symbolic times compare, their difference is added here.
    std::vector<Duration>& undecided() { return durations(); }

    /// What is known of the symbolic times is added to `time_bounds` or, if that is null, hashed
    /// too. Also makes it ready for the next walk.
    Fingerprint finish(Time now, const TimeConstraints& constraints,
                       std::vector<std::int64_t>* time_bounds);
    std::size_t last_size() const { return last_size_; }

private:
    struct Mention {
        AgentId agent;
        HostId id;
        /// Of an identity, its place in the walk; of a reference, the number to fill in.
        std::size_t index;
    };

    Runtime* runtime_;
    std::size_t last_size_ = 0;
    AgentId agent_ = AgentId::main;
    std::vector<Mention> identities_;
    std::vector<Mention> references_;
};

} // namespace loopsim
