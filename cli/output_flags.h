#pragma once

#include "command.h"

#include <string>
#include <string_view>
#include <vector>

namespace loopsim::cli {

/// -o. Left empty, the path is standard output.
Flag output_flag(std::string& path);

/// --format, whose default is text.
Flag format_flag(std::string& format, std::vector<std::string> formats);

/// The one of `formats` that a file with this name would hold, or else text.
std::string format_for(std::string_view path, const std::vector<std::string>& formats);

/// Throws InputError if both paths name one file. An input of "-" is standard input.
void refuse_to_replace(const std::string& output_path, const std::string& input_path);

} // namespace loopsim::cli
