#pragma once

#include "loop/state_walker.h"

#include <span>
#include <vector>

namespace loopsim {

class Host;

/// For a walk that comes to something that can be collected: what `walk` shows is held only for as
/// long as `owner` lasts. It adds nothing to a fingerprint.
template <class Walk> void walk_held_by(HostId owner, StateWalker& walker, Walk walk) {
    if (!walker.keeps_numbers()) {
        walker.identity(owner);
    }
    walk();
    if (!walker.keeps_numbers()) {
        walker.identity(HostId::none);
    }
}

/// One thing in a host holds another, or a handle.
struct Holding {
    /// HostId::none for the host itself. A collector treats any owner that it cannot free alike.
    HostId owner = HostId::none;
    HostId id = HostId::none;
    Handle handle{};
};

/// What holds what in one host, for a collector. The handles that other agents hold are the host's
/// own here.
class Holdings {
public:
    explicit Holdings(const Host& host);

    /// Those of each owner are together.
    std::span<const Holding> all() const { return all_; }
    std::span<const Holding> of(HostId owner) const;

private:
    std::vector<Holding> all_;
};

} // namespace loopsim
