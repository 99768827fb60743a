#include "script/web_queues.h"

#include "core/error.h"
#include "script/web_names.h"

#include <string>
#include <unordered_map>

namespace loopsim::script {

namespace {

using scenario::Value;
using web::Source;

/// The author's sources, each with its place among the program's names.
using OwnSources = std::unordered_map<std::string_view, std::int64_t>;

/// For a queue that lists no sources.
Source source_named_like(const Value& queue, const OwnSources& own,
                         const scenario::Program& program) {
    const auto found = own.find(queue.text);
    if (found == own.end() && standard_source(queue.text) == Source::first_own) {
        const std::vector<std::string>& names = program.names("source");
        std::vector<std::string_view> known(names.begin(), names.end());
        known.insert(known.end(), web::source_names().begin(), web::source_names().end());
        throw InputError("the queue `" + std::string(queue.text) +
                             "` has no `sources`, and is not named for one",
                         "list its sources, or did you mean `" +
                             std::string(nearest_word(queue.text, known)) + "`?",
                         queue.position);
    }
    const Value name{.number = found != own.end() ? found->second : 0, .text = queue.text};
    return source_of(&name);
}

std::int32_t priority_of(const Value& queue) {
    constexpr std::int64_t highest = 1'000'000;
    const std::int64_t priority = queue.number_of("priority");
    if (priority < -highest || priority > highest) {
        throw InputError("a queue's priority is from -1000000 to 1000000", {},
                         queue.at("priority").position);
    }
    return static_cast<std::int32_t>(priority);
}

} // namespace

web::QueueLayout queue_layout_of(Lowering& lowering) {
    const scenario::Program& program = lowering.program();
    std::vector<Label> labels;
    OwnSources own;
    for (const std::string& name : program.names("source")) {
        own.emplace(name, labels.size());
        labels.push_back(lowering.label(name));
    }
    web::QueueLayout layout(lowering.labels(), labels);
    std::unordered_map<Source, std::string_view> queue_of;
    for (const Value& name : program.root.items_of("queues")) {
        const Value& queue = name.items.front();
        const std::int32_t priority = priority_of(queue);
        std::vector<Source> sources;
        const auto feed = [&](Source source, const Value& written) {
            if (const auto [first, is_new] = queue_of.try_emplace(source, name.text); !is_new) {
                throw InputError("the source `" + std::string(written.text) +
                                     "` already feeds the queue `" + std::string(first->second) +
                                     "`",
                                 "a task source has one queue", written.position);
            }
            sources.push_back(source);
        };
        for (const Value& source : queue.items_of("sources")) {
            feed(source_of(&source), source);
        }
        if (sources.empty()) {
            feed(source_named_like(name, own, program), name);
        }
        layout.share_queue(lowering.label(name.text, name.position), sources, priority);
    }
    return layout;
}

} // namespace loopsim::script
