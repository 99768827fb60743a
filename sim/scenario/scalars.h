#pragma once

#include "scenario/document.h"
#include "scenario/names.h"
#include "scenario/program.h"

#include <string_view>

namespace loopsim::scenario {

/// Reads text as the parameter's type says. Throws InputError, with no position.
Value read_scalar(const Parameter& parameter, const Node& node, Names& names, Arena& arena);

/// "a time", "a list of steps": what a message calls a value of this type.
std::string_view type_text(Type type);

} // namespace loopsim::scenario
