#include "explore/report/story.h"

#include "core/text.h"
#include "explore/report/wording.h"
#include "trace/loop_state.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace loopsim::explore {

namespace {

constexpr std::size_t most_events = 100'000;
constexpr std::size_t most_waits_compared = 2000;
constexpr std::size_t most_overtakings = 3;
constexpr std::size_t most_choices = 8;
constexpr std::size_t never = ~std::size_t{0};

struct Line {
    Time time;
    /// The event that it tells of.
    std::size_t event = 0;
    std::string text;
};

/// A timer, a request or a trip through the thread pool.
struct Wait {
    /// Its agent, its name, and how many of that name began before it: the same in another run.
    std::tuple<Label, Label, std::size_t> key;
    Label list = Label::none;
    SourcePosition position{};
    Time began{};
    std::size_t began_at_event = 0;
    Time ended{};
    /// By its end or by being cleared.
    std::size_t left_at_event = never;
    bool has_ended = false;
};

/// The waits and the choices at the start of a run.
class Chronicle final : public TraceSink {
public:
    Chronicle(const Simulation& simulation, const RunOptions& options, const Schedule& schedule) {
        ScheduleChooser chooser(schedule);
        const std::unique_ptr<World> world = simulation.start(options, this);
        world_ = world.get();
        world->set_chooser(&chooser);
        world->run_to_end();
        failures = world->outcome().failures;
    }

    void record(const Event& event) override {
        const std::optional<trace::QueueEntry> taken = queues_.apply(event);
        if (event.type == EventType::choice) {
            const bool is_draw = event.text.starts_with("Math.random");
            choices.push_back({event.time, events_,
                               printable(event.text) + (is_draw ? on_line(event.position) : "")});
        } else if (event.type == EventType::timer_set && waits.size() < most_waits_compared) {
            waits[events_] = {{event.agent, event.name, namesakes[{event.agent, event.name}]++},
                              event.queue,
                              event.position,
                              event.time,
                              events_};
        } else if (const auto wait = taken ? waits.find(taken->joined_by_event) : waits.end();
                   wait != waits.end()) {
            wait->second.ended = event.time;
            wait->second.left_at_event = events_;
            wait->second.has_ended = event.type == EventType::timer_due;
        }
        if (++events_ == most_events && world_ != nullptr) {
            choices.push_back({event.time, events_, "the run goes on for too long to tell"});
            world_->set_sink(nullptr);
        }
    }

    /// By the event at which each began.
    std::map<std::size_t, Wait> waits;
    std::map<std::pair<Label, Label>, std::size_t> namesakes;
    std::vector<Line> choices;
    std::vector<Failure> failures;

private:
    World* world_ = nullptr;
    trace::LoopState queues_;
    std::size_t events_ = 0;
};

std::string wait_text(const Wait& wait, const Chronicle& run, const Labels& labels) {

    const auto [agent, name, earlier] = wait.key;
    return name_of(name, labels) +
           (run.namesakes.at({agent, name}) > 1 ? fmt::format(" #{}", earlier + 1) : "");
}

/// For each wait that ends later than usual, the last that passes it, of its own kind if any is.
std::vector<Line> overtakings(const Chronicle& run, const Chronicle& usual, const Labels& labels) {
    std::map<decltype(Wait::key), std::size_t> usual_ends;
    for (const auto& [event, wait] : usual.waits) {
        usual_ends[wait.key] = wait.has_ended ? wait.left_at_event : never;
    }
    const auto usual_end = [&](const Wait& wait) {
        const auto found = usual_ends.find(wait.key);
        return found == usual_ends.end() ? never : found->second;
    };
    // By the event at which the one that passes ends.
    std::map<std::size_t, std::pair<const Wait*, std::vector<const Wait*>>> passings;
    for (const auto& [event, slow] : run.waits) {
        const auto rank = [list = slow.list](const Wait& wait) {
            return std::pair(wait.list == list, wait.left_at_event);
        };
        const Wait* last = nullptr;
        for (const auto& [other_event, fast] : run.waits) {
            const bool passes = fast.has_ended && slow.began_at_event < fast.left_at_event &&
                                fast.left_at_event < slow.left_at_event;
            if (passes && (last == nullptr || rank(*last) < rank(fast)) &&
                usual_end(slow) < usual_end(fast)) {
                last = &fast;
            }
        }
        if (last != nullptr) {
            passings[last->left_at_event].first = last;
            passings[last->left_at_event].second.push_back(&slow);
        }
    }
    std::vector<Line> lines;
    for (auto each = passings.rbegin(); each != passings.rend() && lines.size() < most_overtakings;
         ++each) {
        const auto& [fast, passed] = each->second;
        const Wait& slow = *passed.front();
        lines.push_back(
            {fast->ended, each->first,
             fmt::format("{} overtakes {}, which began at {}{}{}", wait_text(*fast, run, labels),
                         wait_text(slow, run, labels), to_text(slow.began), on_line(slow.position),
                         passed.size() > 1 ? fmt::format(", and {} more", passed.size() - 1)
                                           : "")});
    }
    return lines;
}

} // namespace

std::vector<std::string> story_of(const Simulation& simulation, const RunOptions& options,
                                  const Schedule& schedule) {
    const Chronicle run(simulation, options, schedule);
    std::vector<Line> lines;
    for (auto line = run.choices.begin(); line != run.choices.end();) {
        const auto next = std::find_if(line, run.choices.end(), [&](const Line& other) {
            return other.time != line->time || other.text != line->text;
        });
        lines.push_back(*line);
        lines.back().text += next - line > 1 ? fmt::format(", {} times", next - line) : "";
        line = next;
    }
    if (lines.size() > most_choices) {
        lines[most_choices - 1].text =
            counted(lines.size() - most_choices + 1, "more choice") + " follow";
        lines.resize(most_choices);
    }
    if (!schedule.empty()) {
        const std::vector<Line> passings =
            overtakings(run, Chronicle(simulation, options, {}), *simulation.header().labels);
        lines.insert(lines.end(), passings.begin(), passings.end());
    }
    for (std::size_t index = 0; index < std::min(run.failures.size(), most_choices); ++index) {
        lines.push_back({run.failures[index].time, never, failure_text(run.failures[index])});
    }
    std::stable_sort(lines.begin(), lines.end(), [](const Line& one, const Line& other) {
        return std::tie(one.time, one.event) < std::tie(other.time, other.event);
    });
    std::size_t width = 0;
    for (const Line& line : lines) {
        width = std::max(width, to_text(line.time).size());
    }
    std::vector<std::string> story;
    story.reserve(lines.size());
    for (const Line& line : lines) {
        story.push_back(fmt::format("at {:>{}}  {}", to_text(line.time), width, line.text));
    }
    return story;
}

} // namespace loopsim::explore
