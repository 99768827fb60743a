#include "web/queue_layout.h"

#include <array>

namespace loopsim::web {
namespace {

constexpr std::array<std::string_view, static_cast<std::size_t>(Source::first_own)> names{
    "timer",
    "networking",
    "user-interaction",
    "dom-manipulation",
    "navigation-and-traversal",
    "posted-message",
    "port-message",
    "worker-message",
    "rendering",
    "idle-task",
    "intersection-observer",
    "database-access",
    "delayed timer",
    "user-blocking continuation",
    "user-blocking task",
    "user-visible continuation",
    "user-visible task",
    "background continuation",
    "background task",
};

} // namespace

std::span<const std::string_view> source_names() {
    return std::span(names).first(static_cast<std::size_t>(Source::delayed_timer));
}

QueueLayout::QueueLayout(Labels& labels, std::span<const Label> own_sources) {
    const auto add_source = [&](Label name) {
        fed_by_.push_back(static_cast<QueueNumber>(queues_.size()));
        queues_.push_back({name, static_cast<Source>(queues_.size())});
    };
    for (const std::string_view name : names) {
        add_source(labels.intern(name));
    }
    for (const Label name : own_sources) {
        add_source(name);
    }
}

void QueueLayout::share_queue(Label name, std::span<const Source> sources, std::int32_t priority) {
    const auto number = static_cast<QueueNumber>(queues_.size());
    queues_.push_back({name, sources.front(), priority});
    for (const Source source : sources) {
        fed_by_[subject_of(source)] = number;
        if (source == Source::timer) {
            fed_by_[subject_of(Source::delayed_timer)] = number;
        }
    }
}

} // namespace loopsim::web
