#include "scenario/js_key.h"

#include "core/text.h"

#include <fmt/core.h>

namespace loopsim::scenario {
namespace {

bool names_a_file(std::string_view text) {
    const std::string name = lower_case(text);
    return text.find_first_of("\n;=") == std::string_view::npos &&
           (name.ends_with(".js") || name.ends_with(".mjs") || name.ends_with(".cjs"));
}

JavaScript from_file(std::string_view name, const SourceFile& scenario,
                     const Scenario::FileReader& read_file) {
    if (name.starts_with('/') || ("/" + std::string(name)).find("/../") != std::string::npos) {
        throw InputError(fmt::format("{} is outside the scenario's folder", in_backticks(name)),
                         "put the file beside the scenario, or in a folder below it");
    }
    const std::string path = scenario.path.substr(0, scenario.path.rfind('/') + 1).append(name);
    try {
        return {read_file(path), lower_case(name).ends_with(".mjs")};
    } catch (const InputError& error) {
        const Diagnostic& cause = error.diagnostics().front();
        throw InputError(fmt::format("in {}: {}", in_backticks(name), cause.message), cause.help);
    }
}

/// The code of a `|` block starts on the next line, at the block's indentation.
SourcePosition start_of_block(const Node& value, std::string_view text) {
    for (std::uint32_t line = 0; line < value.position.line; ++line) {
        text.remove_prefix(text.find('\n') + 1);
    }
    const auto indentation = [](std::string_view lines) {
        const std::string_view blank = lines.substr(0, lines.find_first_not_of(" \n"));
        return static_cast<std::uint32_t>(blank.size() - (blank.rfind('\n') + 1));
    };
    return {value.position.line + 1, indentation(text) - indentation(value.text()) + 1};
}

const Value* first_body(const Value& value) {
    if (value.type == Type::body) {
        return &value;
    }
    for (const Value& item : value.items) {
        if (const Value* body = first_body(item)) {
            return body;
        }
    }
    return nullptr;
}

} // namespace

JavaScript read_javascript(const Node& value, const SourceFile& scenario,
                           const Scenario::FileReader& read_file) {
    if (names_a_file(trimmed(value.text()))) {
        return from_file(trimmed(value.text()), scenario, read_file);
    }
    if (value.style == Style::folded) {
        throw InputError("YAML joins these lines into one, which changes what JavaScript means",
                         "write `js: |` and the code below it");
    }
    SourcePosition start = value.position;
    if (value.style == Style::literal) {
        start = start_of_block(value, scenario.text);
    } else if (value.style == Style::quoted) {
        ++start.column;
    }
    return {{scenario.path, std::string(value.text())}, false, start};
}

void report_steps_beside_javascript(const Value& root, Problems& problems) {
    for (const Value& field : root.items) {
        if (const Value* body = first_body(field)) {
            problems.add(body->position,
                         fmt::format("a scenario with `js` cannot also have steps under `{}`",
                                     field.parameter->key),
                         "write these steps in the JavaScript, or remove `js`");
        }
    }
}

} // namespace loopsim::scenario
