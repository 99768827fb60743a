#include "explore/explain/causes.h"
#include "explore/report/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace loopsim::explore {

namespace {

std::vector<ActivityIndex> chain_to(const Moment& moment, const History& history) {
    std::vector<ActivityIndex> chain;
    for (ActivityIndex index = moment.during; index != no_activity;
         index = history.activities[index].cause.during) {
        chain.push_back(index);
    }
    std::reverse(chain.begin(), chain.end());
    return chain;
}

std::string line_for(const Activity& activity, const Labels& labels) {
    std::string line =
        fmt::format("at {}, {} runs", to_text(activity.start.time), name_of(activity, labels));
    if (activity.cause.during == no_activity || activity.kind == Activity::Kind::paint) {
        return line;
    }
    line += " from " + queue_of(activity, labels);
    if (activity.wait && activity.wait->delay > Duration{}) {
        line += ", after a wait of " + to_text(activity.wait->delay);
    }
    return line + on_line(activity.cause.position);
}

} // namespace

Causes causes_of(const History& history, const Labels& labels) {
    const std::array chains{chain_to(*history.moments[0], history),
                            chain_to(*history.moments[1], history)};
    Causes causes;
    for (std::size_t subject = 0; subject < chains.size(); ++subject) {
        const std::vector<ActivityIndex>& other = chains[1 - subject];
        for (std::size_t link = 0; link < chains[subject].size(); ++link) {
            const ActivityIndex activity = chains[subject][link];
            const bool is_shared = link < other.size() && other[link] == activity;
            if (!is_shared || subject == 0) {
                (is_shared ? causes.shared : causes.own[subject])
                    .push_back(line_for(history.activities[activity], labels));
            }
        }
    }
    return causes;
}

} // namespace loopsim::explore
