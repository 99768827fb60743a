#include "node/requests.h"

#include "node/node_host.h"

#include <algorithm>

namespace loopsim::node {

namespace {

constexpr std::string_view pool_documentation = "https://docs.libuv.org/en/v1.x/threadpool.html";

constexpr Rule takes_a_thread{"io-takes-a-thread",
                              "A file request runs on one of the four threads of libuv's pool.",
                              pool_documentation};
constexpr Rule waits_for_a_thread{
    "io-waits-for-a-thread",
    "All four threads of the pool are busy, so this request starts when one is free.",
    pool_documentation};
constexpr Rule further_trip{
    "io-further-trip",
    "This call is several requests in a row, such as open, stat, read and close, and each needs a "
    "poll phase of its own.",
    "https://github.com/nodejs/node/blob/v24.x/lib/fs.js"};
constexpr Rule needs_no_thread{
    "network-needs-no-thread",
    "The kernel watches sockets, so any number of them can wait at once without a thread.",
    "https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop"};
constexpr Rule answered_in_poll{
    "io-answered-in-poll",
    "The poll phase collects the finished requests once, and answers them in the order in which "
    "they finished.",
    "https://github.com/libuv/libuv/blob/v1.x/src/threadpool.c"};

/// With this, reading a small file takes just over a millisecond, as it does on a real machine.
constexpr Duration further_trip_takes = Duration::microseconds(400);

/// What it costs in slack for a request to finish just after another, or just after a poll.
constexpr Duration hairs_breadth = Duration::microseconds(250);

/// Asked of each request, oldest first: those that have no thread yet cannot end next.
class HasThread {
public:
    template <class Request> bool operator()(const Request& request) {
        return !request.uses_thread || threads_++ < Requests::pool_size;
    }

private:
    std::size_t threads_ = 0;
};

} // namespace

Requests::Requests(NodeHost& host)
    : host_(host), pool_name_(host.labels().intern("thread pool")),
      network_name_(host.labels().intern("network")), queue_name_(host.labels().intern("poll")) {}

void Requests::submit(Callback callback, Duration takes, std::uint8_t trips) {
    start({.task = {callback, host_->running()}, .trips = trips, .uses_thread = true}, takes,
          takes_a_thread);
}

void Requests::submit_file_operation(Callback callback, Handle perform_trip,
                                     const DurationRange& takes) {
    start_in_range(
        {.task = {callback, host_->running()}, .uses_thread = true, .perform_trip = perform_trip},
        takes, takes_a_thread);
}

void Requests::await_network(Callback callback, const DurationRange& takes) {
    start_in_range({.task = {callback, host_->running()}}, takes, needs_no_thread);
}

Label Requests::waiting_list_of(const Request& request) const {
    return request.uses_thread ? pool_name_ : network_name_;
}

void Requests::start(Request request, Duration takes, const Rule& rule) {
    host_->world().charge_steps(4);
    const Time now = host_->now();
    request.due = now + takes;
    if (request.uses_thread) {
        // Threads that are free by now are all alike.
        auto* free_at = std::find_if(thread_free_at_.begin(), thread_free_at_.end(),
                                     [&](Time time) { return time.is_surely_at_most(now); });
        if (free_at == thread_free_at_.end()) {
            free_at = std::min_element(thread_free_at_.begin(), thread_free_at_.end());
        }
        request.due = *free_at = later_of(*free_at, now) + takes;
    }
    if (request.due.since_start() > limits::virtual_time * 2) {
        throw LimitReached(Limit::virtual_time);
    }
    request.late_since = request.due;
    request.task.chain = request.due == now ? host_->next_in_chain() : ChainLength::none;
    in_flight_.push(request.due, request);
    trace_start(request, takes,
                host_->is_tracing() && request.due > now + takes ? waits_for_a_thread : rule);
}

void Requests::start_in_range(Request request, const DurationRange& takes, const Rule& rule) {
    if (!request.is_open() && !host_->varies(takes)) {
        start(request, takes.usual, rule);
        return;
    }
    host_->world().charge_steps(4);
    const Time now = host_->now();
    const Duration drawn = host_->draw(takes, request.task.callback.name);
    if (open_.is_full()) {
        start(request, drawn, rule);
        return;
    }
    request.late_since = request.due = now + drawn;
    request.deadline = now + takes.longest;
    request.task.chain = takes.shortest == Duration{} ? host_->next_in_chain() : ChainLength::none;
    open_.add(request.task.callback.name, now, takes, request.due, request);
    trace_start(request, drawn, rule);
}

void Requests::trace_start(const Request& request, Duration takes, const Rule& rule) {
    if (host_->is_tracing()) {
        host_->emit({.type = EventType::timer_set,
                     .queue = waiting_list_of(request),
                     .name = request.task.callback.name,
                     .by = request.task.by,
                     .detail = request.uses_thread ? "io" : "fetch",
                     .due = request.due,
                     .duration = takes,
                     .rule = &rule});
    }
}

void Requests::await_open(Time wakeup) {
    if (wakeup > host_->now()) {
        if (auto ended = open_.take_before(*host_, wakeup, HasThread{})) {
            ended->entry.late_since = ended->due;
            in_flight_.push(ended->due, ended->entry);
        }
    }
}

Time Requests::first_open_end(Time limit) const {
    return open_.first_possible_end(host_->now(), limit);
}

/// Puts each open request that has ended among the finished ones, in order of time.
void Requests::finish_open() {
    while (const auto ended = open_.take_ended(*host_, HasThread{})) {
        finished_.push_back(ended->entry);
        for (std::size_t place = finished_.size() - 1;
             place > 0 && !finished_[place - 1].is_open() &&
             ended->due < finished_[place - 1].late_since;
             --place) {
            std::swap(finished_[place], finished_[place - 1]);
        }
    }
}

void Requests::catch_up() {
    while (in_flight_.next_due() <= host_->now()) {
        finished_.push_back(in_flight_.pop());
    }
}

bool Requests::has_further_trips() const {
    bool has_any = false;
    finished_.for_each([&](const Request& request) {
        has_any = has_any || request.trips > 1 || (request.perform_trip && !request.is_open());
    });
    return has_any;
}

void Requests::excuse(Duration unseen) {
    catch_up();
    for (std::size_t index = 0; index < finished_.size(); ++index) {
        Time& since = finished_[index].late_since;
        since = earlier_of(since + unseen, host_->now());
    }
}

void Requests::collect(const Request& request) {
    batch_.push_back(request);
    if (host_->is_tracing()) {
        host_->emit({.type = EventType::timer_due,
                     .queue = waiting_list_of(request),
                     .name = request.task.callback.name,
                     .by = request.task.by,
                     .due = request.due});
        host_->trace_task(EventType::task_queued, queue_name_, request.task);
    }
}

bool Requests::choose_next() {
    struct Way {
        /// How many requests are late, and until when.
        std::size_t passed;
        Time until;
        Duration cost;
    };
    const Request& oldest = finished_.front();
    const Duration slack = host_->world().slack_left();
    std::vector<Way> ways{{0, oldest.late_since, {}}};
    std::vector<Option> options{{"{name} is answered next", oldest.task.callback.name}};

    std::size_t threads_held = oldest.uses_thread ? 1 : 0;
    for (std::size_t index = 1; index < finished_.size(); ++index) {
        const Request& later = finished_[index];
        const Duration cost =
            later.late_since - oldest.late_since + hairs_breadth * static_cast<std::int64_t>(index);
        if (cost > slack) {
            break;
        }
        if (!later.uses_thread || threads_held++ < pool_size) {
            ways.push_back({index, later.late_since, cost});
            options.push_back({"{name} overtakes an older request", later.task.callback.name});
        }
    }
    // A poll that nothing else ends would wait for the request, however late it was.
    const Duration cost_of_missing = host_->now() - oldest.late_since + hairs_breadth;
    if (cost_of_missing <= slack && (!batch_.empty() || host_->poll_ends_without_io())) {
        ways.push_back({finished_.size(), host_->now(), cost_of_missing});
        options.push_back({"{name} misses this poll phase", oldest.task.callback.name});
    }

    const Way way = ways[host_->choose(ChoiceKind::io_completion, options)];
    host_->world().take_slack(way.cost);
    for (std::size_t index = 0; index < way.passed; ++index) {
        finished_[index].late_since = way.until;
    }
    if (way.passed == finished_.size()) {
        return false;
    }
    collect(finished_.take(way.passed));
    return true;
}

// https://github.com/libuv/libuv/blob/v1.x/src/threadpool.c, uv__work_done
void Requests::collect_finished() {
    catch_up();
    finish_open();
    while (!finished_.empty()) {
        // OpenWaits has asked whether an open request is late.
        if (!host_->unseen_time().can_pass() || finished_.front().is_open()) {
            collect(finished_.pop_front());
        } else if (!choose_next()) {
            break;
        }
    }
}

bool Requests::needs_another_trip(Request& request) {
    if (!request.perform_trip) {
        return --request.trips != 0;
    }
    return static_cast<bool>(host_->runtime().call(*host_, request.perform_trip, {}).value);
}

void Requests::answer() {
    while (!batch_.empty()) {
        // It stays in the batch meanwhile, which keeps its handles alive.
        const bool goes_on = needs_another_trip(batch_.front());
        const Request request = batch_.pop_front();
        if (!goes_on) {
            host_->make_callback(queue_name_, request.task, answered_in_poll);
            continue;
        }
        host_->begin_task(queue_name_, request.task, further_trip);
        if (request.is_open()) {
            start_in_range(request,
                           {{}, later_of(request.deadline, host_->now()) - host_->now(), {}},
                           further_trip);
        } else {
            start(request, further_trip_takes, further_trip);
        }
        host_->drain(DrainPoint::callback);
    }
}

void Requests::show_roots(RootFinder& finder) const {
    const auto show = [&](const Request& request) {
        finder.callback(request.task.callback);
        finder.handle(request.perform_trip);
    };
    open_.for_each(show);
    batch_.for_each(show);
    finished_.for_each(show);
    in_flight_.for_each([&](Time /*due*/, const Request& request) { show(request); });
}

void Requests::walk(StateWalker& walker) const {
    const auto walk_request = [&](const Request& request) {
        request.task.walk(walker);
        walker.duration(host_->time_until(request.late_since));
        walker.number(request.trips);
        walker.number(request.uses_thread);
        walker.handle(request.perform_trip);
        walker.duration(request.perform_trip ? host_->time_until(request.deadline) : Duration{});
        walker.number(request.is_open());
    };
    open_.walk(host_->now(), walker);
    open_.for_each(walk_request);
    walker.number(batch_.size() + finished_.size() + in_flight_.size());
    batch_.for_each(walk_request);
    finished_.for_each(walk_request);
    in_flight_.for_each([&](Time /*due*/, const Request& request) { walk_request(request); });

    std::array<Duration, pool_size> busy_for{};
    std::transform(thread_free_at_.begin(), thread_free_at_.end(), busy_for.begin(),
                   [&](Time time) { return later_of(time, host_->now()) - host_->now(); });
    std::sort(busy_for.begin(), busy_for.end());
    for (const Duration duration : busy_for) {
        walker.duration(duration);
    }
}

void Requests::list_waiting(std::vector<Label>& names) const {
    const auto add = [&](const Request& request) { names.push_back(request.task.callback.name); };
    batch_.for_each(add);
    finished_.for_each(add);
    open_.for_each(add);
    in_flight_.for_each([&](Time /*due*/, const Request& request) { add(request); });
}

} // namespace loopsim::node
