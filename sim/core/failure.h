#pragma once

#include "core/source.h"
#include "core/time.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace loopsim {

/// Something that went wrong in the simulated program, and that it did not handle.
struct Failure {
    enum class Kind : std::uint8_t {
        exception,
        rejection,
        assertion,
        exit_status,
        unsettled_await
    };

    Kind kind = Kind::exception;
    /// "Uncaught TypeError: x is null". It may hold a user's text.
    std::string message{};
    SourcePosition position{};
    Time time{};

    /// Two orders fail alike whatever the time.
    bool is_like(const Failure& other) const {
        return message == other.message && position == other.position;
    }
};

inline Failure unsettled_await(SourcePosition position) {
    return {Failure::Kind::unsettled_await, "A top-level await never ends", position};
}

/// "exception", "exit-status", …
std::string_view to_text(Failure::Kind kind);

} // namespace loopsim
