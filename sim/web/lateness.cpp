// When the chooser makes a timer, a response or a message later than it was due, within the slack.

#include "web/event_loop.h"
#include "web/waits.h"

#include <algorithm>

namespace loopsim::web {
namespace {

/// A longer agenda is not searched: anything in it is taken to be a rival.
constexpr std::size_t longest_search = 64;

bool is_set_timer(const Wait& wait) {
    return wait.kind == WaitKind::timeout || wait.kind == WaitKind::interval;
}

} // namespace

// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#run-steps-after-a-timeout
bool Waits::must_follow(const Wait& later, const Wait& earlier) const {
    if (later.kind == WaitKind::message && earlier.kind == WaitKind::message) {
        return later.subject == earlier.subject && later.order > earlier.order;
    }
    // Leeway is no lateness, so it does not bring a timer that is due after it within the slack.
    if (earlier.has_leeway && later.is_timer() && !later.has_leeway &&
        later.due >= earlier.due + leeway_of(earlier)) {
        return true;
    }
    if (!later.is_timer() || !earlier.is_timer() || later.order < earlier.order) {
        return false;
    }
    if (loop_->profile().picks_any_queue) {
        const bool is_same_kind =
            later.kind == earlier.kind || (is_set_timer(later) && is_set_timer(earlier));
        return is_same_kind && later.document == earlier.document && later.delay >= earlier.delay;
    }
    // An engine goes by due times, and a task that runs late sets all its timers late.
    if (later.delay == Duration{} && loop_->profile().notices_timers_between_tasks) {
        return false;
    }
    return later.delay >= earlier.delay ||
           (later.starter == earlier.starter && later.due >= earlier.due);
}

bool Waits::could_be_overtaken(const Wait& wait, Time time) const {
    const bool is_free = loop_->profile().picks_any_queue;
    const bool is_immediate = wait.is_timer() && wait.delay == Duration{};
    if (is_immediate && !is_free) {
        return false;
    }
    if (!loop_->prunes()) {
        return true;
    }
    Time limit = time + loop_->world().slack_left();
    bool has_rival =
        open_.first_possible_end(time - leeway_of(wait), limit - leeway_of(wait)) != Time::never();
    const Agenda<Listing>& agenda = wait.is_timer() ? timers_ : arrivals_;
    if (agenda.next_due() <= limit) {
        if (agenda.size() > longest_search) {
            return true;
        }
        agenda.for_each([&](Time due, const Listing& each) {
            const Wait* other = records_.find(each.id);
            has_rival =
                has_rival || (other != nullptr && due <= limit && !must_follow(*other, wait));
        });
    }
    if (has_rival) {
        return true;
    }
    if (is_immediate) {
        return loop_->timers_have_rivals() || loop_->has_other_documents() ||
               loop_->idle().has_callbacks();
    }
    time = time - leeway_of(wait);
    limit = limit - leeway_of(wait);
    // What else runs meanwhile may queue a task that gets ahead.
    const bool can_still_wait =
        is_free ? limit > loop_->now() : wait.has_leeway || time == loop_->now();
    const Time other_agenda = wait.is_timer() ? arrivals_.next_due() : next_timer();
    return can_still_wait && (other_agenda <= limit || loop_->is_active_by(limit));
}

bool Waits::hold_back(HostId id, Time time) {
    std::erase_if(late_, [&](const Late& late) {
        return late.id == id || records_.find(late.id) == nullptr;
    });
    Wait& wait = records_[id];
    Time until = time;
    bool is_held = false;
    for (const Late& late : late_) {
        if (records_[late.id].stage == Wait::Stage::late && must_follow(wait, records_[late.id])) {
            until = std::max(until, late.until);
            is_held = true;
        }
    }
    const bool may_be_late = wait.is_timer() ||
                             (wait.kind == WaitKind::response && !wait.is_open) ||
                             wait.kind == WaitKind::message;
    if (!is_held && may_be_late && wait.stage == Wait::Stage::waiting && loop_->has_chooser() &&
        loop_->world().slack_left() != Duration{} && could_be_overtaken(wait, time)) {
        const Duration gap = agenda_of(wait).next_due() - time;
        until += loop_->spend_slack({.kind = ChoiceKind::lateness,
                                     .on_time = "{name} is on time",
                                     .late = "{name} is {time} late",
                                     .name = wait.callback.name,
                                     .also = std::max(gap, Duration{})});
        is_held = until != time;
    }
    if (is_held) {
        // It need not be listed if whatever must follow it follows an earlier one too.
        wait.stage = Wait::Stage::late;
        if (std::none_of(late_.begin(), late_.end(), [&](const Late& late) {
                const Wait& earlier = records_[late.id];
                return must_follow(wait, earlier) &&
                       (loop_->profile().picks_any_queue || !wait.is_timer() ||
                        (wait.delay >= earlier.delay && wait.starter == earlier.starter));
            })) {
            late_.push_back({id, until});
        }
        list(id, until);
    }
    return is_held;
}

bool Waits::has_due_between(Time from, Time to) const {
    bool has_any = false;
    for (const Agenda<Listing>* agenda : {&timers_, &arrivals_}) {
        if (agenda->size() > longest_search) {
            return agenda->next_due() <= to;
        }
        agenda->for_each([&](Time due, const Listing& each) {
            has_any = has_any || (is_live(each) && due <= to && due >= from);
        });
    }
    return has_any;
}

/// An interval keeps its beat, so a delay can put all that a task sets behind its next turn.
bool Waits::has_interval() const {
    bool has_any = timers_.size() > longest_search;
    if (!has_any) {
        timers_.for_each([&](Time /*due*/, const Listing& each) {
            has_any = has_any || (is_live(each) && records_[each.id].kind == WaitKind::interval);
        });
    }
    return has_any;
}

Time Waits::first_due_after(Time after, Time limit, std::optional<Source> source) const {
    const bool open_counts = !source || !loop_->profile().picks_any_queue ||
                             loop_->tasks().share_a_queue(Source::networking, *source);
    Time first = open_counts ? open_.first_possible_end(after, limit) : Time::never();
    for (const Agenda<Listing>* agenda : {&timers_, &arrivals_}) {
        const bool is_timers = agenda == &timers_;
        const Time next = is_timers ? next_timer() : agenda->next_due();
        if (next > limit || (is_timers && source && loop_->profile().notices_timers_between_tasks &&
                             !has_interval())) {
            continue;
        }
        if (!source || agenda->size() > longest_search) {
            first = next > after ? std::min(first, next) : first;
            continue;
        }
        agenda->for_each([&](Time due, const Listing& each) {
            const Wait* wait = records_.find(each.id);
            if (wait != nullptr && due > after && due <= limit &&
                (!loop_->profile().picks_any_queue || wait->kind == WaitKind::task_delay ||
                 loop_->tasks().share_a_queue(wait->source, *source))) {
                first = std::min(first, due);
            }
        });
    }
    return first;
}

} // namespace loopsim::web
