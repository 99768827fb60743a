#include "viewer/diff_page.h"

#include "trace/diff_report.h"
#include "viewer/document.h"
#include "viewer/json.h"

#include <fmt/core.h>

namespace loopsim::viewer {

namespace {

using trace::json_string;
using trace::json_strings;

std::string summary_json(const std::optional<trace::RunSummary>& run) {
    if (!run) {
        return "null";
    }
    return fmt::format(R"({{"time":{},"agent":{},"kind":{},"name":{},"logs":{}}})",
                       run->time.since_start().in_microseconds(), json_string(run->agent),
                       json_string(run->kind), json_string(run->name), json_strings(run->logs));
}

std::string row_json(const trace::AlignedRow& row) {
    return fmt::format(R"({{"change":"{}","skipped":{},"sides":[{},{}]}})",
                       row.change ? to_text(*row.change) : "", row.skipped,
                       summary_json(row.before), summary_json(row.after));
}

} // namespace

void write_diff_page(const trace::Difference& difference, Output& output) {
    const auto& parting = difference.divergence;
    const std::string json =
        fmt::format(R"({{"names":{},"hosts":{},"findings":[{}],"moments":[{}],"rows":[{}]}})",
                    json_strings({difference.before_name, difference.after_name}),
                    json_strings({difference.before_host, difference.after_host}),
                    joined(difference.findings, [](const auto& one) { return to_json(one); }),
                    parting ? to_json(parting->before) + "," + to_json(parting->after) : "",
                    joined(difference.rows, row_json));
    write_document("diff", json, output);
}

} // namespace loopsim::viewer
