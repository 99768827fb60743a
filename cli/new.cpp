#include "command.h"
#include "core/embedded.h"
#include "core/error.h"
#include "core/output.h"
#include "core/text.h"
#include "messages.h"
#include "run/input.h"
#include "run_flags.h"

#include <sys/stat.h>

namespace loopsim {
std::span<const EmbeddedFile> starter_files();
}

namespace loopsim::cli {
namespace {

std::string_view starter_for(const std::string& path) {
    return embedded_file(starter_files(), is_javascript_path(path)              ? "starter.js"
                                          : lower_case(path).ends_with(".json") ? "starter.json"
                                                                                : "starter.yaml");
}

class New final : public Command {
public:
    std::vector<Flag> flags() override {
        return {{"FILE",
                 &path_,
                 "FILE",
                 "The file to make (.yaml, .yml, .json, .js, .cjs, .mjs), or - for standard output",
                 {},
                 true},
                shared_.host()};
    }

    ExitStatus run() override {
        refuse_unfit_path();
        std::string text(starter_for(path_));
        if (const std::string& host = shared_.host_name(); !host.empty()) {
            if (is_javascript_path(path_)) {
                throw InputError("a JavaScript file cannot name its host",
                                 "give --host to `loopsim run`, or make a .yaml file");
            }
            constexpr std::string_view default_host = "browser";
            text.replace(text.rfind(default_host), default_host.size(), host);
        }
        write_file(path_, text);
        if (path_ != "-") {
            const std::string shown = printable(path_);
            tell("wrote " + shown + "; run it with `loopsim run " + shown + "`\n");
        }
        return ExitStatus::fine;
    }

private:
    void refuse_unfit_path() const {
        if (path_ == "-") {
            return;
        }
        if (!is_input_path(path_)) {
            throw InputError("`" + path_ +
                                 "` does not end in .yaml, .yml, .json, .js, .cjs or .mjs",
                             "try `loopsim new " + path_ + ".yaml`");
        }
        struct stat status {};
        if (lstat(path_.c_str(), &status) == 0) {
            throw InputError("`" + path_ + "` already exists",
                             "choose another name, or remove it first");
        }
    }

    std::string path_;
    RunFlags shared_;
};

const Registration<New> registration("new", "Write a commented scenario to start from");

} // namespace
} // namespace loopsim::cli
