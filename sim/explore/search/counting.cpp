#include "explore/search/counting.h"

#include "explore/search/fingerprint_index.h"
#include "explore/search/log_tree.h"

#include <boost/multiprecision/cpp_int.hpp>

#include <deque>

namespace loopsim::explore {

namespace {

using Count = boost::multiprecision::cpp_int;

constexpr std::uint64_t steps_per_limb = 20;

/// A count for each kind of node: two are of a kind if the same logs follow them.
class Counts {
public:
    explicit Counts(const StateGraph& graph) : by_state_(graph.states.size()) {}

    /// Of the child that the tree has moved to. Zero until one of its kind has been opened.
    Count& of_child(LogTree& tree) {
        if (const std::optional<StateIndex> state = tree.only_state()) {
            return by_state_[*state];
        }
        const auto [number, is_new] = signatures_.find_or_add(tree.signature());
        return is_new ? by_signature_.emplace_back() : by_signature_[number];
    }

private:
    std::vector<Count> by_state_;
    FingerprintIndex signatures_;
    std::deque<Count> by_signature_;
};

} // namespace

std::optional<std::string> count_logs(const StateGraph& graph, Effort effort) {
    Counts counts(graph);
    Count total;
    std::vector<Count*> open{&total};
    for (LogTree tree(graph, effort); !effort.is_spent();) {
        if (!tree.next_child()) {
            if (tree.is_done()) {
                return total.str();
            }
            const Count& closed = *open.back();
            open.pop_back();
            *open.back() += closed;
            effort.charge(steps_per_limb * closed.backend().size());
        } else if (tree.is_leaf()) {
            ++*open.back();
        } else if (Count& count = counts.of_child(tree); count.is_zero()) {
            open.push_back(&count);
            tree.open();
        } else {
            *open.back() += count;
        }
    }
    return std::nullopt;
}

} // namespace loopsim::explore
