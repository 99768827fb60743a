#pragma once

#include "command.h"
#include "run/simulation.h"

#include <optional>
#include <string>

namespace loopsim::cli {

/// The flags that several commands share. A command lists those that it takes.
class RunFlags {
public:
    Flag file();
    Flag host();
    Flag max_steps();
    Flag slack();
    Flag seed();
    Flag schedule();

    const std::string& path() const { return path_; }
    /// Empty if not given; see Input::host_or.
    const std::string& host_name() const { return host_; }
    RunOptions options() const;

private:
    std::string path_;
    std::string host_;
    std::optional<std::string> slack_;
    RunOptions options_;
};

} // namespace loopsim::cli
