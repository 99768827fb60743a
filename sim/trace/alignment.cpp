#include "trace/alignment.h"

#include <dtl/dtl.hpp>

#include <algorithm>
#include <bit>

namespace loopsim::trace {
namespace {

/// The exact algorithm is quadratic at worst, so it is never given much more than this.
constexpr Index exact_size = 256;
/// How many times a stretch is split at its unique keys, and its parts at theirs.
constexpr int most_splits = 4;

/// How often each key occurs on each side. Keys are hashes already, so they index it directly.
class Census {
public:
    struct Entry {
        Key key = 0;
        Index count_before = 0;
        Index count_after = 0;
        Index place_after = 0;

        bool is_free() const { return count_before == 0; }
    };

    Census(std::span<const Key> before, std::span<const Key> after, const Stretch& stretch)
        : entries_(std::bit_ceil(std::size_t{stretch.size_before()} * 3 / 2 + 2)) {
        for (Index place = stretch.start.before; place < stretch.end.before; ++place) {
            Entry& entry = find(before[place]);
            entry.key = before[place];
            ++entry.count_before;
        }
        for (Index place = stretch.start.after; place < stretch.end.after; ++place) {
            if (Entry& entry = find(after[place]); !entry.is_free()) {
                entry.place_after = place;
                shared_ += ++entry.count_after <= entry.count_before ? 1 : 0;
            }
        }
    }

    /// No alignment has more matches than this.
    Index shared() const { return shared_; }

    Entry& find(Key key) {
        const std::size_t mask = entries_.size() - 1;
        std::size_t slot = key & mask;
        while (!entries_[slot].is_free() && entries_[slot].key != key) {
            slot = (slot + 1) & mask;
        }
        return entries_[slot];
    }

private:
    std::vector<Entry> entries_;
    Index shared_ = 0;
};

/// The longest chain of matches, given in order of `before`, that is also in order of `after`.
std::vector<Match> longest_chain(const std::vector<Match>& matches) {
    std::vector<Index> chain_ends;
    std::vector<Index> previous(matches.size());
    for (Index index = 0; index < matches.size(); ++index) {
        const auto end = std::partition_point(chain_ends.begin(), chain_ends.end(), [&](Index at) {
            return matches[at].after < matches[index].after;
        });
        previous[index] = end == chain_ends.begin() ? no_index : *(end - 1);
        (end == chain_ends.end() ? chain_ends.emplace_back() : *end) = index;
    }
    std::vector<Match> chain(chain_ends.size());
    Index index = chain_ends.empty() ? no_index : chain_ends.back();
    for (auto link = chain.rbegin(); link != chain.rend(); ++link, index = previous[index]) {
        *link = matches[index];
    }
    return chain;
}

class Aligner {
public:
    Aligner(std::span<const Key> before, std::span<const Key> after)
        : before_(before), after_(after) {}

    std::vector<Match> run() && {
        matches_.reserve(std::min(before_.size(), after_.size()));
        align({{0, 0}, {static_cast<Index>(before_.size()), static_cast<Index>(after_.size())}}, 0);
        return std::move(matches_);
    }

private:
    static bool has_both_sides(const Stretch& stretch) {
        return stretch.size_before() > 0 && stretch.size_after() > 0;
    }
    static bool is_short(const Stretch& stretch) {
        return stretch.size_before() <= exact_size && stretch.size_after() <= exact_size;
    }

    void take_common_start(Stretch& stretch) {
        Match& start = stretch.start;
        while (has_both_sides(stretch) && before_[start.before] == after_[start.after]) {
            matches_.push_back({start.before++, start.after++});
        }
    }

    void align(Stretch stretch, int splits) {
        take_common_start(stretch);
        Stretch common_end{stretch.end, stretch.end};
        while (has_both_sides(stretch) &&
               before_[stretch.end.before - 1] == after_[stretch.end.after - 1]) {
            common_end.start = {--stretch.end.before, --stretch.end.after};
        }
        if (has_both_sides(stretch)) {
            align_middle(stretch, splits);
        }
        take_common_start(common_end);
    }

    void align_middle(const Stretch& stretch, int splits) {
        Census census(before_, after_, stretch);
        if (census.shared() == 0 || take_in_step(stretch, census.shared())) {
            return;
        }
        const std::vector<Match> anchors = is_short(stretch) || splits == most_splits
                                               ? std::vector<Match>{}
                                               : longest_chain(unique_matches(stretch, census));
        if (anchors.empty()) {
            align_in_windows(stretch);
            return;
        }
        for_each_gap(stretch, anchors, [&](const Stretch& gap) {
            align(gap, splits + 1);
            if (gap.end.before < stretch.end.before) {
                matches_.push_back(gap.end);
            }
        });
    }

    /// Matches place by place, if nothing could do better. In a list that repeats itself, that
    /// reads a replacement as one, and not as an insertion with a removal far away.
    bool take_in_step(const Stretch& stretch, Index most) {
        const std::size_t size = matches_.size();
        for (Match at = stretch.start;
             at.before < stretch.end.before && at.after < stretch.end.after;
             ++at.before, ++at.after) {
            if (before_[at.before] == after_[at.after]) {
                matches_.push_back(at);
            }
        }
        const bool is_best = matches_.size() - size == most;
        matches_.resize(is_best ? matches_.size() : size);
        return is_best;
    }

    std::vector<Match> unique_matches(const Stretch& stretch, Census& census) const {
        std::vector<Match> unique;
        for (Index place = stretch.start.before; place < stretch.end.before; ++place) {
            const Census::Entry& entry = census.find(before_[place]);
            if (entry.count_before == 1 && entry.count_after == 1) {
                unique.push_back({place, entry.place_after});
            }
        }
        return unique;
    }

    /// Aligns the start exactly, keeps the first half of that, and goes on from there.
    void align_in_windows(Stretch stretch) {
        while (has_both_sides(stretch) && !is_short(stretch)) {
            // The longer side's window is longer too, as it must have more that is unmatched.
            const auto window_size = [](Index size, Index other) {
                return std::min(size, exact_size / 2 +
                                          std::min(size - std::min(size, other), exact_size / 4));
            };
            const Match start = stretch.start;
            std::vector<Match> found = exact_matches(
                {start,
                 {start.before + window_size(stretch.size_before(), stretch.size_after()),
                  start.after + window_size(stretch.size_after(), stretch.size_before())}});
            if (found.empty()) {
                const bool is_shorter_now = stretch.size_before() > stretch.size_after();
                (is_shorter_now ? stretch.start.before : stretch.start.after) += exact_size / 2;
            } else {
                found.resize((found.size() + 1) / 2);
                matches_.insert(matches_.end(), found.begin(), found.end());
                stretch.start = {found.back().before + 1, found.back().after + 1};
            }
            take_common_start(stretch);
        }
        if (has_both_sides(stretch)) {
            const std::vector<Match> found = exact_matches(stretch);
            matches_.insert(matches_.end(), found.begin(), found.end());
        }
    }

    std::vector<Match> exact_matches(const Stretch& stretch) const {
        // Lists with nothing in common are the exact algorithm's worst case.
        if (Census(before_, after_, stretch).shared() == 0) {
            return {};
        }
        const auto [start, end] = stretch;
        dtl::Diff<Key> diff({before_.data() + start.before, before_.data() + end.before},
                            {after_.data() + start.after, after_.data() + end.after});
        diff.compose();
        std::vector<Match> found;
        Match at = start;
        for (const auto& [key, edit] : diff.getSes().getSequence()) {
            if (edit.type == dtl::SES_COMMON) {
                found.push_back(at);
            }
            at.before += edit.type == dtl::SES_ADD ? 0 : 1;
            at.after += edit.type == dtl::SES_DELETE ? 0 : 1;
        }
        return found;
    }

    std::span<const Key> before_;
    std::span<const Key> after_;
    std::vector<Match> matches_;
};

} // namespace

std::vector<Match> align(std::span<const Key> before, std::span<const Key> after) {
    return Aligner(before, after).run();
}

} // namespace loopsim::trace
