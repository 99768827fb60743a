#include "explore/search/log_finder.h"

#include "core/colour.h"
#include "core/text.h"
#include "explore/search/retracer.h"
#include "explore/search/search.h"

#include <algorithm>

namespace loopsim::explore {

namespace {

std::string plain(std::string_view line) {
    return std::string(trimmed(without_colour(line)));
}

/// The output that is looked for.
class WantedLog {
public:
    /// How well a whole run accounts for it, from worst to best.
    enum class Fit : std::uint8_t { none, same_kind_of_error, exact };

    explicit WantedLog(std::string_view text) {
        for (std::uint32_t number = 1; !text.empty(); ++number) {
            const std::size_t end = std::min(text.find('\n'), text.size());
            if (std::string line = plain(text.substr(0, end)); !line.empty()) {
                lines_.push_back({number, std::move(line)});
            }
            text.remove_prefix(std::min(end + 1, text.size()));
        }
    }

    /// See Scope::progress.
    std::optional<std::uint32_t> progress(std::uint32_t matched, std::string_view logged) const {
        const std::string line = plain(logged);
        if (line.empty()) {
            return matched;
        }
        return matched < lines_.size() && lines_[matched].text == line ? std::optional(matched + 1)
                                                                       : std::nullopt;
    }

    /// How many lines of it a log has, and the first line of the log that is not the next of them.
    template <class Log>
    std::pair<std::uint32_t, std::optional<std::string>> follow(const Log& log) const {
        std::uint32_t matched = 0;
        for (const std::string_view line : log) {
            const std::optional<std::uint32_t> next = progress(matched, line);
            if (!next) {
                return {matched, std::string(line)};
            }
            matched = *next;
        }
        return {matched, std::nullopt};
    }

    template <class Log> Fit fit(const Log& log, std::span<const Failure> failures) const {
        const auto [matched, stray] = follow(log);
        Fit best = !stray && matched == lines_.size() ? Fit::exact : Fit::none;
        for (const Failure& failure : stray ? failures.first(0) : failures) {
            best = std::max(best, fit_of_report(failure, matched));
        }
        return best;
    }

    void place(std::uint32_t matched, LogFinding& finding) const {
        if (matched < lines_.size()) {
            finding.line = lines_[matched].number;
            finding.text = lines_[matched].text;
        }
    }

private:
    struct Line {
        std::uint32_t number = 0;
        std::string text;
    };

    /// Engines word their own errors differently, so the same class of error is the next best
    /// thing.
    Fit fit_of_report(const Failure& failure, std::uint32_t first) const {
        std::string_view error = failure.message;
        for (const std::string_view lead : {"Uncaught ", "(in promise) "}) {
            error.remove_prefix(error.starts_with(lead) ? lead.size() : 0);
        }
        error = trimmed(error.substr(0, error.find('\n')));
        const std::string_view name = error.substr(0, error.find(':'));
        Fit best = Fit::none;
        for (const auto& [number, text] : std::span(lines_).subspan(first)) {
            if (text.ends_with(error)) {
                return Fit::exact;
            }
            const bool has_name = text.starts_with(name) ||
                                  text.find(" " + std::string(name) + ":") != std::string::npos;
            best = has_name && name != "Error" ? Fit::same_kind_of_error : best;
        }
        return best;
    }

    std::vector<Line> lines_;
};

} // namespace

LogFinding find_log(const Simulation& simulation, const SearchOptions& options,
                    const SourceFile& output) {
    using Fit = WantedLog::Fit;
    const WantedLog wanted(output.text);
    Scope scope{.varies_readings = true};
    scope.progress = [&](std::uint32_t matched, std::string_view line) {
        return wanted.progress(matched, line);
    };
    scope.stops_at = [&](std::span<const std::string> log, std::span<const Failure> failures) {
        return wanted.fit(log, failures) == Fit::exact;
    };
    const std::unique_ptr<StateGraph> graph = search(simulation, options, scope);
    const auto fit_of = [&](const Route& route) {
        return wanted.fit(graph->log_of(route), graph->failures_of(route));
    };

    LogFinding finding;
    std::uint32_t furthest = 0;
    std::pair<Fit, Edge> best{Fit::none, {}};
    for (const Edge& edge : graph->edges_of(StateGraph::start)) {
        const Route route = graph->route_of({&edge, 1});
        if (const Fit fit = fit_of(route); fit > best.first) {
            best = {fit, edge};
        }
        const auto [matched, stray] = wanted.follow(graph->log_of(route));
        if (matched > furthest) {
            furthest = matched;
            finding = {};
        }
        std::vector<std::string>& others = finding.alternatives;
        if (matched == furthest && stray &&
            std::find(others.begin(), others.end(), *stray) == others.end()) {
            others.push_back(*stray);
        }
        finding.may_end = finding.may_end || (matched == furthest && !stray);
    }
    finding.openness = graph->openness;
    if (best.first != Fit::none) {
        Effort effort(options);
        Retracer retracer(simulation, options, scope, *graph, effort);
        finding.schedule =
            retracer
                .simplify(retracer.retrace({best.second}),
                          [&](const Route& route) { return fit_of(route) >= best.first; })
                .schedule();
    }
    wanted.place(furthest, finding);
    finding.shortfall = graph->shortfall;
    finding.stopped_run = graph->stopped_run;
    return finding;
}

} // namespace loopsim::explore
