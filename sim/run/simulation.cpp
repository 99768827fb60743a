#include "run/simulation.h"

#include "core/error.h"
#include "core/schedule.h"
#include "js/js_runtime.h"
#include "node/node_host.h"
#include "run/rehearsal.h"
#include "script/compiled_scenario.h"
#include "web/collector.h"
#include "web/event_loop.h"

namespace loopsim {

struct Simulation::Compiled {
    Compiled(const Input& given, const HostName& host) : input(&given), program(given.check(host)) {
        const auto& code = program.javascript;
        const bool has_own_file = code && !code->start.is_known();
        header = {.host = &program.host,
                  .labels = &labels,
                  .name = program.root.text_of("name"),
                  .about = program.root.text_of("about"),
                  .source = has_own_file ? &code->source : &given.source(),
                  .host_is_inferred = given.is_inferred(host)};
        located_in(given.source(), [&] { scenario.emplace(program, labels); });
        if (code) {
            located_in(*header.source, [&] { javascript.emplace(program, labels); });
        }
    }

    const Input* input;
    scenario::Program program;
    Labels labels;
    std::optional<script::CompiledScenario> scenario;
    std::optional<js::Script> javascript;
    RunHeader header;
};

namespace {

void allow_collection(const scenario::Program& program, World& world, bool is_searched = false) {
    if (program.javascript) {
        js::allow_collection(world.runtime());
        return;
    }
    for (std::uint32_t agent = 0; agent < world.agent_count(); ++agent) {
        Host& host = world.host(AgentId{agent});
        if (program.host.is_node()) {
            static_cast<node::NodeHost&>(host).ports().allow_collection();
        } else {
            web::allow_collection(static_cast<web::EventLoop&>(host), is_searched);
        }
    }
}

Outcome run_world(const scenario::Program& program, World& world, const RunOptions& options) {
    allow_collection(program, world);
    std::optional<SeededChooser> seeded;
    std::optional<ScheduleChooser> scheduled;
    if (options.seed) {
        world.set_chooser(&seeded.emplace(*options.seed));
    } else if (options.schedule) {
        world.set_chooser(&scheduled.emplace(parse_schedule(*options.schedule)));
    }
    if (program.javascript) {
        js::run_to_end(world);
    } else {
        world.run_to_end();
    }
    Outcome outcome = world.outcome();
    if (scheduled && !outcome.runaway) {
        scheduled->check_all_used();
    }
    return outcome;
}

/// Gives nothing if the run must be made again for its whole trace.
std::optional<Outcome> rehearse(const Simulation& simulation, TraceSink& sink,
                                const RunOptions& options) {
    Rehearsal rehearsal(sink);
    const std::unique_ptr<World> world = simulation.start(options, &rehearsal);
    rehearsal.watch(*world);
    Outcome outcome;
    try {
        outcome = run_world(simulation.program(), *world, options);
    } catch (const InputError&) {
        rehearsal.pass_on(sink.runaway_events());
        throw;
    }
    if (outcome.runaway) {
        outcome.runaway->trace_is_cut =
            rehearsal.is_full() || rehearsal.size() > sink.runaway_events();
        rehearsal.pass_on(sink.runaway_events());
    } else if (rehearsal.is_full()) {
        return std::nullopt;
    } else {
        rehearsal.pass_on(rehearsal.size());
    }
    return outcome;
}

} // namespace

void check_options(const RunOptions& options) {
    if (options.seed && options.schedule) {
        throw InputError("a seed and a schedule both say how to choose", "give one of them");
    }
    if (options.schedule) {
        parse_schedule(*options.schedule);
    }
}

std::string timing_flags(const RunOptions& options) {
    const auto range_flag = [](const std::string& flag, const std::optional<DurationRange>& range) {
        return !range ? ""
                      : flag + milliseconds_text(range->shortest) +
                            (range->is_open() ? ".." + milliseconds_text(range->longest) : "");
    };
    return (options.slack ? " --slack " + milliseconds_text(*options.slack) : "") +
           range_flag(" --request-time ", options.request_time) +
           range_flag(" --file-time ", options.file_time) +
           (!options.fixes_random   ? ""
            : *options.fixes_random ? " --random fixed"
                                    : " --random open");
}

Simulation::Simulation(const Input& input, const HostName& host)
    : compiled_(std::make_unique<Compiled>(input, host)) {}

Simulation::~Simulation() = default;

const Input& Simulation::input() const {
    return *compiled_->input;
}

const scenario::Program& Simulation::program() const {
    return compiled_->program;
}

const RunHeader& Simulation::header() const {
    return compiled_->header;
}

RunBounds Simulation::bounds(const RunOptions& options) const {
    const scenario::Value& root = program().root;
    // Any delay may make a page miss a listed opportunity, and with it all that the frame would
    // run.
    const scenario::Value* render = root.find("render");
    const bool lists_opportunities = render != nullptr && render->find("at") != nullptr;
    return {.steps = options.max_steps.value_or(limits::default_steps),
            .slack = options.slack.value_or(root.duration_of("slack", limits::default_slack)),
            .until = Time(root.duration_of("until", Time::never().since_start())),
            .request_time =
                options.request_time
                    .value_or(root.range_of("requestTime", limits::default_request_time))
                    .usually(limits::usual_request_time),
            .file_time =
                options.file_time.value_or(root.range_of("fileTime", limits::default_file_time)),
            .fixes_random = options.fixes_random.value_or(root.text_of("random") == "fixed"),
            .prunes = options.prunes && !lists_opportunities};
}

Outcome Simulation::run(TraceSink& sink, const RunOptions& options) const {
    sink.begin(header());
    Outcome outcome = located_in(*header().source, [&] {
        const auto rehearsed = options.max_steps ? std::nullopt : rehearse(*this, sink, options);
        return rehearsed ? *rehearsed : run_world(program(), *start(options, &sink), options);
    });
    sink.end(outcome);
    return outcome;
}

std::unique_ptr<World> Simulation::start(const RunOptions& options, TraceSink* sink,
                                         js::Transcript* transcript) const {
    const auto& scenario = compiled_->scenario;
    const auto& javascript = compiled_->javascript;
    auto world = std::make_unique<World>(compiled_->labels,
                                         javascript ? javascript->new_runtime(transcript)
                                                    : scenario->new_runtime(),
                                         bounds(options));
    world->set_sink(sink);
    scenario->set_up(*world, javascript ? javascript->main() : scenario->main());
    return world;
}

void Simulation::allow_collection_in_search(World& world) const {
    // A JavaScript world is never copied.
    if (!program().javascript) {
        allow_collection(program(), world, true);
    }
}

void Simulation::locate(InputError& error) const {
    error.locate_in(*header().source);
}

} // namespace loopsim
