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
    /// Each look goes through them all, so any more belong in an Agenda. Only a run whose times are
    /// known comes this far.
    bool is_full() const { return waits_.size() >= TimeConstraints::most_variables; }

    void add(Label name, Time now, const DurationRange& range, Time due, const Entry& entry) {

        waits_.push_back(
            {{due, name, ++last_id_}, now + range.shortest, now + range.longest, entry});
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
            walker.duration(wait.latest == Time::never() ? wait.latest.since_start()
                                                         : wait.latest - now);
        }
    }

private:
    struct Wait {
        OpenDurations::Candidate candidate;
        /// The ends of its range. The latest is never, once it has been made late.
        Time earliest;
        Time latest;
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
        if (is_made_late(host, *found, horizon)) {
            return take(host, horizon, tie, can_end);
        }
        const Ended ended{found->candidate.due, found->entry};
        waits_.erase(found);
        return ended;
    }

    /// The slack matters only to one that takes its longest, and only if something else is near.
    bool is_made_late(Host& host, Wait& wait, Time horizon) {
        const Duration slack = host.world().slack_left();
        if (slack == Duration{} || wait.latest == Time::never()) {
            return false;
        }
        const bool has_rival =
            !host.prunes() || (horizon <= wait.latest + slack && horizon >= wait.latest) ||
            first_possible_end(wait.latest, wait.latest + slack) != Time::never();
        if (!has_rival || wait.candidate.due < wait.latest) {
            return false;
        }
        const Duration late = host.spend_slack({ChoiceKind::lateness, "{name} is on time",
                                                "{name} is {time} late", wait.candidate.name});
        // One delay before they began would have put off all that began together.
        const Duration latest = wait.latest.since_start();
        for (Wait& each : waits_) {
            if (each.latest.since_start().is_identical_to(latest)) {
                each.candidate.due = each.candidate.due + late;
                each.latest = each.latest + late;
            }
        }
        wait.latest = Time::never();
        return late != Duration{};
    }

    /// Oldest first.
    std::vector<Wait> waits_;
    std::uint32_t last_id_ = 0;
};

} // namespace loopsim
