#include "trace/wording.h"

#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace loopsim::trace {
namespace {

template <class Value> std::string text_of(const std::optional<Value>& value) {
    return value ? to_text(*value) : std::string();
}

std::string count_of(const Event& event, std::string_view noun) {
    return event.count ? counted(static_cast<std::size_t>(*event.count), noun) : "";
}

} // namespace

[[gnu::always_inline]] inline void Worder::say(std::string_view action, std::string_view subject) {
    headline_.add(action);
    subject_start_ = action.empty() ? 0 : action.size() + 1;
    extend_subject("", subject);
}

[[gnu::always_inline]] inline void Worder::extend_subject(std::string_view between,
                                                          std::string_view text) {
    if (text.empty()) {
        return;
    }
    if (headline_.size() < subject_start_) {
        headline_.add(" ");
    } else if (headline_.size() > subject_start_) {
        headline_.add(between);
    }
    headline_.add(text);
}

[[gnu::always_inline]] inline void Worder::remark(std::string_view before, std::string_view text,
                                                  std::string_view after) {
    if (text.empty()) {
        return;
    }
    if (aside_.size() > 0) {
        aside_.add(", ");
    }
    aside_.add(before, text, after);
}

Wording Worder::word(const Event& event, const Labels& labels) {
    headline_.clear();
    aside_.clear();
    if (!word_loop_event(event, labels) && !word_queue_event(event, labels)) {
        word_script_event(event, labels);
    }
    const std::string_view headline = headline_.view();
    return {headline, headline.substr(std::min(subject_start_, headline.size())), aside_.view()};
}

bool Worder::word_loop_event(const Event& event, const Labels& labels) {
    switch (event.type) {
    case EventType::turn:
        say("turn", labels.text(event.queue));
        extend_subject(" ", event.queue == Label::none ? "" : "queue");
        for (const Label other : event.others) {
            remark(aside_.size() == 0 ? "chosen over " : "", labels.text(other));
        }
        return true;
    case EventType::phase:
        say("phase", event.detail);
        return true;
    case EventType::wait:
        say("wait");
        remark("", event.detail);
        return true;
    case EventType::checkpoint_start:
        say("microtask checkpoint");
        remark("", event.detail);
        return true;
    case EventType::checkpoint_end:
        say("end of the microtask checkpoint");
        return true;
    case EventType::task_end:
        say("end of task", labels.text(event.name));
        return true;
    case EventType::render_step:
        say("render:", event.detail);
        return true;
    case EventType::paint:
        say("paint");
        remark("shows ", count_of(event, "mutation"));
        return true;
    case EventType::frames_dropped:
        say("dropped", count_of(event, "frame"));
        return true;
    case EventType::idle_start:
        say("idle period");
        remark("until ", text_of(event.due));
        return true;
    case EventType::idle_end:
        say("end of the idle period");
        return true;
    case EventType::long_task:
        say("long task", labels.text(event.name));
        remark("took ", text_of(event.duration));
        return true;
    case EventType::choice:
        say("choice:", event.text);
        return true;
    default:
        return false;
    }
}

bool Worder::word_queue_event(const Event& event, const Labels& labels) {
    const auto name = [&] { return labels.text(event.name); };
    const auto queue = [&] { return labels.text(event.queue); };
    switch (event.type) {
    case EventType::timer_set:
        say("set timer", name());
        remark("", name().starts_with(event.detail) ? "" : event.detail);
        remark("due at ", text_of(event.due));
        return true;
    case EventType::timer_due:
        say("timer due", name());
        remark("since ", event.due < event.time ? text_of(event.due) : std::string());
        return true;
    case EventType::timer_cleared:
        say("clear timer", name());
        return true;
    case EventType::callback_requested:
        say("request", name());
        remark("in ", queue());
        return true;
    case EventType::callback_run:
        say("callback", name());
        remark("requested by ", labels.text(event.by));
        return true;
    case EventType::callback_cancelled:
        say("cancel", name());
        remark("in ", queue());
        return true;
    case EventType::task_queued:
        say("queue task", name());
        remark("", queue(), " queue");
        remark("source ", event.detail);
        return true;
    case EventType::task_run:
        say("task", name());
        remark("queued by ", labels.text(event.by));
        return true;
    case EventType::task_removed:
        say("remove task", name());
        remark("", queue(), " queue");
        return true;
    case EventType::microtask_queued:
        say(queue() == "nextTick" ? "queue tick" : "queue microtask", name());
        return true;
    case EventType::microtask_run:
        say(queue() == "nextTick" ? "tick" : "microtask", name());
        remark("queued by ", labels.text(event.by));
        return true;
    default:
        return false;
    }
}

void Worder::word_script_event(const Event& event, const Labels& labels) {
    const std::string_view name = labels.text(event.name);
    const std::string_view detail = event.detail;
    const std::string_view text = event.text;
    switch (event.type) {
    case EventType::call:
        say("call", name);
        break;
    case EventType::return_:
        say(detail.empty() ? "return from" : detail == "throw" ? "throw out of" : "suspend", name);
        remark("to ", detail == "throw" ? "" : detail);
        break;
    case EventType::work:
        say("work", text_of(event.duration));
        break;
    case EventType::promise_settled:
        say(detail == "rejected" ? "reject" : "fulfil", name);
        remark("", text);
        break;
    case EventType::rejection:
        say(detail == "handled" ? "rejection handled late:" : "unhandled rejection:",
            text.empty() ? name : text);
        remark("", text.empty() ? "" : name);
        break;
    case EventType::exception:
        say("uncaught exception:", text);
        remark("in ", name);
        break;
    case EventType::dispatch:
        say("dispatch", name);
        extend_subject(" at ", text);
        remark("from the ", detail);
        break;
    case EventType::message_sent:
        say("send", name);
        extend_subject(" to ", text);
        break;
    case EventType::note:
        say("", detail);
        extend_subject(": ", name);
        extend_subject(name.empty() ? ": " : ", ", text);
        break;
    default:
        say("log:", text);
    }
}

std::string describe(const Event& event, const Labels& labels) {
    Worder worder;
    const Wording wording = worder.word(event, labels);
    return wording.aside.empty() ? std::string(wording.headline)
                                 : fmt::format("{} ({})", wording.headline, wording.aside);
}

std::string describe(const Outcome& outcome) {
    if (outcome.runaway) {
        return "hit a limit (" + outcome.runaway->message + ")";
    }
    const std::string status =
        outcome.exit_status ? fmt::format(" with exit status {}", *outcome.exit_status) : "";
    switch (outcome.ending) {
    case Ending::finished:
        return "finished" + status;
    case Ending::until:
        return "reached `until`";
    case Ending::exited:
        return "exited early" + status;
    case Ending::limit:
        break;
    }
    return "hit a limit";
}

} // namespace loopsim::trace
