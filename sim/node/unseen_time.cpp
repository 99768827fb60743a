#include "node/unseen_time.h"

#include "node/node_host.h"

#include <algorithm>

namespace loopsim::node {

UnseenTime::UnseenTime(NodeHost& host) : host_(host), world_(host.world()) {}

Time UnseenTime::horizon() const {
    return host_->now() + world_->slack_left();
}

void UnseenTime::ask(Host::SlackQuestion question) {
    question.first = one_millisecond - host_->now().since_start() % one_millisecond;
    if (const Duration spent = host_->spend_slack(question); spent > Duration{}) {
        host_->advance_to(host_->now() + spent);
        host_->requests().excuse(spent);
    }
}

// A later start matters only against something else that waits for a time, and that does not wait
// for longer than this timer can.
void UnseenTime::ask_before_timer_starts(Label name, Duration delay) {
    Requests& requests = host_->requests();
    requests.catch_up();
    if (!host_->prunes() || requests.has_further_trips() ||
        requests.first_open_end(horizon() + delay) != Time::never() ||
        earlier_of(host_->timers().earliest_due(), requests.next_finish()) <= horizon() + delay) {
        ask({ChoiceKind::unseen_time, "{name} starts in the same millisecond",
             "{time} passes before {name} starts", name});
    }
}

// With nothing else to run, the poll phase would only sleep until the timer is due.
void UnseenTime::before_timers_phase() {
    if (!can_pass()) {
        return;
    }
    const Time wakeup = host_->timers().next_wakeup();
    if (host_->prunes() && (wakeup <= host_->now() || wakeup > horizon())) {
        return;
    }
    host_->requests().catch_up();
    // In the first phase of all, a timer runs before the loop has tested whether it is alive.
    if (!host_->prunes() || host_->is_starting() || world_->agent_count() > 1 ||
        host_->requests().has_open() || host_->requests().has_finished() ||
        !host_->immediates().empty() || host_->deferred().holds_loop() ||
        host_->ports().is_signalled() || !host_->is_alive()) {
        ask({ChoiceKind::unseen_time, "the timers phase begins in the same millisecond",
             "{time} passes before the timers phase"});
    }
}

void UnseenTime::before_timers_are_picked() {
    ask({ChoiceKind::lateness, "the timers phase runs on time",
         "the timers phase runs {time} late"});
}

// Returning late lets more requests finish, or lets a timer end a poll that a request would have.
void UnseenTime::before_poll_returns() {
    if (!can_pass()) {
        return;
    }
    Requests& requests = host_->requests();
    requests.catch_up();
    const Time next = earlier_of(requests.next_finish(), requests.first_open_end(horizon()));
    const bool is_request_near = next <= horizon();
    const bool is_timer_near = requests.has_finished() && !host_->poll_ends_without_io() &&
                               host_->timers().next_wakeup() <= horizon();
    // The trips that follow are all late too, and may end after what this one cannot.
    const bool is_near_later_trip =
        requests.has_further_trips() &&
        earlier_of(next, host_->timers().next_wakeup()) <= horizon() + Requests::further_trips_take;
    if (is_request_near || is_timer_near || is_near_later_trip || !host_->prunes()) {
        ask({.kind = ChoiceKind::lateness,
             .on_time = "the poll phase returns on time",
             .late = "the poll phase returns {time} late",
             .also = is_request_near ? next - host_->now() : Duration{}});
    }
}

} // namespace loopsim::node
