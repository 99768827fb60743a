#include "js/handles.h"

#include "loop/host.h"

#include <algorithm>
#include <utility>

namespace loopsim::js {

class Handles::Marker final : public RootFinder {
public:
    explicit Marker(std::vector<bool> is_held) : is_held_(std::move(is_held)) {}

    void handle(Handle value) override {
        ++visits_;
        if (is_stored(value)) {
            is_held_[value.index] = true;
        }
    }
    bool is_held(std::size_t index) const { return is_held_[index]; }
    std::size_t visits() const { return visits_; }

private:
    std::vector<bool> is_held_;
    std::size_t visits_ = 0;
};

Handle Handles::make(HandleKind kind) {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(serials_.size()));
        serials_.push_back(vacant);
        is_kept_.push_back(false);
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    serials_[index] = ++last_serial_;
    return {static_cast<std::uint32_t>(kind), index};
}

void Handles::release(Handle handle) {
    realm_->clear(slot_of(handle));
    serials_[handle.index] = vacant;
    is_kept_[handle.index] = false;
    free_.push_back(handle.index);
}

std::vector<bool> Handles::pinned_or_kept() const {
    std::vector<bool> is_held = is_kept_;
    for (const Handle handle : pinned_) {
        if (is_stored(handle)) {
            is_held[handle.index] = true;
        }
    }
    return is_held;
}

void Handles::sweep(const World& world) {
    Marker marker(pinned_or_kept());
    world.show_roots(marker);
    for (std::uint32_t index = 0; index < serials_.size(); ++index) {
        if (serials_[index] != vacant && !marker.is_held(index)) {
            release({.index = index});
        }
    }
    // The handles made before the next sweep pay for this one.
    const std::size_t in_use = std::max(marker.visits(), serials_.size() - free_.size());
    sweep_at_ = std::max(2 * in_use + first_sweep, serials_.size() / 2);
}

} // namespace loopsim::js
