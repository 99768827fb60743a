#include "test/watch.h"

#include <sys/stat.h>

#include <chrono>
#include <thread>

namespace loopsim::cli {

Watcher::Watcher(std::function<std::vector<std::string>()> list)
    : list_(std::move(list)), seen_(look()) {}

void Watcher::wait() {
    using std::chrono::milliseconds;
    while (look() == seen_) {
        std::this_thread::sleep_for(milliseconds(200));
    }
    do {
        seen_ = look();
        std::this_thread::sleep_for(milliseconds(50));
    } while (look() != seen_);
}

Watcher::Stamps Watcher::look() const {
    Stamps stamps;
    for (const std::string& path : list_()) {
        if (struct stat status = {}; stat(path.c_str(), &status) == 0) {
            stamps[path] = {static_cast<std::int64_t>(status.st_ino), status.st_size,
                            status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
        }
    }
    return stamps;
}

} // namespace loopsim::cli
