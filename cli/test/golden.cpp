#include "test/golden.h"

#include "core/error.h"
#include "core/output.h"
#include "trace/diff.h"
#include "trace/reader.h"
#include "trace/writers.h"

#include <array>
#include <filesystem>
#include <fstream>

namespace loopsim::cli {
namespace {

/// Compares what is written with a file.
class ComparingOutput final : public Output {
public:
    explicit ComparingOutput(const std::string& path) : file_(path, std::ios::binary) {}

    void write(std::string_view bytes) override {
        block_.resize(bytes.size());
        is_same_ = is_same_ && file_.read(block_.data(), std::ssize(block_)) && block_ == bytes;
    }
    void commit() override { is_same_ = is_same_ && file_.peek() == EOF; }
    bool is_same() const { return is_same_; }

private:
    std::ifstream file_;
    std::string block_;
    bool is_same_ = file_.is_open();
};

/// Refuses a trace that could not be read back.
class BoundedOutput final : public Output {
public:
    explicit BoundedOutput(Output& output) : output_(output) {}

    void write(std::string_view bytes) override {
        if ((bytes_ += bytes.size()) > trace::most_trace_bytes) {
            throw InputError("the run's trace is larger than the limit on a golden, " +
                                 std::to_string(trace::most_trace_bytes >> 30U) + " GiB",
                             "end the run sooner with `until`");
        }
        output_.write(bytes);
    }
    void commit() override { output_.commit(); }

private:
    Output& output_;
    std::size_t bytes_ = 0;
};

class TrialSink final : public TraceSink {
public:
    /// Either may be null.
    TrialSink(TraceSink* writer, std::vector<std::string>* log) : writer_(writer), log_(log) {}

    Interest interest() const override {
        return writer_ != nullptr ? Interest::everything
               : log_ != nullptr  ? Interest::logs
                                  : Interest::outcome;
    }
    void begin(const RunHeader& header) override {
        if (writer_ != nullptr) {
            writer_->begin(header);
        }
    }
    void record(const Event& event) override {
        if (writer_ != nullptr) {
            writer_->record(event);
        }
        if (log_ != nullptr && event.type == EventType::log) {
            log_->emplace_back(event.text);
        }
    }
    void end(const Outcome& outcome) override {
        if (writer_ != nullptr) {
            writer_->end(outcome);
        }
    }

private:
    TraceSink* writer_;
    std::vector<std::string>* log_;
};

void write_trace(const Simulation& simulation, const RunOptions& options, Output& output) {
    BoundedOutput bounded(output);
    simulation.run(*trace::json_writer(bounded), options);
    bounded.commit();
}

trace::Trace trace_of(const Simulation& simulation, const RunOptions& options) {
    StringOutput json;
    write_trace(simulation, options, json);
    return trace::parse_trace("this run", json.text());
}

} // namespace

Trial try_against(const std::string& golden, const Simulation& simulation,
                  const RunOptions& options) {
    Trial trial;
    ComparingOutput output(golden);
    const auto writer = output.is_same() ? trace::json_writer(output) : nullptr;
    TrialSink sink(writer.get(), simulation.program().expectation.log ? &trial.log : nullptr);
    trial.outcome = simulation.run(sink, options);
    output.commit();
    trial.is_identical = output.is_same();
    return trial;
}

trace::Difference difference_from(const std::string& golden, const Simulation& simulation,
                                  const RunOptions& options) {
    const trace::Trace before = trace::read_trace(golden);
    return trace::diff(before, trace_of(simulation, options));
}

void refuse_unless_once_a_trace(const std::string& golden) {
    // Leaves room for a merge conflict's marker.
    std::array<char, 256> bytes{};
    std::ifstream file(golden, std::ios::binary);
    const std::string_view start(bytes.data(), file.read(bytes.data(), bytes.size()).gcount());
    const bool is_empty = file.eof() && start.empty();
    const auto holds = [&](std::string_view text) {
        return start.find(text) != std::string_view::npos;
    };
    const bool has_header = holds(R"("version":)") && holds(R"("host":)") &&
                            (holds(R"("events": [)") || holds(R"("events":[)"));
    if (!is_empty && !has_header) {
        throw InputError("--update would replace " + golden + ", which is not a trace",
                         "give --golden another folder, or delete the file");
    }
}

void write_golden(const std::string& golden, const Simulation& simulation,
                  const RunOptions& options) {
    std::error_code reported_on_opening;
    std::filesystem::create_directories(std::filesystem::path(golden).parent_path(),
                                        reported_on_opening);
    write_trace(simulation, options, *open_output(golden));
}

} // namespace loopsim::cli
