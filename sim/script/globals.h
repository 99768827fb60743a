#pragma once

#include "loop/state_walker.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

namespace loopsim::script {

/// What each agent's variables and names hold, by slot; at first, 0. Only the main agent has room
/// for every slot, so that many agents and many names do not multiply.
class Globals {
public:
    explicit Globals(std::size_t slots) : main_(slots) {}

    std::int64_t& at(AgentId agent, std::uint32_t slot) {
        return agent == AgentId::main ? main_[slot] : of_worker(agent, slot);
    }

    /// Calls `visit(agent, slot, value)` in order, leaving out the other agents' zeros.
    template <class Visitor> void for_each(Visitor visit) const {
        for (std::uint32_t slot = 1; slot < main_.size(); ++slot) {
            visit(AgentId::main, slot, main_[slot]);
        }
        for (std::uint32_t agent = 0; agent < workers_.size(); ++agent) {
            for (const auto& [slot, value] : workers_[agent]) {
                if (value != 0) {
                    visit(AgentId{agent}, slot, value);
                }
            }
        }
    }

private:
    [[gnu::noinline]] std::int64_t& of_worker(AgentId agent, std::uint32_t slot) {
        const auto index = static_cast<std::size_t>(agent);
        if (index >= workers_.size()) {
            workers_.resize(index + 1);
        }
        return workers_[index][slot];
    }

    std::vector<std::int64_t> main_;
    /// By AgentId.
    std::vector<std::map<std::uint32_t, std::int64_t>> workers_;
};

} // namespace loopsim::script
