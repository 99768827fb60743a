#pragma once

#include "loop/fixed.h"
#include "loop/root_finder.h"
#include "web/callback_list.h"
#include "web/task.h"

#include <cstdint>
#include <vector>

namespace loopsim::web {

/// https://w3c.github.io/requestidlecallback/
class IdlePeriods {
public:
    /// The Argument::number of a callback that runs because its timeout came: didTimeout.
    static constexpr std::int64_t timed_out = -1;

    explicit IdlePeriods(EventLoop& loop);

    /// `callback` gets its IdleDeadline as Argument::number: `timed_out`, or else a number for
    /// `time_remaining`. A timeout of zero is none.
    HostId request(Callback callback, Duration timeout = {});
    void cancel(HostId request);
    /// IdleDeadline.timeRemaining()
    Duration time_remaining(std::int64_t deadline) const;

    // For the event loop.

    bool has_callbacks() const { return callbacks_.has_active(); }
    /// When a period starts if no task is runnable.
    Time next_period() const {
        return has_callbacks() && !is_in_period_ ? not_before_ : Time::never();
    }
    void start_period();
    void invoke_next_callback();
    void invoke_timed_out(HostId request);
    void frame_ended();
    void activity_changed(DocumentId document);

    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;
    void list_waiting(std::vector<Label>& names) const { callbacks_.list_waiting(names); }

private:
    Time deadline() const;
    bool puts_off_period();
    void queue_next_callback();
    void end_period();
    void call(const CallbackRequest& request, std::int64_t deadline);

    Fixed<EventLoop> loop_;
    CallbackList<pool::idle_callbacks> callbacks_;
    Time not_before_;
    Time period_start_;
    /// The deadline as it was when the running callback began.
    Time given_deadline_;
    std::int64_t periods_ = 0;
    bool is_in_period_ = false;
};

} // namespace loopsim::web
