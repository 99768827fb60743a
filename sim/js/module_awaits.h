#pragma once

#include "core/source.h"

#include <cstdint>
#include <vector>

namespace loopsim::js {

class Realm;
class Snippet;

/// Finds the top-level await at which a module is stuck. The engine does not tell whose an await
/// is, so this notes the line of each, and looks for the last that lies in one of the module's own.
class ModuleAwaits {
public:
    /// A promise reaction is being made.
    void note(Realm& realm);
    /// Unknown if the run has made too many to note.
    SourcePosition last(const Snippet& snippet) const;

private:
    std::vector<std::uint32_t> lines_;
};

} // namespace loopsim::js
