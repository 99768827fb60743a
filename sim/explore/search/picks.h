#pragma once

#include "core/chooser.h"

#include <cstdint>
#include <map>
#include <utility>

namespace loopsim::explore {

/// A choice of a run, as the nth of its kind. Unlike its number in a schedule, that mostly stays
/// the same when an earlier answer changes.
using ChoiceKey = std::pair<ChoiceKind, std::uint64_t>;

/// The answers of a run that are not the first option.
using Picks = std::map<ChoiceKey, std::size_t>;

/// Gives each choice of one run its key.
class ChoiceCounter {
public:
    ChoiceKey next(const Choice& choice) { return {choice.kind, counts_[choice.kind]++}; }

private:
    std::map<ChoiceKind, std::uint64_t> counts_;
};

/// A pick that is not on offer gives way to the first option.
class PickChooser final : public Chooser {
public:
    explicit PickChooser(Picks picks) : picks_(std::move(picks)) {}

    std::size_t choose(const Choice& choice) override {
        const auto found = picks_.find(counter_.next(choice));
        return found != picks_.end() && found->second < choice.size() ? found->second : 0;
    }

private:
    Picks picks_;
    ChoiceCounter counter_;
};

/// Notes the picks of another chooser.
class PickRecorder final : public Chooser {
public:
    explicit PickRecorder(Chooser& chooser) : chooser_(chooser) {}

    std::size_t choose(const Choice& choice) override {
        const ChoiceKey key = counter_.next(choice);
        const std::size_t option = chooser_.choose(choice);
        if (option != 0) {
            picks_.emplace(key, option);
        }
        return option;
    }
    const Picks& picks() const { return picks_; }

private:
    Chooser& chooser_;
    Picks picks_;
    ChoiceCounter counter_;
};

} // namespace loopsim::explore
