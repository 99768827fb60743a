#include "explore/report/outline.h"

#include <algorithm>
#include <cstdint>

namespace loopsim::explore {

namespace {

/// How many times a line has been logged.
using Times = std::uint8_t;

constexpr Times most_times = 255;
constexpr std::size_t most_occurrences = 250;
constexpr std::size_t most_cells = std::size_t{1} << 25U;

/// The first, second or later time that a run logs a line.
struct Occurrence {
    std::size_t line = 0;
    /// How many times it was logged before.
    std::size_t repeat = 0;
};

/// Raises each of `to` to its match in `from`, and returns whether any rose.
bool raise_to(std::span<Times> to, const Times* from) {
    Times changes = 0;
    for (std::size_t index = 0; index < to.size(); ++index) {
        const Times raised = std::max(to[index], from[index]);
        changes |= static_cast<Times>(raised ^ to[index]);
        to[index] = raised;
    }
    return changes != 0;
}

/// Finds which occurrence can come before which, by carrying along each edge the least and the
/// most times that each line can have been logged. Where those differ it errs towards "can".
class Precedence {
public:
    explicit Precedence(const StateGraph& graph) : graph_(graph) {}

    /// Returns false if the logs are too long.
    bool work_out();

    std::vector<Occurrence> occurrences() const;
    bool can_precede(const Occurrence& one, const Occurrence& other) const {
        return one.line == other.line
                   ? one.repeat < other.repeat
                   : one.repeat < most_before_[other.line][other.repeat][one.line];
    }
    OutlineLine line_of(const Occurrence& occurrence) const {
        return {graph_.texts.text(lines_[occurrence.line]),
                occurrence.repeat >=
                    least(&rows_[StateGraph::finish * 2 * width_], occurrence.line)};
    }

private:
    std::span<Times> row(StateIndex state) { return {&rows_[state * 2 * width_], 2 * width_}; }
    std::size_t least(const Times* row, std::size_t line) const {
        return most_times - row[width_ + line];
    }
    bool number_lines();
    bool cross(StateIndex source, const Edge& edge);

    const StateGraph& graph_;
    std::vector<Label> lines_;
    /// By label: its place in `lines_`, plus one.
    std::vector<std::size_t> numbers_;
    /// The number of lines, rounded up to whole vector registers.
    std::size_t width_ = 0;
    /// For each state: by line, the most times, and then by line, `most_times` less the least. So
    /// two ways into a state are joined by raising the whole row.
    std::vector<Times> rows_;
    /// The same, on the edge being crossed.
    std::vector<Times> here_;
    /// By line, then repeat, then the other line.
    std::vector<std::vector<std::vector<Times>>> most_before_;
    std::size_t occurrences_ = 0;
};

bool Precedence::number_lines() {
    for (const Label line : graph_.lines) {
        const auto label = static_cast<std::size_t>(line);
        numbers_.resize(std::max(numbers_.size(), label + 1));
        if (numbers_[label] == 0 && !graph_.is_failure(line)) {
            lines_.push_back(line);
            numbers_[label] = lines_.size();
            if (lines_.size() > most_occurrences) {
                return false;
            }
        }
    }
    return graph_.states.size() * lines_.size() <= most_cells;
}

bool Precedence::work_out() {
    constexpr std::size_t register_bytes = 16;
    if (!number_lines()) {
        return false;
    }
    width_ = (lines_.size() / register_bytes + 1) * register_bytes;
    rows_.resize(graph_.states.size() * 2 * width_);
    std::fill_n(&row(StateGraph::start)[width_], width_, most_times);
    most_before_.resize(lines_.size());
    graph_.flow_from_start([&](StateIndex source, const Edge& edge) {
        return occurrences_ <= most_occurrences && cross(source, edge);
    });
    return occurrences_ <= most_occurrences;
}

bool Precedence::cross(StateIndex source, const Edge& edge) {
    here_.assign(row(source).begin(), row(source).end());
    for (const Label label : graph_.lines_of(edge)) {
        if (graph_.is_failure(label)) {
            break;
        }
        const std::size_t line = numbers_[static_cast<std::size_t>(label)] - 1;
        std::vector<std::vector<Times>>& repeats = most_before_[line];
        if (here_[line] == repeats.size()) {
            if (++occurrences_ > most_occurrences) {
                return false;
            }
            repeats.emplace_back(width_);
        }
        for (std::size_t repeat = least(here_.data(), line); repeat <= here_[line]; ++repeat) {
            raise_to(repeats[repeat], here_.data());
        }
        ++here_[line];
        --here_[width_ + line];
    }
    return raise_to(row(edge.target), here_.data());
}

/// Each after all that must precede it, and otherwise as the usual run logs them.
std::vector<Occurrence> Precedence::occurrences() const {
    std::vector<Occurrence> unplaced;
    for (std::size_t line = 0; line < lines_.size(); ++line) {
        for (std::size_t repeat = 0; repeat < most_before_[line].size(); ++repeat) {
            unplaced.push_back({line, repeat});
        }
    }
    std::vector<Occurrence> placed;
    while (!unplaced.empty()) {
        auto next = std::find_if(unplaced.begin(), unplaced.end(), [&](const Occurrence& one) {
            return std::none_of(unplaced.begin(), unplaced.end(), [&](const Occurrence& other) {
                return can_precede(other, one) && !can_precede(one, other);
            });
        });
        // Optional lines that are never all in one run can make a ring.
        next = next == unplaced.end() ? unplaced.begin() : next;
        placed.push_back(*next);
        unplaced.erase(next);
    }
    return placed;
}

Stretch strands_of(std::span<const Occurrence> occurrences, const Precedence& precedence) {
    std::vector<std::vector<Occurrence>> strands;
    Stretch stretch;
    for (const Occurrence& next : occurrences) {
        const auto found = std::find_if(strands.begin(), strands.end(), [&](const auto& strand) {
            return std::none_of(strand.begin(), strand.end(), [&](const Occurrence& earlier) {
                return precedence.can_precede(next, earlier);
            });
        });
        const auto index = static_cast<std::size_t>(found - strands.begin());
        strands.resize(std::max(strands.size(), index + 1));
        stretch.resize(strands.size());
        strands[index].push_back(next);
        stretch[index].push_back(precedence.line_of(next));
    }
    return stretch;
}

} // namespace

std::vector<Stretch> outline_of(const StateGraph& graph) {
    Precedence precedence(graph);
    std::vector<Stretch> outline;
    if (!precedence.work_out()) {
        return outline;
    }
    const std::vector<Occurrence> all = precedence.occurrences();
    for (std::size_t first = 0, end = 1; first < all.size(); first = end++) {
        for (std::size_t inside = first; inside < end; ++inside) {
            for (std::size_t later = end; later < all.size(); ++later) {
                end = precedence.can_precede(all[later], all[inside]) ? later + 1 : end;
            }
        }
        Stretch stretch = strands_of(std::span(all).subspan(first, end - first), precedence);
        if (stretch.size() == 1 && !outline.empty() && outline.back().size() == 1) {
            outline.back().front().push_back(stretch.front().front());
        } else {
            outline.push_back(std::move(stretch));
        }
    }
    return outline;
}

} // namespace loopsim::explore
