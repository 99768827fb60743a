#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <ctime>
#include <functional>
#include <mutex>
#include <thread>

namespace loopsim::js::spidermonkey {

/// Notices a script that burns processor time where no steps are counted, as a regular expression
/// does when it backtracks. It watches the thread that made it, from a thread of its own.
class Watchdog {
public:
    /// `interrupt` is called on the watchdog's thread.
    explicit Watchdog(std::function<void()> interrupt);
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog();

    /// Time counts only while this is on.
    void set_watching(bool is_watching) {
        is_watching_.store(is_watching, std::memory_order_relaxed);
    }
    /// The script did something that may fairly take this long.
    void allow(std::int64_t nanoseconds) {
        allowed_.store(allowed_.load(std::memory_order_relaxed) + nanoseconds,
                       std::memory_order_relaxed);
    }
    bool has_alarm() const { return alarm_.load(std::memory_order_relaxed); }
    /// True once for each time that it interrupts.
    bool take_alarm() { return alarm_.exchange(false); }

private:
    void watch();
    std::int64_t processor_time() const;

    std::function<void()> interrupt_;
    clockid_t clock_{};
    std::atomic<bool> is_watching_ = false;
    std::atomic<std::int64_t> allowed_ = 0;
    std::atomic<bool> alarm_ = false;
    std::mutex mutex_;
    std::condition_variable ending_;
    bool is_ending_ = false;
    std::thread thread_;
};

} // namespace loopsim::js::spidermonkey
