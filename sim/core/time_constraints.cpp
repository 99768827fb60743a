#include "core/time_constraints.h"

#include "core/chooser.h"
#include "core/invariant.h"
#include "core/limits.h"

#include <algorithm>
#include <array>
#include <utility>

namespace loopsim {

namespace {

constexpr std::int64_t millisecond = one_millisecond.in_microseconds();

// A symbolic Duration's word, from the lowest bit: a one, the two variables, the offset.
constexpr unsigned variable_bits = 10;
constexpr unsigned offset_shift = 1 + 2 * variable_bits;
constexpr std::int64_t widest_offset = std::int64_t{1} << (62 - offset_shift + 1);
static_assert(TimeConstraints::most_variables == 1U << variable_bits);

thread_local TimeConstraints::Use* in_use = nullptr;

std::int64_t floor_of(std::int64_t dividend, std::int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

TimeConstraints::Use& use() {
    assert_that(in_use != nullptr, "a symbolic time is used only while its run is stepped");
    return *in_use;
}

} // namespace

TimeConstraints::Use::Use(TimeConstraints& constraints, Chooser* chooser)
    : constraints_(&constraints), chooser_(chooser), outer_(std::exchange(in_use, this)) {}

TimeConstraints::Use::Use(TimeConstraints& constraints, std::vector<Duration>& undecided)
    : constraints_(&constraints), undecided_(&undecided), outer_(std::exchange(in_use, this)) {}

TimeConstraints::Use::~Use() {
    in_use = outer_;
}

TimeConstraints::Difference TimeConstraints::unpack(Duration duration, int sign) {
    const std::int64_t word = duration.word_;
    if (!duration.is_symbolic()) {
        return {.offset = sign * (word >> 1)};
    }
    const auto plus = static_cast<Variable>((word >> 1) & (most_variables - 1));
    const auto minus = static_cast<Variable>((word >> (1 + variable_bits)) & (most_variables - 1));
    const std::int64_t offset = word >> offset_shift;
    return sign > 0 ? Difference{plus, minus, offset} : Difference{minus, plus, -offset};
}

Duration TimeConstraints::pack(const Difference& difference) {
    const auto [plus, minus, offset] = difference;
    // No variable brings "never" any nearer.
    if (plus == minus || offset > Time::never().since_start().in_microseconds() / 2) {
        return Duration::microseconds(offset);
    }
    if (offset >= widest_offset || offset < -widest_offset) {
        return Duration::microseconds(value(difference));
    }
    return Duration(offset * (std::int64_t{1} << offset_shift) +
                    (minus << (1 + variable_bits) | plus << 1U | 1U));
}

std::int64_t TimeConstraints::most(const Difference& difference) const {
    const auto [plus, minus, offset] = difference;
    return offset + (plus == minus ? 0 : millisecond * bound(plus, minus));
}

std::int64_t TimeConstraints::least(const Difference& difference) const {
    return -most({difference.minus, difference.plus, -difference.offset});
}

/// Exact if a variable cancels out, and otherwise perhaps too high.
std::int64_t TimeConstraints::most_of_sum(Difference one, Difference other) const {
    const std::int64_t as_given = most(one) + most(other);
    std::swap(one.minus, other.minus);
    return std::min(as_given, most(one) + most(other));
}

void TimeConstraints::grow() {
    const std::size_t stride = std::max<std::size_t>(4, 2 * stride_);
    std::vector<std::int64_t> bounds(stride * stride);
    for (Variable row = 0; row < variables_; ++row) {
        std::copy_n(&bound(row, 0), variables_, &bounds[row * stride]);
    }
    bounds_ = std::move(bounds);
    stride_ = stride;
    variables_ = std::max<Variable>(variables_, 1);
}

Duration TimeConstraints::add_duration(Time now, Duration shortest, Duration longest) {
    if (variables_ == most_variables) {
        throw TooManyOpenDurations{};
    }
    if (variables_ == stride_) {
        grow();
    }
    const Variable start = unpack(now.since_start()).plus;
    const Variable end = variables_++;
    const std::int64_t from = shortest.in_whole_milliseconds();
    const std::int64_t to = most(unpack(longest)) / millisecond;
    for (Variable other = 0; other < end; ++other) {
        bound(end, other) = bound(start, other) + to;
        bound(other, end) = bound(other, start) - from;
    }
    work_ += end;
    const Duration duration = pack({end, start, 0});
    require(duration, longest);
    return duration;
}

void TimeConstraints::tighten(Variable plus, Variable minus, std::int64_t limit) {
    if (plus == minus || limit >= bound(plus, minus)) {
        return;
    }
    assert_that(limit + bound(minus, plus) >= 0, "the constraints on times have a solution");
    for (Variable row = 0; row < variables_; ++row) {
        const std::int64_t through = bound(row, plus) + limit;
        if (through < bound(row, minus)) {
            for (Variable column = 0; column < variables_; ++column) {
                bound(row, column) = std::min(bound(row, column), through + bound(minus, column));
            }
            work_ += variables_;
        }
    }
    work_ += variables_;
}

bool TimeConstraints::allows(Duration left, Duration right) const {
    return most_of_sum(unpack(right), unpack(left, -1)) >= 0;
}

void TimeConstraints::require(Duration left, Duration right) {
    const Difference excess = sum(unpack(left), unpack(right, -1));
    tighten(excess.plus, excess.minus, floor_of(-excess.offset, millisecond));
}

Duration TimeConstraints::fix_near(Duration duration, Duration wanted) {
    const Difference difference = unpack(duration);
    const Duration fixed = Duration::microseconds(
        std::clamp(wanted.in_microseconds(), least(difference), most(difference)));
    require(duration, fixed);
    require(fixed, duration);
    return fixed;
}

bool TimeConstraints::is_negative(const Difference& difference) {
    const std::int64_t highest = most(difference);
    const std::int64_t lowest = least(difference);
    if (highest < 0 || lowest >= 0) {
        return highest < 0;
    }
    if (use().undecided_ != nullptr) {
        use().undecided_->push_back(pack(difference));
        return false;
    }
    // The answer that leaves more values comes first, so that a search comes to it first.
    static constexpr std::array<Option, 2> options{};
    const bool is_so =
        (use().chooser_->choose({ChoiceKind::comparison, {}, options}) == 0) == (-lowest > highest);
    const std::int64_t limit = floor_of(-difference.offset - 1, millisecond);
    if (is_so) {
        tighten(difference.plus, difference.minus, limit);
    } else {
        tighten(difference.minus, difference.plus, -limit - 1);
    }
    return is_so;
}

/// For a sum of four variables, which the matrix cannot hold. Pairs them so that `one` has the
/// fewest values, and halves those.
void TimeConstraints::narrow_one_of(Difference& one, Difference& other) {
    const auto width = [&](Variable plus, Variable minus) {
        return most({plus, minus}) - least({plus, minus});
    };
    if (std::min(width(one.plus, other.minus), width(other.plus, one.minus)) <
        std::min(width(one.plus, one.minus), width(other.plus, other.minus))) {
        std::swap(one.minus, other.minus);
    }
    if (width(other.plus, other.minus) < width(one.plus, one.minus)) {
        std::swap(one, other);
    }
    const std::int64_t lowest = least(one);
    if (lowest == most(one)) {
        one = {.offset = lowest};
    } else if (use().undecided_ != nullptr) {
        use().undecided_->push_back(pack(std::exchange(one, {})));
    } else {
        is_negative({one.plus, one.minus, one.offset - (lowest + most(one) + 1) / 2});
    }
}

TimeConstraints::Difference TimeConstraints::sum(Difference one, Difference other) {
    for (;; narrow_one_of(one, other)) {
        const std::int64_t offset = one.offset + other.offset;
        if (one.plus == one.minus) {
            return {other.plus, other.minus, offset};
        }
        if (other.plus == other.minus) {
            return {one.plus, one.minus, offset};
        }
        if (one.plus == other.minus) {
            return {other.plus, one.minus, offset};
        }
        if (other.plus == one.minus) {
            return {one.plus, other.minus, offset};
        }
    }
}

bool TimeConstraints::is_less(Duration left, Duration right) {
    // The bounds often tell, even where the difference has four variables.
    if (most_of_sum(unpack(left), unpack(right, -1)) < 0) {
        return true;
    }
    return most_of_sum(unpack(right), unpack(left, -1)) > 0 &&
           is_negative(sum(unpack(left), unpack(right, -1)));
}

/// By bisection.
std::int64_t TimeConstraints::floor_quotient(const Difference& difference, std::int64_t divisor) {
    for (;;) {
        const std::int64_t lowest = floor_of(least(difference), divisor);
        const std::int64_t highest = floor_of(most(difference), divisor);
        if (lowest == highest) {
            return lowest;
        }
        if (use().undecided_ != nullptr) {
            use().undecided_->push_back(pack(difference));
            return 0;
        }
        const std::int64_t middle = lowest + (highest - lowest + 1) / 2;
        is_negative({difference.plus, difference.minus, difference.offset - middle * divisor});
    }
}

std::int64_t TimeConstraints::value(const Difference& difference) {
    return difference.offset +
           millisecond * floor_quotient({difference.plus, difference.minus}, millisecond);
}

// Each duration is told by the instant that lies that far from now, so that it does not matter
// which variables it is made of, or whether it is made of any.
void TimeConstraints::describe(Time now, std::span<const Duration> durations,
                               std::vector<std::uint64_t>& shape,
                               std::vector<std::int64_t>& bounds) const {
    // The bounds are as many as the rows, squared. In a long list, one variable has one row.
    constexpr std::size_t most_told_apart = 24;
    enum Form : std::uint8_t { ahead, behind, between, endless };
    const Difference origin = unpack(now.since_start());
    std::vector<Difference> rows{origin};
    const auto add_instant = [&](Variable variable, std::int64_t offset) {
        const auto row = durations.size() <= most_told_apart
                             ? rows.end()
                             : std::find_if(rows.begin(), rows.end(), [&](const Difference& each) {
                                   return each.plus == variable;
                               });
        shape.push_back(static_cast<std::uint64_t>(row - rows.begin()));
        if (row == rows.end()) {
            shape.push_back(
                static_cast<std::uint64_t>(offset - floor_of(offset, millisecond) * millisecond));
            rows.push_back({variable, 0, origin.offset + offset});
        } else {
            shape.push_back(static_cast<std::uint64_t>(origin.offset + offset - row->offset));
        }
    };
    for (const Duration duration : durations) {
        const auto [plus, minus, offset] = unpack(duration);
        if (std::abs(offset) >= widest_offset) {
            shape.insert(shape.end(), {endless, static_cast<std::uint64_t>(offset)});
        } else if (plus == minus || minus == origin.plus) {
            shape.push_back(ahead);
            add_instant(plus == minus ? origin.plus : plus, offset);
        } else if (plus == origin.plus) {
            shape.push_back(behind);
            add_instant(minus, -offset);
        } else {
            shape.push_back(between);
            add_instant(plus, offset);
            add_instant(minus, 0);
        }
    }
    for (const Difference& row : rows) {
        for (const Difference& column : rows) {
            bounds.push_back(most({row.plus, column.plus, row.offset - column.offset}));
        }
    }
}

std::int64_t TimeConstraints::take_work() {
    return std::exchange(work_, 0);
}

bool Duration::symbolic_less(Duration left, Duration right) {
    return use().constraints_->is_less(left, right);
}

bool Duration::symbolic_surely_at_most(Duration left, Duration right) {
    return use().constraints_->most_of_sum(TimeConstraints::unpack(left),
                                           TimeConstraints::unpack(right, -1)) <= 0;
}

Duration Duration::symbolic_sum(Duration left, Duration right, int sign) {
    TimeConstraints& constraints = *use().constraints_;
    return constraints.pack(
        constraints.sum(TimeConstraints::unpack(left), TimeConstraints::unpack(right, sign)));
}

std::int64_t Duration::symbolic_quotient(Duration left, Duration right) {
    const std::int64_t divisor = right.in_microseconds();
    const int sign = left < Duration{} ? -1 : 1;
    return sign * use().constraints_->floor_quotient(TimeConstraints::unpack(left, sign), divisor);
}

Duration Duration::symbolic_remainder(Duration left, Duration right) {
    // The variables are whole milliseconds, so they leave no remainder of their own.
    if (right.is_identical_to(one_millisecond) && left >= Duration{}) {
        const std::int64_t offset = TimeConstraints::unpack(left).offset;
        return microseconds(offset - floor_of(offset, millisecond) * millisecond);
    }
    return left - right * (left / right);
}

std::int64_t Duration::symbolic_value(Duration duration) {
    return use().constraints_->value(TimeConstraints::unpack(duration));
}

} // namespace loopsim
