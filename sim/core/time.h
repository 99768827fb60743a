#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace loopsim {

/// A length of virtual time, in whole microseconds.
///
/// In a search it may be symbolic: it depends on an open duration whose value is not picked yet.
/// Arithmetic keeps it so. A comparison that could go either way is then a choice, and the search
/// takes both. TimeConstraints does all that, so the hosts' rules are written once for both kinds.
class Duration {
public:
    constexpr Duration() = default;

    static constexpr Duration microseconds(std::int64_t count) { return Duration(count * 2); }
    static constexpr Duration milliseconds(std::int64_t count) {
        return microseconds(count * 1000);
    }
    static constexpr Duration seconds(std::int64_t count) { return milliseconds(count * 1000); }

    constexpr bool is_symbolic() const { return (word_ & 1) != 0; }
    /// Of a symbolic one, a search tries every value. Compare it instead, where that will do.
    constexpr std::int64_t in_microseconds() const {
        return is_symbolic() ? symbolic_value(*this) : word_ >> 1;
    }
    constexpr std::int64_t in_whole_milliseconds() const { return in_microseconds() / 1000; }
    /// Whether the two are equal whatever the open durations are. This is never a choice.
    constexpr bool is_identical_to(Duration other) const { return word_ == other.word_; }

    constexpr bool operator<(Duration other) const {
        return are_known(other) ? word_ < other.word_ : symbolic_less(*this, other);
    }
    constexpr bool operator>(Duration other) const { return other < *this; }
    constexpr bool operator<=(Duration other) const { return !(other < *this); }
    constexpr bool operator>=(Duration other) const { return !(*this < other); }
    constexpr bool operator==(Duration other) const {
        return word_ == other.word_ || (!are_known(other) && *this <= other && other <= *this);
    }
    constexpr std::strong_ordering operator<=>(Duration other) const {
        return *this < other   ? std::strong_ordering::less
               : other < *this ? std::strong_ordering::greater
                               : std::strong_ordering::equal;
    }
    /// Whether `<=` holds whatever the open durations are. This is never a choice.
    constexpr bool is_surely_at_most(Duration other) const {
        return are_known(other) ? word_ <= other.word_ : symbolic_surely_at_most(*this, other);
    }

    constexpr Duration operator+(Duration other) const {
        return are_known(other) ? Duration(word_ + other.word_) : symbolic_sum(*this, other, 1);
    }
    constexpr Duration operator-(Duration other) const {
        return are_known(other) ? Duration(word_ - other.word_) : symbolic_sum(*this, other, -1);
    }
    constexpr Duration operator%(Duration other) const {
        return are_known(other) ? Duration(word_ % other.word_) : symbolic_remainder(*this, other);
    }
    constexpr Duration operator*(std::int64_t factor) const {
        return microseconds(in_microseconds() * factor);
    }
    constexpr std::int64_t operator/(Duration other) const {
        return are_known(other) ? word_ / other.word_ : symbolic_quotient(*this, other);
    }
    constexpr Duration& operator+=(Duration other) { return *this = *this + other; }
    constexpr Duration& operator-=(Duration other) { return *this = *this - other; }

private:
    friend class TimeConstraints;

    constexpr explicit Duration(std::int64_t word) : word_(word) {}
    constexpr bool are_known(Duration other) const { return ((word_ | other.word_) & 1) == 0; }

    // Each asks the TimeConstraints of the run that this thread is stepping.
    [[gnu::cold]] static bool symbolic_less(Duration left, Duration right);
    [[gnu::cold]] static bool symbolic_surely_at_most(Duration left, Duration right);
    [[gnu::cold]] static Duration symbolic_sum(Duration left, Duration right, int sign);
    [[gnu::cold]] static Duration symbolic_remainder(Duration left, Duration right);
    [[gnu::cold]] static std::int64_t symbolic_quotient(Duration left, Duration right);
    [[gnu::cold]] static std::int64_t symbolic_value(Duration duration);

    /// Twice the microseconds or, if it is odd, what TimeConstraints has packed into it.
    std::int64_t word_ = 0;
};

/// An instant on the virtual clock. A run starts at Time{}.
class Time {
public:
    constexpr Time() = default;
    constexpr explicit Time(Duration since_start) : since_start_(since_start) {}

    /// Later than any instant a run reaches, with room left to add a delay.
    static constexpr Time never() {
        return Time(Duration::microseconds(std::numeric_limits<std::int64_t>::max() / 8));
    }

    constexpr Duration since_start() const { return since_start_; }

    constexpr bool operator<(Time other) const { return since_start_ < other.since_start_; }
    constexpr bool operator>(Time other) const { return other < *this; }
    constexpr bool operator<=(Time other) const { return !(other < *this); }
    constexpr bool operator>=(Time other) const { return !(*this < other); }
    constexpr auto operator<=>(const Time&) const = default;
    constexpr bool is_symbolic() const { return since_start_.is_symbolic(); }
    constexpr bool is_surely_at_most(Time other) const {
        return since_start_.is_surely_at_most(other.since_start_);
    }
    constexpr Time operator+(Duration delay) const { return Time(since_start_ + delay); }
    constexpr Time operator-(Duration delay) const { return Time(since_start_ - delay); }
    constexpr Duration operator-(Time other) const { return since_start_ - other.since_start_; }
    constexpr Time& operator+=(Duration delay) { return *this = *this + delay; }

private:
    Duration since_start_;
};

inline constexpr Duration one_millisecond = Duration::milliseconds(1);

/// std::max and std::min for a Time or a Duration, which spare a search the question whether the
/// two are equal.
template <class Value> constexpr Value later_of(Value one, Value other) {
    return one.is_surely_at_most(other) ? other : other <= one ? one : other;
}
template <class Value> constexpr Value earlier_of(Value one, Value other) {
    return one.is_surely_at_most(other) ? one : other <= one ? other : one;
}

/// Raises a statistic. A run with symbolic times shows none, so it asks nothing for one.
constexpr void raise_to(Duration& worst, Duration seen) {
    worst = !seen.is_symbolic() && worst < seen ? seen : worst;
}

/// How long something takes: a given time, or any whole number of milliseconds in a range.
struct DurationRange {
    constexpr DurationRange() = default;
    /// A given time is a range, as far as its users are concerned.
    constexpr DurationRange(Duration given) : shortest(given), longest(given), usual(given) {}
    constexpr DurationRange(Duration from, Duration to, Duration plain)
        : shortest(from), longest(to), usual(plain) {}

    constexpr bool is_open() const { return !shortest.is_identical_to(longest); }
    /// The same range, with the value in it that is nearest to `wanted` as its usual one.
    constexpr DurationRange usually(Duration wanted) const {
        return {shortest, longest, earlier_of(later_of(wanted, shortest), longest)};
    }

    Duration shortest;
    Duration longest;
    /// What a plain run takes.
    Duration usual;
};

/// Milliseconds with no trailing zeros and no unit: "16.667", "5".
std::string milliseconds_text(Duration duration);

/// "16.667 ms"
std::string to_text(Duration duration);
std::string to_text(Time time);
/// "10..200 ms", or "10 ms" if it is not open.
std::string to_text(const DurationRange& range);

/// Reads "5", "0.25", "5ms", "5 ms", "2s" or "250us". Throws InputError, with no position, for
/// anything else: a negative time, a fraction of a microsecond, more than limits::virtual_time.
Duration parse_duration(std::string_view text);
/// The same, or two of them with `..` between, of which a plain run takes the first.
DurationRange parse_duration_range(std::string_view text);

} // namespace loopsim
