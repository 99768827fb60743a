#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace loopsim::cli {

/// Notices when files change, come or go. It polls, which also works on a network drive or in a
/// container's mount, and whichever way an editor saves.
class Watcher {
public:
    /// `list` gives the files that matter at the time of each call.
    explicit Watcher(std::function<std::vector<std::string>()> list);

    /// Returns once the files differ from when it was made or last returned, and are still again.
    void wait();

private:
    /// The inode, the size and the time of the last change.
    using Stamp = std::array<std::int64_t, 4>;
    using Stamps = std::map<std::string, Stamp>;

    Stamps look() const;

    std::function<std::vector<std::string>()> list_;
    Stamps seen_;
};

} // namespace loopsim::cli
