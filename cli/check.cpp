#include "command.h"
#include "core/error.h"
#include "core/output.h"
#include "core/text.h"
#include "messages.h"
#include "run/simulation.h"
#include "run_flags.h"

#include <algorithm>
#include <tuple>

namespace loopsim::cli {
namespace {

/// In the order of the file. What has no place in it comes last.
bool comes_before(const Diagnostic& left, const Diagnostic& right) {
    const auto rank = [](SourcePosition at) {
        return std::tuple(!at.is_known(), at.line, at.column);
    };
    return rank(left.position) < rank(right.position);
}

/// Adds what is new, since each host of a file repeats the errors that they all share.
void collect(std::vector<Diagnostic>& found, const InputError& error) {
    for (const Diagnostic& next : error.diagnostics()) {
        if (std::none_of(found.begin(), found.end(), [&](const Diagnostic& earlier) {
                return earlier.position == next.position && earlier.message == next.message;
            })) {
            found.insert(std::upper_bound(found.begin(), found.end(), next, comes_before), next);
        }
    }
}

std::vector<Diagnostic> errors_in(const std::string& path, const std::string& host_flag) {
    std::vector<Diagnostic> found;
    try {
        const Input input(path);
        for (const HostName& host :
             host_flag.empty() ? input.hosts() : std::vector{input.host_or(host_flag)}) {
            try {
                const Simulation compiled(input, host);
            } catch (const InputError& error) {
                collect(found, error);
            }
        }
    } catch (const InputError& error) {
        collect(found, error);
    }
    return found;
}

class Check final : public Command {
public:
    std::vector<Flag> flags() override {
        return {{"FILE",
                 &paths_,
                 "FILE",
                 "Scenarios or JavaScript files; - is standard input",
                 {},
                 true},
                shared_.host()};
    }

    ExitStatus run() override {
        std::size_t errors = 0;
        std::size_t bad_files = 0;
        for (const std::string& path : paths_) {
            std::vector<Diagnostic> found = errors_in(path, shared_.host_name());
            if (!found.empty()) {
                errors += found.size();
                ++bad_files;
                tell(render(InputError(std::move(found)), standard_error_is_coloured()));
            }
        }
        if (errors > 0) {
            tell(counted(errors, "error") + " in " + counted(bad_files, "file") + "\n");
            return ExitStatus::bad_input;
        }
        write_file("-", "no errors in " + counted(paths_.size(), "file") + "\n");
        return ExitStatus::fine;
    }

private:
    std::vector<std::string> paths_;
    RunFlags shared_;
};

const Registration<Check> registration("check",
                                       "Report every error in scenarios, without running them");

} // namespace
} // namespace loopsim::cli
