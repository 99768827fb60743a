#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>

namespace loopsim {

/// How many more threads a process may keep busy. Work that is nested shares one count.
using SpareCores = std::atomic<std::ptrdiff_t>;

/// The cores that this process may run on.
std::size_t usable_cores();

/// Threads that help the one that made them. They last from one job to the next, since each has to
/// start a JavaScript engine of its own.
class Crew {
public:
    /// With null, nobody helps.
    explicit Crew(SpareCores* spare_cores);
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew();

    /// Calls `work` for each number below `count`, starting them in order. If one throws, no more
    /// are started, and this throws it again.
    void run(std::size_t count, const std::function<void(std::size_t)>& work);

private:
    struct Shared;
    std::unique_ptr<Shared> shared_;
};

} // namespace loopsim
