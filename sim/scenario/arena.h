#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>

namespace loopsim::scenario {

/// Holds copies that never move and are all freed together. A large scenario has millions.
class Arena {
public:
    template <class Item> std::span<const Item> keep(std::span<const Item> items) {
        static_assert(std::is_trivially_destructible_v<Item>);
        if (items.empty()) {
            return {};
        }
        auto* const copy = static_cast<Item*>(memory_.allocate(items.size_bytes(), alignof(Item)));
        std::uninitialized_copy(items.begin(), items.end(), copy);
        return {copy, items.size()};
    }

    std::string_view keep(std::string_view text) { return {keep<char>(text).data(), text.size()}; }

private:
    std::pmr::monotonic_buffer_resource memory_;
};

} // namespace loopsim::scenario
