#include "command.h"
#include "core/output.h"
#include "explore/explain/explanation.h"
#include "run_flags.h"
#include "search_flags.h"

namespace loopsim::cli {

namespace {

class Explain final : public Command {
public:
    std::vector<Flag> flags() override {
        return {shared_.file(),
                {"A", &subjects_.front(), "", "A log line, or the name of a callback", {}, true},
                {"B", &subjects_.back(), "", "Another", {}, true},
                shared_.host(),
                shared_.slack(),
                search_.max_states(),
                shared_.max_steps()};
    }

    ExitStatus run() override {
        explore::SearchOptions options = search_.options(shared_.options());
        const Input input(shared_.path());
        const Simulation simulation(input, input.host_or(shared_.host_name()));
        const explore::Explanation explanation = [&] {
            const ProgressLine progress(options);
            return explore::explain(simulation, options, subjects_);
        }();

        write_file("-", explore::explanation_text(explanation, simulation));
        return explanation.verdict == explore::Explanation::Verdict::undecided
                   ? report_shortfall(explanation.shortfall, explanation.stopped_run, simulation,
                                      options)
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
