#include "explore/search/log_tree.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace loopsim::explore {

namespace {

constexpr std::uint32_t no_link = ~std::uint32_t{0};
constexpr std::uint64_t steps_per_place = 15;
constexpr std::uint64_t steps_per_node = 200;

constexpr auto is_simpler = [](const auto& left, const auto& right) {
    return std::tie(left.deviations, left.edge) < std::tie(right.deviations, right.edge);
};
constexpr auto is_less_simple = [](const auto& left, const auto& right) {
    return is_simpler(right, left);
};
constexpr auto by_key = [](const auto& left, const auto& right) {
    return left.key != right.key ? left.key < right.key : is_simpler(left, right);
};

} // namespace

LogTree::LogTree(const StateGraph& graph, Effort& effort)
    : graph_(graph), effort_(effort), nodes_(1), last_opening_(graph.states.size()) {
    leave_state(StateGraph::start, 0, no_link);
    add_children();
}

bool LogTree::next_child() {
    const Node& node = nodes_.back();
    if (children_.size() == node.children) {
        places_.resize(node.places);
        links_.resize(node.links);
        nodes_.pop_back();
        return false;
    }
    child_ = children_.back();
    children_.pop_back();
    return true;
}

void LogTree::open() {
    effort_.charge(steps_per_node);
    nodes_.push_back({places_.size(), links_.size(), children_.size()});
    for (std::uint32_t index = child_.places.first; index < child_.places.end(); ++index) {
        add(Place(places_[index]));
    }
    add_children();
}

Fingerprint LogTree::signature() {
    keys_.clear();
    for (const Place& place : child_.places.of(places_)) {
        keys_.push_back(place.key);
    }
    const XXH128_hash_t hash = XXH3_128bits(keys_.data(), keys_.size() * sizeof(std::uint64_t));
    return {hash.low64, hash.high64};
}

std::optional<StateIndex> LogTree::only_state() const {
    const std::uint64_t key = places_[child_.places.first].key;
    if (child_.places.size > 1 || key >= graph_.states.size()) {
        return std::nullopt;
    }
    return static_cast<StateIndex>(key);
}

Path LogTree::path() const {
    const Place& last = places_[child_.places.first];
    Path path;
    path.reserve(nodes_.size() + 2);
    path.push_back(graph_.edges[last.edge]);
    for (std::uint32_t link = last.link; link != no_link; link = links_[link].previous) {
        path.push_back(graph_.edges[links_[link].edge]);
    }
    std::reverse(path.begin(), path.end());
    return path;
}

std::span<const Label> LogTree::lines_ahead(const Place& place) const {
    return graph_.lines_of(graph_.edges[place.edge]).subspan(place.lines_logged);
}

void LogTree::add(const Place& place) {
    effort_.charge(steps_per_place);
    if (const std::span<const Label> ahead = lines_ahead(place); ahead.empty()) {
        arrivals_.push_back(place);
        std::push_heap(arrivals_.begin(), arrivals_.end(), is_less_simple);
    } else {
        places_.push_back(place);
        places_.back().key = static_cast<std::uint64_t>(ahead.front());
    }
}

void LogTree::leave_state(StateIndex state, std::uint32_t deviations, std::uint32_t link) {
    const Slice edges = graph_.states[state];
    for (EdgeIndex edge = edges.first; edge < edges.end(); ++edge) {
        add({edge, 0, deviations + graph_.edges[edge].departures.size, link});
    }
}

// Dijkstra's algorithm over the edges that log nothing, then one child for each next line.
void LogTree::add_children() {
    ++openings_;
    std::optional<Place> leaf;
    while (!arrivals_.empty()) {
        std::pop_heap(arrivals_.begin(), arrivals_.end(), is_less_simple);
        const Place place = arrivals_.back();
        arrivals_.pop_back();
        const StateIndex state = graph_.edges[place.edge].target;
        if (std::exchange(last_opening_[state], openings_) == openings_) {
            continue;
        }
        if (state == StateGraph::finish) {
            leaf = place;
        }
        links_.push_back({place.edge, place.link});
        leave_state(state, place.deviations, static_cast<std::uint32_t>(links_.size() - 1));
    }
    const Node& node = nodes_.back();
    std::sort(places_.begin() + static_cast<std::ptrdiff_t>(node.places), places_.end(), by_key);
    for (std::size_t first = node.places, end = first; first < places_.size(); first = end) {
        while (end < places_.size() && places_[end].key == places_[first].key) {
            ++end;
        }
        add_child(first, end);
    }
    if (leaf) {
        const Slice place{static_cast<std::uint32_t>(places_.size()), 1};
        places_.push_back(*leaf);
        children_.push_back({place, 0, leaf->deviations, leaf->edge});
    }
    std::sort(children_.begin() + static_cast<std::ptrdiff_t>(node.children), children_.end(),
              [](const Child& left, const Child& right) {
                  return std::tie(left.deviations, left.edge, left.places.first) >
                         std::tie(right.deviations, right.edge, right.places.first);
              });
}

/// Takes the places on past all the lines that they have ahead in common.
void LogTree::add_child(std::size_t first, std::size_t end) {
    const std::span<Place> places = std::span(places_).subspan(first, end - first);
    const Place simplest = places.front();
    std::span<const Label> shared = lines_ahead(simplest);
    for (const Place& place : places.subspan(1)) {
        const std::span<const Label> ahead = lines_ahead(place);
        const auto parting =
            std::mismatch(shared.begin(), shared.end(), ahead.begin(), ahead.end());
        shared = {shared.begin(), parting.first};
        effort_.charge(shared.size() / 8);
    }
    const auto lines = static_cast<std::uint32_t>(shared.size());
    for (Place& place : places) {
        place.lines_logged += lines;
        // Places at the ends of their edges are the same if they have come to the same state.
        place.key = lines_ahead(place).empty()
                        ? graph_.edges[place.edge].target
                        : std::uint64_t{place.lines_logged} << 32U | place.edge;
    }
    std::sort(places.begin(), places.end(), by_key);
    const auto last =
        std::unique(places.begin(), places.end(),
                    [](const auto& one, const auto& other) { return one.key == other.key; });
    const Slice distinct{static_cast<std::uint32_t>(first),
                         static_cast<std::uint32_t>(last - places.begin())};
    children_.push_back({distinct, lines, simplest.deviations, simplest.edge});
}

} // namespace loopsim::explore
