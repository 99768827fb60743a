#include "trace/findings.h"

#include <algorithm>

namespace loopsim::trace {
namespace {

constexpr std::size_t context_rows = 3;
constexpr std::size_t most_logs = 5;

/// A row before its text is looked up. Either side may be `no_index`.
struct Slot {
    Index before;
    Index after;
    std::optional<FindingKind> change;
    bool is_news;
};

std::optional<RunSummary> summary_of(const Steps& steps, Index step) {
    if (step == no_index) {
        return std::nullopt;
    }
    RunSummary summary{steps.time(step),
                       excerpt(steps.trace().text(steps.shape(step).agent)),
                       steps.kind(step),
                       excerpt(steps.name(step)),
                       {}};
    for (Index log = step + 1; log < steps.size() && steps[log].is_opening_line &&
                               steps[log].parent == step && summary.logs.size() < most_logs;
         ++log) {
        summary.logs.push_back(excerpt(steps.name(log)));
    }
    return summary;
}

/// The lines with which a run opens are shown in its row, unless they have a story of their own.
bool has_a_row(const Steps& steps, const std::vector<Link>& links, Index step) {
    return !steps[step].is_opening_line ||
           (links[step].fate != links[steps[step].parent].fate && links[step].fate != Fate::kept);
}

std::vector<Slot> slots_of(const Comparison& comparison) {
    const auto& [before, after, pairing, options] = comparison;
    std::vector<Slot> slots;
    Duration last_shift;
    for (Index from = 0, to = 0; from < before.size() || to < after.size();) {
        if (from < before.size() && !pairing.before[from].is_anchor()) {
            if (has_a_row(before, pairing.before, from)) {
                const bool is_move = pairing.before[from].fate == Fate::moved;
                slots.push_back(
                    {from, no_index, is_move ? FindingKind::moved : FindingKind::removed, true});
            }
            ++from;
            continue;
        }
        const Link link = pairing.after[to];
        if (has_a_row(after, pairing.after, to) ||
            (link.is_anchor() && has_a_row(before, pairing.before, from))) {
            Slot slot{link.is_anchor() ? from : no_index, to, std::nullopt, true};
            if (link.fate == Fate::kept) {
                const Duration shift =
                    options.compares_time() ? after.time(to) - before.time(from) : Duration{};
                slot.change = shift == Duration{} ? slot.change : FindingKind::shifted;
                slot.is_news = std::exchange(last_shift, shift) != shift && slot.change;
            } else {
                slot.change = link.fate == Fate::replaced ? FindingKind::changed
                              : link.fate == Fate::moved  ? FindingKind::moved
                                                          : FindingKind::added;
            }
            slots.push_back(slot);
        }
        from += link.is_anchor() ? 1 : 0;
        ++to;
    }
    return slots;
}

} // namespace

std::vector<AlignedRow> aligned_rows(const Comparison& comparison) {
    const std::vector<Slot> slots = slots_of(comparison);
    std::vector<AlignedRow> rows;
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const Slot* const first = slots.data() + index - std::min(index, context_rows);
        const Slot* const end = slots.data() + std::min(slots.size(), index + context_rows + 1);
        if (std::any_of(first, end, [](const Slot& near) { return near.is_news; })) {
            const Slot& slot = slots[index];
            rows.push_back({slot.change, summary_of(comparison.before, slot.before),
                            summary_of(comparison.after, slot.after)});
        } else {
            ++(rows.empty() || rows.back().skipped == 0 ? rows.emplace_back() : rows.back())
                  .skipped;
        }
    }
    return rows;
}

} // namespace loopsim::trace
