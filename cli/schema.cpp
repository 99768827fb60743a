#include "command.h"
#include "core/embedded.h"
#include "core/output.h"
#include "output_flags.h"
#include "scenario/manual.h"

namespace loopsim {
std::span<const EmbeddedFile> schema_files();
}

namespace loopsim::cli {
namespace {

class Schema final : public Command {
public:
    std::vector<Flag> flags() override {
        return {{"KIND",
                 &kind_,
                 "KIND",
                 "Which schema; the default is scenario",
                 {"scenario", "trace"}},
                output_flag(output_)};
    }

    ExitStatus run() override {
        write_file(output_, kind_ == "trace"
                                ? std::string(embedded_file(schema_files(), "trace.schema.json"))
                                : scenario::json_schema());
        return ExitStatus::fine;
    }

private:
    std::string kind_;
    std::string output_;
};

const Registration<Schema> registration("schema",
                                        "Print the JSON Schema of scenarios or of traces");

} // namespace
} // namespace loopsim::cli
