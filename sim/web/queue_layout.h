#pragma once

#include "core/label.h"
#include "web/task.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace loopsim::web {

/// The names of the sources that a scenario can name, in the order of Source.
std::span<const std::string_view> source_names();

/// A source's own queue has the source's number, and shared queues follow those.
enum class QueueNumber : std::uint32_t {};

/// Which task queue each source feeds. All the agents and runs of a scenario share one layout.
/// https://html.spec.whatwg.org/multipage/webappapis.html#task-source
class QueueLayout {
public:
    struct Queue {
        Label name;
        /// One that feeds it.
        Source source;
        /// A queue of higher priority always goes first; 0 is normal.
        std::int32_t priority = 0;
    };

    /// `own_sources` are the author's, from Source::first_own on.
    QueueLayout(Labels& labels, std::span<const Label> own_sources);

    /// Makes `sources` feed one queue.
    void share_queue(Label name, std::span<const Source> sources, std::int32_t priority);

    std::size_t queue_count() const { return queues_.size(); }
    const Queue& queue(QueueNumber number) const { return queues_[subject_of(number)]; }
    QueueNumber queue_fed_by(Source source) const { return fed_by_[subject_of(source)]; }
    Label name_of(Source source) const { return queues_[subject_of(source)].name; }

    /// Whether the scenario's `queues` names the source.
    bool is_shared(Source source) const {
        return subject_of(queue_fed_by(source)) != subject_of(source);
    }

private:
    std::vector<Queue> queues_;
    std::vector<QueueNumber> fed_by_;
};

} // namespace loopsim::web
