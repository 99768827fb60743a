#pragma once

#include "core/source.h"
#include "search_flags.h"
#include "test/suite.h"

#include <cstdint>
#include <string>
#include <vector>

namespace loopsim::cli {

/// From the least to the most serious.
enum class Verdict : std::uint8_t {
    passed,
    /// Its golden was written.
    updated,
    /// A run or a search hit a limit, so nothing is proven.
    stopped,
    failed,
    /// The scenario or its golden cannot be used.
    broken,
};

/// How far the orders of a test that passed were searched.
enum class Search : std::uint8_t { none, complete, bounded };

/// One scenario on one host.
struct TestResult {
    std::string path;
    /// Only if the scenario lists several.
    std::string host{};
    Verdict verdict = Verdict::passed;
    /// One printable line, if it did not pass.
    std::string headline{};
    /// Printable lines, perhaps coloured.
    std::string details{};
    /// In the scenario, if the trouble has a place there.
    SourcePosition position{};
    /// The file that `position` is in, if that is a script which the scenario names.
    std::string script{};
    Search search = Search::none;
    /// What that search covered, as a clause.
    std::string coverage{};
    /// It has no JavaScript, no `expect` and no golden, and passes whatever it does.
    bool asserts_nothing = false;
    /// All that is wrong is that its golden is missing or different.
    bool needs_update = false;
    double seconds = 0;

    std::string title() const { return host.empty() ? path : path + " on " + host; }
    bool is_bad() const { return verdict > Verdict::updated; }
};

struct FileResults {
    std::vector<TestResult> results;
    /// The goldens that it has, whether or not they exist.
    std::vector<std::string> goldens;
};

struct TestSettings {
    /// In place of each scenario's own.
    std::optional<HostName> host;
    RunOptions run;
    const SearchFlags& search;
    bool updates = false;
    bool is_coloured = false;
};

/// Whatever goes wrong with the scenario or its goldens is a result, and is not thrown.
FileResults test_file(const TestFile& file, const Suite& suite, const TestSettings& settings);

} // namespace loopsim::cli
