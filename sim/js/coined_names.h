#pragma once

#include "core/label.h"

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace loopsim {
class Host;
} // namespace loopsim

namespace loopsim::js {

/// Labels for texts that a script can make up without end, such as "fetch /item/7". A label is
/// never freed, so once there are many of these, a new one gets its own only if a trace shows it.
class CoinedNames {
public:
    /// `plain` if the text gets no label of its own.
    Label name(const Host& host, const std::string& text, std::string_view plain);

    /// The same label for as long as the type is in use, and another for every other type.
    Label event_type(const Host& host, const std::string& type);
    bool has_stand_in(const std::string& type) const { return stand_ins_.contains(type); }
    /// Takes back the stand-ins of all types but these, which are sorted.
    void keep_only(std::span<const Label> types);

private:
    bool gets_own_label(const Host& host, const std::string& text);

    std::unordered_map<std::string, Label> stand_ins_;
    std::vector<Label> spare_stand_ins_;
    std::unordered_set<std::string> coined_;
};

} // namespace loopsim::js
