#include "trace/json_text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace loopsim::trace {
namespace {

/// JSON allows U+0080 to U+009F as they are, but a terminal would obey them.
bool has_c1_control(std::string_view text) {
    return std::adjacent_find(text.begin(), text.end(), [](char first, char second) {
               return first == '\xC2' && static_cast<unsigned char>(second) < 0xA0;
           }) != text.end();
}

} // namespace

void append_json_string(std::string& json, std::string_view text) {
    if (is_plain_in_json(text)) {
        ((json += '"') += text) += '"';
    } else {
        json += nlohmann::json(text).dump(-1, ' ', has_c1_control(text),
                                          nlohmann::json::error_handler_t::replace);
    }
}

std::string json_string(std::string_view text) {
    std::string json;
    json.reserve(text.size() + 2);
    append_json_string(json, text);
    return json;
}

std::string json_strings(const std::vector<std::string>& texts) {
    std::string array = "[";
    for (const std::string& text : texts) {
        array += array.size() > 1 ? ", " : "";
        array += json_string(text);
    }
    return array + "]";
}

} // namespace loopsim::trace
