#pragma once

#include "loop/state_walker.h"

#include <cstdint>
#include <vector>

namespace loopsim::node {

/// libuv's list of async handles. A sweep goes down it once, and a handle that is added meanwhile
/// goes in where the sweep has got to. libuv looks at every handle; this list ranks them, so that a
/// sweep costs only those that were signalled.
/// https://github.com/libuv/libuv/blob/v1.x/src/unix/async.c, uv__async_io
class AsyncHandles {
public:
    enum class Place : std::uint32_t { none };

    Place add(HostId owner);
    /// These two do nothing with Place::none.
    void remove(Place place);
    /// This sweep will stop there, or the next if this one has passed it.
    void signal(Place place);

    void begin_sweep();
    /// Gives the owner of the next signalled handle, or HostId::none, which ends the sweep.
    HostId advance();

    template <class Visitor> void for_each(Visitor visit_owner) const {
        for (Place place = at(head).next; place != head; place = at(place).next) {
            if (at(place).owner != HostId::none) {
                visit_owner(at(place).owner);
            }
        }
    }

private:
    /// The list is a ring through this entry, which is no handle.
    static constexpr Place head = Place::none;

    struct Entry {
        /// None for one that was removed while signalled. It stays until a sweep gets there.
        HostId owner = HostId::none;
        /// Grows along the list from the head's, and may wrap round.
        std::uint64_t rank = 0;
        Place previous = head;
        Place next = head;
        bool is_signalled = false;
    };

    Entry& at(Place place) { return entries_[static_cast<std::size_t>(place)]; }
    const Entry& at(Place place) const { return entries_[static_cast<std::size_t>(place)]; }
    bool is_after(Place one, Place other) const;
    auto heap_order() const;
    std::uint64_t distance(Place from, Place to) const;
    void make_room_after(Place place);

    std::vector<Entry> entries_{1};
    std::vector<Place> vacant_;
    /// The signalled handles that this sweep has yet to reach: a heap, with the nearest on top.
    std::vector<Place> ahead_;
    std::vector<Place> for_next_sweep_;
    /// Where the sweep has got to. Between sweeps, the end of the list.
    Place cursor_ = head;
};

} // namespace loopsim::node
