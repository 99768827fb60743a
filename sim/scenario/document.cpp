#include "scenario/document.h"

#include "core/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace loopsim::scenario {
namespace {

bool starts_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

bool is_merge_key(const Node& key) {
    return key.text() == "<<" && key.style == Style::plain;
}

void check_depth(std::size_t depth, SourcePosition position) {
    if (depth > limits::nesting) {
        throw InputError(fmt::format("lists and maps are nested deeper than the limit of {} levels",
                                     limits::nesting),
                         "move the inner steps to `functions`, and `call` them", position);
    }
}

} // namespace

SourcePosition PositionFinder::at(std::size_t offset) {
    offset = std::min(offset, text_.size());
    if (offset < offset_) {
        const std::string_view passed = text_.substr(offset, offset_ - offset);
        const auto lines = std::count(passed.begin(), passed.end(), '\n');
        if (lines == 0) {
            position_.column -= std::count_if(passed.begin(), passed.end(), starts_character);
            offset_ = offset;
        } else {
            position_ = {position_.line - static_cast<std::uint32_t>(lines), 1};
            offset_ = text_.substr(0, offset).rfind('\n') + 1;
        }
    }
    for (; offset_ < offset; ++offset_) {
        if (text_[offset_] == '\n') {
            position_ = {position_.line + 1, 1};
        } else if (starts_character(text_[offset_])) {
            ++position_.column;
        }
    }
    return position_;
}

void DocumentBuilder::add_scalar(Style style, SourcePosition position, std::string_view text,
                                 Anchor anchor) {
    const Node node{Shape::scalar, style, static_cast<std::uint32_t>(text.size()),
                    document_.arena->keep(text).data(), position};
    append({node, {.bytes = text.size()}}, anchor);
}

void DocumentBuilder::add_nothing(SourcePosition position, Anchor anchor) {
    append({{.position = position}, {}}, anchor);
}

void DocumentBuilder::add_alias(SourcePosition position, Anchor anchor) {
    if (anchor >= anchors_.size() || anchors_[anchor].extent.values == 0) {
        throw InputError("this alias is inside its own anchor, so it would never end",
                         "for recursion, put the steps in `functions` and `call` them", position);
    }
    const Measured target = anchors_[anchor];
    aliased_.values += target.extent.values;
    aliased_.bytes += target.extent.bytes;
    if (aliased_.values > limits::aliased_values || aliased_.bytes > limits::aliased_bytes) {
        throw InputError(fmt::format("aliases expand past the limit of {} values or {} MiB of text",
                                     limits::aliased_values, limits::aliased_bytes >> 20U),
                         "use `repeat`, or put the steps in `functions` and `call` them", position);
    }
    check_depth(open_.size() + target.extent.depth, position);
    append(target, 0);
}

void DocumentBuilder::open(Shape shape, SourcePosition position, Anchor anchor) {
    check_depth(open_.size() + 1, position);
    open_.push_back(
        {{{.shape = shape, .position = position}, {.depth = 1}}, pending_.size(), anchor});
}

void DocumentBuilder::close() {
    Open closed = open_.back();
    open_.pop_back();
    if (closed.collection.node.shape == Shape::map) {
        merge_keys(closed.first_child);
    }
    const auto children = std::span<const Node>(pending_).subspan(closed.first_child);
    closed.collection.node.size = static_cast<std::uint32_t>(children.size());
    closed.collection.node.content = document_.arena->keep(children).data();
    pending_.resize(closed.first_child);
    append(closed.collection, closed.anchor);
}

Document DocumentBuilder::finish() {
    if (!pending_.empty()) {
        document_.root = pending_.front();
    }
    return std::move(document_);
}

SourcePosition DocumentBuilder::open_position() const {
    return open_.empty() ? SourcePosition{1, 1} : open_.back().collection.node.position;
}

const Node* DocumentBuilder::pending_key() const {
    const bool has_key = !open_.empty() && open_.back().collection.node.shape == Shape::map &&
                         (pending_.size() - open_.back().first_child) % 2 == 1;
    return has_key ? &pending_.back() : nullptr;
}

void DocumentBuilder::append(const Measured& measured, Anchor anchor) {
    if (++values_ > limits::values) {
        throw InputError(
            fmt::format("the file holds more than the limit of {} keys and values", limits::values),
            "use `repeat`, or put the steps in `functions` and `call` them",
            measured.node.position);
    }
    if (anchor != 0) {
        anchors_.resize(std::max(anchors_.size(), anchor + 1), {{}, {.values = 0}});
        anchors_[anchor] = measured;
    }
    pending_.push_back(measured.node);
    if (!open_.empty()) {
        Extent& parent = open_.back().collection.extent;
        parent.values += measured.extent.values;
        parent.bytes += measured.extent.bytes;
        parent.depth = std::max(parent.depth, measured.extent.depth + 1);
    }
}

// https://yaml.org/type/merge.html: the map's own keys win, then those of the earlier maps.
void DocumentBuilder::merge_keys(std::size_t first_child) {
    const auto children = std::span<const Node>(pending_).subspan(first_child);
    if (std::none_of(children.begin(), children.end(), is_merge_key)) {
        return;
    }
    const Node map{.shape = Shape::map,
                   .size = static_cast<std::uint32_t>(children.size()),
                   .content = children.data()};
    std::unordered_set<std::string_view> taken;
    for (std::size_t entry = 0; entry < map.entries(); ++entry) {
        taken.insert(map.key(entry).text());
    }
    std::vector<Node> merged;
    for (std::size_t entry = 0; entry < map.entries(); ++entry) {
        const Node& value = map.value(entry);
        if (!is_merge_key(map.key(entry))) {
            merged.insert(merged.end(), {map.key(entry), value});
            continue;
        }
        for (const Node& other : value.as_list()) {
            if (other.shape != Shape::map) {
                throw InputError("`<<` merges maps, and this is not one",
                                 "to reuse a list of steps, write `- *name` among the steps",
                                 map.key(entry).position);
            }
            for (std::size_t index = 0; index < other.entries(); ++index) {
                if (taken.insert(other.key(index).text()).second) {
                    merged.insert(merged.end(), {other.key(index), other.value(index)});
                }
            }
        }
    }
    pending_.resize(first_child);
    pending_.insert(pending_.end(), merged.begin(), merged.end());
}

} // namespace loopsim::scenario
