#include "scenario/export.h"
#include "command.h"
#include "core/error.h"
#include "core/output.h"
#include "output_flags.h"
#include "run/input.h"
#include "run_flags.h"

namespace loopsim::cli {
namespace {

class Export final : public Command {
public:
    std::vector<Flag> flags() override {
        return {shared_.file(), shared_.host(), output_flag(output_)};
    }

    ExitStatus run() override {
        const Input input(shared_.path());
        const scenario::Program program = input.check(input.host_or(shared_.host_name()));
        refuse_to_replace(output_, shared_.path());
        if (program.javascript) {
            refuse_to_replace(output_, program.javascript->source.path);
        }
        const std::string code =
            located_in(input.source(), [&] { return scenario::export_javascript(program); });
        write_file(output_, code);
        return ExitStatus::fine;
    }

private:
    RunFlags shared_;
    std::string output_;
};

const Registration<Export>
    registration("export", "Print a scenario as JavaScript for a real browser or Node");

} // namespace
} // namespace loopsim::cli
