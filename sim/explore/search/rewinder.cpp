#include "explore/search/rewinder.h"

#include <bit>
#include <utility>

namespace loopsim::explore {

namespace {

constexpr std::size_t most_copy_bytes = std::size_t{64} << 20U;
// Estimates of a world's size, from that of its fingerprint.
constexpr std::size_t bytes_per_world = 8192;
constexpr std::size_t bytes_per_word = 32;

constexpr std::uint64_t words_per_step = 16;
constexpr std::uint64_t steps_per_turn = 5;
constexpr std::uint64_t steps_per_world = 1000;

} // namespace

Rewinder::Rewinder(const Simulation& simulation, const RunOptions& options, const StateGraph& graph,
                   EdgeRecorder& recorder, Effort& effort)
    : simulation_(simulation), options_(options), graph_(graph), recorder_(recorder),
      effort_(effort), world_(simulation.start(options, &recorder)) {
    world_->set_chooser(&recorder_);
    simulation_.allow_collection_in_search(*world_);
    effort_.charge(steps_per_world);
}

void Rewinder::arrive(std::size_t depth, bool expects_return) {
    if (depth == stops_.size()) {
        stops_.emplace_back();
    }
    stops_[depth].leg.answers.clear();
    depth_ = depth;
    for (std::size_t distance = reach_; distance < depth; distance *= 2) {
        if (!is_worth_a_copy(depth - distance)) {
            drop_copy(depth - distance);
        }
    }
    if (depth == 0 || (expects_return && is_quicker_to_copy())) {
        keep_copy(depth);
    }
}

bool Rewinder::is_worth_a_copy(std::size_t depth) const {
    return depth == 0 || (depth_ - depth) >> std::countr_zero(depth) < reach_;
}

/// Than to replay from the last copy, which is not so for a large world after a few short turns.
bool Rewinder::is_quicker_to_copy() const {
    constexpr std::size_t small_world_words = 1000;
    return graph_.largest_state <=
           small_world_words + words_per_step * (world_->steps_taken() - steps_at_last_copy_);
}

void Rewinder::keep_copy(std::size_t depth) {
    std::unique_ptr<World>& copy = stops_[depth].copy;
    if (spare_copies_.empty()) {
        effort_.charge(steps_per_world);
        copy = simulation_.start(options_);
        ++copies_;
    } else {
        copy = std::move(spare_copies_.back());
        spare_copies_.pop_back();
    }
    copy->copy_from(*world_);
    steps_at_last_copy_ = world_->steps_taken();
    fit_in_memory();
}

void Rewinder::drop_copy(std::size_t depth) {
    if (stops_[depth].copy) {
        spare_copies_.push_back(std::move(stops_[depth].copy));
    }
}

void Rewinder::fit_in_memory() {
    const std::size_t bytes = bytes_per_world + bytes_per_word * graph_.largest_state;
    while (copies_ * bytes > most_copy_bytes && reach_ > 1) {
        reach_ /= 2;
        for (std::size_t depth = 0; depth < depth_; ++depth) {
            if (!is_worth_a_copy(depth)) {
                drop_copy(depth);
            }
        }
        copies_ -= spare_copies_.size();
        spare_copies_.clear();
    }
}

void Rewinder::rewind_to(std::size_t depth) {
    for (; depth_ > depth; --depth_) {
        drop_copy(depth_);
    }
    const std::uint64_t steps_per_copy =
        (bytes_per_world / bytes_per_word + world_->fingerprint_words()) / words_per_step;
    std::size_t from = depth;
    while (!stops_[from].copy) {
        --from;
    }
    world_->copy_from(*stops_[from].copy);
    steps_at_last_copy_ = world_->steps_taken();
    effort_.charge(steps_per_copy);
    while (from < depth) {
        Leg& leg = stops_[from++].leg;
        recorder_.replay(leg.answers);
        for (std::uint64_t turn = 0; turn < leg.turns; ++turn) {
            step();
        }
        if (is_worth_a_copy(from) && is_quicker_to_copy()) {
            keep_copy(from);
            effort_.charge(steps_per_copy);
        }
    }
}

bool Rewinder::step() {
    const std::uint64_t before = world_->steps_taken();
    const bool goes_on = world_->step();
    effort_.charge(steps_per_turn + world_->steps_taken() - before);
    return goes_on;
}

} // namespace loopsim::explore
