#include "core/label.h"

#include <memory_resource>
#include <mutex>
#include <utility>
#include <vector>

namespace loopsim {

namespace {

struct Entry {
    std::string_view text;
    SourcePosition position;

    bool operator==(const Entry&) const = default;
};

std::uint32_t hash_of(const Entry& entry) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const std::uint64_t sum = std::hash<std::string_view>{}(entry.text) +
                              std::uint64_t{entry.position.line} * 1'000'003 +
                              entry.position.column;
    return static_cast<std::uint32_t>(sum * golden_ratio >> 32U);
}

struct Slot {
    std::uint32_t hash = 0;
    Label label = Label::none;
};

} // namespace

/// Large inputs have a label for every few bytes, so a label has no allocation of its own.
struct Labels::Table {
    std::pmr::monotonic_buffer_resource texts;
    std::vector<Entry> entries{Entry{}};
    /// Open-addressed, a power of two in size, and at most half full.
    std::vector<Slot> slots = std::vector<Slot>(64);

    bool is_shared = false;
    std::mutex mutex;

    std::unique_lock<std::mutex> lock() {
        return is_shared ? std::unique_lock(mutex) : std::unique_lock<std::mutex>();
    }

    /// The first on the way from `hash` that is free or is wanted.
    template <class IsWanted> Slot& find(std::uint32_t hash, IsWanted is_wanted) {
        for (std::size_t index = hash;; ++index) {
            Slot& slot = slots[index & (slots.size() - 1)];
            if (slot.label == Label::none || (slot.hash == hash && is_wanted(slot.label))) {
                return slot;
            }
        }
    }

    void grow() {
        for (const Slot& slot : std::exchange(slots, std::vector<Slot>(2 * slots.size()))) {
            if (slot.label != Label::none) {
                find(slot.hash, [](Label /*other*/) { return false; }) = slot;
            }
        }
    }
};

Labels::Labels() : table_(std::make_unique<Table>()) {}
Labels::~Labels() = default;

Label Labels::intern(std::string_view text, SourcePosition position) {
    if (text.empty()) {
        return Label::none;
    }
    const auto lock = table_->lock();
    std::vector<Entry>& entries = table_->entries;
    const Entry wanted{text, position};
    const std::uint32_t hash = hash_of(wanted);
    Slot& slot = table_->find(
        hash, [&](Label label) { return entries[static_cast<std::size_t>(label)] == wanted; });
    if (slot.label != Label::none) {
        return slot.label;
    }
    const auto label = static_cast<Label>(entries.size());
    char* const copy = static_cast<char*>(table_->texts.allocate(text.size(), 1));
    entries.push_back({{copy, text.copy(copy, text.size())}, position});
    slot = {hash, label};
    if (2 * entries.size() > table_->slots.size()) {
        table_->grow();
    }
    return label;
}

std::string_view Labels::text(Label label) const {
    const auto lock = table_->lock();
    return table_->entries[static_cast<std::size_t>(label)].text;
}

SourcePosition Labels::position(Label label) const {
    const auto lock = table_->lock();
    return table_->entries[static_cast<std::size_t>(label)].position;
}

void Labels::share() const {
    table_->is_shared = true;
}

} // namespace loopsim
