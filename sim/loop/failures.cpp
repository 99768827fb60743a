#include "loop/failures.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace loopsim {

namespace {

constexpr std::size_t most_kept = 100;

} // namespace

void Failures::add(AgentId agent, Failure failure) {
    if (entries_.size() > most_kept ||
        std::any_of(entries_.begin(), entries_.end(), [&](const Entry& each) {
            return each.agent == agent && each.failure.is_like(failure);
        })) {
        return;
    }
    if (entries_.size() == most_kept) {
        failure = {failure.kind, "More failures follow, too many to keep", {}, failure.time};
    }
    entries_.push_back({agent, std::move(failure)});
}

void Failures::forget_after(AgentId agent, Time time) {
    std::erase_if(entries_, [&](const Entry& each) {
        return each.agent == agent && each.failure.time > time;
    });
}

std::vector<Failure> Failures::list() const {
    std::vector<Failure> failures;
    for (const Entry& entry : entries_) {
        if (std::none_of(failures.begin(), failures.end(),
                         [&](const Failure& each) { return each.is_like(entry.failure); })) {
            Failure& failure = failures.emplace_back(entry.failure);
            failure.time = failure.time.is_symbolic() ? Time{} : failure.time;
        }
    }
    std::stable_sort(
        failures.begin(), failures.end(),
        [](const Failure& left, const Failure& right) { return left.time < right.time; });
    return failures;
}

// A sum, since the order in which they came tells no two runs apart.
void Failures::walk(StateWalker& walker) const {
    std::uint64_t sum = 0;
    for (const Entry& entry : entries_) {
        const auto [line, column] = entry.failure.position;
        sum += std::hash<std::string>{}(entry.failure.message + '\n' + std::to_string(line) + ':' +
                                        std::to_string(column));
    }
    walker.number(sum);
}

} // namespace loopsim
