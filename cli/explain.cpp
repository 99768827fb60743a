#include "command.h"
#include "core/error.h"
#include "core/output.h"
#include "explore/explain/explanation.h"
#include "messages.h"
#include "run_flags.h"
#include "search_flags.h"

namespace loopsim::cli {

namespace {

/// Those of the usual run, which `explain` need not follow to its end, and which may have none.
std::vector<Failure> early_failures(const Simulation& simulation, RunOptions options) {
    constexpr std::uint64_t most_steps = 5'000'000;
    options.max_steps = most_steps;
    const std::unique_ptr<World> world = simulation.start(options);
    try {
        world->run_to_end();
    } catch (const InputError&) {
        // The search reports it, if it comes that far.
    }
    return world->outcome().failures;
}

class Explain final : public Command {
public:
    std::vector<Flag> flags() override {
        return {shared_.file(),
                {"A",
                 &subjects_.front(),
                 "",
                 "A log line, the name of a callback, or `paint`",
                 {},
                 true},
                {"B", &subjects_.back(), "", "Another", {}, true},
                shared_.host(),
                shared_.slack(),
                shared_.request_time(),
                shared_.file_time(),
                shared_.random(),
                search_.max_states(),
                shared_.max_steps()};
    }

    ExitStatus run() override {

        const Input input(shared_.path());
        const Simulation simulation(input, input.host_or(shared_.host_name()));
        explore::SearchOptions options = search_.options(shared_.options());
        report_failures(simulation, early_failures(simulation, options.run));
        const explore::Explanation explanation = [&] {
            const ProgressLine progress(options);
            return explore::explain(simulation, options, subjects_);
        }();

        write_file("-", explore::explanation_text(explanation, simulation));
        return explanation.verdict == explore::Explanation::Verdict::undecided
                   ? report_shortfall(explanation.shortfall, explanation.stopped_run,
                                      explanation.openness, simulation, options)
                   : ExitStatus::fine;
    }

private:
    RunFlags shared_;
    SearchFlags search_;
    std::array<std::string, 2> subjects_;
};

const Registration<Explain>
    registration("explain", "Say why A comes before B: by a rule, by timing or by luck");

} // namespace

} // namespace loopsim::cli
