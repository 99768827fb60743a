#pragma once

#include "core/host_name.h"
#include "scenario/vocabulary.h"

#include <cstdint>
#include <set>
#include <string>

namespace loopsim::testing {

/// A small scenario that is drawn from the declarations of the language, so that no step is left
/// out. The checker may refuse it, and it may not end.
struct AnyScenario {
    std::string text;
    std::set<const scenario::Form*> forms;
};

/// A large one has more steps, and wide ranges.
enum class Size : std::uint8_t { small, large };

AnyScenario any_scenario(std::uint64_t seed, const HostName& host, Size size);

} // namespace loopsim::testing
