#pragma once

#include "js/engine.h"
#include "loop/state_walker.h"

#include <cstddef>
#include <optional>
#include <unordered_map>
#include <vector>

namespace loopsim::js {

class ScriptRuntime;

/// Knows the script's object for each target, observer and port of the host, and finds those that
/// neither side can reach. A listener often closes over its target, so the engine does the search,
/// having been told what each of them holds in the host.
///
/// When a collection comes, and what it finds, depend on the engine. Neither may reach a result,
/// not even as a count of steps.
class Collector {
public:
    explicit Collector(ScriptRuntime& runtime) : runtime_(&runtime) {}

    void allow_collection() { is_allowed_ = true; }

    enum class Lifetime : std::uint8_t { while_reached, whole_run };
    void bind(HostId id, Handle object, Lifetime lifetime = Lifetime::while_reached);
    /// No handle if none is bound.
    Handle object_of(HostId id) const;

    /// Call as the last thing in a native that has made something in the host. If a collection is
    /// due, it gives the ids that the host must now free.
    std::optional<std::vector<HostId>> collect_if_due();

private:
    struct Bound {
        Handle object;
        Lifetime lifetime;
    };

    bool is_due();
    std::vector<HostId> collect();
    void add_holdings(Reachability& reachability) const;

    ScriptRuntime* runtime_;
    std::unordered_map<HostId, Bound> bound_;
    /// Since the last collection.
    std::size_t creations_ = 0;
    std::size_t bytes_in_use_ = 0;
    bool is_allowed_ = false;
};

} // namespace loopsim::js
