#include "command.h"
#include "core/error.h"
#include "core/text.h"
#include "messages.h"
#include "run_flags.h"
#include "search_flags.h"
#include "test/report.h"
#include "test/watch.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include <charconv>
#include <cstdlib>

#include <mutex>

namespace loopsim::cli {
namespace {

struct Shard {
    std::size_t number = 1;
    std::size_t count = 1;
};

Shard parse_shard(const std::string& typed) {
    const auto read = [](std::string_view digits, std::size_t& number) {
        digits = trimmed(digits);
        const auto [rest, error] = std::from_chars(digits.begin(), digits.end(), number);
        return error == std::errc{} && rest == digits.end();
    };
    const std::string_view text = typed;
    const std::size_t slash = text.find('/');
    Shard shard;
    if (slash == std::string_view::npos || !read(text.substr(0, slash), shard.number) ||
        !read(text.substr(slash + 1), shard.count) || shard.number < 1 ||
        shard.number > shard.count) {
        throw InputError("--shard cannot be `" + typed + "`",
                         "write I/N, with I from 1 to N: `--shard 2/4`");
    }
    return shard;
}

class Test final : public Command {
public:
    std::vector<Flag> flags() override {
        return {
            {"PATH", &paths_, "FILE", "Scripts, scenarios, or folders of them", {}, true},
            {"--golden", &golden_folder_, "DIR",
             "Compare the trace of PATH/a/b.yaml with DIR/a/b.json (default: golden, if it is "
             "beside a folder named scenarios)"},
            {"-u,--update", &updates_, "", "Write the goldens of runs that meet their `expect`"},
            {"--filter", &filters_, "TEXT",
             "Only scenarios whose path holds this text, in which * stands for anything"},
            {"--shard", &shard_, "I/N", "Only every Nth scenario, from the Ith"},
            {"-j,--jobs", &jobs_, "N", "How many threads to use (default: one for each core)"},
            {"--junit", &junit_path_, "OUT", "Also write the results as JUnit XML"},
            {"--github", &style_.annotates, "",
             "Also write GitHub annotations (the default in GitHub Actions)"},
            {"-v,--verbose", &style_.is_verbose, "", "Also list the tests that pass"},
            {"--watch", &watches_, "", "Run again whenever a file changes"},
            shared_.host(),
            shared_.max_steps(),
            shared_.slack(),
            shared_.request_time(),
            shared_.file_time(),
            shared_.random(),
            search_.max_states()};
    }

    ExitStatus run() override {
        if (jobs_ == std::uint64_t{0}) {
            throw InputError("--jobs must be at least 1");
        }
        const char* const in_actions = std::getenv("GITHUB_ACTIONS");
        style_.annotates |= in_actions != nullptr && std::string_view(in_actions) == "true";
        if (!watches_) {
            return run_suite();
        }
        Watcher watcher([this] { return watched_files(); });
        run_suite();
        for (;;) {
            tell("Watching for changes. Ctrl-C stops.\n");
            watcher.wait();
            try {
                run_suite();
            } catch (const InputError& error) {
                tell(render(error, standard_error_is_coloured()));
            }
        }
    }

private:
    std::vector<std::string> watched_files() const {
        try {
            const Suite suite = find_suite(paths_, golden_folder_);
            std::vector<std::string> files;
            for (const TestFile& file : suite.files) {
                files.push_back(file.path);
                files.push_back(script_named_by(file.path));
            }
            if (!updates_) {
                files.insert(files.end(), suite.goldens.begin(), suite.goldens.end());
            }
            return files;
        } catch (const InputError&) {
            // The run that follows says what is wrong.
            return {};
        }
    }

    /// The places in the suite of the files to test.
    std::vector<std::size_t> select(const Suite& suite, const Shard& shard) const {
        std::vector<std::size_t> selected;
        std::size_t matches = 0;
        for (std::size_t index = 0; index < suite.files.size(); ++index) {
            const std::string& path = suite.files[index].path;
            const auto matches_path = [&](const std::string& filter) {
                return path.find(filter) != std::string::npos ||
                       fnmatch(("*" + filter + "*").c_str(), path.c_str(), FNM_CASEFOLD) == 0;
            };
            if ((filters_.empty() || std::any_of(filters_.begin(), filters_.end(), matches_path)) &&
                matches++ % shard.count == shard.number - 1) {
                selected.push_back(index);
            }
        }
        if (matches == 0) {
            throw InputError(fmt::format("no scenario's path matches --filter `{}`, of {} found",
                                         filters_.front(), suite.files.size()));
        }
        return selected;
    }

    void check_outputs(const Suite& suite) const {
        constexpr const char* rename_it = "give it a name of its own, such as junit.xml";
        if (is_input_path(junit_path_)) {
            throw InputError("--junit could replace a scenario, a script or a golden, " +
                                 junit_path_,
                             rename_it);
        }
        if (!shared_.host_name().empty() && !suite.golden_stems.empty()) {
            throw InputError("--host cannot be given where goldens are compared, since each is of "
                             "its scenario's own host",
                             "list the hosts under `host` in the scenario");
        }
        for (const TestFile& file : suite.files) {
            if (updates_ && file.golden_stem.empty()) {
                throw InputError("--update needs a folder to write goldens in",
                                 "add `--golden golden`");
            }
            if (!junit_path_.empty() && is_same_file(junit_path_, file.path)) {
                throw InputError("--junit would replace a scenario, " + file.path, rename_it);
            }
        }
    }

    ExitStatus run_suite() const {
        const Shard shard = shard_ ? parse_shard(*shard_) : Shard{};
        const Suite suite = find_suite(paths_, golden_folder_);
        check_outputs(suite);
        const std::vector<std::size_t> selected = select(suite, shard);
        const std::unique_ptr<Output> output = open_output({});
        const TestSettings settings{shared_.host_name().empty()
                                        ? std::nullopt
                                        : std::optional(parse_host_name(shared_.host_name())),
                                    shared_.options(), search_, updates_, output->is_coloured()};
        ReportStyle style = style_;
        style.lists_searches = selected.size() == 1;
        TestReport report(*output, style);

        // Results are told in the suite's order, whichever thread is first.
        std::vector<std::vector<TestResult>> waiting(selected.size());
        std::vector<std::vector<std::string>> goldens(suite.files.size());
        std::vector<TestResult> results;
        std::size_t done = 0;
        std::size_t told = 0;
        std::mutex mutex;
        report.show_progress(done, selected.size());
        constexpr std::uint64_t most_jobs = 1024;
        search_.spare_cores() =
            static_cast<std::ptrdiff_t>(std::min(jobs_.value_or(usable_cores()), most_jobs)) - 1;
        Crew(&search_.spare_cores()).run(selected.size(), [&](std::size_t turn) {
            FileResults found = test_file(suite.files[selected[turn]], suite, settings);
            const std::lock_guard lock(mutex);
            goldens[selected[turn]] = std::move(found.goldens);
            waiting[turn] = std::move(found.results);
            for (; told < waiting.size() && !waiting[told].empty(); ++told) {
                for (TestResult& result : waiting[told]) {
                    report.add(results.emplace_back(std::move(result)));
                }
            }
            report.show_progress(++done, selected.size());
        });

        if (shard.number == 1) {
            for (const std::string& golden : orphans(suite, goldens)) {
                report.add_orphan(golden);
            }
        }
        const ExitStatus status = report.finish(!suite.golden_stems.empty());
        if (!junit_path_.empty()) {
            write_file(junit_path_, junit_xml(results));
        }
        return status;
    }

    std::vector<std::string> paths_;
    std::string golden_folder_;
    bool updates_ = false;
    std::vector<std::string> filters_;
    std::optional<std::string> shard_;
    std::optional<std::uint64_t> jobs_;
    std::string junit_path_;
    ReportStyle style_;
    bool watches_ = false;
    RunFlags shared_;
    SearchFlags search_;
};

const Registration<Test>
    registration("test", "Search scripts for an order that fails; check `expect` and goldens");

} // namespace
} // namespace loopsim::cli
