#pragma once

#include "js/binding.h"
#include "js/clock.h"
#include "js/coined_names.h"
#include "js/collector.h"
#include "js/draws.h"
#include "js/engine.h"
#include "js/first_write.h"
#include "js/handles.h"
#include "js/module_awaits.h"
#include "js/names.h"
#include "js/reaction_contexts.h"
#include "js/timer_numbers.h"
#include "js/tracer.h"

#include <array>
#include <exception>
#include <memory>
#include <vector>

namespace loopsim::js {

class Snippet;
class Transcript;

/// The members of `native` on one host. The tracer's come first.
struct NativeTable {
    explicit NativeTable(const HostName& host);

    std::vector<std::string_view> names;
    std::vector<Native> functions;
};

/// One run of a snippet: a realm on one side, a host on the other.
///
/// What a host throws must not pass through the engine. It is kept at the boundary, the script is
/// stopped, and `call` throws it again.
class ScriptRuntime final : public Runtime, private Embedder {
public:
    /// The arguments must outlive this object. `transcript` may be null.
    ScriptRuntime(const Snippet& snippet, const NativeTable& natives, Labels& labels,
                  Transcript* transcript);

    Completion call(Host& host, Handle callback, const Argument& argument) override;
    bool is_handled(Handle promise) const override { return realm_->is_handled(slot_of(promise)); }
    void mark_reported(Handle promise) override;
    Handle reason_of(Handle promise) override;
    std::string describe(Handle value) override;
    SourcePosition origin_of(Handle value, Label thrower) override;
    SourcePosition position() const override;
    SourcePosition position_of_pending_module() const override {
        return module_awaits_.last(*snippet_);
    }
    bool is_module_pending() const override {
        return module_evaluation_ && realm_->is_pending(slot_of(module_evaluation_));
    }

    void copy_from(const Runtime& other) override;
    void walk_handle(Handle handle, StateWalker& walker) override;
    void walk(StateWalker& walker) override;

    // For natives.

    const Snippet& snippet() const { return *snippet_; }
    Labels& labels() const { return *labels_; }
    Host& host() const { return *host_; }
    Realm& realm() const { return *realm_; }
    Handles& handles() { return handles_; }
    Names& names() { return names_; }
    CoinedNames& coined_names() { return coined_names_; }
    Collector& collector() { return collector_; }
    ReactionContexts& contexts() { return contexts_; }
    Tracer& tracer() { return tracer_; }
    FirstWrite& first_write() { return first_write_; }
    TimerNumbers& timer_numbers() { return timer_numbers_; }
    Draws& draws() { return draws_; }
    /// Keeps the promise of the main module's evaluation.
    void watch_module(Handle evaluation);

    /// The heap is a function of all that the script has been told, so a hash of that stands for
    /// it.
    void observe(std::uint64_t told);
    /// The next promise job is not queued, but runs as the last part of the running one.
    void hurry_next_job() { hurries_next_job_ = true; }
    /// `job` runs as the last part of the running callback.
    void close_with(Handle job, SchedulingState state);
    bool has_closing_jobs() const { return !closing_jobs_.empty(); }
    /// A search leaves out what only an API that the code never names could tell apart. If the code
    /// reaches one all the same, this refuses to go on with the search.
    void check_foreseen(bool was_foreseen, std::string_view api) const;
    /// An access to the disk, and the last one that wrote what it touches. Runs with the same pairs
    /// have the same disk, in whatever order they came.
    void observe_access(double access, double last_writer);

private:
    bool tick() noexcept override;
    bool call_native(std::size_t index, Arguments& arguments) noexcept override;
    void exceeded(Limit limit, SourcePosition position) noexcept override;
    double date() noexcept override;
    bool allows_evaluating(std::string_view code) noexcept override;
    ReactionContext context_for(const Reaction& reaction) noexcept override;
    void made_promise(Arguments& promise) noexcept override;
    bool enqueue_job(Arguments& job, ReactionContext context,
                     bool settles_promise) noexcept override;
    void track_rejection(Arguments& promise, bool is_handled) noexcept override;

    /// Runs `body` unless the script is being stopped, and keeps what it throws.
    template <class Body> bool guarded(Body body) noexcept;
    void keep_failure() noexcept;
    void approach_host();
    void stop_near_bound();
    Returned start();
    Returned run(Handle callback, const Argument& argument);
    Completion completion_of(Returned returned);
    Completion make_trip(Handle trip);
    void run_closing_jobs(Handle result);

    const Snippet* snippet_;
    const NativeTable* natives_;
    Labels* labels_;
    std::unique_ptr<Realm> realm_;
    Handles handles_;
    Names names_;
    CoinedNames coined_names_;
    Collector collector_;
    ReactionContexts contexts_;
    Tracer tracer_;
    Clock clock_;
    FirstWrite first_write_;
    TimerNumbers timer_numbers_;
    Host* host_ = nullptr;
    std::exception_ptr failure_;
    /// Jobs keep their names after a trace has been cut short, for the report on a runaway.
    bool was_traced_ = false;
    /// Fewer steps left than this mean that the bound is about to be reached.
    std::int64_t margin_ = 0;
    SourcePosition first_reading_;
    bool hurries_next_job_ = false;
    std::vector<Microtask> closing_jobs_;
    std::array<std::uint64_t, 2> history_{};
    std::uint64_t accesses_ = 0;
    Draws draws_;
    Handle module_evaluation_;
    ModuleAwaits module_awaits_;
    /// Where the last exception was thrown, or the last promise that was looked at was rejected.
    SourcePosition last_throw_;
};

} // namespace loopsim::js
