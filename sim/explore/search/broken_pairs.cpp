#include "explore/search/broken_pairs.h"

#include <algorithm>
#include <bit>

namespace loopsim::explore {

namespace {

/// Follows many pairs through the graph at once, with a bit for each.
class BrokenPairs {
public:
    static constexpr std::size_t most_pairs = 64;

    explicit BrokenPairs(const StateGraph& graph) : graph_(graph) {}

    /// A bit for each pair that some run breaks.
    std::uint64_t among(std::span<const LinePair> pairs);

private:
    /// The pairs for which some run is in each phase.
    struct Phases {
        std::uint64_t neither = 0;
        std::uint64_t has_earlier = 0;
        std::uint64_t broken = 0;

        bool operator==(const Phases&) const = default;
    };
    /// The pairs in which a line is the earlier, and the later.
    struct Roles {
        std::uint64_t earlier = 0;
        std::uint64_t later = 0;
    };

    Roles& roles_of(Label line) {
        const auto index = static_cast<std::size_t>(line);
        roles_.resize(std::max(roles_.size(), index + 1));
        return roles_[index];
    }
    bool cross(StateIndex source, const Edge& edge);

    const StateGraph& graph_;
    std::vector<Roles> roles_;
    /// By state.
    std::vector<Phases> phases_;
};

std::uint64_t BrokenPairs::among(std::span<const LinePair> pairs) {
    phases_.assign(graph_.states.size(), {});
    for (std::size_t place = 0; place < pairs.size(); ++place) {
        const std::uint64_t bit = std::uint64_t{1} << place;
        roles_of(pairs[place].first).earlier |= bit;
        roles_of(pairs[place].second).later |= bit;
        phases_[StateGraph::start].neither |= bit;
    }
    graph_.flow_from_start(
        [&](StateIndex source, const Edge& edge) { return cross(source, edge); });
    roles_.assign(roles_.size(), {});
    const Phases& at_end = phases_[StateGraph::finish];
    return at_end.neither | at_end.has_earlier | at_end.broken;
}

bool BrokenPairs::cross(StateIndex source, const Edge& edge) {
    Phases here = phases_[source];
    for (const Label line : graph_.lines_of(edge)) {
        const auto [earlier, later] = roles_of(line);
        here = {here.neither & ~(earlier | later),
                (here.has_earlier | (here.neither & earlier)) & ~later,
                here.broken | (here.neither & later)};
    }
    Phases& there = phases_[edge.target];
    const Phases before = there;
    there = {before.neither | here.neither, before.has_earlier | here.has_earlier,
             before.broken | here.broken};
    return there != before;
}

} // namespace

std::vector<LinePair> broken_pairs(const scenario::Expectation& expectation, StateGraph& graph,
                                   std::size_t most) {
    std::vector<LinePair> pairs;
    pairs.reserve(expectation.before.size());
    for (const auto& [earlier, later] : expectation.before) {
        pairs.emplace_back(graph.texts.intern(earlier), graph.texts.intern(later));
    }
    BrokenPairs finder(graph);
    std::vector<LinePair> broken;
    for (std::span<const LinePair> rest = pairs; !rest.empty();) {
        const std::span<const LinePair> some =
            rest.first(std::min(rest.size(), BrokenPairs::most_pairs));
        for (std::uint64_t bits = finder.among(some); bits != 0; bits &= bits - 1) {
            broken.push_back(some[static_cast<std::size_t>(std::countr_zero(bits))]);
            if (broken.size() == most) {
                return broken;
            }
        }
        rest = rest.subspan(some.size());
    }
    return broken;
}

} // namespace loopsim::explore
