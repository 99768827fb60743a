#pragma once

#include "command.h"
#include "core/colour.h"
#include "core/output.h"
#include "test/case.h"

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace loopsim::cli {

struct ReportStyle {
    /// Also lists the tests that pass.
    bool is_verbose = false;
    /// Lists a test that passes with a complete search. One that is bounded is always listed.
    bool lists_searches = false;
    /// Also writes GitHub Actions' annotations.
    bool annotates = false;
};

/// Tells of each result as it comes, and sums them up.
class TestReport {
public:
    TestReport(Output& output, ReportStyle style);
    TestReport(const TestReport&) = delete;
    TestReport& operator=(const TestReport&) = delete;
    ~TestReport() { erase_progress(); }

    void add(const TestResult& result);
    void add_orphan(const std::string& golden);
    /// On standard error, if that is a terminal.
    void show_progress(std::size_t files_done, std::size_t files);
    /// Writes the summary.
    ExitStatus finish(bool compares_goldens);

private:
    std::size_t count(Verdict verdict) const { return counts_[static_cast<std::size_t>(verdict)]; }
    void write(const std::string& text);
    void annotate(std::string_view level, const TestResult& result);
    void erase_progress();

    Output& output_;
    ReportStyle style_;
    Painter paint_;
    bool has_terminal_;
    bool shows_progress_ = false;
    std::array<std::size_t, static_cast<std::size_t>(Verdict::broken) + 1> counts_{};
    std::size_t idle_tests_ = 0;
    std::size_t complete_searches_ = 0;
    std::size_t bounded_searches_ = 0;
    std::size_t stale_goldens_ = 0;
    std::size_t orphans_ = 0;
};

std::string junit_xml(const std::vector<TestResult>& results);

} // namespace loopsim::cli
