#pragma once

#include "core/ascii.h"

#include <string>
#include <string_view>
#include <vector>

namespace loopsim::trace {

/// The `version` of the traces that this program writes and reads.
inline constexpr int format_version = 1;

/// Whether `text` stands between JSON's quotes as it is.
inline bool is_plain_in_json(std::string_view text) {
    return is_plain_ascii<'"', '\\'>(text);
}

/// A JSON string, quotes included. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);
void append_json_string(std::string& json, std::string_view text);

/// A JSON array of strings, on one line.
std::string json_strings(const std::vector<std::string>& texts);

} // namespace loopsim::trace
