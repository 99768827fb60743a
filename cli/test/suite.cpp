#include "test/suite.h"

#include "core/error.h"
#include "core/host_name.h"
#include "core/output.h"
#include "core/text.h"
#include "run/input.h"
#include "scenario/scenario.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <unordered_map>

namespace loopsim::cli {
namespace {

namespace fs = std::filesystem;

bool is_json(const fs::path& path) {
    return lower_case(path.extension().string()) == ".json";
}

/// A .json file may be a scenario or a trace, and only a trace starts with one of these.
bool is_trace(const fs::path& path) {
    std::array<char, 32> start{};
    std::ifstream(path, std::ios::binary).read(start.data(), start.size());
    const std::string_view text(start.data(), start.size());
    const std::string_view key = text.substr(std::min(text.find('"'), text.size()));
    return key.starts_with(R"("version")") || key.starts_with(R"("events")");
}

/// Sorted. Leaves out what is hidden, `node_modules`, and the folder `skipped`.
std::vector<std::string> files_under(const fs::path& folder, const fs::path& skipped = {}) {
    std::vector<std::string> found;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        const std::string name = entry->path().filename().string();
        std::error_code is_dangling;
        if (name.starts_with('.') || name == "node_modules") {
            entry.disable_recursion_pending();
        } else if (entry->is_directory(is_dangling)) {
            if (is_same_file(entry->path(), skipped)) {
                entry.disable_recursion_pending();
            }
        } else if (is_input_path(name) && !entry->is_other(is_dangling)) {
            found.push_back(entry->path().string());
        }
    }
    std::sort(found.begin(), found.end());
    return found;
}

std::string normal(const fs::path& path) {
    return path.lexically_normal().string();
}

/// A file that a scenario's `js` names is tested through that scenario, and not on its own.
void drop_included_scripts(std::vector<std::string>& paths) {
    if (std::none_of(paths.begin(), paths.end(), is_javascript_path)) {
        return;
    }
    std::unordered_set<std::string> included;
    for (const std::string& path : paths) {
        included.insert(script_named_by(path));
    }
    std::erase_if(paths, [&](const std::string& path) {
        return is_javascript_path(path) && included.contains(normal(path));
    });
}

/// Where goldens are when no folder is given: what is under `scenarios` has them in the same place
/// under a `golden` beside it. Empty if there is no such folder.
fs::path conventional_goldens(const fs::path& folder) {
    fs::path above;
    fs::path found;
    for (const fs::path& part : folder.lexically_normal()) {
        if (part == "scenarios" && fs::is_directory(above / "golden")) {
            found = above / "golden";
        } else if (!found.empty()) {
            found /= part;
        }
        above /= part;
    }
    return found;
}

/// A file given on its own has the golden that it has as part of its tree: `scenarios/a/b.yaml`
/// has `golden/a/b.json` if there is a folder `golden/a`.
fs::path goldens_for_lone_file(const fs::path& file, const fs::path& golden_folder) {
    const fs::path folder = file.lexically_normal().parent_path().relative_path();
    for (auto first = folder.begin(); first != folder.end(); ++first) {
        fs::path candidate = golden_folder;
        std::for_each(first, folder.end(), [&](const fs::path& part) { candidate /= part; });
        if (*first != ".." && fs::is_directory(candidate)) {
            return candidate;
        }
    }
    return golden_folder;
}

std::string stem_in(const fs::path& goldens, fs::path relative) {
    return goldens.empty() ? "" : normal(goldens / relative.replace_extension());
}

void add_folder(Suite& suite, const fs::path& folder, const fs::path& golden_folder) {
    const fs::path goldens = golden_folder.empty() ? conventional_goldens(folder) : golden_folder;
    std::vector<std::string> paths = files_under(folder, goldens);
    std::erase_if(paths, [](const std::string& path) { return is_json(path) && is_trace(path); });
    drop_included_scripts(paths);
    for (const std::string& path : paths) {
        suite.files.push_back({path, stem_in(goldens, fs::path(path).lexically_relative(folder))});
    }
    if (fs::is_directory(goldens)) {
        for (const std::string& path : files_under(goldens, folder)) {
            if (is_json(path)) {
                suite.goldens.push_back(normal(path));
            }
        }
    }
}

void add_path(Suite& suite, const fs::path& path, const fs::path& golden_folder) {
    if (fs::is_directory(path)) {
        add_folder(suite, path, golden_folder);
    } else if (fs::exists(path)) {
        const fs::path goldens = golden_folder.empty() ? conventional_goldens(path.parent_path())
                                                       : goldens_for_lone_file(path, golden_folder);
        suite.files.push_back({path.string(), stem_in(goldens, path.filename())});
    } else {
        throw InputError("there is no file or folder `" + path.string() + "`");
    }
}

/// Drops a file that was reached twice, and marks those that would share a golden.
void settle_goldens(Suite& suite) {
    std::unordered_set<std::string> seen;
    std::erase_if(suite.files,
                  [&](const TestFile& file) { return !seen.insert(normal(file.path)).second; });
    std::unordered_map<std::string_view, TestFile*> owners;
    for (TestFile& file : suite.files) {
        if (file.golden_stem.empty()) {
            continue;
        }
        suite.golden_stems.insert(file.golden_stem);
        if (const auto [owner, is_new] = owners.try_emplace(file.golden_stem, &file); !is_new) {
            file.rival = owner->second->path;
            owner->second->rival = file.path;
        }
    }
}

} // namespace

std::string script_named_by(const std::string& scenario_path) {
    std::string script;
    try {
        const SourceFile source =
            is_javascript_path(scenario_path) ? SourceFile{} : read_source(scenario_path);
        if (lower_case(source.text).find("js") != std::string::npos) {
            const scenario::Scenario parsed(source, [&](const std::string& path) {
                script = normal(path);
                return SourceFile{path, {}};
            });
        }
    } catch (const InputError&) {
        // Its own test says what is wrong with it. Until that is mended, its namesake is its
        // script.
        return normal(fs::path(scenario_path).replace_extension(".js"));
    }
    return script;
}

Suite find_suite(const std::vector<std::string>& paths, const std::string& golden_folder) {
    Suite suite;
    try {
        if (fs::exists(golden_folder) && !fs::is_directory(golden_folder)) {
            throw InputError("--golden takes a folder, and `" + golden_folder + "` is a file");
        }
        for (const std::string& path : paths) {
            add_path(suite, path, golden_folder);
        }
    } catch (const fs::filesystem_error& error) {
        throw InputError("cannot read " +
                         (error.path1().empty() ? "a folder" : error.path1().string()) + ": " +
                         error.code().message());
    }
    if (suite.files.empty()) {
        throw InputError("no scenarios were found in `" + paths.front() +
                             (paths.size() > 1 ? "` or the other paths" : "`"),
                         "a scenario ends in .yaml, .yml, .json, .js, .cjs or .mjs");
    }
    std::stable_sort(
        suite.files.begin(), suite.files.end(),
        [](const TestFile& left, const TestFile& right) { return left.path < right.path; });
    settle_goldens(suite);
    return suite;
}

std::vector<std::string> orphans(const Suite& suite,
                                 const std::vector<std::vector<std::string>>& used) {
    std::unordered_set<std::string> claimed;
    for (std::size_t index = 0; index < suite.files.size(); ++index) {
        const TestFile& file = suite.files[index];
        claimed.insert(used[index].begin(), used[index].end());
        if (used[index].empty()) {
            claimed.insert(file.golden_stem + ".json");
            for (const std::string& host : host_names()) {
                claimed.insert(file.golden_stem + "." + host + ".json");
            }
        }
    }
    std::vector<std::string> unclaimed;
    for (const std::string& golden : suite.goldens) {
        if (claimed.insert(golden).second) {
            unclaimed.push_back(golden);
        }
    }
    return unclaimed;
}

} // namespace loopsim::cli
