#pragma once

#include "scenario/arena.h"
#include "scenario/problems.h"
#include "scenario/program.h"

#include <deque>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace loopsim::scenario {

/// Gives the author's names their slots, and finds those that are used but never declared.
class Names {
public:
    /// The text of each name is kept in `arena`.
    explicit Names(Arena& arena);

    /// A Value of Type::declares.
    Value declare(std::string_view kind, std::string_view name, SourcePosition position);
    /// A Value of Type::refers.
    Value refer(std::string_view kind, std::string_view name, SourcePosition position);
    /// For `named` and `tree`, which introduce each name once. False if this one is taken.
    bool introduce(std::string_view kind, std::string_view name);

    /// `name` follows a `new`, so it can be settled.
    void allow_settling(const Value& name);
    /// `resolve` or `reject` is given `name`.
    void require_settling(const Value& name);

    /// Once the whole scenario has been seen.
    void report(Problems& problems) const;
    std::vector<NameSpace> spaces() const;

private:
    struct Name {
        std::string_view text;
        bool is_declared = false;
        bool is_introduced = false;
        bool can_be_settled = false;
        /// The uses met before any declaration.
        std::vector<SourcePosition> early_uses{};
        SourcePosition first_settled{};
    };
    struct Space {
        std::string_view kind;
        std::vector<Name> names{};
        std::unordered_map<std::string_view, std::size_t> slots{};
    };

    Space& space_of(std::string_view kind);
    std::size_t slot_of(Space& space, std::string_view name);
    static void report_undeclared(const Space& space, Problems& problems);

    Arena& arena_;
    std::deque<Space> spaces_;
};

} // namespace loopsim::scenario
