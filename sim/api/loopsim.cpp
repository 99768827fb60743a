#include "api/loopsim.h"

#include "core/error.h"
#include "explore/search/orders.h"
#include "run/simulation.h"
#include "trace/writers.h"

#include <utility>

namespace loopsim {

struct Scenario::Parsed {
    explicit Parsed(SourceFile source) : input(std::move(source)) {}

    Simulation on(const Options& options) const { return {input, input.host_or(options.host)}; }

    Input input;
};

namespace {

template <class Body> auto with_public_errors(Body body) {
    try {
        return body();
    } catch (const InputError& error) {
        throw Error(render(error, false));
    }
}

std::vector<std::string> messages_of(const std::vector<Failure>& failures) {
    std::vector<std::string> messages;
    messages.reserve(failures.size());
    for (const Failure& failure : failures) {
        messages.push_back(failure.message);
    }
    return messages;
}

RunOptions run_options(const Options& options) {
    RunOptions run{
        .max_steps = options.max_steps, .seed = options.seed, .schedule = options.schedule};
    check_options(run);
    return run;
}

} // namespace

Scenario::Scenario(std::shared_ptr<const Parsed> parsed) : parsed_(std::move(parsed)) {}

Scenario Scenario::from_file(const std::string& path) {
    return with_public_errors(
        [&] { return Scenario(std::make_shared<Parsed>(read_source(path))); });
}

Scenario Scenario::from_text(std::string text, const std::string& name) {
    return with_public_errors(
        [&] { return Scenario(std::make_shared<Parsed>(decode_source(name, std::move(text)))); });
}

RunResult Scenario::run(const Options& options) const {
    return with_public_errors([&] {
        LogCollector collector;
        const Outcome outcome = parsed_->on(options).run(collector, run_options(options));
        return RunResult{collector.lines(), outcome.exit_status,
                         outcome.runaway ? outcome.runaway->message : "",
                         messages_of(outcome.failures)};
    });
}

std::string Scenario::json_trace(const Options& options) const {
    return with_public_errors([&] {
        StringOutput output;
        parsed_->on(options).run(*trace::json_writer(output), run_options(options));
        return output.text();
    });
}

Exploration Scenario::explore(const Options& options, std::size_t most_listed) const {
    return with_public_errors([&] {
        if (options.seed || options.schedule) {
            throw InputError("a search tries every order, so it takes no seed and no schedule");
        }
        const Simulation simulation = parsed_->on(options);
        const explore::Orders found =
            explore::find_orders(simulation, {.run = run_options(options)}, most_listed);
        Exploration exploration{found.is_complete(), found.count, {}};
        for (const explore::Order& order : found.listed) {
            exploration.orders.push_back({{order.log.begin(), order.log.end()},
                                          to_text(order.schedule),
                                          messages_of(order.failures)});
        }
        return exploration;
    });
}

} // namespace loopsim
