#include "js/js_runtime.h"

#include "js/script_runtime.h"
#include "js/snippet.h"

namespace loopsim::js {

struct Script::Compiled {
    Compiled(const scenario::Program& program, Labels& run_labels)
        : snippet(program), natives(program.host), labels(&run_labels),
          name(run_labels.intern("script", snippet.in_file({1, 1}))) {}

    Snippet snippet;
    NativeTable natives;
    Labels* labels;
    Label name;
};

Script::Script(const scenario::Program& program, Labels& labels)
    : compiled_(std::make_unique<Compiled>(program, labels)) {}

Script::~Script() = default;

std::unique_ptr<Runtime> Script::new_runtime(Transcript* transcript) const {
    return std::make_unique<ScriptRuntime>(compiled_->snippet, compiled_->natives,
                                           *compiled_->labels, transcript);
}

Callback Script::main() const {
    return {Handles::main, compiled_->name};
}

void allow_collection(Runtime& runtime) {
    static_cast<ScriptRuntime&>(runtime).collector().allow_collection();
}

void run_to_end(World& world) {
    std::exception_ptr failure;
    engine_of_thread().stay_entered([&] {
        try {
            world.run_to_end();
        } catch (...) {
            failure = std::current_exception();
        }
    });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

bool uses_node_globals(const scenario::JavaScript& javascript) {
    const std::string& text = javascript.source.text;
    return mentions(text, {"process", "require", "setImmediate", "import"}) &&
           analyse("usesNodeGlobals", text) == "true";
}

bool needs_module(const scenario::JavaScript& javascript) {
    const std::string& text = javascript.source.text;
    if (!mentions(text, {"await", "import", "export"})) {
        return false;
    }
    Engine& engine = engine_of_thread();
    const std::optional<SyntaxFault> as_script = engine.check({text, Goal::script});
    if (!as_script) {
        return false;
    }
    // If it is neither, the reading that gets further finds the fault that the author made.
    const std::optional<SyntaxFault> as_module = engine.check({text, Goal::module});
    return !as_module || as_module->position.line > as_script->position.line;
}

} // namespace loopsim::js
