#pragma once

#include "loop/ids.h"
#include "loop/runtime.h"

namespace loopsim {

/// Is shown all that a host holds, in any order and at any time, so that a collector frees none of
/// it.
///
/// This walk shares no code with the one that fingerprints. Between turns they must come to the
/// same handles, so a member that either forgets is caught: see World::check_walks.
class RootFinder {
public:
    virtual ~RootFinder() = default;

    virtual void handle(Handle value) = 0;
    void callback(const Callback& value) { handle(value.handle); }
    virtual void reference(HostId /*id*/) {}
    /// The ids that follow are this agent's.
    virtual void enter_agent(AgentId /*agent*/) {}

    /// What `show` shows is held only for as long as `owner` lasts.
    template <class Show> void held_by(HostId owner, Show show) {
        set_owner(owner);
        show();
        set_owner(HostId::none);
    }

private:
    virtual void set_owner(HostId /*owner*/) {}
};

} // namespace loopsim
