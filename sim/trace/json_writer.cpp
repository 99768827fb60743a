#include "trace/json_text.h"
#include "trace/text_buffer.h"
#include "trace/writers.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace loopsim::trace {
namespace {

std::string outcome_json(const Outcome& outcome) {
    std::string json = fmt::format(R"({{"ending": "{}", "time": {})", to_text(outcome.ending),
                                   outcome.time.since_start().in_microseconds());
    if (outcome.exit_status) {
        json += fmt::format(R"(, "exit_status": {})", *outcome.exit_status);
    }
    if (const auto& runaway = outcome.runaway) {
        json += fmt::format(R"(, "runaway": {{"limit": "{}", "message": {}, "repeating": {}, )"
                            R"("starved": {}, "trace_is_cut": {}}})",
                            to_text(runaway->limit), json_string(runaway->message),
                            json_strings(runaway->repeating), json_strings(runaway->starved),
                            runaway->trace_is_cut);
    }
    return json + "}";
}

class JsonWriter final : public TraceSink {
public:
    explicit JsonWriter(Output& output) : output_(output) {
        for (std::size_t type = 0; type < event_type_count; ++type) {
            type_members_[type] =
                fmt::format(R"(, "type": "{}")", to_text(static_cast<EventType>(type)));
        }
    }

    void begin(const RunHeader& header) override {
        labels_ = header.labels;
        json_.add(R"({"version": )", format_version, R"(, "host": )", Quoted{header.host->text},
                  R"(, "events": [)");
    }

    void record(const Event& event) override {
        add_opening(event.time);
        json_.add(type_members_[static_cast<std::size_t>(event.type)]);
        add_label(R"(, "agent": )", event.agent);
        add_label(R"(, "queue": )", event.queue);
        add_label(R"(, "name": )", event.name);
        add_label(R"(, "by": )", event.by);
        if (!event.detail.empty()) {
            json_.add(R"(, "detail": )", Quoted{event.detail});
        }
        if (!event.text.empty() || event.type == EventType::log) {
            json_.add(R"(, "text": )", Quoted{event.text});
        }
        if (event.due) {
            json_.add(R"(, "due": )", event.due->since_start().in_microseconds());
        }
        if (event.duration) {
            json_.add(R"(, "duration": )", event.duration->in_microseconds());
        }
        if (event.count) {
            json_.add(R"(, "count": )", *event.count);
        }
        add_others(event.others);
        if (event.rule != nullptr) {
            json_.add(R"(, "rule": ")", event.rule->id, "\"");
        }
        json_.add("}");
        json_.move_to_if_full(output_);
    }

    void end(const Outcome& outcome) override {
        // With this last, every other event's line ends in a comma, however the run is extended.
        add_opening(outcome.time);
        json_.add(R"(, "type": "end"})", "\n], \"outcome\": ", outcome_json(outcome), "}\n");
        json_.move_to(output_);
    }

private:
    void add_opening(Time time) {
        const bool is_first = opening_.size() == 0;
        if (is_first || time != opening_time_) {
            opening_time_ = time;
            opening_.clear();
            opening_.add(",\n{\"time\": ", time.since_start().in_microseconds());
        }
        json_.add(opening_.view().substr(is_first ? 1 : 0));
    }

    [[gnu::always_inline]] void add_label(std::string_view key, Label label) {
        if (label == Label::none) {
            return;
        }
        const auto index = static_cast<std::size_t>(label);
        if (index >= quoted_labels_.size() || quoted_labels_[index].empty()) [[unlikely]] {
            quote(label);
        }
        json_.add(key, quoted_labels_[index]);
    }

    [[gnu::noinline]] void quote(Label label) {
        const auto index = static_cast<std::size_t>(label);
        quoted_labels_.resize(std::max(quoted_labels_.size(), index + 1));
        quoted_labels_[index] = json_string(labels_->text(label));
    }

    void add_others(std::span<const Label> others) {
        if (others.empty()) {
            return;
        }
        std::string_view before = R"(, "others": [)";
        for (const Label other : others) {
            add_label(std::exchange(before, ", "), other);
        }
        json_.add("]");
    }

    Output& output_;
    const Labels* labels_ = nullptr;
    /// By label. Each is escaped only the first time that it is written.
    std::vector<std::string> quoted_labels_;
    std::array<std::string, event_type_count> type_members_;
    /// What every event at `opening_time_` starts with. Most events share the time of the last.
    TextBuffer opening_;
    Time opening_time_;
    TextBuffer json_;
};

} // namespace

std::unique_ptr<TraceSink> json_writer(Output& output) {
    return std::make_unique<JsonWriter>(output);
}

} // namespace loopsim::trace
