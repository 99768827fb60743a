#include "test/case.h"

#include "core/colour.h"
#include "core/error.h"
#include "core/output.h"
#include "core/text.h"
#include "explore/report/wording.h"
#include "explore/search/expectations.h"
#include "messages.h"
#include "test/golden.h"
#include "trace/diff_report.h"
#include "trace/log_report.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <span>

namespace loopsim::cli {
namespace {

constexpr std::size_t most_findings = 10;
constexpr std::size_t longest_headline = 200;
/// About two seconds' worth.
constexpr std::uint64_t states_for_a_bounded_pass = 250'000;

/// The first of the most serious troubles gives the headline.
void note(TestResult& result, Verdict verdict, const std::string& headline,
          const std::string& details, SourcePosition position = {}) {
    if (verdict > result.verdict) {
        result.verdict = verdict;
        result.headline = printable(headline);
        result.position = position;
    }
    result.details += (result.details.empty() ? "" : "\n") + details;
}

void note_error(TestResult& result, const InputError& error, const TestSettings& settings) {
    const Diagnostic& first = error.diagnostics().front();
    note(result, Verdict::broken, first.message, render(error, settings.is_coloured),
         first.path == result.path ? first.position : SourcePosition{});
}

template <class Body> void catching(TestResult& result, const TestSettings& settings, Body body) {
    try {
        body();
    } catch (const InputError& error) {
        note_error(result, error, settings);
    } catch (const LimitReached& reached) {
        const std::string words =
            fmt::format("the limit on {} was reached", to_text(reached.limit()));
        note(result, Verdict::stopped, words, words + "\n");
    } catch (const std::logic_error& fault) {
        note_error(result, own_fault(fault), settings);
    } catch (const std::bad_alloc&) {
        note(result, Verdict::stopped, "out of memory", "out of memory\n");
    }
}

/// Checks one scenario on one host.
class Case {
public:
    Case(const Simulation& simulation, std::string golden, const TestSettings& settings,
         TestResult& result)
        : simulation_(simulation), expectation_(simulation.program().expectation),
          golden_(std::move(golden)), settings_(settings), options_(settings.run),
          paint_(settings.is_coloured), result_(result) {}

    void run() {
        result_.asserts_nothing =
            golden_.empty() && !expectation_.log && !explore::needs_search(simulation_.program());
        const Trial trial = try_against(golden_, simulation_, options_);
        if (trial.outcome.runaway) {
            note_failures(trial.outcome);
            note_runaway(trial.outcome);
            return;
        }
        check_log(trial.log);
        if (explore::needs_search(simulation_.program())) {
            check_orders();
        }
        if (!golden_.empty() && !trial.is_identical) {
            check_golden();
        }
    }

private:
    std::string located(const std::string& message, const std::string& help = {}) const {
        InputError error(message, help, expectation_.position);
        error.locate_in(simulation_.input().source());
        return render(error, settings_.is_coloured);
    }

    void note_failure(const Failure& failure, const std::string& details) {
        const std::string& source = simulation_.header().source->path;
        if (result_.verdict < Verdict::failed && source != result_.path) {
            result_.script = source;
        }
        note(result_, Verdict::failed, shortened(printable(failure.message), longest_headline),
             failure_report(simulation_, failure, settings_.is_coloured) + details,
             failure.position);
    }

    void note_failures(const Outcome& outcome) {
        for (const Failure& failure : outcome.failures) {
            if (explore::is_unexpected(failure, simulation_.program())) {
                note_failure(failure, "");
                return;
            }
        }
    }

    void note_runaway(Outcome outcome) {
        Runaway& runaway = *outcome.runaway;
        // No trace is shown here, so the report need not say that it is cut.
        runaway.trace_is_cut = false;
        const bool is_in_scenario = simulation_.header().source->path == result_.path;
        note(result_, Verdict::stopped, runaway.message,
             limit_report(simulation_, outcome, settings_.is_coloured),
             is_in_scenario ? runaway.position : SourcePosition{});
    }

    void check_log(const std::vector<std::string>& log) {
        if (!expectation_.log || *expectation_.log == log) {
            return;
        }
        const std::string headline =
            "expect.log: " + trace::first_log_difference(*expectation_.log, log);
        note(result_, Verdict::failed, headline,
             located(headline) + trace::log_report(*expectation_.log, log, paint_),
             expectation_.position);
    }

    void note_counterexample(const explore::Counterexample& example) {
        const std::string replay = "  To replay it: " + printable(example.replay_command) + "\n";
        if (example.story.empty()) {
            note(result_, Verdict::failed, example.message,
                 fmt::format("{}  This order is legal:\n{}{}", located(example.message),
                             trace::log_listing(example.log), replay),
                 expectation_.position);
            return;
        }
        std::string story = "  It fails in the usual order.\n";
        if (!example.schedule.empty()) {
            story = "  It fails in this order, which is legal:\n";
            for (const std::string& line : example.story) {
                story += "    " + line + "\n";
            }
        }
        note_failure(
            *example.failure,
            story + (example.log.empty() ? "" : "  It logs:\n" + trace::log_listing(example.log)) +
                replay);
    }

    void note_shortfall(const explore::ExpectationResult& found) {
        const std::string headline = "the search is incomplete: " + found.shortfall;
        if (found.stopped_run && simulation_.program().javascript) {
            note_runaway(*found.stopped_run);
            result_.details += printable(headline) + "\n";
            return;
        }
        const std::string help =
            found.draws ? "add `random: fixed` to hold it to one sequence"
            : simulation_.program().javascript
                ? "raise --max-states, or narrow `requestTime`, `fileTime` or `slack`"
                : "give the scenario an `until`, or raise --max-states";
        note(result_, Verdict::stopped, headline,
             located(headline, (explore::needs_complete_search(simulation_.program())
                                    ? "`before` and `oneOf` are not proven; "
                                    : "`failures` is not proven; ") +
                                   help),
             expectation_.position);
    }

    void check_orders() {
        using Found = explore::ExpectationResult::Verdict;
        const bool may_be_bounded = !explore::needs_complete_search(simulation_.program());
        const explore::ExpectationResult found = explore::check_every_order(
            simulation_,
            settings_.search.options(options_, may_be_bounded ? states_for_a_bounded_pass
                                                              : explore::default_max_states));
        const std::span<const explore::Counterexample> examples = found.counterexamples;
        for (const auto& example : examples.first(std::min(examples.size(), most_findings))) {
            note_counterexample(example);
        }
        if (examples.size() > most_findings) {
            result_.details += "\nMore expectations fail than are shown.\n";
        }
        for (const std::string& part : found.missing_failures) {
            const std::string headline =
                "expect.failures: no order fails with " + explore::in_quotes(part);
            note(result_, Verdict::failed, headline, located(headline), expectation_.position);
        }
        if (found.verdict == Found::incomplete) {
            note_shortfall(found);
        }
        result_.search = found.verdict == Found::held      ? Search::complete
                         : found.verdict == Found::bounded ? Search::bounded
                                                           : Search::none;
        result_.coverage = found.coverage;
    }

    void check_golden() {
        const bool exists = access(golden_.c_str(), F_OK) == 0;
        if (settings_.updates && !result_.is_bad()) {
            update_golden(exists);
            return;
        }
        const bool met_expectation = !result_.is_bad();
        if (exists) {
            const trace::Difference difference = difference_from(golden_, simulation_, options_);
            if (difference.is_empty()) {
                return;
            }
            note(result_, Verdict::failed, difference.findings.front().sentence,
                 trace::text_report(difference, paint_, most_findings));
        } else if (met_expectation) {
            const std::string headline = "the golden is missing: " + printable(golden_);
            note(result_, Verdict::failed, headline, headline + "\n");
        }
        result_.needs_update = met_expectation;
        if (settings_.updates) {
            result_.details += "The golden is not written until the test passes.\n";
        }
    }

    void update_golden(bool exists) {
        std::string news = "it is new";
        try {
            if (exists) {
                const trace::Difference difference =
                    difference_from(golden_, simulation_, options_);
                if (difference.is_empty()) {
                    return;
                }
                const std::size_t more = difference.findings.size() - 1;
                news = difference.findings.front().sentence +
                       (more > 0 ? " (and " + counted(more, "more difference") + ")" : "");
            }
        } catch (const InputError& error) {
            refuse_unless_once_a_trace(golden_);
            news = error.what();
        }
        write_golden(golden_, simulation_, options_);
        note(result_, Verdict::updated, golden_ + ": " + news, "");
    }

    const Simulation& simulation_;
    const scenario::Expectation& expectation_;
    std::string golden_;
    const TestSettings& settings_;
    const RunOptions& options_;
    Painter paint_;
    TestResult& result_;
};

/// Empty if goldens are not compared.
std::string golden_for(const TestFile& file, const Suite& suite, const std::string& host) {
    if (file.golden_stem.empty()) {
        return "";
    }
    const std::string stem = host.empty() ? file.golden_stem : file.golden_stem + "." + host;
    std::string golden = stem + ".json";
    if (!file.rival.empty() || (!host.empty() && suite.golden_stems.contains(stem))) {
        throw InputError(fmt::format("{} and {} would have the same golden, {}", file.path,
                                     file.rival.empty() ? "another scenario" : file.rival, golden),
                         "rename one of them");
    }
    if (lower_case(file.path).ends_with(".json") && is_same_file(file.path, golden)) {
        throw InputError(file.path + " would be its own golden", "give --golden another folder");
    }
    return golden;
}

} // namespace

FileResults test_file(const TestFile& file, const Suite& suite, const TestSettings& settings) {
    using Clock = std::chrono::steady_clock;
    Clock::time_point start = Clock::now();
    FileResults found;
    const auto add = [&](TestResult result) {
        const Clock::time_point now = Clock::now();
        result.seconds = std::chrono::duration<double>(now - std::exchange(start, now)).count();
        found.results.push_back(std::move(result));
    };

    std::optional<Input> input;
    TestResult unread{file.path};
    catching(unread, settings, [&] { input.emplace(file.path); });
    if (!input) {
        add(std::move(unread));
        return found;
    }
    const std::vector<HostName> hosts =
        settings.host ? std::vector{*settings.host} : input->hosts();
    for (const HostName& host : hosts) {
        TestResult result{file.path, hosts.size() > 1 ? host.text : ""};
        catching(result, settings, [&] {
            found.goldens.push_back(golden_for(file, suite, result.host));
            const Simulation simulation(*input, host);
            Case(simulation, found.goldens.back(), settings, result).run();
        });
        if (result.verdict == Verdict::broken && hosts.size() == 1) {
            // Its list of hosts may be what is wrong, so none of its goldens is called an orphan.
            found.goldens.clear();
        }
        add(std::move(result));
    }
    return found;
}

} // namespace loopsim::cli
