#include "node/async_handles.h"

#include <doctest/doctest.h>

#include <deque>
#include <map>
#include <random>
#include <set>

using loopsim::HostId;
using loopsim::node::AsyncHandles;

namespace {

/// Does everything both to the ranked list and to libuv's two queues.
class BothLists {
public:
    void add() {
        const HostId id{++added_};
        places_[id] = ranked_.add(id);
        visited_.push_back(id);
    }

    void change_at_random() {
        const auto chosen = places_.lower_bound(HostId{random_() % (added_ + 1)});
        const auto choice = random_() % 8;
        if (chosen == places_.end() || choice < 2) {
            add();
        } else if (choice == 2) {
            ranked_.remove(chosen->second);
            places_.erase(chosen);
        } else {
            ranked_.signal(chosen->second);
            signalled_.insert(chosen->first);
        }
    }

    /// Calls `callback` before the first handle, and at each that is signalled.
    template <class Callback> void sweep(Callback callback) {
        std::deque<HostId> unvisited;
        unvisited.swap(visited_);
        ranked_.begin_sweep();
        callback();
        for (const HostId id : unvisited) {
            if (places_.contains(id)) {
                visited_.push_back(id);
                if (signalled_.erase(id) > 0) {
                    REQUIRE(ranked_.advance() == id);
                    callback();
                }
            }
        }
        REQUIRE(ranked_.advance() == HostId::none);
    }

    void check_order() {
        std::deque<HostId> order;
        ranked_.for_each([&](HostId id) { order.push_back(id); });
        std::erase_if(visited_, [&](HostId id) { return !places_.contains(id); });
        REQUIRE(order == visited_);
    }

private:
    AsyncHandles ranked_;
    std::deque<HostId> visited_;
    std::map<HostId, AsyncHandles::Place> places_;
    std::set<HostId> signalled_;
    std::uint64_t added_ = 0;
    std::mt19937_64 random_;
};

} // namespace

TEST_CASE("a sweep of ranked handles stops where one that looks at every handle does") {
    BothLists lists;
    for (int round = 0; round < 300; ++round) {
        lists.change_at_random();
        // Each sweep adds at the front, which soon uses up the ranks there.
        lists.sweep([&] {
            lists.add();
            lists.change_at_random();
        });
        lists.check_order();
    }
}
