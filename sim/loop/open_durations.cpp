#include "loop/open_durations.h"

#include "core/invariant.h"
#include "loop/host.h"

#include <algorithm>
#include <array>

namespace loopsim {

namespace {

constexpr Duration tick = Duration::microseconds(1);
/// Past so many pairs, a solution may leave two times equal.
constexpr std::size_t most_pairs_kept_apart = 256;

} // namespace

bool OpenDurations::vary(Host& host) {
    if (!mode_ && host.has_chooser()) {
        static constexpr std::array<Option, 3> modes{};
        const bool offers_symbolic = host.world().chooser().takes_symbolic_times();
        mode_ = static_cast<TimingMode>(
            host.choose(ChoiceKind::timing, std::span(modes).first(offers_symbolic ? 3 : 2)));
    }
    return are_varied();
}

Duration OpenDurations::draw(Host& host, const DurationRange& range, Label name) {
    if (!vary(host)) {
        return range.usual;
    }
    const std::uint64_t occasion = occasions_++;
    if (are_symbolic()) {
        const Duration value = constraints_.add_duration(host.now(), range.shortest, range.longest);
        draws_.push_back({occasion, value, range.shortest, range.usual});
        return value;
    }
    const std::array<Option, 2> options{{{"{name} takes its usual {time}", name, range.usual},
                                         {"{name} takes {time}", name, range.shortest}}};
    const Choice choice{
        ChoiceKind::duration, host.now(), options,
        static_cast<std::size_t>((range.longest - range.shortest) / one_millisecond), occasion};
    return choice.option(host.choose(choice)).time;
}

std::optional<std::uint32_t> OpenDurations::first_to_end(Host& host,
                                                         std::span<const Candidate> candidates,
                                                         Time horizon, Tie tie) {
    // Of known times, only the soonest can precede another.
    std::span<const Candidate> rivals = candidates;
    if (!are_symbolic() && !candidates.empty()) {
        rivals = {&*std::min_element(candidates.begin(), candidates.end(),
                                     [](const Candidate& one, const Candidate& other) {
                                         return one.due < other.due;
                                     }),
                  1};
    }
    host.world().charge_steps(
        static_cast<std::int64_t>(candidates.size() * rivals.size() / (are_symbolic() ? 4 : 16)));
    const auto none_precedes = [&](Time time) {
        return std::all_of(rivals.begin(), rivals.end(), [&](const Candidate& other) {
            return constraints_.allows(time.since_start(), other.due.since_start());
        });
    };
    const Time latest = tie == Tie::is_a_choice ? horizon : horizon - tick;
    std::vector<Option> options;
    for (const auto& [due, name, id] : candidates) {
        if (constraints_.allows(due.since_start(), latest.since_start()) && none_precedes(due)) {
            options.push_back({.phrase = "{name} is answered first", .name = name, .id = id});
        }
    }
    if (none_precedes(horizon)) {
        // A search first takes the case that holds for most values: that nothing arrives just now.
        const bool is_first = are_symbolic() && tie == Tie::is_a_choice;
        const Label name = options.empty() ? Label::none : options.front().name;
        options.insert(is_first ? options.begin() : options.end(),
                       {"{name} is answered a moment later", name});
    }
    assert_that(!options.empty(), "some wait ends first, or none does");
    const std::uint64_t occasion = occasions_++;
    const std::uint32_t id =
        options[host.choose({ChoiceKind::arrival, host.now(), options, 0, occasion})].id;
    if (are_symbolic()) {
        const auto chosen = std::find_if(candidates.begin(), candidates.end(),
                                         [&](const Candidate& each) { return each.id == id; });
        const Time first = id == 0 ? horizon : chosen->due;
        constraints_.require(first.since_start(), (id == 0 ? horizon : latest).since_start());
        for (const Candidate& other : candidates) {
            require_in_order(first, other.due);
        }
        if (options.size() > 1) {
            arrivals_.push_back({occasion, id});
        }
    }
    return id == 0 ? std::nullopt : std::optional(id);
}

void OpenDurations::require_in_order(Time earlier, Time later) {
    if (!earlier.is_surely_at_most(later)) {
        constraints_.require(earlier.since_start(), later.since_start());
        if (in_order_.size() < most_pairs_kept_apart) {
            in_order_.emplace_back(earlier, later);
        }
    }
}

OpenDurations::Solution OpenDurations::solve() const {
    TimeConstraints constraints = constraints_;
    const TimeConstraints::Use use(constraints, nullptr);
    const auto prefer = [&](Duration left, Duration right) {
        if (constraints.allows(left, right)) {
            constraints.require(left, right);
        }
    };
    for (const auto& [earlier, later] : in_order_) {
        prefer(earlier.since_start() + tick, later.since_start());
    }
    // Latest first, so that a race is told as an old request that is slow, and not a new one that
    // is quick.
    for (auto draw = draws_.rbegin(); draw != draws_.rend(); ++draw) {
        if (constraints.allows(draw->value, draw->usual) &&
            constraints.allows(draw->usual, draw->value)) {
            constraints.fix_near(draw->value, draw->usual);
        }
    }
    Solution solution;
    for (const auto& [occasion, symbolic, shortest, usual] : draws_) {
        const Duration value = constraints.fix_near(symbolic, usual);
        solution[occasion] =
            value == usual ? 0 : 1 + static_cast<std::size_t>((value - shortest) / one_millisecond);
    }
    for (const auto& [occasion, id] : arrivals_) {
        solution[occasion] = id;
    }
    return solution;
}

void OpenDurations::walk(StateWalker& walker) const {
    walker.number(mode_ ? 1 + static_cast<unsigned>(*mode_) : 0);
}

} // namespace loopsim
