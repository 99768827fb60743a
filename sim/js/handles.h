#pragma once

#include "js/engine.h"
#include "loop/runtime.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace loopsim {
class World;
} // namespace loopsim

namespace loopsim::js {

/// A Handle's tag. For a function it says how a host calls it.
enum class HandleKind : std::uint32_t {
    value = 1,
    /// Called once, with nothing.
    job,
    /// Called with the global as `this`.
    callback,
    /// Called with the host's Argument.
    receiver,
    /// Has the effects of a file operation's trip. It runs none of the user's code.
    trip,
    main,
};

inline HandleKind kind_of(Handle handle) {
    return static_cast<HandleKind>(handle.tag);
}

inline Slot slot_of(Handle handle) {
    return Slot{handle.index};
}

/// Hands out a realm's slots as handles, and takes back those that no host holds any longer.
class Handles {
public:
    static constexpr Handle main{static_cast<std::uint32_t>(HandleKind::main), 0};

    explicit Handles(Realm& realm) : realm_(&realm) {}

    /// The caller fills its slot.
    Handle make(HandleKind kind);
    void release(Handle handle);
    static bool is_stored(Handle handle) { return handle && handle.tag < main.tag; }
    /// How many handles were made up to this one, which does not depend on where it is stored.
    std::uint64_t serial(Handle handle) const {
        return is_stored(handle) ? serials_[handle.index] : handle.tag;
    }

    /// Keeps a handle through sweeps, until the matching `unpin`.
    void pin(Handle handle) { pinned_.push_back(handle); }
    void unpin() { pinned_.pop_back(); }
    /// Keeps a handle through sweeps, until it is released.
    void keep(Handle handle) { is_kept_[handle.index] = true; }
    /// By Slot.
    std::vector<bool> pinned_or_kept() const;
    /// Call only where every handle in use is pinned, kept or in a host.
    void sweep_if_due(const World& world) {
        if (serials_.size() - free_.size() >= sweep_at_) [[unlikely]] {
            sweep(world);
        }
    }

private:
    class Marker;
    static constexpr std::size_t first_sweep = 4096;
    static constexpr std::uint64_t vacant = 0;

    void sweep(const World& world);

    Realm* realm_;
    std::vector<std::uint64_t> serials_;
    std::vector<bool> is_kept_;
    std::vector<std::uint32_t> free_;
    std::vector<Handle> pinned_;
    std::uint64_t last_serial_ = main.tag;
    std::size_t sweep_at_ = first_sweep;
};

} // namespace loopsim::js
