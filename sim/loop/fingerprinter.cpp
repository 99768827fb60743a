#include "loop/fingerprinter.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <tuple>

namespace loopsim {

void Fingerprinter::identity(HostId id) {
    identities_.push_back({agent_, id, identities_.size() + 1});
}

void Fingerprinter::reference(HostId id) {
    if (id != HostId::none) {
        references_.push_back({agent_, id, numbers().size()});
    }
    number(0);
}

Fingerprint Fingerprinter::finish(Time now, const TimeConstraints& constraints,
                                  std::vector<std::int64_t>* time_bounds) {
    if (!durations().empty()) {
        std::vector<std::int64_t> hashed;
        constraints.describe(now, durations(), numbers(),
                             time_bounds != nullptr ? *time_bounds : hashed);
        numbers().insert(numbers().end(), hashed.begin(), hashed.end());
        durations().clear();
    }
    const auto by_id = [](const Mention& left, const Mention& right) {
        return std::tie(left.agent, left.id) < std::tie(right.agent, right.id);
    };
    if (!references_.empty()) {
        std::stable_sort(identities_.begin(), identities_.end(), by_id);
    }
    for (const Mention& reference : references_) {
        const auto owner =
            std::lower_bound(identities_.begin(), identities_.end(), reference, by_id);
        if (owner != identities_.end() && !by_id(reference, *owner)) {
            numbers()[reference.index] = owner->index;
        }
    }
    const XXH128_hash_t hash =
        XXH3_128bits(numbers().data(), numbers().size() * sizeof(std::uint64_t));
    last_size_ = numbers().size();
    numbers().clear();
    identities_.clear();
    references_.clear();
    return {hash.low64, hash.high64};
}

} // namespace loopsim
