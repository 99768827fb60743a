#pragma once

#include "command.h"

#include <string>
#include <string_view>
#include <vector>

// What the help, the man page and the shell completions need to know about a flag.

namespace loopsim::cli {

inline bool is_positional(const Flag& flag) {
    return !flag.names.starts_with('-');
}

inline bool takes_value(const Flag& flag) {
    return !std::holds_alternative<bool*>(flag.target);
}

inline bool is_repeatable(const Flag& flag) {
    return std::holds_alternative<std::vector<std::string>*>(flag.target);
}

/// A longer list is left to the flag's own help to sum up.
inline bool has_few_choices(const Flag& flag) {
    constexpr std::size_t most_listed = 9;
    return !flag.choices.empty() && flag.choices.size() <= most_listed;
}

inline std::vector<std::string> split_at_commas(std::string_view text) {
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == ',') {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    return parts;
}

/// "-o" and "--output".
inline std::vector<std::string> spellings(const Flag& flag) {
    return split_at_commas(flag.names);
}

inline std::string joined(const std::vector<std::string>& words, std::string_view separator) {
    std::string text;
    for (const std::string& word : words) {
        text.append(&word == words.data() ? "" : separator).append(word);
    }
    return text;
}

/// `text` with `escape` before each of the `special` characters.
inline std::string escaped(std::string_view text, std::string_view special,
                           std::string_view escape = "\\") {
    std::string result;
    for (const char letter : text) {
        result.append(special.find(letter) == std::string_view::npos ? "" : escape) += letter;
    }
    return result;
}

} // namespace loopsim::cli
