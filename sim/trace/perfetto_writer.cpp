#include "trace/loop_state.h"
#include "trace/scopes.h"
#include "trace/text_buffer.h"
#include "trace/wording.h"
#include "trace/writers.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

// The Trace Event Format: https://perfetto.dev/docs/getting-started/other-formats

namespace loopsim::trace {
namespace {

/// Most of a run takes no virtual time, and a viewer can neither draw nor nest a slice of no
/// length. So each mark is drawn a little after the last: by a microsecond, or by a nanosecond
/// once that has put the drawing half a millisecond ahead of the clock.
class DrawingClock {
public:
    std::int64_t next_nanosecond(Time time, std::int64_t after) {
        const std::int64_t actual = time.since_start().in_microseconds() * 1000;
        last_ = std::max(last_, after);
        last_ = std::max(actual, last_ + (last_ - actual < most_lead ? 1000 : 1));
        return last_;
    }

private:
    static constexpr std::int64_t most_lead = 500'000;
    std::int64_t last_ = 0;
};

struct Place {
    std::int64_t thread = 0;
    std::int64_t nanosecond = 0;
};

struct Thread {
    std::int64_t id = 0;
    Scopes scopes;
    /// The name of each open slice, in quotes. DevTools wants it again at the slice's end.
    TextBuffer names;
    std::vector<std::size_t> name_starts;
    /// Where its last `work` is drawn to end, in nanoseconds.
    std::int64_t busy_until = 0;
};

class PerfettoWriter final : public TraceSink {
public:
    explicit PerfettoWriter(Output& output) : output_(output) {}

    void begin(const RunHeader& header) override {
        labels_ = header.labels;
        const std::string title = fmt::format(
            "{} ({})", header.name.empty() ? "loopsim" : header.name, header.host->text);
        json_.add(R"({"displayTimeUnit": "ms", "traceEvents": [)");
        add_metadata("process_name", 1, title);
    }

    void record(const Event& event) override {
        Thread& thread = thread_of(event.agent);
        end_slices(thread, thread.scopes.close_for(event.type), event.time);
        if (event.type == EventType::task_end || event.type == EventType::checkpoint_end ||
            event.type == EventType::return_) {
            return;
        }
        const Place place = now_on(thread, event.time);
        add_mark(thread, place, event);
        thread.scopes.open_for(event.type);
        if (changes_a_queue(event.type) || event.type == EventType::message_sent) {
            follow_arrows(event, place);
        }
        json_.move_to_if_full(output_);
    }

    void end(const Outcome& outcome) override {
        for (auto& [name, thread] : threads_) {
            end_slices(thread, thread.scopes.open().size(), outcome.time);
        }
        json_.add("\n]}\n");
        json_.move_to(output_);
    }

private:
    Thread& thread_of(Label agent) {
        Thread& thread = threads_[agent];
        if (thread.id == 0) {
            thread.id = static_cast<std::int64_t>(threads_.size());
            json_.add(",");
            add_metadata("thread_name", thread.id,
                         agent == Label::none ? "main" : labels_->text(agent));
        }
        return thread;
    }

    void add_metadata(std::string_view kind, std::int64_t thread, std::string_view name) {
        json_.add("\n", R"({"ph": "M", "cat": "__metadata", "name": ")", kind,
                  R"(", "pid": 1, "tid": )", thread, R"(, "ts": 0, "args": {"name": )",
                  Quoted{name}, "}}");
    }

    Place now_on(const Thread& thread, Time time) {
        return {thread.id, clock_.next_nanosecond(time, thread.busy_until)};
    }

    /// An arrow starts where a script asked for something, even if a timer or a message came
    /// between that and the task's joining its queue.
    void follow_arrows(const Event& event, Place place) {
        const std::size_t index = events_followed_++;
        const std::optional<QueueEntry> taken = state_.apply(event);
        std::optional<Place> origin;
        if (taken) {
            origin = origins_.extract(taken->joined_by_event).mapped();
        } else if (event.type == EventType::task_queued || event.type == EventType::task_run) {
            const auto found = under_way_.lower_bound(event.name);
            if (found != under_way_.end() && found->first == event.name) {
                origin = under_way_.extract(found).mapped();
            }
        }
        if (joins_a_queue(event.type)) {
            origins_.emplace(index, origin.value_or(place));
        } else if (event.type == EventType::timer_due || event.type == EventType::message_sent) {
            under_way_.emplace(event.name, origin.value_or(place));
        } else if (origin && Scopes::opened_by(event.type)) {
            ++arrows_;
            start_object('s', *origin);
            json_.add(R"("name": "queued", "id": )", arrows_, "}");
            start_object('f', place);
            json_.add(R"("name": "queued", "id": )", arrows_, R"(, "bp": "e"})");
        }
    }

    void add_mark(Thread& thread, Place place, const Event& event) {
        // An arrow can start only from a slice.
        const bool starts_arrow =
            joins_a_queue(event.type) || event.type == EventType::message_sent;
        const bool is_slice = starts_arrow || Scopes::opened_by(event.type);
        if (is_slice) {
            start_object('B', place);
        } else if (event.type == EventType::work && event.duration) {
            const std::int64_t microseconds = event.duration->in_microseconds();
            thread.busy_until = place.nanosecond + microseconds * 1000;
            start_object('X', place);
            json_.add(R"("dur": )", microseconds, ", ");
        } else {
            start_object('I', place);
            json_.add(R"("s": "t", )");
        }
        const Wording wording = worder_.word(event, *labels_);
        const std::size_t name_start = json_.size();
        json_.add(R"("name": )", Quoted{wording.headline});
        if (is_slice) {
            thread.name_starts.push_back(thread.names.size());
            thread.names.add(json_.view().substr(name_start));
        }
        add_arguments(event, wording.aside);
        end_slices(thread, starts_arrow ? 1 : 0, event.time);
    }

    void add_arguments(const Event& event, std::string_view aside) {
        if (event.time != worded_time_) {
            worded_time_ = event.time;
            time_text_ = to_text(event.time);
        }
        json_.add(R"(, "args": {"virtual time": ")", time_text_, "\"");
        if (!aside.empty()) {
            json_.add(R"(, "detail": )", Quoted{aside});
        }
        if (event.rule != nullptr) {
            json_.add(R"(, "why": )", Quoted{event.rule->sentence});
        }
        json_.add("}}");
    }

    void end_slices(Thread& thread, std::size_t count, Time time) {
        for (; count > 0; --count) {
            const std::size_t start = thread.name_starts.back();
            start_object('E', now_on(thread, time));
            json_.add(thread.names.view().substr(start), "}");
            thread.names.truncate(start);
            thread.name_starts.pop_back();
        }
    }

    /// Up to where the next member goes.
    void start_object(char phase, Place place) {
        const auto digit = [&](std::int64_t unit) {
            return static_cast<char>('0' + place.nanosecond / unit % 10);
        };
        const std::array fraction{'.', digit(100), digit(10), digit(1)};
        json_.add(",\n{\"ph\": \"", std::string_view(&phase, 1),
                  R"(", "cat": "loopsim", "pid": 1, "tid": )", place.thread, R"(, "ts": )",
                  place.nanosecond / 1000, std::string_view(fraction.data(), fraction.size()),
                  ", ");
    }

    Output& output_;
    TextBuffer json_;
    const Labels* labels_ = nullptr;
    Worder worder_;
    std::optional<Time> worded_time_;
    std::string time_text_;
    DrawingClock clock_;
    std::map<Label, Thread> threads_;
    /// It is given only the events that arrows follow.
    LoopState state_;
    std::size_t events_followed_ = 0;
    /// For each entry of a queue, by the event that added it.
    std::unordered_map<std::size_t, Place> origins_;
    /// For timers that are due and messages that are sent, whose tasks are not yet queued.
    std::multimap<Label, Place> under_way_;
    std::int64_t arrows_ = 0;
};

} // namespace

std::unique_ptr<TraceSink> perfetto_writer(Output& output) {
    return std::make_unique<PerfettoWriter>(output);
}

} // namespace loopsim::trace
