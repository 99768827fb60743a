#include "command.h"
#include "run_flags.h"
#include "run_output.h"

namespace loopsim::cli {

namespace {

class Run final : public Command {
public:
    std::vector<Flag> flags() override {
        return {shared_.file(),      shared_.host(),     output_.format(),   output_.output(),
                shared_.seed(),      shared_.schedule(), shared_.slack(),    shared_.request_time(),
                shared_.file_time(), shared_.random(),   shared_.max_steps()};
    }

    ExitStatus run() override {
        const Input input(shared_.path());
        return output_.run(Simulation(input, input.host_or(shared_.host_name())), shared_);
    }

private:
    RunFlags shared_;
    RunOutput output_;
};

const Registration<Run> registration("run", "Run a scenario or a script, and show what happens");

} // namespace

} // namespace loopsim::cli
