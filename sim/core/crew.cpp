#include "core/crew.h"

#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace loopsim {

std::size_t usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0
               ? static_cast<std::size_t>(CPU_COUNT(&cores))
               : std::max(1U, std::thread::hardware_concurrency());
}

struct Crew::Shared {
    SpareCores* spare_cores = nullptr;
    std::vector<std::thread> helpers;
    const std::function<void(std::size_t)>* work = nullptr;
    std::size_t count = 0;
    std::atomic<std::size_t> next = 0;

    std::mutex mutex;
    std::condition_variable has_changed;
    /// Helpers that have a core for this job and have not begun, and all that have not finished.
    std::size_t called = 0;
    std::size_t busy = 0;
    bool is_dismissed = false;
    std::exception_ptr failure;

    void take_turns() {
        try {
            for (std::size_t index = next++; index < count; index = next++) {
                (*work)(index);
            }
        } catch (...) {
            next = count;
            const std::lock_guard lock(mutex);
            failure = failure ? failure : std::current_exception();
        }
    }

    void help() {
        std::unique_lock lock(mutex);
        for (;;) {
            has_changed.wait(lock, [&] { return called > 0 || is_dismissed; });
            if (is_dismissed) {
                return;
            }
            --called;
            lock.unlock();
            take_turns();
            ++*spare_cores;
            lock.lock();
            --busy;
            has_changed.notify_all();
        }
    }

    bool takes_a_helper() {
        if ((*spare_cores)-- > 0) {
            try {
                if (helpers.size() == busy) {
                    helpers.emplace_back([this] { help(); });
                }
                return true;
            } catch (const std::system_error&) {
                // The threads that there are will do the work.
            }
        }
        ++*spare_cores;
        return false;
    }
};

Crew::Crew(SpareCores* spare_cores) : shared_(std::make_unique<Shared>()) {
    shared_->spare_cores = spare_cores;
}

Crew::~Crew() {
    {
        const std::lock_guard lock(shared_->mutex);
        shared_->is_dismissed = true;
    }
    shared_->has_changed.notify_all();
    for (std::thread& helper : shared_->helpers) {
        helper.join();
    }
}

void Crew::run(std::size_t count, const std::function<void(std::size_t)>& work) {
    Shared& shared = *shared_;
    std::unique_lock lock(shared.mutex);
    shared.work = &work;
    shared.count = count;
    shared.next = 0;
    while (shared.spare_cores != nullptr && shared.busy + 1 < count && shared.takes_a_helper()) {
        shared.called = ++shared.busy;
    }
    lock.unlock();
    shared.has_changed.notify_all();
    shared.take_turns();
    lock.lock();
    if (shared.busy > 0) {
        // A helper's own work may have a use for this thread's core meanwhile.
        ++*shared.spare_cores;
        shared.has_changed.wait(lock, [&] { return shared.busy == 0; });
        --*shared.spare_cores;
    }
    if (shared.failure) {
        std::rethrow_exception(std::exchange(shared.failure, nullptr));
    }
}

} // namespace loopsim
