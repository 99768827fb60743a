#pragma once

#include "core/event.h"
#include "core/schedule.h"
#include "explore/search/search_options.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace loopsim::explore {

/// A log line, a callback's name or "paint", that `explain` is asked about.
struct Subject {
    std::string text;
    /// The usual run logs it, so it is not looked for among the names.
    bool is_line = false;

    bool matches(const Event& event, const Labels& labels) const;
};

using Subjects = std::array<Subject, 2>;

using ActivityIndex = std::size_t;
inline constexpr ActivityIndex no_activity = std::numeric_limits<ActivityIndex>::max();

/// One call of an event listener.
struct ListenerCall {
    Label listener = Label::none;
    Label event_type = Label::none;
    /// The events at which the dispatch and the call began.
    std::size_t dispatch = 0;
    std::size_t call = 0;
    ActivityIndex added_during = no_activity;
};

/// When an event happened.
struct Moment {
    std::size_t event = 0;
    Time time{};
    /// What was running. None for what the scenario or the host does of itself.
    ActivityIndex during = no_activity;
    SourcePosition position{};
    /// The innermost one in progress; its listener is Label::none if there is none.
    ListenerCall within{};
    /// The call at the bottom of the stack, and the event at which it began.
    Label entry = Label::none;
    std::size_t entered = 0;
};

/// A timer, a response or an I/O request that was waited for.
struct Wait {
    Label list = Label::none;
    std::string_view api{};
    Duration delay{};
    Time due{};
    /// How much longer its delay may be, if that is drawn from a range.
    Duration spread{};
    /// The rule that it was begun under, and the last one that was given for it.
    const Rule* start_rule = nullptr;
    const Rule* rule = nullptr;
    /// The event at which its agent first began a wait of that delay.
    std::size_t first_alike = 0;
};

/// One run of a task, a microtask, a callback from a list such as the animation frames', or one
/// that the host calls outside any task.
struct Activity {
    enum class Kind : std::uint8_t { task, microtask, listed_callback, host_call, paint };

    Kind kind = Kind::task;
    Label name = Label::none;
    /// 1 for the first activity of that name.
    std::size_t ordinal = 0;
    Label queue = Label::none;
    Label agent = Label::none;
    Moment start{};
    /// When it was queued or, if it waited, asked for.
    Moment cause{};
    std::optional<Wait> wait{};
    /// The event at which it joined its queue.
    std::size_t queued = 0;
    /// The host was free to take another queue's task in its place.
    bool had_rivals = false;
    /// On Node, the phase of the loop; empty before the first.
    std::string_view phase{};
    /// It runs in an idle period.
    bool is_idle = false;
    /// For a microtask, the activity whose checkpoint ran it; otherwise itself.
    ActivityIndex owner = no_activity;
    /// The task that it is, or is part of.
    ActivityIndex task = no_activity;
    /// When it, and the microtasks that it owns, had ended.
    Time end{};
    /// Why its queue goes in the order it does, and why that queue was served at that time.
    const Rule* queue_rule = nullptr;
    const Rule* turn_rule = nullptr;
};

/// Whether it is a timer that a script has set.
inline bool is_timer(const Activity& activity) {
    return activity.wait && activity.wait->api.starts_with("set");
}

/// When its wait was due to end, or else when it was asked for.
inline Time arrival_of(const Activity& activity) {
    return activity.wait ? activity.wait->due : activity.cause.time;
}

/// With its ordinal if it is not the first, and its agent if that is not the main one.
std::string name_of(const Activity& activity, const Labels& labels);
/// "the timer queue"
std::string queue_of(const Activity& activity, const Labels& labels);

/// What ran in one run and what caused each, as far as both subjects.
struct History {
    std::vector<Activity> activities;
    /// When each subject first came.
    std::array<std::optional<Moment>, 2> moments;
    /// Whether each is seen to come again.
    std::array<bool, 2> repeats{};
    /// The choices that left the usual path, as clauses.
    std::vector<std::string> deviations;
    Duration slack_spent{};
    /// Of every wait that was begun.
    std::vector<Time> due_times;
    /// The first few lines and names, to suggest for a subject that is mistyped.
    std::vector<std::string> words;
    bool is_on_node = false;
    /// Its timers phase goes on with those that have fallen due since it began.
    bool repeats_timers_phase = false;
    /// The run was too long to follow to its end.
    bool is_cut = false;
};

History history_of(const Simulation& simulation, const SearchOptions& options,
                   const Schedule& schedule, const Subjects& subjects);

} // namespace loopsim::explore
