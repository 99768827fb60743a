#pragma once

#include "loop/world.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace loopsim::explore {

/// Numbers fingerprints from 0, in the order in which they first come.
///
/// They are hashes already, and a look-up is the search's commonest cache miss. So a slot holds
/// only a number and some bits of its fingerprint, and most look-ups touch one slot.
class FingerprintIndex {
public:
    struct Found {
        std::uint32_t number = 0;
        bool is_new = false;
    };

    Found find_or_add(const Fingerprint& fingerprint);
    std::size_t size() const { return fingerprints_.size(); }

private:
    static constexpr std::uint32_t vacant = ~std::uint32_t{0};

    struct Slot {
        std::uint32_t number = vacant;
        std::uint32_t bits = 0;
    };

    Slot& slot_for(const Fingerprint& fingerprint);

    std::vector<Fingerprint> fingerprints_;
    /// A power of two of them, at most half in use.
    std::vector<Slot> slots_{64};
};

} // namespace loopsim::explore
