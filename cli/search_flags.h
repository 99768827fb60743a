#pragma once

#include "command.h"
#include "explore/search/search_options.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace loopsim::cli {

/// The flag that bounds a search, for the commands that make one.
class SearchFlags {
public:
    Flag max_states();

    explore::SearchOptions options(const RunOptions& run,
                                   std::uint64_t usual_states = explore::default_max_states) const;
    /// Those that a search may use beside the command's own thread.
    SpareCores& spare_cores() const { return spare_cores_; }

private:
    std::optional<std::uint64_t> max_states_;

    mutable SpareCores spare_cores_ = static_cast<std::ptrdiff_t>(usable_cores()) - 1;
};

/// For as long as it lives, shows a search's progress on standard error if that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(explore::SearchOptions& options);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

private:
    bool is_shown_ = false;
};

/// Says on standard error why a search is incomplete and what to try, and gives the status for it.
ExitStatus report_shortfall(std::string_view shortfall, const std::optional<Outcome>& stopped_run,
                            const Openness& openness, const Simulation& simulation,
                            const explore::SearchOptions& options);

} // namespace loopsim::cli
