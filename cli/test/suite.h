#pragma once

#include <cstddef>
#include <string>
#include <unordered_set>
#include <vector>

namespace loopsim::cli {

struct TestFile {
    std::string path;
    /// The path of its golden without ".json". Empty if goldens are not compared.
    std::string golden_stem;
    /// Another file that has the same golden, if there is one.
    std::string rival{};
};

/// The scenarios under some paths, and the goldens that go with them.
struct Suite {
    /// In order of path.
    std::vector<TestFile> files;
    std::unordered_set<std::string> golden_stems;
    /// Those in each golden folder whose scenarios are all in `files`.
    std::vector<std::string> goldens;
};

/// `golden_folder` may be empty. Throws InputError if a path cannot be read or nothing is found.
Suite find_suite(const std::vector<std::string>& paths, const std::string& golden_folder);

/// The file that a scenario's `js` names; empty if it names none.
std::string script_named_by(const std::string& scenario_path);

/// The goldens that no scenario has. `used` has a list for each file of the suite: the goldens
/// that it turned out to have, or none if it was not read.
std::vector<std::string> orphans(const Suite& suite,
                                 const std::vector<std::vector<std::string>>& used);

} // namespace loopsim::cli
