#pragma once

#include "core/chooser.h"
#include "core/trace_sink.h"
#include "explore/search/diamonds.h"
#include "explore/search/effort.h"
#include "explore/search/scope.h"
#include "explore/search/state_graph.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <unordered_map>
#include <utility>
#include <vector>

namespace loopsim::explore {

/// The answers of one edge. Counting through them like an odometer gives all of a state's edges.
class Answers {
public:
    struct Answer {
        std::uint32_t option = 0;
        /// The option to try after it; 0 if there is none.
        std::uint32_t next = 0;
    };

    /// Answers not given yet take the first option.
    Answer& at(std::size_t index);
    /// Moves to the next combination, and returns false if there is none.
    bool advance();
    bool is_last_combination() const;
    bool empty() const { return answers_.empty(); }
    void clear() { answers_.clear(); }

private:
    std::vector<Answer> answers_;
};

/// A world's chooser and sink during a search: answers its choices and writes down the edge.
class EdgeRecorder final : public Chooser, public TraceSink {
public:
    EdgeRecorder(StateGraph& graph, const Labels& labels, const Scope& scope, Effort& effort)
        : graph_(graph), labels_(labels), scope_(scope), effort_(effort) {}

    /// Starts an edge, on a run that has been delayed `delays` times. Its first choice passes over
    /// the options whose edges are `known`.
    void begin_edge(Answers& answers, std::uint32_t delays, std::span<const KnownEdge> known = {});
    /// Starts an edge whose answers another chooser gives. They are added to `given`, if it is set.
    void begin_edge(Chooser& chooser, Answers* given = nullptr);
    /// Gives these answers again, and writes nothing.
    void replay(Answers& answers);
    /// Takes the edge begun back out of the graph's arrays.
    void discard();
    /// The same for a finished edge, and all that were begun after it.
    void discard_from(const Edge& edge);
    Edge finish(StateIndex target, Duration delay = {});
    /// The edge on which the run ends like this.
    Edge finish_run(const Outcome& outcome, Duration delay = {});
    /// Once the edge is finished or discarded: writes down those that it passed over.
    void add_known_edges(std::vector<Edge>& edges);

    /// `watcher` is called after each line is written down, which may be often in one turn.
    void watch_lines(std::function<void()> watcher) { line_watcher_ = std::move(watcher); }

    bool was_asked() const { return choices_ > 0; }
    bool is_at_goal() const { return scope_.goal && graph_.lines.size() > first_line_; }
    /// Counted only where the scope limits them.
    std::uint32_t delays() const { return delays_; }

    std::size_t choose(const Choice& choice) override;
    bool takes_symbolic_times() const override { return true; }
    Interest interest() const override { return scope_.interest; }
    void record(const Event& event) override;

private:
    struct OptionHash {
        std::size_t operator()(const Option& option) const;
    };
    struct SameOption {
        bool operator()(const Option& left, const Option& right) const;
    };

    struct PassedOver {
        std::uint32_t index = 0;
        Option option;
        KnownEdge edge;
    };

    void start_writing();
    const Edge& bare_edge_for(const PassedOver& passed);
    std::uint32_t next_answer(std::uint32_t index, const Choice& choice);
    void pass_over_known(const Choice& choice);
    std::uint32_t option_from(std::uint32_t option, const Choice& choice, bool is_first) const;

    Label clause(const Option& option);
    void add_line(std::string_view text);

    StateGraph& graph_;
    const Labels& labels_;
    const Scope& scope_;
    Effort& effort_;
    std::unordered_map<Option, Label, OptionHash, SameOption> clauses_;
    /// By queue and option: the parts that all known edges with that answer share.
    std::unordered_map<std::uint64_t, Edge> bare_edges_;
    Label newest_text_ = Label::none;
    std::function<void()> line_watcher_;

    Answers* answers_ = nullptr;
    Chooser* chooser_ = nullptr;
    std::span<const KnownEdge> known_;
    /// In rising order.
    std::vector<PassedOver> passed_over_;
    bool commutes_ = false;
    bool is_writing_ = false;
    std::uint32_t choices_ = 0;
    std::uint32_t delays_ = 0;
    std::uint32_t first_line_ = 0;
    std::uint32_t first_departure_ = 0;
    std::uint32_t first_queue_ = 0;
};

} // namespace loopsim::explore
