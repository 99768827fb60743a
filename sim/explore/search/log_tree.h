#pragma once

#include "explore/search/effort.h"
#include "explore/search/state_graph.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace loopsim::explore {

/// Walks, depth first, the tree in which each distinct log of a graph is one leaf. A node stands
/// for all the places that a run can be in after logging the same lines: the subset construction,
/// made as it is needed.
class LogTree {
public:
    /// At the root, with its children to come.
    LogTree(const StateGraph& graph, Effort& effort);

    /// Moves to the next child of the node that was opened last, simplest first. If there is none
    /// left, closes that node and returns false.
    bool next_child();
    bool is_done() const { return nodes_.empty(); }

    // Of the child moved to.

    /// Whether a log ends here. Otherwise it may be opened, or passed over.
    bool is_leaf() const { return child_.lines == 0; }
    void open();
    /// Equal for two children that are followed by the same logs.
    Fingerprint signature();
    /// If all its runs have come to the same state, that state, which decides the logs that follow.
    std::optional<StateIndex> only_state() const;
    /// For a leaf: of the runs that give its log, one with the fewest deviations.
    Path path() const;

private:
    /// A run, part of the way along an edge.
    struct Place {
        EdgeIndex edge = 0;
        std::uint32_t lines_logged = 0;
        std::uint32_t deviations = 0;
        /// The link for the edge before.
        std::uint32_t link = 0;
        /// What the places at hand are sorted by.
        std::uint64_t key = 0;
    };
    struct Link {
        EdgeIndex edge = 0;
        std::uint32_t previous = 0;
    };
    struct Child {
        Slice places;
        std::uint32_t lines = 0;
        /// Those of its simplest place.
        std::uint32_t deviations = 0;
        EdgeIndex edge = 0;
    };
    /// The sizes of the three stacks when the node was opened.
    struct Node {
        std::size_t places = 0;
        std::size_t links = 0;
        std::size_t children = 0;
    };

    std::span<const Label> lines_ahead(const Place& place) const;
    void add(const Place& place);
    void leave_state(StateIndex state, std::uint32_t deviations, std::uint32_t link);
    void add_children();
    void add_child(std::size_t first, std::size_t end);

    const StateGraph& graph_;
    Effort& effort_;
    std::vector<Node> nodes_;
    std::vector<Place> places_;
    std::vector<Link> links_;
    /// Those still to come, each node's in reverse order.
    std::vector<Child> children_;
    Child child_;

    // Only for opening a node.
    std::vector<Place> arrivals_;
    std::vector<std::uint64_t> last_opening_;
    std::uint64_t openings_ = 0;
    std::vector<std::uint64_t> keys_;
};

} // namespace loopsim::explore
