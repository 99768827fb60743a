#pragma once

namespace loopsim {

/// Throws std::logic_error: a fault in loopsim, whatever the input was.
[[noreturn]] void invariant_failed(const char* invariant);

/// Checked in every build, since a result that follows a broken invariant must not be shown.
constexpr void assert_that(bool holds, const char* invariant) {
    if (!holds) [[unlikely]] {
        invariant_failed(invariant);
    }
}

} // namespace loopsim
