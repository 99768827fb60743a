#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

namespace loopsim::testing {

inline constexpr std::array hosts{"browser", "browser-2023", "chromium", "firefox",
                                  "node10",  "node18",       "node20",   "node"};

/// Random programs for each host. LOOPSIM_ROUNDS asks for a longer hunt.
inline std::uint64_t rounds() {
    const char* asked = std::getenv("LOOPSIM_ROUNDS");
    return asked == nullptr ? 25 : std::strtoull(asked, nullptr, 10);
}

} // namespace loopsim::testing
