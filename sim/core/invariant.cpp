#include "core/invariant.h"

#include <stdexcept>
#include <string>

namespace loopsim {

void invariant_failed(const char* invariant) {
    throw std::logic_error(std::string("this should hold and does not: ") + invariant);
}

} // namespace loopsim
