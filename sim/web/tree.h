#pragma once

#include "loop/fixed.h"
#include "web/task.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace loopsim::web {

/// In CSS pixels.
struct Size {
    std::int64_t width = 0;
    std::int64_t height = 0;

    bool operator==(const Size&) const = default;
};

enum class NodeKind : std::uint8_t { element, text };

/// As much of the document as decides an order: who is inside whom, how large, and whether in view.
/// The order of siblings, attributes and text are the runtime's to keep. Nothing here makes a
/// mutation record: see MutationObservers::mutated. A node's name and parent are in Events.
///
/// Before the first turn the only targets are the window, the document and the scenario's `dom`.
class Tree {
public:
    explicit Tree(EventLoop& loop);

    /// Changes between these two make up the page as it was before the run, and ask for no frame.
    void begin_page() { is_building_page_ = true; }
    void end_page() { is_building_page_ = false; }

    /// It has no parent yet. One that is made after the run has started can be collected, and its
    /// runtime must see that the nodes of one tree hold each other.
    TargetId create_node(Label name, NodeKind kind = NodeKind::element);
    bool is_node(TargetId target) const;
    /// Moves a node. TargetId::none takes it out of the tree. `parent` must not be inside `node`.
    void set_parent(TargetId node, TargetId parent);
    /// The document is at 1. 0 is outside the document.
    std::uint32_t depth(TargetId node) const;

    /// Elements are laid out as blocks: with no width of its own one is as wide as its parent, and
    /// with no height as high as its children together. The document's width is the viewport's.
    void set_width(TargetId node, std::optional<std::int64_t> width);
    void set_height(TargetId node, std::optional<std::int64_t> height);
    /// display: none, when false.
    void set_displayed(TargetId node, bool is_displayed);
    Size size(TargetId node) const;
    std::int64_t viewport_width() const { return *nodes_.front().width; }

    /// Whether the element is scrolled into the viewport, as each one is at first.
    void set_in_view(TargetId node, bool is_in_view);
    bool is_intersecting(TargetId node) const;

    void forget_vacant();
    void walk(StateWalker& walker) const;

private:
    struct Node {
        TargetId target = TargetId::none;
        std::optional<std::int64_t> width{};
        std::optional<std::int64_t> height{};
        bool is_displayed = true;
        bool is_in_view = true;
        std::uint32_t place_in_parent = 0;
        std::vector<TargetId> children{};
    };

    Node& at(TargetId node);
    const Node& at(TargetId node) const;
    template <class Predicate> TargetId closest(TargetId node, Predicate matches) const;
    bool has_box(TargetId node) const;
    void layout_changed(TargetId node);
    void wake_observers_inside(TargetId node);

    Fixed<EventLoop> loop_;
    std::vector<Node> nodes_;
    bool is_building_page_ = false;
};

} // namespace loopsim::web
