#include "explore/explain/explanation.h"

#include "core/text.h"
#include "explore/report/wording.h"

#include <fmt/core.h>

#include <set>

namespace loopsim::explore {

namespace {

/// Breaks a sentence at its spaces to fit a terminal, for a list whose text is indented by five.
std::string wrapped(std::string_view sentence) {
    constexpr std::size_t columns = 95;
    std::string text;
    while (display_width(sentence) > columns) {
        const std::size_t space = prefix_fitting(sentence, columns + 1).rfind(' ');
        if (space == std::string_view::npos) {
            break;
        }
        (text += sentence.substr(0, space)) += "\n     ";
        sentence.remove_prefix(space + 1);
    }
    return text += sentence;
}

/// The entries, each ending a line, with the middle of a long list left out.
std::string abridged(const std::vector<std::string>& entries) {
    constexpr std::size_t kept_at_each_end = 5;
    const bool is_long = entries.size() > 2 * kept_at_each_end + 1;
    std::string text;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (is_long && index == kept_at_each_end) {
            text += fmt::format("  … {} more\n", entries.size() - 2 * kept_at_each_end);
            index = entries.size() - kept_at_each_end;
        }
        text += "  " + entries[index] + "\n";
    }
    return text;
}

std::string subject_text(const Explanation& explanation, std::size_t index) {
    return (explanation.repeats[index] ? "the first " : "") +
           in_quotes(explanation.subjects[index]);
}

std::string witness_text(const Explanation& explanation, std::size_t first,
                         const Simulation& simulation) {
    const Witness& witness = *explanation.witnesses[first];
    std::vector<std::string> lines;
    for (const std::string& deviation : witness.deviations) {
        lines.push_back((lines.empty() ? "if " : "and ") + deviation);
    }
    return fmt::format("\n{} comes first{}\n{}  {}\n", in_quotes(explanation.subjects[first]),
                       witness.lacks_other ? fmt::format(", and {} not at all,",
                                                         in_quotes(explanation.subjects[1 - first]))
                                           : "",
                       lines.empty() ? "  in the usual run\n" : abridged(lines),
                       replay_command(simulation, witness.options, to_text(witness.schedule)));
}

std::string reasons_text(const Explanation& explanation) {
    std::vector<std::string> entries;
    std::set<const Rule*> quoted{nullptr};
    for (const Reason& reason : explanation.reasons) {
        entries.push_back(fmt::format("{}. {}", entries.size() + 1, wrapped(reason.fact)));
        if (quoted.insert(reason.rule).second) {
            entries.back() +=
                fmt::format("\n     {}\n     {}", wrapped(reason.rule->sentence), reason.rule->url);
        }
    }
    std::string text = entries.empty() ? "" : "\nWhy\n" + abridged(entries);
    const Causes& causes = explanation.causes;
    if (causes.shared.size() + causes.own[0].size() + causes.own[1].size() < 2) {
        return text;
    }
    text += causes.shared.empty() ? "\n" : "\nWhat leads to both\n" + abridged(causes.shared);
    for (std::size_t index = 0; index < causes.own.size(); ++index) {
        if (!causes.own[index].empty()) {
            text += fmt::format("{} to {}\n{}", causes.shared.empty() ? "What leads" : "and then",
                                subject_text(explanation, index), abridged(causes.own[index]));
        }
    }
    return text;
}

} // namespace

std::string explanation_text(const Explanation& explanation, const Simulation& simulation) {
    const std::string first = subject_text(explanation, 0);
    const std::string second = subject_text(explanation, 1);
    const std::string& host = simulation.header().host->text;
    const std::string_view turned = explanation.is_reversed ? ", the other way round" : "";
    const std::string_view draws =
        explanation.has_fixed_draws ? ", with Math.random fixed to one sequence" : "";
    switch (explanation.verdict) {
    case Explanation::Verdict::unproven:
        return fmt::format("Not proven{}: {} comes before {} on {}{}, and no delay tried, of up to "
                           "{}, reverses them. But no chain of rules shows that none can.\n{}",
                           turned, first, second, host, draws, to_text(explanation.margin),
                           reasons_text(explanation));
    case Explanation::Verdict::guaranteed:
        return fmt::format("Guaranteed by a rule{}: {} always comes before {} on {}{}.\n{}", turned,
                           first, second, host, draws, reasons_text(explanation));
    case Explanation::Verdict::timing:
        return fmt::format(
            "Holds only by timing{}: {} comes before {} on {}, with a margin of {}.\n{}{}", turned,
            first, second, host, to_text(explanation.margin),
            explanation.witnesses[1] ? witness_text(explanation, 1, simulation) : "",
            reasons_text(explanation));
    case Explanation::Verdict::race:
        return fmt::format("A race: either {} or {} can come first on {}.\n{}{}", first, second,
                           host, witness_text(explanation, 0, simulation),
                           witness_text(explanation, 1, simulation));
    case Explanation::Verdict::undecided:
        break;
    }
    return explanation.witnesses[0]
               ? fmt::format(
                     "No verdict: {} came before {} in every run tried on {}, but the search "
                     "is incomplete.\n",
                     first, second, host)
               : fmt::format("No verdict: no run tried on {} came to {} or {}, and the search is "
                             "incomplete.\n",
                             host, first, second);
}

} // namespace loopsim::explore
