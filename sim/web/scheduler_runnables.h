#pragma once

#include "loop/fifo.h"
#include "web/age_run.h"
#include "web/preference.h"
#include "web/task.h"

#include <cstdint>
#include <functional>
#include <map>

namespace loopsim::web {

/// Firefox queues a runnable for each scheduled task, and a runnable runs whichever task then ranks
/// highest. So a runnable keeps its place when its task is aborted or given another priority.
/// https://searchfox.org/mozilla-central/source/dom/webscheduling/WebTaskSchedulerMainThread.cpp
class SchedulerRunnables {
public:
    struct Place {
        Preference preference;
        Age age;
    };

    bool empty() const { return count_ == 0; }
    /// That of the runnable that goes first, of which there must be one.
    Place first() const;
    void add(Place place);
    void take_first();
    void clear();

    /// Calls `visit(place, count)` for each row of runnables that have nothing between them.
    template <class Visitor> void for_each(Visitor visit) const {
        for (const auto& entry : rows_) {
            entry.second.for_each([&](const AgeRun& row) {
                visit(Place{entry.first, row.first}, row.count);
            });
        }
    }

private:
    std::map<Preference, Fifo<AgeRun>, std::greater<>> rows_;
    std::uint64_t count_ = 0;
};

} // namespace loopsim::web
