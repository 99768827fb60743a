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
            {"--max-outcomes", &max_outcomes_, "N",
             "List at most this many orders (default 10 as text, 10000 as JSON); all are counted"},
            shared_.slack(),
            search_.max_states(),
            shared_.max_steps(),
            {"--samples", &samples_, "N",
             "Draw this many seeded random schedules in place of a search"},
            {"--seed", &seed_, "N", "The first seed for --samples (default 1)"}};
    }

    ExitStatus run() override {
        explore::SearchOptions options = search_options();
        const Input input(shared_.path());
        const Simulation simulation(input, input.host_or(shared_.host_name()));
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
                                                       simulation, options);
    }

private:
    explore::SearchOptions search_options() const {
        if (samples_ == 0U) {
            throw InputError("--samples must be at least 1", "leave it out to search every order");
        }
        if (seed_ && !samples_) {
            throw InputError("--seed has no effect on a search, which tries every order",
                             "add --samples N, or use `loopsim run --seed` for one random order");
        }
        explore::SearchOptions options = search_.options(shared_.options());
        options.samples = samples_.value_or(0);
        options.run.seed = seed_;
        return options;
    }

    RunFlags shared_;
    SearchFlags search_;
    std::string format_;
    std::optional<std::uint64_t> max_outcomes_;
    std::optional<std::uint64_t> samples_;
    std::optional<std::uint64_t> seed_;
};

const Registration<Explore> registration("explore",
                                         "Count and list every order that a program can log");

} // namespace

} // namespace loopsim::cli
