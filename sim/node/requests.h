#pragma once

#include "loop/agenda.h"
#include "loop/open_waits.h"
#include "loop/root_finder.h"
#include "node/task.h"

#include <array>
#include <vector>

namespace loopsim::node {

class NodeHost;

/// I/O that the poll phase answers: work for the thread pool, and responses from the network.
class Requests {
public:
    static constexpr std::size_t pool_size = 4;
    /// At most, for a call whose time is not open.
    static constexpr Duration further_trips_take = Duration::milliseconds(2);

    explicit Requests(NodeHost& host);

    /// Occupies a thread for `takes`. Each further trip is asked for when the last is answered.
    void submit(Callback callback, Duration takes, std::uint8_t trips = 1);
    /// A call to `fs`, whose trips together take a time in the range. `perform_trip` has the
    /// effects of one, and returns a value if another must follow.
    void submit_file_operation(Callback callback, Handle perform_trip, const DurationRange& takes);
    /// Needs no thread.
    void await_network(Callback callback, const DurationRange& takes);

    bool holds_loop() const { return !in_flight_.empty() || !finished_.empty() || has_open(); }
    /// The other functions know of an open request only once a poll has found that it ends next.
    bool has_open() const { return !open_.empty(); }
    /// The poll phase would sleep until `wakeup`, were it not for the open requests.
    void await_open(Time wakeup);
    /// See OpenWaits::first_possible_end.
    Time first_open_end(Time limit) const;
    /// Notes which requests have finished by now.
    void catch_up();
    /// Whether a request that has finished by then may be followed by another trip.
    bool has_further_trips() const;
    /// As of the last catch_up.
    bool has_finished() const { return !finished_.empty(); }
    Time next_finish() const { return in_flight_.next_due(); }
    /// This much time has just passed unseen. It was paid for, so it makes no request late.
    void excuse(Duration unseen);
    /// Decides which requests this poll phase answers, and in what order.
    void collect_finished();
    bool has_answers() const { return !batch_.empty(); }
    void answer();

    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;
    void list_waiting(std::vector<Label>& names) const;

private:
    struct Request {
        Task task;
        Time due{};
        /// `due`, plus the lateness that has been paid for.
        Time late_since{};
        /// Those still to come, unless `perform_trip` tells.
        std::uint8_t trips = 1;
        bool uses_thread = false;
        Handle perform_trip{};
        /// If its time is drawn from a range: when the last trip ends at the latest.
        Time deadline = Time::never();

        bool is_open() const { return deadline != Time::never(); }
    };

    void start(Request request, Duration takes, const Rule& rule);
    void start_in_range(Request request, const DurationRange& takes, const Rule& rule);
    void trace_start(const Request& request, Duration takes, const Rule& rule);
    void finish_open();
    bool needs_another_trip(Request& request);
    /// Moves a finished request to the batch. False if all that are left miss this poll.
    bool choose_next();
    void collect(const Request& request);
    Label waiting_list_of(const Request& request) const;

    Fixed<NodeHost> host_;
    Label pool_name_;
    Label network_name_;
    Label queue_name_;
    std::array<Time, pool_size> thread_free_at_{};
    Agenda<Request> in_flight_;
    OpenWaits<Request> open_;
    Fifo<Request> finished_;
    /// What this poll phase collected.
    Fifo<Request> batch_;
};

} // namespace loopsim::node
