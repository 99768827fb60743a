#include "web/scheduler_runnables.h"

#include <algorithm>

namespace loopsim::web {

SchedulerRunnables::Place SchedulerRunnables::first() const {
    const auto found = std::find_if(rows_.begin(), rows_.end(),
                                    [](const auto& entry) { return !entry.second.empty(); });
    return {found->first, found->second.front().age};
}

void SchedulerRunnables::add(Place place) {
    Fifo<Row>& rows = rows_[place.preference];
    if (!rows.empty() && subject_of(rows.back().age) + rows.back().count == subject_of(place.age)) {
        ++rows.back().count;
    } else {
        rows.push_back({place.age, 1});
    }
    ++count_;
}

void SchedulerRunnables::take_first() {
    Fifo<Row>& rows = rows_[first().preference];
    Row& row = rows.front();
    row.age = Age{subject_of(row.age) + 1};
    if (--row.count == 0) {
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
