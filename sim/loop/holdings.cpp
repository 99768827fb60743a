#include "loop/holdings.h"

#include "loop/host.h"

#include <algorithm>

namespace loopsim {
namespace {

class Recorder final : public RootFinder {
public:
    Recorder(AgentId agent, std::vector<Holding>& holdings) : agent_(agent), holdings_(&holdings) {}

    void enter_agent(AgentId agent) override {
        is_in_agent_ = agent == agent_;
        owner_ = HostId::none;
    }
    void set_owner(HostId id) override { owner_ = is_in_agent_ ? id : HostId::none; }
    void handle(Handle value) override {
        if (value) {
            holdings_->push_back({.owner = owner_, .handle = value});
        }
    }
    void reference(HostId id) override {
        if (is_in_agent_ && id != HostId::none) {
            holdings_->push_back({.owner = owner_, .id = id});
        }
    }

private:
    AgentId agent_;
    std::vector<Holding>* holdings_;
    HostId owner_ = HostId::none;
    bool is_in_agent_ = false;
};

constexpr auto by_owner = [](const Holding& left, const Holding& right) {
    return left.owner < right.owner;
};

} // namespace

Holdings::Holdings(const Host& host) {
    Recorder recorder(host.agent(), all_);
    host.world().show_roots(recorder);
    std::stable_sort(all_.begin(), all_.end(), by_owner);
}

std::span<const Holding> Holdings::of(HostId owner) const {
    const auto [first, last] = std::equal_range(all_.begin(), all_.end(), Holding{owner}, by_owner);
    return {first, last};
}

} // namespace loopsim
