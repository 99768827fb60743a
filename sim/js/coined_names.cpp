#include "js/coined_names.h"

#include "loop/host.h"

#include <algorithm>

namespace loopsim::js {

namespace {

/// More than the start of a runaway's trace can hold, so that its report is the same untraced.
constexpr std::size_t most_coined = 12'000;

} // namespace

// What is counted out has a digit in it, and no event that a browser fires by itself has one.
bool CoinedNames::gets_own_label(const Host& host, const std::string& text) {
    if (text.find_first_of("0123456789") == std::string::npos) {
        return true;
    }
    if (coined_.size() < most_coined || host.is_tracing()) {
        coined_.insert(text);
    }
    return coined_.contains(text);
}

Label CoinedNames::name(const Host& host, const std::string& text, std::string_view plain) {
    return host.labels().intern(gets_own_label(host, text) ? text : plain);
}

Label CoinedNames::event_type(const Host& host, const std::string& type) {
    if (gets_own_label(host, type)) {
        return host.labels().intern(type);
    }
    const auto [entry, is_new] = stand_ins_.try_emplace(type);
    if (is_new) {
        if (spare_stand_ins_.empty()) {
            // Its position tells it from the others, and no type's own label has one.
            const auto count = static_cast<std::uint32_t>(stand_ins_.size());
            spare_stand_ins_.push_back(host.labels().intern("event", {0, count}));
        }
        entry->second = spare_stand_ins_.back();
        spare_stand_ins_.pop_back();
    }
    return entry->second;
}

void CoinedNames::keep_only(std::span<const Label> types) {
    std::erase_if(stand_ins_, [&](const auto& entry) {
        const bool is_spare = !std::binary_search(types.begin(), types.end(), entry.second);
        if (is_spare) {
            spare_stand_ins_.push_back(entry.second);
        }
        return is_spare;
    });
    // A target keeps its lists sorted by type, so ascending ones are the cheapest to add.
    std::sort(spare_stand_ins_.rbegin(), spare_stand_ins_.rend());
}

} // namespace loopsim::js
