#include "viewer/page.h"

#include "core/error.h"
#include "explore/search/orders.h"
#include "viewer/document.h"
#include "viewer/json.h"
#include "viewer/packed_trace.h"
#include "viewer/recording.h"

#include <fmt/core.h>

#include <algorithm>

namespace loopsim::viewer {

namespace {

using trace::json_string;

constexpr std::size_t most_orders = 12;
constexpr std::uint64_t most_states = 20'000;
/// Each order is a whole trace, so a long run is offered with fewer others, or none.
constexpr std::size_t events_for_other_orders = 50'000;
constexpr std::size_t bytes_for_other_orders = most_page_bytes / 8;

struct OfferedOrders {
    std::string json;
    std::string count = "1";
    bool search_is_complete = false;
};

std::string order_json(const Recording& recording, const RunOptions& options) {
    std::string replay = options.seed ? fmt::format("--seed {}", *options.seed)
                                      : "--schedule " + options.schedule.value_or("default");
    replay += timing_flags(options);
    return fmt::format(R"({{"replay":{},"lines":[{}],"trace":{}}})", json_string(replay),
                       recording.lines_json, packed_trace(recording.trace_json));
}

/// The run that was asked for, and then those with other logs that a short search finds.
OfferedOrders offer_orders(const Simulation& simulation, const RunOptions& options,
                           const Recording& asked, CitedRules& rules) {
    OfferedOrders offered{.json = order_json(asked, options)};
    const std::size_t most_others =
        std::min({most_orders - 1, events_for_other_orders / (asked.events + 1),
                  bytes_for_other_orders / asked.trace_json.size()});
    if (asked.outcome.runaway || most_others == 0) {
        return offered;
    }
    RunOptions other = options;
    other.seed.reset();
    try {
        const explore::Orders found = explore::find_orders(
            simulation, {.run = other, .max_states = most_states}, most_others + 1);
        std::size_t others = 0;
        std::string json;
        for (const explore::Order& order : found.listed) {
            if (others < most_others && !std::equal(order.log.begin(), order.log.end(),
                                                    asked.log.begin(), asked.log.end())) {
                other.schedule = to_text(order.schedule);
                json += "," + order_json(record(simulation, other, rules), other);
                ++others;
            }
        }
        offered.json += json;
        offered.search_is_complete = found.is_complete();
        offered.count = found.is_complete() ? found.count : std::to_string(others + 1);
    } catch (const InputError&) {
        // Another order cannot be simulated or shown. That takes nothing from the one asked for,
        // and the page says that its search was not complete.
    }
    return offered;
}

std::string rule_json(const CitedRules::value_type& cited) {
    return fmt::format(R"({}:{{"sentence":{},"url":{}}})", json_string(cited.first),
                       json_string(cited.second->sentence), json_string(cited.second->url));
}

} // namespace

Outcome write_page(const Simulation& simulation, const RunOptions& options, Output& output,
                   std::string_view course_json) {
    CitedRules rules;
    const Recording asked = record(simulation, options, rules);
    const OfferedOrders orders = offer_orders(simulation, options, asked, rules);

    const RunHeader& header = simulation.header();
    // A page is made to be handed on, so it does not tell where its source was kept.
    const std::string file = header.source->path.substr(header.source->path.rfind('/') + 1);
    const std::string json = fmt::format(
        R"({{"title":{},"about":{},"file":{},"source":{},"is_javascript":{},"course":{},)"
        R"("rules":{{{}}},"count":"{}","search_is_complete":{},"orders":[{}]}})",
        json_string(header.name.empty() ? file : header.name), json_string(header.about),
        json_string(file), json_string(header.source->text), is_javascript_path(file), course_json,
        joined(rules, rule_json), orders.count, orders.search_is_complete, orders.json);
    write_document("run", json, output);
    return asked.outcome;
}

} // namespace loopsim::viewer
