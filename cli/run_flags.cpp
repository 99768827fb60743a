#include "run_flags.h"

#include "core/error.h"

namespace loopsim::cli {

Flag RunFlags::file() {
    return {.names = "FILE",
            .target = &path_,
            .value_name = "FILE",
            .help = "A scenario (.yaml, .yml, .json), JavaScript (.js, .cjs, .mjs), or - for "
                    "standard input",
            .is_required = true};
}

Flag RunFlags::host() {
    return {"--host", &host_, "HOST",
            "browser, browser-2023, chromium, firefox, node, or node10 to node26", host_names()};
}

Flag RunFlags::max_steps() {
    return {"--max-steps", &options_.max_steps, "N",
            "Stop a run after this many steps (default 50000000; 0 is no bound)"};
}

Flag RunFlags::slack() {
    return {"--slack", &slack_, "TIME",
            "How much time may pass unseen in a whole run (default 4ms)"};
}

Flag RunFlags::request_time() {
    return {"--request-time", &request_time_, "RANGE",
            "How long a request from JavaScript takes if its URL has no delay (default 1ms..2s)"};
}

Flag RunFlags::file_time() {
    return {"--file-time", &file_time_, "RANGE",
            "How long a file operation from JavaScript takes (default 0..100ms)"};
}

Flag RunFlags::random() {
    return {"--random",
            &random_,
            "MODE",
            "Whether Math.random may be varied, which is the default, or keeps its one sequence",
            {"open", "fixed"}};
}

Flag RunFlags::seed() {
    return {"--seed", &options_.seed, "N", "Make each open choice at random, from this seed"};
}

Flag RunFlags::schedule() {
    return {"--schedule", &options_.schedule, "S", "Replay a schedule that `explore` printed"};
}

RunOptions RunFlags::options() const {
    RunOptions options = options_;
    check_options(options);
    if (slack_) {
        options.slack = parse_duration(*slack_);
    }
    if (options.slack > limits::most_slack) {
        throw InputError("--slack is past its limit, " + to_text(limits::most_slack));
    }
    if (request_time_) {
        options.request_time = parse_duration_range(*request_time_);
    }
    if (file_time_) {
        options.file_time = parse_duration_range(*file_time_);
    }
    if (!random_.empty()) {
        options.fixes_random = random_ == "fixed";
    }
    return options;
}

} // namespace loopsim::cli
