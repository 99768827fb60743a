#pragma once

#include "core/host_name.h"
#include "core/source.h"
#include "core/time.h"
#include "scenario/vocabulary.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace loopsim::scenario {

class Arena;

/// A checked piece of a scenario, valid while its Program lives. Type says which members it uses.
struct Value {
    Type type = Type::text;
    SourcePosition position{};
    std::int64_t number = 0;
    std::string_view text{};
    std::span<const Value> items{};
    const Form* form = nullptr;
    /// For a field: which one it is.
    const Parameter* parameter = nullptr;

    /// Of a `time` or a `duration`.
    DurationRange range() const;

    // The fields of a step or a record. These search by key, so they are for lowering, not running.

    /// Null if it was not given.
    const Value* find(std::string_view key) const;
    /// A required field.
    const Value& at(std::string_view key) const;
    std::int64_t number_of(std::string_view key, std::int64_t otherwise = 0) const;
    std::string_view text_of(std::string_view key, std::string_view otherwise = {}) const;
    Duration duration_of(std::string_view key, Duration otherwise = {}) const;
    DurationRange range_of(std::string_view key, const DurationRange& otherwise = {}) const;
    bool flag_of(std::string_view key, bool otherwise = false) const;
    /// The items of a field; none if it was not given.
    std::span<const Value> items_of(std::string_view key) const;
};

/// What `expect` asks of one host.
struct Expectation {
    std::optional<std::vector<std::string>> log;
    std::vector<std::pair<std::string, std::string>> before;
    std::optional<std::vector<std::vector<std::string>>> one_of;
    std::optional<std::vector<std::string>> failures;
    /// Of the `expect` key, for messages.
    SourcePosition position;
};

/// The names of one kind. A name's slot is its index.
struct NameSpace {
    std::string_view kind;
    std::vector<std::string> names;
};

/// JavaScript that stands in place of `script`.
struct JavaScript {
    /// A file's own text; for inline code, the scenario's path and the code alone.
    SourceFile source;
    bool is_module = false;
    /// For inline code: where it starts in the scenario. Unknown for a file of its own.
    SourcePosition start{};
};

/// A scenario, checked against one host. It never changes.
struct Program {
    HostName host;
    /// The top level, as a record: `script`, `functions`, `dom`, `agents` and the rest.
    Value root;
    std::vector<NameSpace> spaces;
    std::optional<JavaScript> javascript;
    Expectation expectation;
    /// What the values refer to.
    std::shared_ptr<const Arena> arena;

    /// Empty if the scenario has no name of this kind.
    const std::vector<std::string>& names(std::string_view kind) const;
};

} // namespace loopsim::scenario
