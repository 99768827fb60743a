#pragma once

#include "loop/slots.h"
#include "loop/state_walker.h"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace loopsim::web {

/// The ids in a pool whose records have an `order` of creation, oldest first.
template <class Record, unsigned Kind>
std::vector<HostId> ids_in_order(const Slots<Record, Kind>& slots) {
    std::vector<HostId> ids;
    slots.for_each([&](HostId id, const Record& /*record*/) { ids.push_back(id); });
    std::sort(ids.begin(), ids.end(),
              [&](HostId left, HostId right) { return slots[left].order < slots[right].order; });
    return ids;
}

/// Walks such a pool by that order, which unlike the slots is the same in equal states.
template <class Record, unsigned Kind, class Visitor>
void walk_in_order(const Slots<Record, Kind>& slots, StateWalker& walker, Visitor walk_record) {
    walker.number(slots.size());
    if (!slots.empty()) {
        for (const HostId id : ids_in_order(slots)) {
            walker.identity(id);
            walk_record(slots[id]);
        }
    }
}

/// Cancelling leaves a dead entry in a list. Sweeping only when this says so keeps both the time
/// for each cancellation and the dead share of the list bounded.
constexpr bool is_worth_sweeping(std::size_t entries, std::size_t live) {
    return entries > 2 * live + 32;
}

} // namespace loopsim::web
