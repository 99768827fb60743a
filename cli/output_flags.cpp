#include "output_flags.h"

#include "core/error.h"
#include "core/output.h"
#include "core/text.h"

#include <algorithm>
#include <utility>

namespace loopsim::cli {

Flag output_flag(std::string& path) {
    return {"-o,--output", &path, "OUT", "Write to this file"};
}

Flag format_flag(std::string& format, std::vector<std::string> formats) {
    return {"--format", &format, "FORMAT", "The default is text, or what -o ends in",
            std::move(formats)};
}

std::string format_for(std::string_view path, const std::vector<std::string>& formats) {
    constexpr std::pair<std::string_view, std::string_view> endings[] = {
        {".perfetto", "perfetto"}, {".perfetto.json", "perfetto"},
        {".json", "json"},         {".html", "html"},
        {".htm", "html"},          {".log", "log"},
        {".md", "markdown"}};
    const std::string name = lower_case(path);
    for (const auto& [ending, format] : endings) {
        if (name.ends_with(ending) &&
            std::find(formats.begin(), formats.end(), format) != formats.end()) {
            return std::string(format);
        }
    }
    return "text";
}

void refuse_to_replace(const std::string& output_path, const std::string& input_path) {
    if (is_same_file(output_path, input_path == "-" ? "/dev/stdin" : input_path)) {
        throw InputError("the output would replace the input, " + output_path,
                         "give -o another name");
    }
}

} // namespace loopsim::cli
