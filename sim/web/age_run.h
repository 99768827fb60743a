#pragma once

#include "web/task.h"

#include <cstdint>

namespace loopsim::web {

/// Places in line with nothing between them, so that a million spare runnables take no room.
struct AgeRun {
    Age first = Age::none;
    std::uint64_t count = 1;

    bool is_followed_by(Age age) const { return subject_of(first) + count == subject_of(age); }
    /// Returns false if none is left.
    bool drop_first() {
        first = Age{subject_of(first) + 1};
        return --count != 0;
    }
};

} // namespace loopsim::web
