#include "reference_search.h"

#include <algorithm>
#include <utility>

namespace loopsim::testing {

namespace {

/// Counts through the schedules, the last answer fastest.
class Odometer final : public Chooser {
public:
    std::size_t choose(const Choice& choice) override {
        if (asked_ == answers_.size()) {
            answers_.emplace_back(0, choice.size());
        }
        const std::size_t option = answers_[asked_++].first;
        if (option != 0) {
            departures.emplace_back(choice.time, choice.option(option));
        }
        return option;
    }

    /// False once all have been given.
    bool advance() {
        asked_ = 0;
        departures.clear();
        while (!answers_.empty() && ++answers_.back().first == answers_.back().second) {
            answers_.pop_back();
        }
        return !answers_.empty();
    }

    std::vector<std::pair<Time, Option>> departures;

private:
    std::vector<std::pair<std::size_t, std::size_t>> answers_;
    std::size_t asked_ = 0;
};

} // namespace

Lines lines_of(Lines log, const std::vector<Failure>& failures) {
    for (const Failure& failure : failures) {
        log.push_back("fails on line " + std::to_string(failure.position.line) + ": " +
                      failure.message);
    }
    std::sort(log.end() - std::ssize(failures), log.end());
    return log;
}

std::optional<std::map<Lines, std::string>> reference_orders(const Simulation& simulation,
                                                             RunOptions options, int most_runs) {
    options.prunes = false;
    std::map<Lines, std::string> orders;
    Odometer odometer;
    for (int run = 0; run < most_runs; ++run) {
        LogCollector collector;
        const std::unique_ptr<World> world = simulation.start(options, &collector);
        world->set_chooser(&odometer);
        while (world->step()) {
            // Later runs are much the same, and it is slow.
            if (run < 4) {
                world->check_walks();
            }
        }
        const Outcome outcome = world->outcome();
        if (outcome.runaway) {
            break;
        }
        if (const auto [order, is_new] =
                orders.try_emplace(lines_of(collector.lines(), outcome.failures));
            is_new) {
            for (const auto& [time, option] : odometer.departures) {
                order->second += "at " + to_text(time) + ", " +
                                 describe(option, *simulation.header().labels) + "; ";
            }
        }
        if (!odometer.advance()) {
            return orders;
        }
    }
    return std::nullopt;
}

} // namespace loopsim::testing
