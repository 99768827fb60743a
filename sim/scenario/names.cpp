#include "scenario/names.h"

#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace loopsim::scenario {
namespace {

/// Finds a declared name that differs from another by letter case or by one slip of the fingers:
/// two such names are equal once at most one letter is dropped from each. Digits are never
/// dropped, nor letters of very short names, because `t1` and `t2`, or `n` and `m`, are not slips.
class NearMisses {
public:
    /// Only the undeclared names are indexed, as they are usually few.
    NearMisses(std::span<const std::string_view> undeclared,
               std::span<const std::string_view> declared) {
        for (const std::string_view name : undeclared) {
            for_each_variant(name, [&](const std::string& variant) { meant_[variant]; });
        }
        for (const std::string_view name : declared) {
            for_each_variant(name, [&](const std::string& variant) {
                if (const auto found = meant_.find(variant);
                    found != meant_.end() && found->second.empty()) {
                    found->second = name;
                }
            });
        }
    }

    /// Empty if there is none.
    std::string_view of(std::string_view undeclared) const {
        std::string_view meant;
        for_each_variant(undeclared, [&](const std::string& variant) {
            meant = meant.empty() ? meant_.at(variant) : meant;
        });
        return meant;
    }

private:
    template <class Visitor> static void for_each_variant(std::string_view name, Visitor visit) {
        constexpr std::size_t fewest_letters = 4;
        constexpr std::size_t longest = 32;
        const auto is_letter = [](char byte) { return byte >= 'a' && byte <= 'z'; };
        const std::string whole = lower_case(name);
        visit(whole);
        const std::size_t letters = std::count_if(whole.begin(), whole.end(), is_letter);
        if (letters < fewest_letters || whole.size() > longest) {
            return;
        }
        std::string variant;
        for (std::size_t index = 0; index < whole.size(); ++index) {
            if (whole[index] < '0' || whole[index] > '9') {
                visit(variant.assign(whole).erase(index, 1));
            }
        }
    }

    std::unordered_map<std::string, std::string_view> meant_;
};

std::string how_to_declare(std::string_view kind) {
    if (kind == "function") {
        return "define it under `functions`";
    }
    if (kind == "promise") {
        return "name a promise with the link `name` in its chain";
    }
    return fmt::format("this scenario names no {}", kind);
}

} // namespace

Names::Names(Arena& arena) : arena_(arena) {
    for (const auto& [kind, name] :
         {std::pair("element", "window"), std::pair("element", "document"),
          std::pair("agent", "main")}) {
        declare(kind, name, {});
        introduce(kind, name);
    }
}

std::size_t Names::slot_of(Space& space, std::string_view name) {
    if (const auto known = space.slots.find(name); known != space.slots.end()) {
        return known->second;
    }
    space.names.push_back({arena_.keep(name)});
    return space.slots[space.names.back().text] = space.names.size() - 1;
}

Names::Space& Names::space_of(std::string_view kind) {
    for (Space& space : spaces_) {
        if (space.kind == kind) {
            return space;
        }
    }
    return spaces_.emplace_back(Space{kind});
}

Value Names::declare(std::string_view kind, std::string_view name, SourcePosition position) {
    Space& space = space_of(kind);
    const std::size_t slot = slot_of(space, name);
    space.names[slot].is_declared = true;
    return {Type::declares, position, static_cast<std::int64_t>(slot), space.names[slot].text};
}

Value Names::refer(std::string_view kind, std::string_view name, SourcePosition position) {
    Space& space = space_of(kind);
    const std::size_t slot = slot_of(space, name);
    if (!space.names[slot].is_declared) {
        space.names[slot].early_uses.push_back(position);
    }
    return {Type::refers, position, static_cast<std::int64_t>(slot), space.names[slot].text};
}

bool Names::introduce(std::string_view kind, std::string_view name) {
    Space& space = space_of(kind);
    const std::size_t slot = slot_of(space, name);
    return !std::exchange(space.names[slot].is_introduced, true);
}

void Names::allow_settling(const Value& name) {
    space_of("promise").names[name.number].can_be_settled = true;
}

void Names::require_settling(const Value& name) {
    SourcePosition& first = space_of("promise").names[name.number].first_settled;
    first = first.is_known() ? first : name.position;
}

void Names::report(Problems& problems) const {
    for (const Space& space : spaces_) {
        report_undeclared(space, problems);
        for (const Name& name : space.names) {
            if (name.is_declared && name.first_settled.is_known() && !name.can_be_settled) {
                problems.add(
                    name.first_settled,
                    fmt::format("the promise {} cannot be settled, as `new` did not make it",
                                in_backticks(name.text)),
                    "put its `name` directly after a `new`");
            }
        }
    }
}

void Names::report_undeclared(const Space& space, Problems& problems) {
    std::vector<std::string_view> declared;
    std::vector<std::string_view> undeclared;
    for (const Name& name : space.names) {
        (name.is_declared ? declared : undeclared).push_back(name.text);
    }
    if (undeclared.empty()) {
        return;
    }
    // A variable is 0 until set, and cancelling what was never started does nothing.
    std::optional<NearMisses> near_misses;
    if (space.kind == "variable" || space.kind == "callback") {
        near_misses.emplace(undeclared, declared);
    }
    // Each guess measures the distance to every declared name.
    constexpr std::size_t most_distances = 50'000;
    std::size_t distances = 0;
    for (const std::string_view text : undeclared) {
        const Name& name = space.names[space.slots.at(text)];
        std::string help;
        if (near_misses) {
            const std::string_view meant = near_misses->of(text);
            if (meant.empty()) {
                continue;
            }
            help = did_you_mean(text, {&meant, 1});
        } else if (declared.empty()) {
            help = how_to_declare(space.kind);
        } else if (distances < most_distances) {
            distances += declared.size();
            help = did_you_mean(text, declared);
        }
        for (const SourcePosition use : name.early_uses) {
            problems.add(use, fmt::format("unknown {} {}", space.kind, in_backticks(name.text)),
                         help);
        }
    }
}

std::vector<NameSpace> Names::spaces() const {
    std::vector<NameSpace> result;
    for (const Space& space : spaces_) {
        NameSpace& copy = result.emplace_back(NameSpace{space.kind, {}});
        for (const Name& name : space.names) {
            copy.names.emplace_back(name.text);
        }
    }
    return result;
}

} // namespace loopsim::scenario
