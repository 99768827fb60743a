#include "node/deferred.h"

#include "node/node_host.h"

namespace loopsim::node {

namespace {

constexpr std::string_view source = "https://github.com/libuv/libuv/blob/v1.x/src/unix/core.c";

constexpr Rule deferred_to_pending{
    "pending-callback",
    "libuv never calls back from inside a call, so what a stream finishes at once is reported in "
    "the pending phase.",
    source};
constexpr Rule closed_last_first{
    "close-callback",
    "A handle's close event waits for the close phase, where the last one closed goes first.",
    source};

} // namespace

Deferred::Deferred(NodeHost& host)
    : host_(host), pending_name_(host.labels().intern("pending")),
      closing_name_(host.labels().intern("closing")) {}

void Deferred::add_pending(Callback callback) {
    pending_.push_back(host_->queue_task(pending_name_, callback, deferred_to_pending));
}

void Deferred::close(Callback on_close, HostId port) {
    closing_.push_back(
        {on_close ? host_->queue_task(closing_name_, on_close, closed_last_first) : Task{}, port});
}

// uv__run_pending
void Deferred::run_pending() {
    for (std::size_t left = pending_.size(); left > 0; --left) {
        host_->make_callback(pending_name_, pending_.pop_front(), deferred_to_pending);
    }
}

// uv__run_closing_handles
void Deferred::run_closing() {
    has_silent_close_ = false;
    closing_now_.swap(closing_);
    while (!closing_now_.empty()) {
        const Closing closing = closing_now_.pop_back();
        host_->ports().finish_closing(closing.port);
        if (closing.task.callback) {
            host_->make_callback(closing_name_, closing.task, closed_last_first);
        }
    }
}

void Deferred::show_roots(RootFinder& finder) const {
    pending_.for_each([&](const Task& task) { finder.callback(task.callback); });
    for (const Fifo<Closing>* list : {&closing_now_, &closing_}) {
        list->for_each([&](const Closing& closing) {
            finder.callback(closing.task.callback);
            finder.reference(closing.port);
        });
    }
}

void Deferred::walk(StateWalker& walker) const {
    walker.number(pending_.size());
    pending_.for_each([&](const Task& task) { task.walk(walker); });
    walker.number(has_silent_close_);
    for (const Fifo<Closing>* list : {&closing_now_, &closing_}) {
        walker.number(list->size());
        list->for_each([&](const Closing& closing) {
            closing.task.walk(walker);
            walker.reference(closing.port);
        });
    }
}

void Deferred::list_waiting(std::vector<Label>& names) const {
    pending_.for_each([&](const Task& task) { names.push_back(task.callback.name); });
    closing_.for_each([&](const Closing& closing) {
        if (closing.task.callback) {
            names.push_back(closing.task.callback.name);
        }
    });
}

} // namespace loopsim::node
