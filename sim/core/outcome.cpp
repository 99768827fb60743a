#include "core/outcome.h"

#include <array>

namespace loopsim {

std::string_view to_text(Ending ending) {
    static constexpr std::array names{"finished", "until", "exited", "limit"};
    return names.at(static_cast<std::size_t>(ending));
}

std::string_view to_text(Failure::Kind kind) {
    static constexpr std::array names{"exception", "rejection", "assertion", "exit-status",
                                      "unsettled-await"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view to_text(Limit limit) {
    static constexpr std::array names{"steps", "stack-depth", "pending-work", "virtual-time",
                                      "memory"};
    return names.at(static_cast<std::size_t>(limit));
}

} // namespace loopsim
