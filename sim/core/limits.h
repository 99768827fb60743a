#pragma once

#include "core/source.h"
#include "core/time.h"

#include <cstddef>
#include <cstdint>
#include <exception>

namespace loopsim {

namespace limits {

inline constexpr std::size_t source_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t pending_microtasks = std::size_t{1} << 22U;
/// Entries in any other queue, list of timers or list of listeners.
inline constexpr std::size_t pending_work = std::size_t{1} << 21U;
/// Promises, reactions and suspended async functions that can still be reached.
inline constexpr std::size_t live_promises = std::size_t{1} << 24U;
inline constexpr std::uint32_t stack_frames = 10'000;
/// Callbacks that a host calls from inside one another, which use the native stack.
inline constexpr std::uint32_t nested_callbacks = 500;
/// A hundred years, so that every time is exact as a JSON number.
inline constexpr Duration virtual_time = Duration::seconds(std::int64_t{100} * 365 * 24 * 3600);
inline constexpr std::uint64_t default_steps = 50'000'000;
inline constexpr Duration default_slack = Duration::milliseconds(4);
/// Each millisecond of slack is one more option at every timing choice.
inline constexpr Duration most_slack = Duration::seconds(2);
inline constexpr Duration longest_range = Duration::seconds(std::int64_t{24} * 3600);

/// For JavaScript that does not say how long a request or a file operation takes.
inline constexpr DurationRange default_request_time{one_millisecond, Duration::seconds(2),
                                                    one_millisecond};
inline constexpr DurationRange default_file_time{{}, Duration::milliseconds(100), {}};
/// What a plain run gives such a request, and a FileReader.
inline constexpr Duration usual_request_time = Duration::milliseconds(10);

} // namespace limits

enum class Limit : std::uint8_t { steps, stack_depth, pending_work, virtual_time, memory };

/// Unwinds a run that went past a limit. The run's World turns it into an Outcome.
class LimitReached : public std::exception {
public:
    explicit LimitReached(Limit limit, SourcePosition position = {})
        : limit_(limit), position_(position) {}

    Limit limit() const { return limit_; }
    SourcePosition position() const { return position_; }
    const char* what() const noexcept override { return "a limit was reached"; }

private:
    Limit limit_;
    SourcePosition position_;
};

} // namespace loopsim
