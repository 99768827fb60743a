#include "core/source.h"

#include "core/error.h"
#include "core/limits.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string_view>

namespace loopsim {

namespace {

using namespace std::string_view_literals;

[[noreturn]] void refuse(const std::string& path, std::string message, std::string help = {},
                         SourcePosition position = {}) {
    throw InputError({Diagnostic{std::move(message), std::move(help), position, path}});
}

/// Stops a little past the limit on size.
std::string read_bytes(const std::string& path, const std::string& name) {
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };
    const std::unique_ptr<std::FILE, Close> opened(path == "-" ? nullptr
                                                               : std::fopen(path.c_str(), "rb"));
    std::FILE* const file = path == "-" ? stdin : opened.get();
    std::string bytes;
    std::array<char, 16384> block;
    while (file != nullptr && std::feof(file) == 0 && std::ferror(file) == 0 &&
           bytes.size() <= limits::source_bytes) {
        bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file));
    }
    if (file == nullptr || std::ferror(file) != 0) {
        refuse(name, fmt::format("cannot read the file: {}", std::strerror(errno)));
    }
    return bytes;
}

SourcePosition position_after(std::string_view text) {
    const std::string_view last_line = text.substr(text.rfind('\n') + 1);
    const auto starts_a_code_point = [](char byte) { return (byte & 0xC0) != 0x80; };
    return {static_cast<std::uint32_t>(1 + std::count(text.begin(), text.end(), '\n')),
            static_cast<std::uint32_t>(
                1 + std::count_if(last_line.begin(), last_line.end(), starts_a_code_point))};
}

// https://yaml.org/spec/1.2.2/#52-character-encodings
std::string decode(std::string bytes, const std::string& name) {
    const char* const encoding =
        bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv) ? "UTF-32"
        : bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")           ? "UTF-16"
                                                                                   : "UTF-8";
    std::string text(bytes.size() + bytes.size() / 2, '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv_t converter = iconv_open("UTF-8", encoding);
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    text.resize(text.size() - out_left);
    if (text.starts_with("\uFEFF")) {
        text.erase(0, "\uFEFF"sv.size());
    }

    const std::size_t null = text.find('\0');
    if (in_left != 0 || null != std::string::npos) {
        refuse(name, fmt::format("this is not {} text", encoding),
               "save the file as UTF-8, or as UTF-16 with a byte order mark",
               position_after(std::string_view(text).substr(0, null)));
    }
    return text;
}

void normalise_line_ends(std::string& text) {
    std::size_t kept = std::min(text.find('\r'), text.size());
    for (std::size_t index = kept; index < text.size(); ++index) {
        if (text[index] != '\r') {
            text[kept++] = text[index];
        } else if (text[index + 1] != '\n') {
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
}

} // namespace

SourceFile decode_source(const std::string& name, std::string bytes) {
    if (bytes.size() > limits::source_bytes) {
        refuse(name, fmt::format("the file is larger than the limit, {} MiB",
                                 limits::source_bytes >> 20U));
    }
    SourceFile source{name, decode(std::move(bytes), name)};
    normalise_line_ends(source.text);
    return source;
}

SourceFile read_source(const std::string& path) {
    const std::string name = path == "-" ? "<stdin>" : path;
    return decode_source(name, read_bytes(path, name));
}

} // namespace loopsim
