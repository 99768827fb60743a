#pragma once

#include "core/time.h"

#include <cstddef>
#include <cstdint>
#include <exception>
#include <span>
#include <vector>

namespace loopsim {

class Chooser;

/// Ends a run that has more open durations than TimeConstraints can tell apart.
class TooManyOpenDurations : public std::exception {};

/// What a run has learned about its symbolic times.
///
/// Each open duration adds a variable: the whole millisecond in which it ends. Variable 0 is the
/// start of the run. A symbolic Duration is one variable less another, plus a constant, so to
/// compare two is to bound the difference of two variables. Those bounds are kept in a difference
/// bound matrix, as for the zones of a timed automaton:
/// https://en.wikipedia.org/wiki/Difference_bound_matrix
class TimeConstraints {
public:
    static constexpr std::size_t most_variables = 1024;

    /// While one exists, this thread's symbolic times belong to these constraints.
    class Use {
    public:
        /// `chooser` decides each comparison that could go either way.
        Use(TimeConstraints& constraints, Chooser* chooser);
        /// Nothing is decided: what would need a choice is added to `undecided`.
        Use(TimeConstraints& constraints, std::vector<Duration>& undecided);
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use();

    private:
        friend class TimeConstraints;
        friend class Duration;

        TimeConstraints* constraints_;
        Chooser* chooser_ = nullptr;
        std::vector<Duration>* undecided_ = nullptr;
        Use* outer_;
    };

    /// A new symbolic duration, that starts at `now`. `longest` may be symbolic itself.
    Duration add_duration(Time now, Duration shortest, Duration longest);

    /// Whether `left <= right` can hold.
    bool allows(Duration left, Duration right) const;
    /// From now on `left <= right`. It must be allowed.
    void require(Duration left, Duration right);
    /// The value nearest to `wanted` that it can have, which it has from now on.
    Duration fix_near(Duration duration, Duration wanted);

    /// For a fingerprint: adds to `bounds` what is known of the durations, and to `shape` what each
    /// bound is of. Of two lists with one shape, that with no higher bound has no other values.
    void describe(Time now, std::span<const Duration> durations, std::vector<std::uint64_t>& shape,
                  std::vector<std::int64_t>& bounds) const;

    /// The entries of the matrix that have been visited since this was last called.
    std::int64_t take_work();
    std::size_t size_in_words() const { return bounds_.size(); }

private:
    friend class Duration;
    using Variable = std::uint32_t;

    /// 1 ms * (plus - minus) + offset, in microseconds.
    struct Difference {
        Variable plus = 0;
        Variable minus = 0;
        std::int64_t offset = 0;
    };

    static Difference unpack(Duration duration, int sign = 1);
    Duration pack(const Difference& difference);

    /// The most that `plus - minus` can be.
    std::int64_t& bound(Variable plus, Variable minus) { return bounds_[plus * stride_ + minus]; }
    std::int64_t bound(Variable plus, Variable minus) const {
        return bounds_[plus * stride_ + minus];
    }
    std::int64_t most(const Difference& difference) const;
    std::int64_t least(const Difference& difference) const;
    std::int64_t most_of_sum(Difference one, Difference other) const;
    void tighten(Variable plus, Variable minus, std::int64_t limit);
    void grow();

    // These may ask the chooser.
    bool is_negative(const Difference& difference);
    bool is_less(Duration left, Duration right);
    Difference sum(Difference one, Difference other);
    void narrow_one_of(Difference& one, Difference& other);
    std::int64_t floor_quotient(const Difference& difference, std::int64_t divisor);
    std::int64_t value(const Difference& difference);

    /// Closed: no bound can be lowered by going through a third variable.
    std::vector<std::int64_t> bounds_;
    std::size_t stride_ = 0;
    Variable variables_ = 0;
    std::int64_t work_ = 0;
};

} // namespace loopsim
