#include "explore/explain/history.h"

#include "core/text.h"
#include "explore/report/wording.h"
#include "node/version.h"
#include "trace/loop_state.h"

#include <map>
#include <unordered_map>

namespace loopsim::explore {

namespace {

constexpr std::size_t most_words = 1000;
/// How far a run is followed past both subjects, to see whether they come again.
constexpr std::size_t most_events_after = 100'000;

bool starts_a_callback(EventType type) {
    return type == EventType::call || type == EventType::task_run ||
           type == EventType::microtask_run || type == EventType::callback_run;
}

/// Those that a scenario gives as the delays of timers.
void add_timer_ranges(const scenario::Value& value, std::vector<DurationRange>& ranges) {
    const bool sets_timer = value.form != nullptr &&
                            (value.form->word.starts_with("set") || value.form->word == "sleep");
    for (const scenario::Value& item : value.items) {
        if (sets_timer && item.type == scenario::Type::duration && item.range().is_open()) {
            ranges.push_back(item.range());
        }
        add_timer_ranges(item, ranges);
    }
}

class Historian final : public TraceSink {
public:
    Historian(History& history, const Subjects& subjects, const Labels& labels,
              std::uint64_t most_kept, std::vector<DurationRange> timer_ranges)
        : history_(history), subjects_(subjects), labels_(labels), most_kept_(most_kept),
          timer_ranges_(std::move(timer_ranges)) {}

    void watch(World& world) { world_ = &world; }
    void record(const Event& event) override;
    bool has_seen_both() const { return history_.moments[0] && history_.moments[1]; }
    bool is_done() const { return history_.is_cut || events_after_ > most_events_after; }
    std::vector<std::string> deviations() const { return clauses_of(turnings_); }

private:
    /// What led to an entry of a queue.
    struct Origin {
        Moment cause;
        std::optional<Wait> wait{};
        const Rule* rule = nullptr;
        std::size_t queued = 0;
    };
    struct Dispatch {
        /// Of the stack, below the listeners.
        std::size_t depth = 0;
        ListenerCall latest;
    };
    struct Agent {
        ActivityIndex running = no_activity;
        ActivityIndex owner = no_activity;
        ActivityIndex task = no_activity;
        const Rule* turn_rule = nullptr;
        bool has_rivals = false;
        std::string_view phase{};
        const Rule* checkpoint_rule = nullptr;
        std::size_t depth = 0;
        std::vector<Dispatch> dispatches{};
        Label entry = Label::none;
        std::size_t entered = 0;
    };

    Moment now(const Event& event, const Agent& agent) const {
        return {events_,
                event.time,
                agent.running,
                event.position,
                agent.dispatches.empty() ? ListenerCall{} : agent.dispatches.back().latest,
                agent.entry,
                agent.entered};
    }
    std::string_view kept(std::string_view text) { return texts_.text(texts_.intern(text)); }
    void spot_subjects(const Event& event, const Agent& agent);
    void follow_turns(const Event& event, Agent& agent);
    void follow_queues(const Event& event, Agent& agent);
    Wait begin_wait(const Event& event);
    void follow_stack(const Event& event, Agent& agent);
    void follow_choices(const Event& event);
    std::optional<Origin> take_arrival(Label name);
    void start(Activity::Kind kind, const Event& event, Agent& agent, std::optional<Origin> origin);

    History& history_;
    const Subjects& subjects_;
    const Labels& labels_;
    /// 0 is no bound.
    std::uint64_t most_kept_;
    std::vector<DurationRange> timer_ranges_;
    World* world_ = nullptr;
    trace::LoopState queues_;
    std::size_t events_ = 0;
    std::size_t events_after_ = 0;
    /// A callback's name is on several events of one run of it.
    std::array<EventType, 2> first_seen_as_{};
    std::optional<std::string> last_line_;
    std::vector<Turning> turnings_;
    Labels texts_;
    std::map<Label, Agent> agents_;
    /// During an idle period.
    const Rule* idle_rule_ = nullptr;
    /// During what each was last added.
    std::map<Label, ActivityIndex> listeners_;
    std::map<std::pair<Label, std::string_view>, std::size_t> runs_;
    /// By agent and delay, the event at which the first such wait began.
    std::map<std::pair<Label, Duration>, std::size_t> first_waits_;
    /// By the event at which each entry joined its queue.
    std::unordered_map<std::size_t, Origin> origins_;
    /// Waits that are over and messages on their way, by name, until their tasks are queued.
    std::multimap<Label, Origin> arrivals_;
};

void Historian::record(const Event& event) {
    if (is_done()) {
        // Or an endless turn would be traced all the way to the run's own bound.
        if (world_ != nullptr && world_->steps_left() > 0) {
            world_->charge_steps(world_->steps_left());
        }
        return;
    }
    Agent& agent = agents_[event.agent];
    if (has_seen_both()) {
        spot_subjects(event, agent);
        ++events_after_;
        return;
    }
    follow_turns(event, agent);
    follow_queues(event, agent);
    follow_stack(event, agent);
    follow_choices(event);
    if (agent.owner != no_activity) {
        history_.activities[agent.owner].end = event.time;
    }
    spot_subjects(event, agent);
    if (history_.words.size() < most_words &&
        (event.type == EventType::log || starts_a_callback(event.type))) {
        history_.words.emplace_back(event.type == EventType::log ? event.text
                                                                 : labels_.text(event.name));
    }
    ++events_;
    history_.is_cut = most_kept_ != 0 && history_.activities.size() + origins_.size() > most_kept_;
}

void Historian::spot_subjects(const Event& event, const Agent& agent) {
    for (std::size_t index = 0; index < subjects_.size(); ++index) {
        if (!subjects_[index].matches(event, labels_)) {
            continue;
        }
        if (!history_.moments[index]) {
            history_.moments[index] = now(event, agent);
            first_seen_as_[index] = event.type;
        } else if (event.type == first_seen_as_[index]) {
            history_.repeats[index] = true;
        }
    }
}

void Historian::follow_turns(const Event& event, Agent& agent) {
    switch (event.type) {
    case EventType::turn:
    case EventType::phase:
        agent = {.turn_rule = event.rule,
                 .has_rivals = !event.others.empty(),
                 .phase = event.type == EventType::phase ? event.detail : ""};
        break;
    case EventType::idle_start:
    case EventType::idle_end:
        idle_rule_ = event.type == EventType::idle_start ? event.rule : nullptr;
        break;
    case EventType::checkpoint_start:
        agent.checkpoint_rule = event.rule;
        break;
    case EventType::checkpoint_end:
    case EventType::rejection:
        agent.running = agent.owner;
        break;
    case EventType::task_end:
        agent = {.turn_rule = agent.turn_rule, .phase = agent.phase};
        break;
    default:
        break;
    }
}

void Historian::follow_queues(const Event& event, Agent& agent) {
    std::optional<Origin> origin;
    if (const std::optional<trace::QueueEntry> taken = queues_.apply(event)) {
        origin = origins_.extract(taken->joined_by_event).mapped();
        origin->queued = taken->joined_by_event;
    }
    switch (event.type) {
    case EventType::timer_set:
        origins_[events_] = {now(event, agent), begin_wait(event)};
        break;
    case EventType::timer_due:
        if (origin) {
            origin->wait->rule = event.rule != nullptr ? event.rule : origin->wait->rule;
            arrivals_.emplace(event.name, *origin);
        }
        break;
    case EventType::message_sent:
        arrivals_.emplace(event.name, Origin{now(event, agent)});
        break;
    case EventType::task_queued:
        origins_[events_] = take_arrival(event.name).value_or(Origin{now(event, agent)});
        origins_[events_].rule = event.rule;
        if (event.by == Label::none) {
            origins_[events_].cause.during = no_activity;
        }
        break;
    case EventType::microtask_queued:
    case EventType::callback_requested:
        origins_[events_] = {now(event, agent), std::nullopt, event.rule};
        break;
    case EventType::task_run:
        start(Activity::Kind::task, event, agent, origin ? origin : take_arrival(event.name));
        break;
    case EventType::microtask_run:
        start(Activity::Kind::microtask, event, agent, origin);
        break;
    case EventType::callback_run:
        start(Activity::Kind::listed_callback, event, agent, origin);
        break;
    case EventType::paint:
        start(Activity::Kind::paint, event, agent, std::nullopt);
        break;
    default:
        break;
    }
}

Wait Historian::begin_wait(const Event& event) {
    const Duration delay = event.duration.value_or(Duration{});
    history_.due_times.push_back(event.due.value_or(event.time));
    Duration longest = delay;
    for (const DurationRange& range : timer_ranges_) {
        longest = range.usual <= delay ? std::max(longest, range.longest) : longest;
    }
    return {.list = event.queue,
            .api = event.detail,
            .delay = delay,
            .due = history_.due_times.back(),
            .spread = longest - delay,
            .start_rule = event.rule,
            .rule = event.rule,
            .first_alike = first_waits_.try_emplace({event.agent, delay}, events_).first->second};
}

void Historian::follow_stack(const Event& event, Agent& agent) {
    std::vector<Dispatch>& dispatches = agent.dispatches;
    const auto is_dispatching = [&] {
        return !dispatches.empty() && dispatches.back().depth == agent.depth;
    };
    if (event.type == EventType::note && event.detail == "listener added") {
        listeners_[event.name] = agent.running;
    } else if (event.type == EventType::dispatch) {
        if (is_dispatching()) {
            dispatches.pop_back();
        }
        dispatches.push_back({agent.depth, {Label::none, event.name, events_}});
    } else if (event.type == EventType::call) {
        const bool is_listener = is_dispatching() && listeners_.contains(event.name);
        if (is_listener) {
            dispatches.back().latest.listener = event.name;
            dispatches.back().latest.call = events_;
            dispatches.back().latest.added_during = listeners_[event.name];
        }
        if (agent.running == no_activity ||
            (is_listener && agent.depth == 0 &&
             history_.activities[agent.running].kind == Activity::Kind::host_call)) {
            agent.running = agent.task = no_activity;
            start(Activity::Kind::host_call, event, agent, std::nullopt);
        }
        if (agent.depth++ == 0) {
            agent.entry = event.name;
            agent.entered = events_;
        }
    } else if (event.type == EventType::return_ && agent.depth > 0) {
        if (is_dispatching()) {
            dispatches.pop_back();
        }
        if (--agent.depth == 0) {
            agent.entry = Label::none;
        }
        if (is_dispatching()) {
            dispatches.back().latest.listener = Label::none;
            dispatches.back().latest.added_during = no_activity;
        }
    }
}

void Historian::follow_choices(const Event& event) {
    if (event.type == EventType::log) {
        last_line_ = event.text;
    } else if (event.type == EventType::choice) {
        turnings_.push_back({kept(event.text), std::nullopt});
        if (last_line_) {
            turnings_.back().after = kept(*last_line_);
        }
    }
}

std::optional<Historian::Origin> Historian::take_arrival(Label name) {
    const auto oldest = arrivals_.lower_bound(name);
    if (oldest == arrivals_.end() || oldest->first != name) {
        return std::nullopt;
    }
    return arrivals_.extract(oldest).mapped();
}

void Historian::start(Activity::Kind kind, const Event& event, Agent& agent,
                      std::optional<Origin> origin) {
    if (!origin) {
        origin = {now(event, agent)};
    }
    const bool is_microtask = kind == Activity::Kind::microtask;
    agent.running = history_.activities.size();
    if (!is_microtask || agent.owner == no_activity) {
        agent.owner = agent.running;
    }
    if (kind == Activity::Kind::task || agent.task == no_activity) {
        agent.task = agent.running;
    }
    const Rule* turn_rule = is_microtask ? agent.checkpoint_rule : agent.turn_rule;
    if (kind == Activity::Kind::listed_callback && idle_rule_ != nullptr) {
        turn_rule = idle_rule_;
    }
    history_.activities.push_back(
        {.kind = kind,
         .name = event.name,
         .ordinal = ++runs_[{event.agent, labels_.text(event.name)}],
         .queue = event.queue,
         .agent = event.agent,
         .start = now(event, agent),
         .cause = origin->cause,
         .wait = origin->wait,
         .queued = origin->queued,
         .had_rivals = agent.has_rivals,
         .phase = agent.phase,
         .is_idle = kind == Activity::Kind::listed_callback && idle_rule_ != nullptr,
         .owner = agent.owner,
         .task = agent.task,
         .end = event.time,
         .queue_rule = event.rule != nullptr ? event.rule : origin->rule,
         .turn_rule = turn_rule});
}

} // namespace

std::string name_of(const Activity& activity, const Labels& labels) {
    return (activity.kind == Activity::Kind::paint ? "the paint" : name_of(activity.name, labels)) +
           (activity.ordinal > 1 ? " #" + std::to_string(activity.ordinal) : "") +
           (activity.agent == Label::none ? "" : " of " + printable(labels.text(activity.agent)));
}

std::string queue_of(const Activity& activity, const Labels& labels) {
    return "the " + printable(labels.text(activity.queue)) +
           (activity.kind == Activity::Kind::listed_callback ? " list" : " queue");
}

bool Subject::matches(const Event& event, const Labels& labels) const {
    if (event.type == EventType::paint) {
        return !is_line && text == "paint";
    }
    return event.type == EventType::log
               ? event.text == text
               : !is_line && starts_a_callback(event.type) && labels.text(event.name) == text;
}

History history_of(const Simulation& simulation, const SearchOptions& options,
                   const Schedule& schedule, const Subjects& subjects) {
    History history;
    const HostName& host = *simulation.header().host;
    history.is_on_node = host.is_node();
    history.repeats_timers_phase =
        host.is_node() && !node::Version(host.version).fixes_due_handles_on_entry;
    std::vector<DurationRange> timer_ranges;
    add_timer_ranges(simulation.program().root, timer_ranges);
    Historian historian(history, subjects, *simulation.header().labels, options.max_states,
                        std::move(timer_ranges));
    ScheduleChooser chooser(schedule);
    const std::unique_ptr<World> world = simulation.start(options.run, &historian);
    world->set_chooser(&chooser);
    historian.watch(*world);
    while (world->step() && !historian.is_done()) {
    }
    history.deviations = historian.deviations();
    history.slack_spent = world->bounds().slack - world->slack_left();
    history.is_cut = !historian.has_seen_both() && (history.is_cut || world->outcome().runaway);
    return history;
}

} // namespace loopsim::explore
