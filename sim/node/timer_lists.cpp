#include "node/timer_lists.h"

#include <algorithm>
#include <utility>

namespace loopsim::node {

std::size_t TimerLists::bucket_of(Duration delay) const {
    const auto count =
        delay.is_symbolic() ? 0 : static_cast<std::uint64_t>(delay.in_microseconds());
    return ((count * 0x9E37'79B9'7F4A'7C15U) >> 32U) & (buckets_.size() - 1);
}

HostId TimerLists::find(Duration delay) const {
    if (delay.is_symbolic() || has_symbolic_delay_) [[unlikely]] {
        return find_by_comparing(delay);
    }
    HostId id = buckets_.empty() ? HostId::none : buckets_[bucket_of(delay)];
    while (id != HostId::none && lists_[id].delay != delay) {
        id = lists_[id].next_in_bucket;
    }
    return id;
}

/// A symbolic delay may equal any other, so no hash can find it.
HostId TimerLists::find_by_comparing(Duration delay) const {
    HostId found = HostId::none;
    queue_.for_each([&](Time /*expiry*/, HostId id) {
        const TimerList* list = lists_.find(id);
        if (found == HostId::none && list != nullptr && !list->is_private && list->delay == delay) {
            found = id;
        }
    });
    return found;
}

void TimerLists::index(HostId id) {
    TimerList& list = lists_[id];
    list.next_in_bucket = std::exchange(buckets_[bucket_of(list.delay)], id);
}

HostId TimerLists::add(Duration delay, Time expiry) {
    has_symbolic_delay_ |= delay.is_symbolic();
    if (lists_.size() >= buckets_.size()) {
        buckets_.assign(std::bit_ceil(2 * lists_.size() + 4), HostId::none);
        lists_.for_each([&](HostId id, const TimerList& list) {
            if (!list.is_private) {
                index(id);
            }
        });
    }
    const HostId id = lists_.add({.delay = delay, .expiry = expiry});
    index(id);
    queue_.push(expiry, id);
    return id;
}

HostId TimerLists::add_private(Time expiry) {
    const HostId id = lists_.add({.expiry = expiry, .is_private = true});
    queue_.push(expiry, id);
    return id;
}

void TimerLists::remove(HostId list) {
    if (!lists_[list].is_private) {
        HostId* link = &buckets_[bucket_of(lists_[list].delay)];
        while (*link != list) {
            link = &lists_[*link].next_in_bucket;
        }
        *link = lists_[list].next_in_bucket;
    }
    lists_.remove(list);
    drop_removed_from_front();
    constexpr std::size_t not_worth_a_sweep = 64;
    if (queue_.size() > 2 * lists_.size() + not_worth_a_sweep) {
        queue_.remove_if([&](HostId id) { return lists_.find(id) == nullptr; });
    }
}

void TimerLists::postpone_front(Time expiry) {
    const HostId id = queue_.pop();
    lists_[id].expiry = expiry;
    queue_.push(expiry, id);
    drop_removed_from_front();
}

void TimerLists::drop_removed_from_front() {
    while (!queue_.empty() && lists_.find(queue_.front()) == nullptr) {
        queue_.pop();
    }
}

bool TimerLists::has_timer_due_between(Time now, Time latest) {
    // The queue shows only its front, so the lists within reach leave it and rejoin in order.
    std::vector<HostId> within_reach;
    while (queue_.next_due() <= latest) {
        if (const HostId id = queue_.pop(); lists_.find(id) != nullptr) {
            within_reach.push_back(id);
        }
    }
    for (const HostId id : within_reach) {
        queue_.push(lists_[id].expiry, id);
    }
    return std::any_of(within_reach.begin(), within_reach.end(), [&](HostId list) {
        if (lists_[list].expiry > now) {
            return true;
        }
        HostId id = lists_[list].first;
        while (id != HostId::none && timers[id].due() <= now) {
            id = timers[id].next;
        }
        return id != HostId::none && timers[id].due() <= latest;
    });
}

} // namespace loopsim::node
