#include "core/schedule.h"

#include "core/error.h"
#include "core/text.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <charconv>
#include <optional>
#include <random>

namespace loopsim {

namespace {

constexpr std::string_view no_deviation = "default";

[[noreturn]] void refuse_misfit(std::string_view why) {
    throw InputError(
        fmt::format("the schedule does not fit this run: {}", why),
        "a schedule holds for the input, host, slack and ranges that `loopsim explore` had");
}

/// Takes a number, and the separator after it unless the text ends there.
template <class Number> bool take_number(std::string_view& text, Number& number, char separator) {
    const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(static_cast<std::size_t>(rest - text.data()));
    if (text.size() > 1 && text.front() == separator) {
        text.remove_prefix(1);
        return error == std::errc{};
    }
    return error == std::errc{} && text.empty();
}

} // namespace

std::string to_text(const Schedule& schedule) {
    std::string text;
    for (const Deviation& deviation : schedule) {
        text += fmt::format("{}{}.{}", text.empty() ? "" : "-", deviation.choice, deviation.option);
    }
    return text.empty() ? std::string(no_deviation) : text;
}

Schedule parse_schedule(std::string_view text) {
    Schedule schedule;
    std::string_view rest = trimmed(text);
    if (lower_case(rest) == no_deviation) {
        return schedule;
    }
    do {
        Deviation next;
        if (!take_number(rest, next.choice, '.') || !take_number(rest, next.option, '-') ||
            (!schedule.empty() && next.choice <= schedule.back().choice)) {
            throw InputError(fmt::format("`{}` is not a schedule", text),
                             "`loopsim explore` prints schedules, such as 3.1-7.2 or default");
        }
        schedule.push_back(next);
    } while (!rest.empty());
    return schedule;
}

std::size_t ScheduleChooser::choose(const Choice& choice) {
    const std::uint64_t index = choices_++;
    if (used_ == schedule_.size() || schedule_[used_].choice != index) {
        return 0;
    }
    const std::size_t option = schedule_[used_++].option;
    if (option >= choice.size()) {
        refuse_misfit(fmt::format("choice {} has no option {}", index, option));
    }
    return option;
}

void ScheduleChooser::check_all_used() const {
    if (used_ < schedule_.size()) {
        refuse_misfit(fmt::format("the run ends before choice {}", schedule_[used_].choice));
    }
}

/// The standard fixes this engine's output, though not that of its distributions.
struct SeededChooser::Generator {
    std::mt19937_64 next;
    /// In eighths: how often this run leaves a value as it usually is. Some races need one thing
    /// to be slow and all else as usual, and some need everything stirred.
    std::optional<std::uint64_t> calm{};

    std::size_t value_for(const Choice& choice) {
        if (!calm) {
            constexpr std::array<std::uint64_t, 4> calms{0, 0, 4, 7};
            calm = calms[next() % calms.size()];
        }
        if (next() % 8 < *calm) {
            return 0;
        }
        const std::uint64_t values = choice.size() - 1;
        switch (next() % 8) {
        case 0:
            return 1;
        case 1:
            return values;
        case 2:
        case 3: {
            // As likely to be within ten milliseconds as from ten to a hundred.
            const std::uint64_t halvings =
                next() % static_cast<std::uint64_t>(std::bit_width(values));
            return 1 + next() % (values >> halvings);
        }
        default:
            return 1 + next() % values;
        }
    }
};

SeededChooser::SeededChooser(std::uint64_t seed)
    : generator_(std::make_unique<Generator>(Generator{std::mt19937_64(seed)})) {}

SeededChooser::~SeededChooser() = default;

std::size_t SeededChooser::choose(const Choice& choice) {
    if (choice.kind == ChoiceKind::timing) {
        return static_cast<std::size_t>(TimingMode::varied);
    }
    if (choice.kind == ChoiceKind::duration || choice.kind == ChoiceKind::random) {
        return generator_->value_for(choice);
    }
    // An even draw would spend all the slack on a run's first few questions.
    const bool spends_slack = choice.kind == ChoiceKind::unseen_time ||
                              choice.kind == ChoiceKind::reading ||
                              choice.kind == ChoiceKind::lateness;
    if (spends_slack && generator_->next() % 2 == 0) {
        return 0;
    }
    return generator_->next() % choice.options.size();
}

} // namespace loopsim
