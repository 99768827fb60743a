#include "core/text.h"

#include "core/ascii.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

namespace loopsim {

namespace {

struct CodePoint {
    /// Negative for a byte that is not UTF-8.
    utf8proc_int32_t value;
    std::size_t bytes;
};

CodePoint first_code_point(std::string_view text) {
    utf8proc_int32_t value = 0;
    const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                        static_cast<utf8proc_ssize_t>(text.size()), &value);
    return bytes > 0 ? CodePoint{value, static_cast<std::size_t>(bytes)} : CodePoint{-1, 1};
}

bool controls_a_terminal(utf8proc_int32_t value) {
    const utf8proc_property_t* property = utf8proc_get_property(value);
    switch (property->bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_PDF:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
    case UTF8PROC_BIDI_CLASS_PDI:
        return true;
    default:
        return property->category == UTF8PROC_CATEGORY_CC ||
               property->category == UTF8PROC_CATEGORY_ZL ||
               property->category == UTF8PROC_CATEGORY_ZP;
    }
}

std::string escape_for(utf8proc_int32_t value, char first_byte) {
    switch (value) {
    case '\n':
        return "\\n";
    case '\t':
        return "\\t";
    case '\r':
        return "\\r";
    default:
        return value < 0 ? fmt::format("\\x{:02x}", static_cast<unsigned char>(first_byte))
                         : fmt::format("\\u{:04x}", value);
    }
}

struct Grapheme {
    std::size_t bytes = 0;
    std::size_t columns = 0;
};

/// A character as a reader sees it, which for a flag or a family emoji is several code points.
Grapheme first_grapheme(std::string_view text) {
    constexpr utf8proc_int32_t emoji_presentation = 0xFE0F;
    // Nothing in ASCII joins the character before it.
    if (is_plain_ascii(text.substr(0, 2))) {
        return {1, 1};
    }
    Grapheme grapheme;
    utf8proc_int32_t previous = -1;
    utf8proc_int32_t state = 0;
    while (grapheme.bytes < text.size()) {
        const CodePoint next = first_code_point(text.substr(grapheme.bytes));
        const utf8proc_int32_t value = std::max(next.value, 0);
        if (previous >= 0 && utf8proc_grapheme_break_stateful(previous, value, &state)) {
            break;
        }
        const bool is_wide =
            value == emoji_presentation ||
            utf8proc_get_property(value)->boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR;
        const auto columns = static_cast<std::size_t>(is_wide ? 2 : utf8proc_charwidth(value));
        grapheme = {grapheme.bytes + next.bytes, std::max(grapheme.columns, columns)};
        previous = value;
    }
    return grapheme;
}

} // namespace

std::string printable(std::string_view text) {
    if (is_plain_ascii(text)) {
        return std::string(text);
    }
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size();) {
        if (is_plain_ascii(text.substr(at, 1))) {
            ++at;
            continue;
        }
        const auto [value, bytes] = first_code_point(text.substr(at));
        if (value < 0 || controls_a_terminal(value)) {
            result.append(text, copied, at - copied).append(escape_for(value, text[at]));
            copied = at + bytes;
        }
        at += bytes;
    }
    result.append(text, copied);
    return result;
}

std::size_t display_width(std::string_view text) {
    if (is_plain_ascii(text)) {
        return text.size();
    }
    std::size_t columns = 0;
    while (!text.empty()) {
        const Grapheme grapheme = first_grapheme(text);
        columns += grapheme.columns;
        text.remove_prefix(grapheme.bytes);
    }
    return columns;
}

std::string_view prefix_fitting(std::string_view text, std::size_t columns) {
    // No character takes more columns than bytes.
    if (text.size() <= columns || is_plain_ascii(text.substr(0, columns + 1))) {
        return text.substr(0, columns);
    }
    std::size_t bytes = 0;
    while (bytes < text.size()) {
        const Grapheme grapheme = first_grapheme(text.substr(bytes));
        if (grapheme.columns > columns) {
            break;
        }
        columns -= grapheme.columns;
        bytes += grapheme.bytes;
    }
    return text.substr(0, bytes);
}

std::string shortened(std::string_view text, std::size_t columns) {
    if (prefix_fitting(text, columns).size() == text.size()) {
        return std::string(text);
    }
    return columns == 0 ? "" : std::string(prefix_fitting(text, columns - 1)) + "…";
}

std::string padded(std::string_view text, std::size_t columns) {
    return std::string(text).append(columns - std::min(columns, display_width(text)), ' ');
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    const auto is_space = [](char byte) {
        return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
    };
    const auto start = std::find_if_not(text.begin(), text.end(), is_space);
    return {start, std::find_if_not(text.rbegin(), std::reverse_iterator(start), is_space).base()};
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace loopsim
