#pragma once

#include "core/source.h"
#include "scenario/arena.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace loopsim::scenario {

namespace limits {

/// Lists and maps inside one another, aliases included.
inline constexpr std::uint32_t nesting = 400;
/// Texts, lists and maps as written, which keeps a checked scenario within 1 GB.
inline constexpr std::uint64_t values = 3'000'000;
/// Values that aliases stand for, all together.
inline constexpr std::uint64_t aliased_values = 1'000'000;
/// Bytes of text that aliases stand for, all together.
inline constexpr std::uint64_t aliased_bytes = std::uint64_t{16} << 20U;
/// Punctuation that the YAML parser may read ahead, which it holds in memory as tokens.
inline constexpr std::size_t punctuation_ahead = 250'000;
/// Errors reported for one file.
inline constexpr std::size_t errors = 100;

} // namespace limits

enum class Shape : std::uint8_t { nothing, scalar, list, map };

enum class Style : std::uint8_t {
    plain,
    /// Plain, and one of YAML's spellings of null: text where text is wanted, else nothing.
    null,
    quoted,
    /// After `|`.
    literal,
    /// Plain or after `>`, with its line breaks turned into spaces.
    folded,
};

/// A piece of YAML or JSON. Aliases share their anchor's children, and merges are already done.
struct Node {
    Shape shape = Shape::nothing;
    Style style = Style::plain;
    /// Of `content`, which is a scalar's bytes or a collection's children. A file may have millions
    /// of nodes, so these two share their room.
    std::uint32_t size = 0;
    const void* content = nullptr;
    SourcePosition position{};

    std::string_view text() const {
        return {static_cast<const char*>(content), shape == Shape::scalar ? size : 0};
    }
    /// A list's items; a map's keys and values, in turn.
    std::span<const Node> children() const {
        return shape == Shape::scalar ? std::span<const Node>{}
                                      : std::span(static_cast<const Node*>(content), size);
    }
    /// A list's items. Anything else stands for a list of one.
    std::span<const Node> as_list() const {
        return shape == Shape::list ? children() : std::span(this, 1);
    }

    bool is_null() const { return shape == Shape::nothing || style == Style::null; }
    std::size_t entries() const { return children().size() / 2; }
    const Node& key(std::size_t entry) const { return children()[2 * entry]; }
    const Node& value(std::size_t entry) const { return children()[2 * entry + 1]; }
};

struct Document {
    Node root;
    /// What the nodes refer to.
    std::unique_ptr<Arena> arena = std::make_unique<Arena>();
};

/// Turns byte offsets into positions, in linear time overall if they mostly grow.
class PositionFinder {
public:
    explicit PositionFinder(std::string_view text) : text_(text) {}

    SourcePosition at(std::size_t offset);

private:
    std::string_view text_;
    std::size_t offset_ = 0;
    SourcePosition position_{1, 1};
};

/// Makes a Document from a parser's events. Throws InputError past a limit.
class DocumentBuilder {
public:
    /// Parsers number anchors from 1.
    using Anchor = std::size_t;

    void add_scalar(Style style, SourcePosition position, std::string_view text, Anchor anchor = 0);
    void add_nothing(SourcePosition position, Anchor anchor);
    void add_alias(SourcePosition position, Anchor anchor);
    void open(Shape shape, SourcePosition position, Anchor anchor = 0);
    void close();
    Document finish();

    /// Where the innermost open list or map starts.
    SourcePosition open_position() const;
    /// The key whose value comes next, if one does.
    const Node* pending_key() const;

private:
    /// How much a node holds once its aliases are expanded.
    struct Extent {
        std::uint64_t values = 1;
        std::uint64_t bytes = 0;
        std::uint32_t depth = 0;
    };
    struct Measured {
        Node node;
        Extent extent;
    };
    struct Open {
        Measured collection;
        std::size_t first_child = 0;
        Anchor anchor = 0;
    };

    void append(const Measured& measured, Anchor anchor);
    void merge_keys(std::size_t first_child);

    Document document_;
    std::vector<Open> open_;
    std::vector<Node> pending_;
    /// An anchor that is still open has no values yet.
    std::vector<Measured> anchors_;
    std::uint64_t values_ = 0;
    Extent aliased_{.values = 0};
};

/// Each throws InputError, naming the cause and the place.
Document read_yaml(std::string_view text);
Document read_json(std::string_view text);
bool is_json(std::string_view text);

} // namespace loopsim::scenario
