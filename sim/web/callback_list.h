#pragma once

#include "loop/fifo.h"
#include "loop/host.h"
#include "loop/root_finder.h"
#include "loop/slots.h"
#include "web/records.h"
#include "web/task.h"

#include <cstdint>
#include <vector>

namespace loopsim::web {

struct CallbackRequest {
    Callback callback{};
    Label by = Label::none;
    DocumentId document = DocumentId::main;
    /// For an idle callback: the wait for its timeout.
    HostId timeout = HostId::none;
    std::uint64_t order = 0;
    /// Whether its document is fully active.
    bool is_active = true;
};

/// Callbacks that run in rounds, oldest first: animation frames and idle callbacks. One requested
/// during a round waits for the next.
template <unsigned Kind> class CallbackList {
public:
    explicit CallbackList(Label name) : name_(name) {}

    bool has_active() const { return active_ != 0; }
    CallbackRequest* find(HostId id) { return requests_.find(id); }

    HostId add(Host& host, CallbackRequest request, bool is_active) {
        request.order = ++requested_;
        request.is_active = is_active;
        trace(host, EventType::callback_requested, request, nullptr);
        if (is_worth_sweeping(ids_.size(), requests_.size())) {
            ids_.remove_if([&](HostId id) { return requests_.find(id) == nullptr; });
        }
        const HostId id = requests_.add(request);
        enlist(id);
        return id;
    }

    /// `type` says whether it is taken to be run or cancelled. The id must be live.
    CallbackRequest take(Host& host, HostId id, EventType type, const Rule* rule = nullptr) {
        const CallbackRequest request = requests_[id];
        requests_.remove(id);
        active_ -= static_cast<std::size_t>(request.is_active);
        trace(host, type, request, rule);
        return request;
    }

    void clear(Host& host) {
        for (const HostId id : ids_in_order(requests_)) {
            take(host, id, EventType::callback_cancelled);
        }
    }

    /// The callbacks of a document that is not fully active are in no round.
    void set_active(Host& host, DocumentId document, bool is_active) {
        host.world().charge_steps(static_cast<std::int64_t>(requests_.size()));
        ids_.clear();
        active_ = 0;
        for (const HostId id : ids_in_order(requests_)) {
            if (requests_[id].document == document) {
                requests_[id].is_active = is_active;
            }
            enlist(id);
        }
    }

    void start_round() { round_end_ = requested_; }

    /// The oldest callback of this round; HostId::none if the round is over.
    HostId next_of_round() {
        while (!ids_.empty() && requests_.find(ids_.front()) == nullptr) {
            ids_.pop_front();
        }
        const bool is_over = ids_.empty() || requests_[ids_.front()].order > round_end_;
        return is_over ? HostId::none : ids_.front();
    }

    void show_roots(RootFinder& finder) const {
        requests_.for_each([&](HostId /*id*/, const CallbackRequest& request) {
            finder.callback(request.callback);
        });
    }
    void walk(StateWalker& walker) const {
        walk_in_order(requests_, walker, [&](const CallbackRequest& request) {
            walker.callback(request.callback);
            walker.number(request.document);
            walker.number(request.order <= round_end_);
        });
    }

    void list_waiting(std::vector<Label>& names) const {
        ids_.for_each([&](HostId id) {
            if (const CallbackRequest* request = requests_.find(id)) {
                names.push_back(request->callback.name);
            }
        });
    }

private:
    void enlist(HostId id) {
        if (requests_[id].is_active) {
            ids_.push_back(id);
            ++active_;
        }
    }

    void trace(Host& host, EventType type, const CallbackRequest& request, const Rule* rule) const {
        if (host.is_tracing()) {
            host.emit({.type = type,
                       .queue = name_,
                       .name = request.callback.name,
                       .by = request.by,
                       .rule = rule});
        }
    }

    Label name_;
    Slots<CallbackRequest, Kind> requests_;
    /// The active ones, in order. Some may have been taken.
    Fifo<HostId> ids_;
    std::size_t active_ = 0;
    std::uint64_t requested_ = 0;
    std::uint64_t round_end_ = 0;
};

} // namespace loopsim::web
