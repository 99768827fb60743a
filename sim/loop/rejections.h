#pragma once

#include "loop/fifo.h"
#include "loop/root_finder.h"
#include "loop/runtime.h"
#include "loop/state_walker.h"

#include <algorithm>
#include <cstddef>

namespace loopsim {

struct RejectedPromise {
    Handle promise;
    Label name = Label::none;
};

/// Promises rejected with no handler and not yet reported, in order of rejection.
/// https://html.spec.whatwg.org/multipage/webappapis.html#about-to-be-notified-rejected-promises-list
class PendingRejections {
public:
    void add(RejectedPromise rejected, const Runtime& runtime) {
        // Handled ones leave in sweeps, so that attaching a handler needs no search.
        if (promises_.size() >= sweep_at_) {
            sweep_at_ = std::max(first_sweep, 2 * unhandled(runtime).size());
        }
        promises_.push_back(rejected);
    }

    /// False may still mean that all of them have been handled since.
    bool empty() const { return promises_.empty(); }

    /// Those that still have no handler. The caller takes what it reports.
    Fifo<RejectedPromise>& unhandled(const Runtime& runtime) {
        promises_.remove_if(
            [&](const RejectedPromise& rejected) { return runtime.is_handled(rejected.promise); });
        return promises_;
    }

    void show_roots(RootFinder& finder) const {
        promises_.for_each([&](const RejectedPromise& each) { finder.handle(each.promise); });
    }
    void walk(StateWalker& walker) const {
        walker.number(promises_.size());
        promises_.for_each([&](const RejectedPromise& each) { walker.handle(each.promise); });
    }

private:
    static constexpr std::size_t first_sweep = 64;
    Fifo<RejectedPromise> promises_;
    std::size_t sweep_at_ = first_sweep;
};

} // namespace loopsim
