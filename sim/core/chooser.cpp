#include "core/chooser.h"

#include <fmt/core.h>

namespace loopsim {

Option Choice::option(std::size_t index) const {
    if (index < options.size()) {
        return options[index];
    }
    Option longer = options.back();
    longer.time += one_millisecond * static_cast<std::int64_t>(index - options.size() + 1);
    return longer;
}

std::string describe(const Option& option, const Labels& labels) {
    const std::string_view name = labels.text(option.name);
    const std::string time = to_text(option.time);
    return fmt::format(
        fmt::runtime(option.phrase), fmt::arg("name", name), fmt::arg("time", time),
        fmt::arg("seconds", static_cast<double>(option.time.in_whole_milliseconds()) / 1000));
}

} // namespace loopsim
