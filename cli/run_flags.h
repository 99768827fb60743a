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
    /// These four say what is open in a run.
    Flag slack();
    Flag request_time();
    Flag file_time();
    Flag random();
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
    std::optional<std::string> request_time_;
    std::optional<std::string> file_time_;
    std::string random_;
    RunOptions options_;
};

} // namespace loopsim::cli
