#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace loopsim {

/// Whether every byte is printable ASCII, and none of `Excluded`. Such text needs no escapes and
/// takes a column for each byte. The writers ask this of every line, so it reads 16 bytes at once.
template <char... Excluded> bool is_plain_ascii(std::string_view text) {
    using Half = std::uint64_t;
    using Halves [[gnu::vector_size(16)]] = Half;
    using Bytes [[gnu::vector_size(16)]] = char;
    const auto are_others = [](auto bytes) {
        return (((bytes < ' ') | (bytes > '~')) | ... | (bytes == Excluded));
    };
    if (text.size() < sizeof(Half)) {
        int others = 0;
        for (const char byte : text) {
            others |= are_others(byte);
        }
        return others == 0;
    }
    const std::size_t last = text.size() - sizeof(Half);
    const auto half_at = [&](std::size_t start) {
        Half half = 0;
        std::memcpy(&half, text.data() + (start < last ? start : last), sizeof half);
        return half;
    };
    for (std::size_t start = 0; start < text.size(); start += sizeof(Bytes)) {
        const Halves halves = {half_at(start), half_at(start + sizeof(Half))};
        const auto others = reinterpret_cast<Halves>(are_others(reinterpret_cast<Bytes>(halves)));
        if ((others[0] | others[1]) != 0) {
            return false;
        }
    }
    return true;
}

} // namespace loopsim
