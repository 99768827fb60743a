#include "node/async_handles.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace loopsim::node {

namespace {

/// Most handles go at the end, where halving the gap each time would soon use it up.
constexpr std::uint64_t widest_gap = std::uint64_t{1} << 32U;

} // namespace

bool AsyncHandles::is_after(Place one, Place other) const {
    return at(one).rank - at(head).rank > at(other).rank - at(head).rank;
}

auto AsyncHandles::heap_order() const {
    return [this](Place one, Place other) { return is_after(one, other); };
}

/// From a place to itself is once round the ring.
std::uint64_t AsyncHandles::distance(Place from, Place to) const {
    return from == to ? std::numeric_limits<std::uint64_t>::max() : at(to).rank - at(from).rank;
}

// Spreads out the shortest run whose ranks span more than the square of its length, which takes
// logarithmic time on average: Dietz and Sleator's way to maintain order in a list.
void AsyncHandles::make_room_after(Place place) {
    std::uint64_t length = 1;
    Place end = at(place).next;
    for (; distance(place, end) <= length * length; end = at(end).next) {
        ++length;
    }
    const std::uint64_t gap = distance(place, end) / length;
    for (Place each = at(place).next; each != end; each = at(each).next) {
        at(each).rank = at(at(each).previous).rank + gap;
    }
}

AsyncHandles::Place AsyncHandles::add(HostId owner) {
    if (vacant_.empty()) {
        vacant_.push_back(static_cast<Place>(entries_.size()));
        entries_.emplace_back();
    }
    const Place place = vacant_.back();
    vacant_.pop_back();
    make_room_after(cursor_);
    const Place next = at(cursor_).next;
    const std::uint64_t gap = std::min(distance(cursor_, next) / 2, widest_gap);
    at(place) = {.owner = owner, .rank = at(cursor_).rank + gap, .previous = cursor_, .next = next};
    at(cursor_).next = at(next).previous = place;
    return cursor_ = place;
}

void AsyncHandles::remove(Place place) {
    Entry& entry = at(place);
    entry.owner = HostId::none;
    if (place == Place::none || entry.is_signalled) {
        return;
    }
    at(entry.previous).next = entry.next;
    at(entry.next).previous = entry.previous;
    if (cursor_ == place) {
        cursor_ = entry.previous;
    }
    vacant_.push_back(place);
}

void AsyncHandles::signal(Place place) {
    if (place == Place::none || std::exchange(at(place).is_signalled, true)) {
        return;
    }
    if (is_after(place, cursor_)) {
        ahead_.push_back(place);
        std::push_heap(ahead_.begin(), ahead_.end(), heap_order());
    } else {
        for_next_sweep_.push_back(place);
    }
}

void AsyncHandles::begin_sweep() {
    cursor_ = head;
    ahead_.swap(for_next_sweep_);
    std::make_heap(ahead_.begin(), ahead_.end(), heap_order());
}

HostId AsyncHandles::advance() {
    while (!ahead_.empty()) {
        std::pop_heap(ahead_.begin(), ahead_.end(), heap_order());
        cursor_ = ahead_.back();
        ahead_.pop_back();
        at(cursor_).is_signalled = false;
        if (at(cursor_).owner != HostId::none) {
            return at(cursor_).owner;
        }
        remove(cursor_);
    }
    cursor_ = at(head).previous;
    return HostId::none;
}

} // namespace loopsim::node
