#include "command.h"
#include "core/error.h"
#include "explore/report/order_report.h"
#include "explore/search/state_graph.h"
#include "run_flags.h"
#include "search_flags.h"

namespace loopsim::cli {

namespace {

constexpr std::uint64_t orders_in_text = 10;
constexpr std::uint64_t orders_in_json = 10'000;

class Explore final : public Command {
public:
    std::vector<Flag> flags() override {
        return {
            shared_.file(),
            shared_.host(),
            {"--format", &format_, "FORMAT", "The default is text", {"text", "json"}},
            {"--find", &wanted_log_, "LOG",
             "Find the order that prints this output of a real run, or its first line that none "
             "prints"},
            {"--max-outcomes", &max_outcomes_, "N",
             "List at most this many orders (default 10 as text, 10000 as JSON); all are counted"},
            shared_.slack(),
            shared_.request_time(),
            shared_.file_time(),
            shared_.random(),
            search_.max_states(),
            shared_.max_steps(),
            {"--samples", &samples_, "N",
             "Draw this many seeded random schedules in place of a search"},
            {"--seed", &seed_, "N", "The first seed for --samples (default 1)"}};
    }

    ExitStatus run() override {
        check_flags();
        const Input input(shared_.path());
        const Simulation simulation(input, input.host_or(shared_.host_name()));
        explore::SearchOptions options = search_.options(shared_.options());
        options.samples = samples_.value_or(0);
        options.run.seed = seed_;
        return wanted_log_ ? find(simulation, options) : list(simulation, options);
    }

private:
    ExitStatus list(const Simulation& simulation, explore::SearchOptions& options) const {
        const bool is_json = format_ == "json";
        const explore::Orders orders = [&] {
            const ProgressLine progress(options);
            return explore::find_orders(
                simulation, options,
                max_outcomes_.value_or(is_json ? orders_in_json : orders_in_text));
        }();

        const std::unique_ptr<Output> output = open_output("");
        if (is_json) {
            explore::write_orders_as_json(orders, *output);
        } else {
            explore::write_orders_as_text(orders, simulation, options.run, *output);
        }
        output->commit();
        return orders.is_complete() ? ExitStatus::fine
                                    : report_shortfall(orders.shortfall, orders.graph->stopped_run,
                                                       orders.graph->openness, simulation, options);
    }

    ExitStatus find(const Simulation& simulation, explore::SearchOptions& options) const {
        const SourceFile log = read_source(*wanted_log_);
        const explore::LogFinding finding = [&] {
            const ProgressLine progress(options);
            return explore::find_log(simulation, options, log);
        }();
        write_file("-", format_ == "json"
                            ? explore::finding_json(finding)
                            : explore::finding_text(finding, log.path, simulation, options.run));
        return finding.schedule ? ExitStatus::fine
               : finding.shortfall.empty()
                   ? ExitStatus::difference
                   : report_shortfall(finding.shortfall, finding.stopped_run, finding.openness,
                                      simulation, options);
    }

    void check_flags() const {
        if (wanted_log_ == "-" && shared_.path() == "-") {
            throw InputError("FILE and --find cannot both be standard input");
        }
        if (samples_ == 0U) {
            throw InputError("--samples must be at least 1", "leave it out to search every order");
        }
        if (seed_ && !samples_) {
            throw InputError("--seed has no effect on a search, which tries every order",
                             "add --samples N, or use `loopsim run --seed` for one random order");
        }
    }

    RunFlags shared_;
    SearchFlags search_;
    std::string format_;
    std::optional<std::string> wanted_log_;
    std::optional<std::uint64_t> max_outcomes_;
    std::optional<std::uint64_t> samples_;
    std::optional<std::uint64_t> seed_;
};

const Registration<Explore> registration("explore",
                                         "Count and list every order that a program can log");

} // namespace

} // namespace loopsim::cli
