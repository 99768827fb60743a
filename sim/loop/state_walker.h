#pragma once

#include "core/time.h"
#include "loop/ids.h"
#include "loop/runtime.h"

#include <cstddef>
#include <cstdint>

#include <vector>

namespace loopsim {

/// Is shown a run's state between turns, so that a search finds that two runs have come to the same
/// one.
///
/// Walk all that decides the future and nothing else, or equal states will look different: no
/// statistics, no `by` labels, no raw sequence numbers or slot indices, and times as distances
/// from now. Give a list's size before its entries.
class StateWalker {
public:
    virtual ~StateWalker() = default;

    /// An integer, a bool or an enum.
    template <class Integer> void number(Integer value) {
        numbers_.push_back(static_cast<std::uint64_t>(value));
    }
    void duration(Duration value) {
        if (sets_durations_aside_) {
            number(durations_.size());
            durations_.push_back(value);
        } else {
            number(value.in_microseconds());
        }
    }
    /// In a run with symbolic times, durations are not numbers.
    void set_durations_aside(bool is_so) { sets_durations_aside_ = is_so; }
    void callback(const Callback& value) { handle(value.handle); }

    virtual void handle(Handle value) = 0;
    /// The thing being walked has this id.
    virtual void identity(HostId /*id*/) {}
    /// Something refers to this id, which may be dead or be walked later.
    virtual void reference(HostId /*id*/) {}
    /// The ids that follow are this agent's.
    virtual void enter_agent(AgentId /*agent*/) {}

protected:
    std::vector<std::uint64_t>& numbers() { return numbers_; }

    std::vector<Duration>& durations() { return durations_; }

private:
    std::vector<std::uint64_t> numbers_;
    std::vector<Duration> durations_;

    bool sets_durations_aside_ = false;
};

} // namespace loopsim
