#pragma once

#include "loop/root_finder.h"

#include <span>
#include <vector>

namespace loopsim {

class Host;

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
