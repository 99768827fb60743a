#include "web/scheduler_runnables.h"

#include <algorithm>

namespace loopsim::web {

SchedulerRunnables::Place SchedulerRunnables::first() const {
    const auto found = std::find_if(rows_.begin(), rows_.end(),
                                    [](const auto& entry) { return !entry.second.empty(); });
    return {found->first, found->second.front().first};
}

void SchedulerRunnables::add(Place place) {
    Fifo<AgeRun>& rows = rows_[place.preference];
    if (!rows.empty() && rows.back().is_followed_by(place.age)) {
        ++rows.back().count;
    } else {
        rows.push_back({place.age});
    }
    ++count_;
}

void SchedulerRunnables::take_first() {
    Fifo<AgeRun>& rows = rows_[first().preference];
    if (!rows.front().drop_first()) {
        rows.pop_front();
    }
    --count_;
}

void SchedulerRunnables::clear() {
    for (auto& [preference, rows] : rows_) {
        rows.clear();
    }
    count_ = 0;
}

} // namespace loopsim::web
