#include "core/time.h"

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace loopsim {

namespace {

std::optional<Duration> unit_named(std::string_view typed) {
    const std::string unit = lower_case(trimmed(typed));
    if (unit.empty() || unit == "ms") {
        return one_millisecond;
    }
    if (unit == "s") {
        return Duration::seconds(1);
    }
    // The micro sign and the Greek letter look the same.
    if (unit == "us" || unit == "\u00b5s" || unit == "\u03bcs") {
        return Duration::microseconds(1);
    }
    return std::nullopt;
}

std::string milliseconds_with(Duration duration, std::string_view suffix) {
    std::array<char, 32> text;
    char* end = text.data();
    if (duration < Duration{}) {
        *end++ = '-';
    }
    const std::int64_t count = std::abs(duration.in_microseconds());
    end = std::to_chars(end, end + 20, count / 1000).ptr;
    if (count % 1000 != 0) {
        *end++ = '.';
    }
    for (std::int64_t rest = count % 1000; rest != 0; rest = rest % 100 * 10) {
        *end++ = static_cast<char>('0' + rest / 100);
    }
    return {text.data(), std::copy(suffix.begin(), suffix.end(), end)};
}

} // namespace

std::string milliseconds_text(Duration duration) {
    return milliseconds_with(duration, "");
}

std::string to_text(Duration duration) {
    return milliseconds_with(duration, " ms");
}

std::string to_text(Time time) {
    return to_text(time.since_start());
}

std::string to_text(const DurationRange& range) {
    return (range.is_open() ? milliseconds_text(range.shortest) + ".." : "") +
           to_text(range.longest);
}

Duration parse_duration(std::string_view text) {
    text = trimmed(text);
    const char* const last = text.data() + text.size();
    double number = 0;
    const auto [rest, error] = std::from_chars(text.data(), last, number);
    const std::optional<Duration> unit = unit_named({rest, last});
    if (error != std::errc{} || !unit || !std::isfinite(number)) {
        throw InputError(fmt::format("`{}` is not a time", text),
                         "write milliseconds (5, 0.25), or give a unit (5ms, 2s, 250us)");
    }
    if (number < 0) {
        throw InputError(fmt::format("`{}` is negative, and a time cannot be", text));
    }
    const double microseconds = number * static_cast<double>(unit->in_microseconds());
    if (microseconds > static_cast<double>(limits::virtual_time.in_microseconds())) {
        throw InputError(fmt::format("`{}` is past the limit on virtual time, 100 years", text));
    }
    const double rounding_error = std::max(1e-6, microseconds * 1e-15);
    if (std::abs(microseconds - std::round(microseconds)) > rounding_error) {
        throw InputError(fmt::format("`{}` is finer than the clock", text),
                         "the clock counts whole microseconds: 0.001 ms");
    }
    return Duration::microseconds(std::llround(microseconds));
}

DurationRange parse_duration_range(std::string_view text) {
    text = trimmed(text);
    const std::size_t dots = text.find("..");
    if (dots == std::string_view::npos) {
        return parse_duration(text);
    }
    const std::string_view from = trimmed(text.substr(0, dots));
    const std::string_view to = trimmed(text.substr(dots + 2));
    if (from.empty() || to.empty() || to.starts_with('.')) {
        throw InputError(fmt::format("`{}` is not a range", text),
                         "write both ends, with two dots between them: 10..200, or 1ms..2s");
    }
    const DurationRange range{parse_duration(from), parse_duration(to), parse_duration(from)};
    if (range.shortest > range.longest) {
        throw InputError(fmt::format("the range `{}` ends before it starts", text),
                         "put the shorter time first; a time with no unit is in milliseconds");
    }
    if (range.shortest % one_millisecond != Duration{} ||
        range.longest % one_millisecond != Duration{}) {
        throw InputError(fmt::format("the range `{}` has a fraction of a millisecond", text),
                         "the ends of a range are whole milliseconds");
    }
    if (range.longest > limits::longest_range) {
        throw InputError(fmt::format("`{}` is past the limit on a range, 24 hours", text));
    }
    return range;
}

} // namespace loopsim
