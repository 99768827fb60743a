#include "run_output.h"

#include "core/error.h"
#include "explore/report/other_orders.h"
#include "messages.h"
#include "output_flags.h"
#include "trace/writers.h"
#include "viewer/page.h"

namespace loopsim::cli {

namespace {

std::vector<std::string> formats() {
    return {"text", "log", "json", "summary", "html", "perfetto"};
}

std::unique_ptr<TraceSink> writer_for(std::string_view format, Output& output) {
    return format == "json"       ? trace::json_writer(output)
           : format == "log"      ? trace::log_writer(output)
           : format == "summary"  ? trace::summary_writer(output)
           : format == "perfetto" ? trace::perfetto_writer(output)
                                  : trace::text_writer(output);
}

} // namespace

Flag RunOutput::format() {
    return format_flag(format_, formats());
}

Flag RunOutput::output() {
    return output_flag(output_path_);
}

ExitStatus RunOutput::run(const Simulation& simulation, const RunFlags& flags) const {
    const RunOptions options = flags.options();
    refuse_to_replace(output_path_, flags.path());
    refuse_to_replace(output_path_, simulation.header().source->path);
    const std::string format = format_.empty() ? format_for(output_path_, formats()) : format_;
    if (simulation.header().host_is_inferred && flags.host_name().empty() && format != "text") {
        tell("loopsim: running on node, since the code uses Node's globals\n");
    }

    const std::unique_ptr<Output> output = open_output(output_path_);
    const Outcome outcome = format == "html" ? viewer::write_page(simulation, options, *output)
                                             : write(simulation, options, format, *output);
    output->commit();
    report_failures(simulation, outcome.failures);
    return report_limit(simulation, outcome);
}

Outcome RunOutput::write(const Simulation& simulation, const RunOptions& options,
                         std::string_view format, Output& output) const {
    Outcome outcome;
    try {
        outcome = simulation.run(*writer_for(format, output), options);
    } catch (const InputError&) {
        // What ran before the error helps to find it, but must not replace a whole file.
        if ((output_path_.empty() || output_path_ == "-") &&
            (format == "text" || format == "log")) {
            output.commit();
        }
        throw;
    }
    if (format == "text" && !outcome.runaway) {
        const std::string remark = explore::remark_on_other_orders(simulation, options);
        output.write(remark.empty() ? "" : remark + "\n");
    }
    return outcome;
}

} // namespace loopsim::cli
