#include "core/text.h"
#include "trace/scopes.h"
#include "trace/text_layout.h"
#include "trace/wording.h"
#include "trace/writers.h"

#include <fmt/core.h>

#include <map>

namespace loopsim::trace {
namespace {

/// A log no longer than this is given again at the end, where its order can be read at a glance.
constexpr std::size_t most_recalled_lines = 40;
constexpr std::size_t recalled_columns = 40;

Colour colour_of(EventType type) {
    switch (type) {
    case EventType::task_run:
        return Colour::bold_blue;
    case EventType::microtask_run:
    case EventType::checkpoint_start:
        return Colour::magenta;
    case EventType::callback_run:
    case EventType::render_step:
    case EventType::paint:
    case EventType::idle_start:
    case EventType::idle_end:
        return Colour::cyan;
    case EventType::log:
        return Colour::bold_green;
    case EventType::exception:
    case EventType::rejection:
        return Colour::bold_red;
    case EventType::work:
    case EventType::long_task:
    case EventType::frames_dropped:
    case EventType::choice:
        return Colour::yellow;
    case EventType::wait:
        return Colour::dim;
    default:
        return Colour::none;
    }
}

/// Of a type that has no text, so that the event may be kept.
struct HeldRow {
    Event event;
    std::size_t depth = 0;
};

struct AgentView {
    AgentTitle title;
    /// Each scope's tag is the depth of the rows inside it.
    Scopes scopes;
    /// A phase and a checkpoint are shown only once something happens in them.
    std::vector<HeldRow> held;
    /// What has just started to run. Its own stack frame goes without saying.
    Label starting = Label::none;
    std::int64_t turns = 0;

    std::size_t depth() const { return scopes.open().empty() ? 0 : scopes.open().back().tag; }
};

/// Decides which events get a row, and how deep.
class TextWriter final : public TraceSink {
public:
    explicit TextWriter(Output& output) : layout_(output) {}

    std::size_t runaway_events() const override { return 100; }

    void begin(const RunHeader& header) override {
        labels_ = header.labels;
        layout_.write_paragraph(header.name, Colour::bold);
        layout_.write_paragraph(
            fmt::format("Host: {}{}", header.host->text,
                        header.host_is_inferred ? ", as the code uses its globals" : ""),
            Colour::dim);
        if (!header.about.empty()) {
            layout_.write_blank_line();
            layout_.write_paragraph(trimmed(header.about), Colour::none);
        }
        layout_.write_blank_line();
    }

    void record(const Event& event) override {
        AgentView& agent = agents_[event.agent];
        if (event.agent != Label::none && agent.title.text.empty()) {
            agent.title = AgentTitle(labels_->text(event.agent));
        }
        if (event.type == EventType::log && ++log_lines_ <= most_recalled_lines) {
            recalled_ +=
                (log_lines_ > 1 ? " → " : "") + shortened(printable(event.text), recalled_columns);
        }
        const std::size_t depth_inside = agent.depth();
        agent.scopes.close_for(event.type);
        const bool is_shown = is_worth_showing(event, agent);
        if (is_shown) {
            add_row(agent, event, event.type == EventType::return_ ? depth_inside : agent.depth());
        } else if (event.type == EventType::checkpoint_end && !agent.held.empty() &&
                   agent.held.back().event.type == EventType::checkpoint_start) {
            agent.held.pop_back();
        }
        agent.scopes.open_for(event.type,
                              agent.depth() + (is_shown && event.type != EventType::phase ? 1 : 0));
        agent.starting = is_run(event.type) ? event.name : Label::none;
    }

    void end(const Outcome& outcome) override {
        layout_.write_blank_line();
        if (outcome.runaway && outcome.runaway->trace_is_cut) {
            layout_.write_paragraph("… and so on: only the start of the run is shown.",
                                    Colour::dim);
        }
        if (log_lines_ > 1 && log_lines_ <= most_recalled_lines && !outcome.runaway) {
            layout_.write_paragraph("Logged: " + recalled_, Colour::green);
        }
        const Statistics& totals = outcome.statistics;
        layout_.write_paragraph(
            fmt::format("The run {} at {}, after {}, {}{} and {}.", describe(outcome),
                        to_text(outcome.time), counted(totals.tasks, "task"),
                        totals.ticks > 0 ? counted(totals.ticks, "tick") + ", " : "",
                        counted(totals.microtasks, "microtask"),
                        counted(totals.log_lines, "log line")),
            outcome.runaway ? Colour::bold_red : Colour::bold);
        layout_.write_reasons();
    }

private:
    bool is_worth_showing(const Event& event, const AgentView& agent) const {
        switch (event.type) {
        case EventType::task_end:
        case EventType::checkpoint_end:
            return false;
        case EventType::call:
            return agent.starting != event.name &&
                   !labels_->text(agent.starting).ends_with(labels_->text(event.name));
        case EventType::return_:
            return !event.detail.empty();
        default:
            return true;
        }
    }

    void add_row(AgentView& agent, const Event& event, std::size_t depth) {
        if (event.type == EventType::phase) {
            agent.held.clear();
        }
        if (event.type == EventType::phase || event.type == EventType::checkpoint_start) {
            agent.held.push_back({event, depth});
            return;
        }
        for (const HeldRow& row : agent.held) {
            write_row(agent, row.event, row.depth);
        }
        agent.held.clear();
        write_row(agent, event, depth);
    }

    void write_row(AgentView& agent, const Event& event, std::size_t depth) {
        const Wording wording = worder_.word(event, *labels_);
        if (event.type != EventType::turn && event.type != EventType::phase) {
            layout_.write_row(event, agent.title, depth, wording, colour_of(event.type));
            return;
        }
        heading_.clear();
        if (event.type == EventType::phase) {
            heading_.add(wording.subject, " phase");
        } else {
            heading_.add("turn ", ++agent.turns, wording.subject.empty() ? "" : ": ",
                         wording.subject, wording.aside.empty() ? "" : ", ", wording.aside);
        }
        layout_.write_heading(event, agent.title, heading_.view());
    }

    TextLayout layout_;
    Worder worder_;
    TextBuffer heading_;
    const Labels* labels_ = nullptr;
    std::map<Label, AgentView> agents_;
    std::size_t log_lines_ = 0;
    std::string recalled_;
};

} // namespace

std::unique_ptr<TraceSink> text_writer(Output& output) {
    return std::make_unique<TextWriter>(output);
}

} // namespace loopsim::trace
