#include "web/tree.h"

#include "web/event_loop.h"

namespace loopsim::web {
namespace {

constexpr std::int64_t first_viewport_width = 800;
constexpr std::int64_t line_height = 18;

} // namespace

Tree::Tree(EventLoop& loop) : loop_(loop) {
    create_node(loop.labels().intern("document"));
    loop.events().set_parent(TargetId::document, TargetId::window);
    nodes_.front().width = first_viewport_width;
}

Tree::Node& Tree::at(TargetId node) {
    return nodes_[loop_->events().record(node)];
}

const Tree::Node& Tree::at(TargetId node) const {
    return nodes_[loop_->events().record(node)];
}

TargetId Tree::create_node(Label name, NodeKind kind) {
    // The document is made while the loop is, too soon to ask it.
    const bool lasts = nodes_.empty() || !loop_->has_started();
    const TargetId node =
        loop_->events().create_target(name, static_cast<std::uint32_t>(nodes_.size()),
                                      lasts ? TargetKind::lasting : TargetKind::plain);
    nodes_.push_back({node});
    if (kind == NodeKind::text) {
        nodes_.back().height = line_height;
    }
    return node;
}

bool Tree::is_node(TargetId target) const {
    return loop_->events().record(target) < nodes_.size() && at(target).target == target;
}

void Tree::set_parent(TargetId node, TargetId parent) {
    Events& events = loop_->events();
    if (const TargetId old = events.parent(node); old != TargetId::none) {
        layout_changed(node);
        loop_->mutation_observers().leaving(node, old);
        std::vector<TargetId>& siblings = at(old).children;
        at(siblings.back()).place_in_parent = at(node).place_in_parent;
        siblings[at(node).place_in_parent] = siblings.back();
        siblings.pop_back();
    }
    events.set_parent(node, parent);
    if (parent != TargetId::none) {
        at(node).place_in_parent = static_cast<std::uint32_t>(at(parent).children.size());
        at(parent).children.push_back(node);
        layout_changed(node);
        if (!loop_->layout_observers().empty() && depth(node) != 0) {
            wake_observers_inside(node);
        }
    }
}

/// The node or the nearest one above it that matches; TargetId::none if none does.
template <class Predicate> TargetId Tree::closest(TargetId node, Predicate matches) const {
    for (; node != TargetId::none && node != TargetId::window;
         node = loop_->events().parent(node)) {
        loop_->world().charge_steps(1);
        if (matches(node)) {
            return node;
        }
    }
    return TargetId::none;
}

std::uint32_t Tree::depth(TargetId node) const {
    std::uint32_t depth = 0;
    const TargetId root = closest(node, [&](TargetId each) {
        ++depth;
        return each == TargetId::document;
    });
    return root == TargetId::none ? 0 : depth;
}

void Tree::wake_observers_inside(TargetId node) {
    std::vector<TargetId> inside{node};
    while (!inside.empty()) {
        const Node& each = at(inside.back());
        inside.pop_back();
        loop_->world().charge_steps(1);
        loop_->layout_observers().wake(each.target);
        inside.insert(inside.end(), each.children.begin(), each.children.end());
    }
}

bool Tree::has_box(TargetId node) const {
    return closest(node, [&](TargetId each) {
               return each == TargetId::document || !at(each).is_displayed;
           }) == TargetId::document;
}

void Tree::layout_changed(TargetId node) {
    loop_->layout_observers().layout_changed();
    if (!is_building_page_ && loop_->has_started() && depth(node) != 0) {
        loop_->rendering().invalidate();
    }
}

void Tree::set_width(TargetId node, std::optional<std::int64_t> width) {
    at(node).width = width;
    layout_changed(node);
}

void Tree::set_height(TargetId node, std::optional<std::int64_t> height) {
    at(node).height = height;
    layout_changed(node);
}

void Tree::set_displayed(TargetId node, bool is_displayed) {
    at(node).is_displayed = is_displayed;
    layout_changed(node);
}

void Tree::set_in_view(TargetId node, bool is_in_view) {
    at(node).is_in_view = is_in_view;
    layout_changed(node);
}

Size Tree::size(TargetId node) const {
    if (!has_box(node)) {
        return {};
    }
    Size size{*at(closest(node, [&](TargetId each) { return at(each).width.has_value(); })).width};
    std::vector<TargetId> inside{node};
    while (!inside.empty()) {
        const Node& each = at(inside.back());
        inside.pop_back();
        loop_->world().charge_steps(1);
        if (each.is_displayed && each.height) {
            size.height += *each.height;
        } else if (each.is_displayed) {
            inside.insert(inside.end(), each.children.begin(), each.children.end());
        }
    }
    return size;
}

bool Tree::is_intersecting(TargetId node) const {
    return has_box(node) &&
           closest(node, [&](TargetId each) { return !at(each).is_in_view; }) == TargetId::none;
}

void Tree::forget_vacant() {
    loop_->events().compact(nodes_);
}

void Tree::walk(StateWalker& walker) const {
    for (const Node& node : nodes_) {
        walker.number(node.width.value_or(-1));
        walker.number(node.height.value_or(-1) * 4 + (node.is_displayed ? 2 : 0) +
                      (node.is_in_view ? 1 : 0));
    }
}

} // namespace loopsim::web
