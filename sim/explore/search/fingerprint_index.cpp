#include "explore/search/fingerprint_index.h"

namespace loopsim::explore {

namespace {

std::uint32_t bits_of(const Fingerprint& fingerprint) {
    return static_cast<std::uint32_t>(fingerprint.high);
}

} // namespace

/// Its own, or else the vacant one where it would go.
FingerprintIndex::Slot& FingerprintIndex::slot_for(const Fingerprint& fingerprint) {
    for (std::size_t place = fingerprint.low;; ++place) {
        Slot& slot = slots_[place & (slots_.size() - 1)];
        if (slot.number == vacant ||
            (slot.bits == bits_of(fingerprint) && fingerprints_[slot.number] == fingerprint)) {
            return slot;
        }
    }
}

FingerprintIndex::Found FingerprintIndex::find_or_add(const Fingerprint& fingerprint) {
    if (2 * size() >= slots_.size()) {
        slots_.assign(2 * slots_.size(), {});
        for (std::uint32_t number = 0; number < size(); ++number) {
            slot_for(fingerprints_[number]) = {number, bits_of(fingerprints_[number])};
        }
    }
    Slot& slot = slot_for(fingerprint);
    const bool is_new = slot.number == vacant;
    if (is_new) {
        slot = {static_cast<std::uint32_t>(size()), bits_of(fingerprint)};
        fingerprints_.push_back(fingerprint);
    }
    return {slot.number, is_new};
}

} // namespace loopsim::explore
