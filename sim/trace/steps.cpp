#include "trace/steps.h"

#include <unordered_map>

namespace loopsim::trace {
namespace {

/// Findings climb from a step through the runs around it. No host nests runs nearly so deep.
constexpr std::uint8_t deepest_run = 32;

} // namespace

bool is_step(EventType type, Compared only) {
    if (only != Compared::everything) {
        return type == (only == Compared::log ? EventType::log : EventType::task_run);
    }
    return is_run(type) || type == EventType::log || type == EventType::paint ||
           type == EventType::exception || type == EventType::rejection;
}

Steps::Steps(const Trace& trace, Compared only) : trace_(&trace) {
    Scopes main_scopes;
    std::unordered_map<Label, Scopes> other_scopes;
    for (Index event = 0; event < trace.size(); ++event) {
        const EventShape& its = trace.shape(event);
        // A scope's tag is the innermost run.
        Scopes& scopes = its.agent == Label::none ? main_scopes : other_scopes[its.agent];
        scopes.close_for(its.type);
        Index run = scopes.open().empty() ? no_index : static_cast<Index>(scopes.open().back().tag);
        if (is_step(its.type, only)) {
            add(event, run);
            run = is_run(its.type) && steps_.back().depth < deepest_run ? size() - 1 : run;
        }
        scopes.open_for(its.type, run);
    }
    for (Step& step : steps_) {
        if (step.parent == no_index) {
            step.placed = step.content;
            continue;
        }
        step.placed = extended(steps_[step.parent].placed, step.content);
        if (!is_run(trace.shape(step.event).type)) {
            step.content = extended(steps_[step.parent].content, step.content);
        }
    }
}

void Steps::add(Index event, Index run) {
    const EventShape& its = trace_->shape(event);
    Step step{.event = event, .parent = run, .content = its.identity};
    if (run != no_index) {
        Step& parent = steps_[run];
        step.depth = parent.depth + 1;
        if (its.type == EventType::log) {
            parent.content = extended(parent.content, its.identity);
            parent.first_log = std::min(parent.first_log, size());
            step.is_opening_line =
                run == size() - 1 || (steps_.back().is_opening_line && steps_.back().parent == run);
        }
    }
    steps_.push_back(step);
}

std::string Steps::kind(Index step) const {
    const EventShape& its = shape(step);
    switch (its.type) {
    case EventType::task_run:
        return "task";
    case EventType::microtask_run:
        return trace_->text(its.queue) == "nextTick" ? "nextTick" : "microtask";
    case EventType::callback_run:
        return "callback";
    case EventType::exception:
        return "uncaught exception";
    case EventType::rejection:
        return std::string(trace_->text(its.detail)) + " rejection";
    default:
        return std::string(to_text(its.type));
    }
}

std::string_view Steps::name(Index step) const {
    const EventShape& its = shape(step);
    if (its.type == EventType::paint) {
        return "paint";
    }
    return its.text.empty() ? trace_->text(its.name) : its.text;
}

} // namespace loopsim::trace
