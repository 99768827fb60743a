#pragma once

#include "core/label.h"
#include "loop/runtime.h"
#include "scenario/program.h"

#include <memory>

namespace loopsim {
class World;
} // namespace loopsim

namespace loopsim::js {

class Transcript;

/// JavaScript, compiled once for any number of runs on one host.
class Script {
public:
    /// Throws InputError for a syntax error, or if this build has no JavaScript engine.
    /// `program.javascript` must be set, and both arguments must outlive this object.
    Script(const scenario::Program& program, Labels& labels);
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script();

    /// A runtime with a fresh global. With a transcript, its run must not be traced.
    std::unique_ptr<Runtime> new_runtime(Transcript* transcript) const;
    /// Evaluates the script or module, in any runtime that new_runtime made.
    Callback main() const;

private:
    struct Compiled;
    std::unique_ptr<Compiled> compiled_;
};

/// Until this is called, all that a script makes in a host lasts for the whole run. A search leaves
/// it off: reused ids would make equal states look different. `runtime` is one of a Script's.
void allow_collection(Runtime& runtime);

/// World::run_to_end, but faster for a world whose runtime is one of a Script's.
void run_to_end(World& world);

/// Whether the code uses process, require or setImmediate.
bool uses_node_globals(const scenario::JavaScript& javascript);
/// Whether the code makes sense only as a module: it imports, exports or has a top-level await.
bool needs_module(const scenario::JavaScript& javascript);

} // namespace loopsim::js
