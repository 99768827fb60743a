#pragma once

#include "core/limits.h"
#include "core/time.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

namespace loopsim {

/// Entries ordered by due time, then by arrival. Many timers share a due time, so the heap holds
/// batches of entries due together, and most entries never touch it.
template <class Entry> class Agenda {
public:
    bool empty() const { return heap_.empty(); }
    std::size_t size() const { return size_; }
    Time next_due() const { return heap_.empty() ? Time::never() : heap_.front().due; }

    const Entry& front() const {
        const Batch& batch = batches_[heap_.front().batch];
        return batch.entries[batch.taken];
    }

    /// For prefetching: an entry this far behind the first. Null if none is at hand.
    const Entry* peek(std::size_t distance) const {
        const Batch& batch = batches_[heap_.front().batch];
        const std::size_t index = batch.taken + distance;
        return index < batch.entries.size() ? &batch.entries[index] : nullptr;
    }

    /// All the entries that are due first, for the caller to reorder.
    std::span<Entry> first_due() {
        const Key first = take_first_key();
        Batch& batch = batches_[first.batch];
        while (next_due() == first.due) {
            batch.entries.push_back(pop());
            ++size_;
        }
        add_key(first);
        return std::span(batch.entries).subspan(batch.taken);
    }

    /// Throws LimitReached past twice limits::pending_work, which leaves room for dead entries.
    void push(Time due, const Entry& entry) {
        if (++size_ > 2 * limits::pending_work) [[unlikely]] {
            throw LimitReached(Limit::pending_work);
        }
        if (due.is_symbolic() || has_symbolic_) [[unlikely]] {
            batches_[open_symbolic_batch(due)].entries.push_back(entry);
            return;
        }
        std::uint32_t index = newest_.empty() ? no_batch : newest_[hash(due)];
        if (index == no_batch || batches_[index].due != due) {
            index = open_batch(due);
        }
        batches_[index].entries.push_back(entry);
    }

    Entry pop() {
        Batch& batch = batches_[heap_.front().batch];
        const Entry entry = batch.entries[batch.taken++];
        --size_;
        if (batch.taken == batch.entries.size()) {
            close_first_batch();
        }
        return entry;
    }

    /// Calls `visit(due, entry)` in order. It sorts, so it is not for hot paths.
    template <class Visitor> void for_each(Visitor visit) const {
        if (heap_.empty()) {
            return;
        }
        std::vector<Key> keys = heap_;
        std::sort_heap(keys.begin(), keys.end(), IsLater{});
        for (auto key = keys.rbegin(); key != keys.rend(); ++key) {
            const Batch& batch = batches_[key->batch];
            for (std::size_t index = batch.taken; index < batch.entries.size(); ++index) {
                visit(key->due, batch.entries[index]);
            }
        }
    }

    /// For sweeping out cancelled entries once they outnumber the live ones.
    template <class Predicate> void remove_if(Predicate is_unwanted) {
        Agenda kept;
        for_each([&](Time due, const Entry& entry) {
            if (!is_unwanted(entry)) {
                kept.push(due, entry);
            }
        });
        *this = std::move(kept);
    }

private:
    static constexpr std::uint32_t no_batch = ~std::uint32_t{0};
    /// A spare batch keeps its storage only up to this size, or all would grow to the largest.
    static constexpr std::size_t spare_capacity = 1024;

    struct Batch {
        Time due = Time::never();
        std::size_t taken = 0;
        std::vector<Entry> entries{};
    };

    struct Key {
        Time due;
        std::uint64_t arrival;
        std::uint32_t batch;
    };

    struct IsLater {
        bool operator()(const Key& left, const Key& right) const {
            return left.arrival > right.arrival ? left.due >= right.due : left.due > right.due;
        }
    };

    std::size_t hash(Time due) const {
        const auto count = static_cast<std::uint64_t>(due.since_start().in_microseconds());
        return ((count * 0x9E37'79B9'7F4A'7C15U) >> 32U) & (newest_.size() - 1);
    }

    // A collision only opens a second batch for the same time, which sorts after the first.
    std::uint32_t open_batch(Time due) {
        if (spare_.empty()) {
            spare_.push_back(static_cast<std::uint32_t>(batches_.size()));
            batches_.emplace_back();
            if (newest_.size() < 8 * batches_.size()) {
                newest_.assign(std::bit_ceil(8 * batches_.size()), no_batch);
            }
        }
        const std::uint32_t index = spare_.back();
        spare_.pop_back();
        batches_[index].due = due;
        newest_[has_symbolic_ ? 0 : hash(due)] = index;
        add_key({due, arrivals_++, index});
        return index;
    }

    /// Settles its place among all the others, in their order, so that what a search is asked does
    /// not depend on how the heap happens to be laid out.
    [[gnu::noinline]] std::uint32_t open_symbolic_batch(Time due) {
        has_symbolic_ = true;
        bool is_placed = false;
        for_each([&](Time other, const Entry& /*entry*/) { is_placed = is_placed || due < other; });
        return open_batch(due);
    }

    void add_key(const Key& key) {
        heap_.push_back(key);
        std::push_heap(heap_.begin(), heap_.end(), IsLater{});
    }

    Key take_first_key() {
        const Key first = heap_.front();
        std::pop_heap(heap_.begin(), heap_.end(), IsLater{});
        heap_.pop_back();
        return first;
    }

    void close_first_batch() {
        Batch& batch = batches_[heap_.front().batch];
        batch.due = Time::never();
        batch.taken = 0;
        batch.entries.clear();
        if (batch.entries.capacity() > spare_capacity) {
            batch.entries.shrink_to_fit();
        }
        spare_.push_back(take_first_key().batch);
    }

    std::vector<Key> heap_;
    std::vector<Batch> batches_;
    std::vector<std::uint32_t> spare_;
    /// By hash of a due time: the batch that was opened last.
    std::vector<std::uint32_t> newest_;
    std::uint64_t arrivals_ = 0;
    std::size_t size_ = 0;
    /// Once set, `newest_` is not used: two times may be equal and yet have different hashes.
    bool has_symbolic_ = false;
};

} // namespace loopsim
