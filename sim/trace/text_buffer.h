#pragma once

#include "core/output.h"
#include "trace/json_text.h"

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace loopsim::trace {

/// A piece that is added as a JSON string.
struct Quoted {
    std::string_view text;
};

/// Text that is put together from short pieces, many millions of times over.
class TextBuffer {
public:
    template <class... Pieces> [[gnu::always_inline]] void add(const Pieces&... pieces) {
        (add_piece(pieces), ...);
    }

    std::string_view view() const { return {memory_.data(), size_}; }
    std::size_t size() const { return size_; }
    /// To no more than `size()`.
    void truncate(std::size_t size) { size_ = size; }
    void clear() { size_ = 0; }

    void move_to(Output& output) {
        output.write(view());
        clear();
    }

    /// Waits for so much that the output need not copy it again.
    void move_to_if_full(Output& output) {
        if (size() >= std::size_t{1} << 17U) {
            move_to(output);
        }
    }

private:
    /// Where up to `bytes` more may be written.
    [[gnu::always_inline]] char* room_for(std::size_t bytes) {
        if (memory_.size() - size_ < bytes) [[unlikely]] {
            memory_.resize(2 * size_ + bytes);
        }
        return memory_.data() + size_;
    }

    // Inlined so that a constant is copied with no call, which a string's `append` never does.
    [[gnu::always_inline]] void add_piece(std::string_view piece) {
        const std::size_t end = size_ + piece.size();
        piece.copy(room_for(piece.size()), piece.size());
        size_ = end;
    }

    void add_piece(std::int64_t number) {
        constexpr std::size_t most_digits = 20;
        char* const start = room_for(most_digits);
        const char* const end = std::to_chars(start, start + most_digits, number).ptr;
        size_ += static_cast<std::size_t>(end - start);
    }

    void add_piece(Quoted quoted) {
        if (is_plain_in_json(quoted.text)) {
            add("\"", quoted.text, "\"");
        } else {
            add(json_string(quoted.text));
        }
    }

    std::string memory_;
    std::size_t size_ = 0;
};

} // namespace loopsim::trace
