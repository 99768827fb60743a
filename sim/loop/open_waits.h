#pragma once

#include "loop/host.h"
#include "loop/open_durations.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace loopsim {

/// The requests of one host whose time is open, in a run where such times vary.
///
/// An Agenda would sort them as they start, so a search would take every order of them at once.
/// Here they stay unsorted, and the host asks only which ends next, when it could notice.
template <class Entry> class OpenWaits {
public:
    struct Ended {
        Time due;
        Entry entry;
    };

    bool empty() const { return waits_.empty(); }

    /// `earliest` is when the shortest time in its range would end.
    void add(Label name, Time earliest, Time due, const Entry& entry) {
        if (waits_.size() == limits::pending_work) {
            throw LimitReached(Limit::pending_work);
        }
        waits_.push_back({{due, name, ++last_id_}, earliest, entry});
    }
    template <class Predicate> void remove_if(Predicate is_unwanted) {
        std::erase_if(waits_, [&](const Wait& wait) { return is_unwanted(wait.entry); });
    }

    /// One that has ended by now, if any has. `can_end` is asked of each entry, oldest first.
    template <class Predicate> std::optional<Ended> take_ended(Host& host, Predicate can_end) {
        return take(host, host.now(), OpenDurations::Tie::is_a_choice, can_end);
    }
    /// The one that would wake a host from a sleep until `wakeup`, if any would.
    template <class Predicate>
    std::optional<Ended> take_before(Host& host, Time wakeup, Predicate can_end) {
        return take(host, wakeup, OpenDurations::Tie::is_too_late, can_end);
    }

    /// The first time in (after, limit] at which one can end that cannot end sooner. Only such a
    /// one makes it worth asking whether something else is late.
    Time first_possible_end(Time after, Time limit) const {
        Time first = Time::never();
        for (const Wait& wait : waits_) {
            if (wait.earliest > after && wait.earliest <= limit) {
                first = earlier_of(first, wait.earliest);
            }
        }
        return first;
    }

    template <class Visitor> void for_each(Visitor visit) const {
        for (const Wait& wait : waits_) {
            visit(wait.entry);
        }
    }
    /// All but the entries.
    void walk(Time now, StateWalker& walker) const {
        walker.number(waits_.size());
        for (const Wait& wait : waits_) {
            walker.duration(wait.candidate.due - now);
            walker.duration(later_of(wait.earliest, now) - now);
        }
    }

private:
    struct Wait {
        OpenDurations::Candidate candidate;
        Time earliest;
        Entry entry;
    };

    template <class Predicate>
    std::optional<Ended> take(Host& host, Time horizon, OpenDurations::Tie tie, Predicate can_end) {
        if (waits_.empty()) {
            return std::nullopt;
        }
        std::vector<OpenDurations::Candidate> candidates;
        for (const Wait& wait : waits_) {
            if (can_end(wait.entry)) {
                candidates.push_back(wait.candidate);
            }
        }
        const auto id = host.world().open_durations().first_to_end(host, candidates, horizon, tie);
        const auto found = std::find_if(waits_.begin(), waits_.end(),
                                        [&](const Wait& wait) { return wait.candidate.id == id; });
        if (found == waits_.end()) {
            return std::nullopt;
        }
        const Ended ended{found->candidate.due, found->entry};
        waits_.erase(found);
        return ended;
    }

    /// Oldest first.
    std::vector<Wait> waits_;
    std::uint32_t last_id_ = 0;
};

} // namespace loopsim
