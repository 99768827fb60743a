#include "explore/search/edge_recorder.h"

#include <algorithm>

namespace loopsim::explore {

namespace {

constexpr std::uint64_t steps_per_event = 5;
constexpr std::uint64_t steps_per_line = 15;
constexpr std::uint64_t steps_per_departure = 60;
constexpr std::uint64_t steps_per_known_edge = 250;
constexpr std::uint64_t steps_per_new_text = 300;
constexpr std::uint64_t steps_per_new_byte = 4;

} // namespace

Answers::Answer& Answers::at(std::size_t index) {
    if (index == answers_.size()) {
        answers_.emplace_back();
    }
    return answers_[index];
}

bool Answers::advance() {
    while (!answers_.empty() && answers_.back().next == 0) {
        answers_.pop_back();
    }
    if (answers_.empty()) {
        return false;
    }
    answers_.back().option = answers_.back().next;
    return true;
}

bool Answers::is_last_combination() const {
    return std::all_of(answers_.begin(), answers_.end(),
                       [](const Answer& answer) { return answer.next == 0; });
}

void EdgeRecorder::begin_edge(Answers& answers, std::uint32_t delays,
                              std::span<const KnownEdge> known) {
    replay(answers);
    start_writing();
    known_ = known;
    delays_ = delays;
}

void EdgeRecorder::begin_edge(Chooser& chooser, Answers* given) {
    answers_ = given;
    chooser_ = &chooser;
    choices_ = 0;
    start_writing();
}

void EdgeRecorder::replay(Answers& answers) {
    answers_ = &answers;
    chooser_ = nullptr;
    choices_ = 0;
}

void EdgeRecorder::start_writing() {
    is_writing_ = true;
    passed_over_.clear();
    first_line_ = static_cast<std::uint32_t>(graph_.lines.size());
    first_departure_ = static_cast<std::uint32_t>(graph_.departures.size());
    first_queue_ = static_cast<std::uint32_t>(graph_.queues.size());
}

void EdgeRecorder::discard() {
    discard_from(finish(StateGraph::finish));
}

void EdgeRecorder::discard_from(const Edge& edge) {
    graph_.lines.resize(edge.lines.first);
    graph_.departures.resize(edge.departures.first);
    graph_.queues.resize(edge.queues.first);
}

Edge EdgeRecorder::finish(StateIndex target, Duration delay) {
    is_writing_ = false;
    const auto since = [](std::uint32_t first, std::size_t end) {
        return Slice{first, static_cast<std::uint32_t>(end - first)};
    };
    const bool commutes = choices_ == 1 && commutes_ && target != StateGraph::finish;
    return {target,
            choices_,
            since(first_line_, graph_.lines.size()),
            since(first_departure_, graph_.departures.size()),
            since(first_queue_, graph_.queues.size()),
            static_cast<std::uint32_t>(delay.in_microseconds()),
            commutes ? graph_.queues.back() : Label::none};
}

Edge EdgeRecorder::finish_run(const Outcome& outcome, Duration delay) {
    if (!scope_.goal) {
        graph_.add_failures(outcome.failures);
    }
    return finish(StateGraph::finish, delay);
}

const Edge& EdgeRecorder::bare_edge_for(const PassedOver& passed) {
    const auto& [index, option, known] = passed;
    const auto [entry, is_new] =
        bare_edges_.try_emplace(static_cast<std::uint64_t>(option.name) << 32U | index);
    if (is_new) {
        entry->second = {.choices = 1,
                         .departures = {static_cast<std::uint32_t>(graph_.departures.size()),
                                        index == 0 ? 0U : 1U},
                         .queues = {static_cast<std::uint32_t>(graph_.queues.size()), 1},
                         .commuting_queue = option.name};
        graph_.queues.push_back(option.name);
        if (index != 0) {
            graph_.departures.push_back({0, 0, index, clause(option)});
        }
    }
    return entry->second;
}

void EdgeRecorder::add_known_edges(std::vector<Edge>& edges) {
    for (const PassedOver& passed : passed_over_) {
        Edge& edge = edges.emplace_back(bare_edge_for(passed));
        edge.target = passed.edge.target;
        edge.lines = passed.edge.lines;
        effort_.charge(steps_per_known_edge);
    }
}

std::size_t EdgeRecorder::choose(const Choice& choice) {
    const std::uint32_t index = choices_++;
    if (!is_writing_) {
        return answers_->at(index).option;
    }
    if (is_at_goal()) {
        return 0;
    }
    const std::uint32_t option = next_answer(index, choice);
    const Option taken = choice.option(option);
    commutes_ = taken.commutes;
    if (choice.kind == ChoiceKind::task_queue) {
        graph_.queues.push_back(taken.name);
    }
    if (option != 0) {
        delays_ += scope_.counts_as_delay(choice, option) ? 1 : 0;
        effort_.charge(steps_per_departure);
        const auto lines = static_cast<std::uint32_t>(graph_.lines.size()) - first_line_;
        graph_.departures.push_back(
            {index, lines, option, clause(taken), is_symbolic(choice, option)});
    }
    return option;
}

std::uint32_t EdgeRecorder::next_answer(std::uint32_t index, const Choice& choice) {
    if (chooser_ != nullptr) {
        const auto option = static_cast<std::uint32_t>(chooser_->choose(choice));
        if (answers_ != nullptr) {
            answers_->at(index).option = option;
        }
        return option;
    }
    if (index == 0) {
        pass_over_known(choice);
    }
    Answers::Answer& answer = answers_->at(index);
    answer.option = option_from(answer.option, choice, index == 0);
    answer.next = option_from(answer.option + 1, choice, index == 0);
    return answer.option;
}

void EdgeRecorder::pass_over_known(const Choice& choice) {
    for (std::uint32_t index = 0; index < choice.options.size() && !known_.empty(); ++index) {
        const Option& option = choice.options[index];
        const auto known = std::find_if(known_.begin(), known_.end(), [&](const KnownEdge& edge) {
            return edge.queue == option.name;
        });
        // The turn has begun, so one option must be taken.
        if (option.commutes && known != known_.end() &&
            passed_over_.size() + 1 < choice.options.size()) {
            passed_over_.push_back({index, option, *known});
        }
    }
}

/// The first option to be tried, from this one on; 0 if there is none.
std::uint32_t EdgeRecorder::option_from(std::uint32_t option, const Choice& choice,
                                        bool is_first) const {
    const auto is_this = [&](const PassedOver& each) { return each.index == option; };
    while (is_first && std::any_of(passed_over_.begin(), passed_over_.end(), is_this)) {
        ++option;
    }
    return scope_.option_from(option, choice, delays_);
}

std::size_t EdgeRecorder::OptionHash::operator()(const Option& option) const {
    constexpr std::size_t spread = 1'000'003;
    return (static_cast<std::size_t>(option.name) * spread + option.phrase.size()) * spread +
           static_cast<std::size_t>(option.time.in_microseconds());
}

bool EdgeRecorder::SameOption::operator()(const Option& left, const Option& right) const {
    return left.name == right.name && left.time == right.time && left.phrase == right.phrase;
}

Label EdgeRecorder::clause(const Option& option) {
    if (option.phrase.empty() || option.time.is_symbolic()) {
        return Label::none;
    }
    const auto [entry, is_new] = clauses_.try_emplace(option);
    if (is_new) {
        effort_.charge(steps_per_new_text);
        entry->second = graph_.texts.intern(describe(option, labels_));
    }
    return entry->second;
}

void EdgeRecorder::record(const Event& event) {
    effort_.charge(steps_per_event);
    if (!is_writing_ || is_at_goal() || effort_.is_spent()) {
        return;
    }
    if (!scope_.goal) {
        add_line(event.text);
    } else if (const std::optional<std::string_view> text = scope_.goal(event)) {
        add_line(*text);
    }
}

void EdgeRecorder::add_line(std::string_view text) {
    const Label line = graph_.texts.intern(text);
    graph_.lines.push_back(line);
    effort_.charge(steps_per_line);
    if (line > newest_text_) {
        newest_text_ = line;
        effort_.charge(steps_per_new_text + steps_per_new_byte * text.size());
    }
    if (line_watcher_) {
        line_watcher_();
    }
}

} // namespace loopsim::explore
