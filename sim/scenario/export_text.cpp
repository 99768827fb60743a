#include "scenario/export_text.h"

#include "core/text.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

namespace loopsim::scenario {
namespace {

/// Keywords, and the globals that a script or a CommonJS module cannot declare again.
constexpr std::string_view unavailable_words =
    " arguments async await break case catch class const continue debugger default delete do else"
    " enum eval export extends false finally for function if implements import in instanceof"
    " interface let new null package private protected public return static super switch this"
    " throw true try typeof var void while with yield Infinity NaN undefined globalThis window"
    " document location top chrome self global process require module exports __dirname"
    " __filename ";

bool is_ascii_word_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}

/// Only scripts that every engine has long known: Latin, Greek, Cyrillic, kana, Han and Hangul.
bool is_safe_letter(utf8proc_int32_t value) {
    const utf8proc_category_t category = utf8proc_category(value);
    const bool is_cased = category == UTF8PROC_CATEGORY_LL || category == UTF8PROC_CATEGORY_LU;
    return (is_cased && value < 0x500) || (value >= 0x3041 && value <= 0x3096) ||
           (value >= 0x30A1 && value <= 0x30FA) || (value >= 0x4E00 && value <= 0x9FA5) ||
           (value >= 0xAC00 && value <= 0xD7A3);
}

std::string identifier_like(std::string_view name) {
    std::string result = name.front() >= '0' && name.front() <= '9' ? "_" : "";
    while (!name.empty()) {
        utf8proc_int32_t value = 0;
        const std::size_t bytes = std::max<utf8proc_ssize_t>(
            1, utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(name.data()),
                                std::ssize(name), &value));
        result +=
            is_ascii_word_byte(name.front()) || is_safe_letter(value) ? name.substr(0, bytes) : "_";
        name.remove_prefix(bytes);
    }
    return result;
}

/// `</script` ends a script element and `<!--` changes how it is read, even inside a string.
std::string inert(std::string_view text) {
    std::string result;
    for (const char byte : printable(text)) {
        result += (byte == '/' || byte == '!') && result.ends_with('<') ? "\\" : "";
        result += byte;
    }
    return result;
}

} // namespace

std::string escaped_for(char quote, std::string_view text) {
    std::string result;
    for (const char byte : text) {
        result += byte == '\\' || byte == quote || (quote == '`' && byte == '$') ? "\\" : "";
        result += byte;
    }
    return inert(result);
}

std::string string_literal(std::string_view text) {
    return '"' + escaped_for('"', text) + '"';
}

std::string comment_lines(std::string_view text) {
    std::string lines;
    for (text = trimmed(text); !text.empty();) {
        constexpr std::size_t width = 96;
        std::string_view line = text.substr(0, text.find_first_of(" \n", width));
        line = line.substr(0, line.find('\n'));
        if (line.size() > width) {
            line = line.substr(0, line.rfind(' ', width));
        }
        lines += line.empty() ? "//\n" : "// " + inert(line) + "\n";
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

std::vector<std::string_view> identifiers_in(std::string_view code) {
    std::vector<std::string_view> words;
    for (auto start = code.begin(); start != code.end();) {
        start = std::find_if(start, code.end(), is_ascii_word_byte);
        const auto end = std::find_if_not(start, code.end(), is_ascii_word_byte);
        // Neither a property nor a placeholder's key is a variable.
        const std::string_view before(code.begin(), start);
        if (start != end && !before.ends_with('.') && !before.ends_with("${")) {
            words.emplace_back(start, end);
        }
        start = end;
    }
    return words;
}

void Identifiers::reserve_words_of(std::string_view code) {
    for (const std::string_view word : identifiers_in(code)) {
        taken_.emplace(word);
    }
}

const std::string& Identifiers::of(std::string_view kind, const Value& name) {
    std::string& identifier = given_[{kind, name.number}];
    if (!identifier.empty()) {
        return identifier;
    }
    if (kind == "element" && (name.text == "window" || name.text == "document")) {
        return identifier = name.text;
    }
    identifier = identifier_like(name.text);
    while (unavailable_words.find(" " + identifier + " ") != std::string_view::npos ||
           !taken_.insert(identifier).second) {
        identifier += fmt::format("_{}", given_.size());
    }
    return identifier;
}

std::string Identifiers::declarations() const {
    std::string lines;
    for (const auto& [key, identifier] : given_) {
        if (key.first != "function" && key.first != "element") {
            lines += fmt::format("let {}{};\n", identifier, key.first == "variable" ? " = 0" : "");
        }
    }
    return lines;
}

} // namespace loopsim::scenario
