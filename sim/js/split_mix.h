#pragma once

#include <cstdint>

// SplitMix64: https://prng.di.unimi.it/splitmix64.c

namespace loopsim::js {

inline constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;

constexpr std::uint64_t mixed(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D0'49BB'1331'11EB;
    return bits ^ (bits >> 31U);
}

} // namespace loopsim::js
