#pragma once

#include "explore/explain/history.h"

#include <array>
#include <string>
#include <vector>

namespace loopsim::explore {

/// A printable line for each activity that led to the two subjects, first causes first.
struct Causes {
    std::vector<std::string> shared;
    /// From where the two chains part.
    std::array<std::vector<std::string>, 2> own;
};

/// Both subjects must have come.
Causes causes_of(const History& history, const Labels& labels);

} // namespace loopsim::explore
