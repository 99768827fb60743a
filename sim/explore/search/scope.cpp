#include "explore/search/scope.h"

#include <algorithm>

namespace loopsim::explore {

namespace {

Duration delay_of(const Choice& choice, std::size_t option) {
    const bool is_paid = choice.kind == ChoiceKind::unseen_time ||
                         choice.kind == ChoiceKind::reading ||
                         choice.kind == ChoiceKind::lateness || choice.kind == ChoiceKind::agent;
    return is_paid ? choice.options[option].time : Duration{};
}

bool is_sampled(const DelaySample& sample, std::uint32_t option, const Choice& choice) {
    const auto amount = std::upper_bound(sample.amounts.begin(), sample.amounts.end(),
                                         delay_of(choice, option - 1));
    return choice.kind == ChoiceKind::agent || option + 1 == choice.options.size() ||
           (amount != sample.amounts.end() && *amount <= delay_of(choice, option));
}

} // namespace

bool Scope::counts_as_delay(const Choice& choice, std::size_t option) const {
    return delays && delay_of(choice, option) > Duration{};
}

std::uint32_t Scope::option_from(std::uint32_t option, const Choice& choice,
                                 std::uint32_t delayed) const {
    const auto last = static_cast<std::uint32_t>(choice.size() - 1);
    if (option == 0 || option > last || (choice.kind == ChoiceKind::paint && !varies_paints) ||
        (choice.kind == ChoiceKind::reading && !varies_readings)) {
        return 0;
    }
    if (choice.kind == ChoiceKind::timing) {
        // One symbolic run stands for many whose durations are varied.
        return delays ? 0 : last;
    }
    if (choice.kind == ChoiceKind::random) {
        // The two ends and the middle. Seeded runs try the rest.
        const std::uint32_t middle = (1 + last) / 2;
        return option == 1 ? 1 : option <= middle ? middle : last;
    }
    for (; option <= last; ++option) {
        if (!counts_as_delay(choice, option) ||
            (delayed < delays->most_per_run && is_sampled(*delays, option, choice))) {
            return option;
        }
    }
    return 0;
}

} // namespace loopsim::explore
