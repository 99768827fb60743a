#pragma once

#include "loop/host.h"
#include "web/errors.h"
#include "web/events.h"
#include "web/idle_periods.h"
#include "web/layout_observers.h"
#include "web/messages.h"
#include "web/mutation_observers.h"
#include "web/page_load.h"
#include "web/profile.h"
#include "web/rendering.h"
#include "web/scheduler.h"
#include "web/signals.h"
#include "web/task_queues.h"
#include "web/transactions.h"
#include "web/tree.h"
#include "web/waits.h"
#include "web/weak_references.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace loopsim::web {

enum class AgentKind : std::uint8_t {
    dedicated_worker,
    shared_worker,
    service_worker,
    worklet,
    /// The main agent, or a cross-origin frame.
    window,
};

/// What only some kinds of agent have.
enum class Feature : std::uint8_t { timers, animation_frames, document, close };

struct LoopSettings {
    HostKind host = HostKind::browser;
    AgentKind kind = AgentKind::window;
    RenderOpportunities render{};
    /// The program has idle callbacks, or other tasks in the timers' queue. Only these can tell
    /// that a timer with no delay was late, so the chooser is otherwise not asked.
    bool timers_have_rivals = false;
    /// False if the program never wants a frame, so that states may differ in the display's phase.
    bool may_render = true;
    /// False if the viewport keeps its width, so that no media query ever fires.
    bool may_resize = true;
};

/// Names that the loop uses as it runs, interned once.
struct Words {
    explicit Words(Labels& labels);

    Label abort, click, error, message, priority_change, unhandled_rejection, rejection_handled;
    Label timers, network, idle_period, notify_observers, notify_intersections, notify_rejections;
    Label update_the_rendering;
};

/// The event loop of a window, a worker or a worklet. Scripts reach most APIs through its parts.
/// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
class EventLoop final : public Host {
public:
    /// `queues` must outlive the loop.
    EventLoop(World& world, Label agent_name, const LoopSettings& settings,
              const QueueLayout& queues);

    // Before the first turn.

    /// The agent's first task.
    void start(Callback script) { script_ = script; }
    void put_off_start(Time time) { task_start_ = time; }
    /// A task from outside. `callback` gets no argument.
    void queue_task_at(Time time, Source source, Callback callback, DocumentId document);
    /// An event from the user.
    void input_at(Time time, Label type, TargetId target, SourcePosition position);
    /// Another document of this window, whose `script` is queued once the first task has run.
    DocumentId add_document(Label name, Callback script);

    // For scripts. Callbacks get no argument unless a comment says otherwise.

    HostId set_timer(Callback callback, double delay_in_milliseconds, Repeat repeat) override;
    HostId set_timer(Callback callback, Duration delay, Repeat repeat) override;
    void clear_timer(HostId timer) override;
    void fetch(Callback on_response, const DurationRange& takes) override;
    /// If `signal` is aborted first, `on_response` is called then, with Argument::is_failure and
    /// the reason as Argument::value. Waits::cancel forgets the request without calling it.
    HostId fetch(Callback on_response, const DurationRange& takes, TargetId signal);
    void queue_task(Source source, Callback callback, Duration delay = {});
    /// Queues a task that fires an event.
    void queue_event(Source source, Label type, TargetId target, Handle payload = {},
                     const Rule* rule = nullptr);
    void post_to_agent(AgentId to, Callback handler);
    /// A worker's close(): the running task finishes, and no other starts.
    void close();
    /// For a runtime whose own callback stands for a task of the browser's, such as one that fires
    /// several events at an XMLHttpRequest: dispatches as if that callback were not on the stack.
    bool dispatch_as_host(const DomEvent& event);
    void set_fully_active(DocumentId document, bool is_active);
    /// Throws InputError unless the running callback is the whole of its task.
    void check_can_spin(SourcePosition position) const;
    /// "Spin the event loop": queues `resume` after `limit`, or when `stop_spinning` says so.
    HostId spin(Callback resume, std::optional<Duration> limit);
    void stop_spinning(HostId spin);

    Errors& errors() { return errors_; }
    Events& events() { return events_; }
    IdlePeriods& idle() { return idle_; }
    LayoutObservers& layout_observers() { return layout_observers_; }
    Messages& messages() { return messages_; }
    MutationObservers& mutation_observers() { return mutation_observers_; }
    PageLoad& page_load() { return page_load_; }
    Rendering& rendering() { return rendering_; }
    Scheduler& scheduler() { return scheduler_; }
    Signals& signals() { return signals_; }
    TaskQueues& tasks() { return tasks_; }
    Transactions& transactions() { return transactions_; }
    Tree& tree() { return tree_; }
    Waits& waits() { return waits_; }
    WeakReferences& weak_references() { return weak_references_; }

    const Profile& profile() const { return *profile_; }
    AgentKind kind() const { return kind_; }
    /// Throws InputError, naming `api`, if this kind of agent lacks the feature.
    void require(Feature feature, std::string_view api, SourcePosition position) const;

    // Driven by the World.

    Time next_turn_time() const override;
    void turn() override;
    void receive(const Message& message) override;
    void terminated() override;
    void copy_from(const Host& other) override;
    void walk(StateWalker& walker) const override;
    void show_roots(RootFinder& finder) const override;
    void list_waiting(std::vector<Label>& names) const override;
    bool has_open_waits() const override { return waits_.has_open(); }
    bool wake_when_all_are_idle() override;
    void handled_after_report(RejectedPromise rejected) override;

    // For the parts of the loop.

    const Words& words() const { return words_; }
    bool has_started() const { return stage_ != Stage::before_script; }
    bool timers_have_rivals() const { return timers_have_rivals_; }
    bool may_render() const { return may_render_; }
    bool may_resize() const { return may_resize_; }
    bool renders_in_turn() const {
        return profile_->renders_in_every_turn || kind_ != AgentKind::window;
    }
    Time task_start() const { return task_start_; }
    DocumentId document() const;
    bool is_in_script() const {
        return !is_stack_empty() && (!is_called_as_host_ || is_performing_checkpoint_);
    }
    bool is_fully_active(DocumentId document) const {
        return document == DocumentId::main ||
               documents_[static_cast<std::size_t>(document) - 1].is_active;
    }

    /// A task of the running code's making.
    Task make_task(TaskKind kind, Callback callback, std::uint64_t subject = 0) const;
    /// Queues a task behind whatever has fallen due by now.
    Age queue(Source source, const Task& task, const Rule* rule = nullptr);
    /// Queues whatever has fallen due ahead of a task that is about to join `source`'s queue.
    void catch_up_before(Source source, Label name);

    /// Calls a callback, reports what it throws, and performs a checkpoint if the stack is empty.
    void call(Callback callback, const Argument& argument = {});
    /// The same without the report. The result is valid until the next call into the runtime.
    Completion call_and_clean_up(Callback callback);
    /// "Run a classic script"
    void run_script(Callback script);
    /// "Clean up after running script"
    void clean_up_after_script();
    /// While one exists the stack is not empty, so that no checkpoint follows a callback.
    class StackEntry;

    /// Whether a script could run by `time`, other than for something in Waits.
    bool is_active_by(Time time) const;
    bool has_other_documents() const { return !documents_.empty(); }
    /// Whether a task is running, is runnable or is about to be queued.
    bool is_busy() const {
        return running() != Label::none || tasks_.has_runnable_task() || is_about_to_queue_;
    }
    /// Before something that takes at most `longest`. Lets the chooser pass time unseen, if only
    /// that could put it after something else.
    void let_time_slip_before(Label name, Duration longest);
    /// When the loop next has something to do that waits for a time, a frame aside.
    Time next_wait() const { return earlier_of(waits_.next_timer(), waits_.next_arrival()); }
    /// Whether anything is awaited, at a known time or not.
    bool is_waiting() const { return waits_.has_open() || next_wait() != Time::never(); }
    void note(std::string_view what, Label name = Label::none, const Rule* rule = nullptr,
              std::string_view text = {});
    void report_to_owner(Handle thrown);

protected:
    void microtask_threw(Handle thrown, Label thrower) override;
    void run_host_microtask(Handle job) override;

private:
    enum class Stage : std::uint8_t { before_script, in_script, running, closed };

    struct Document {
        Label name;
        Callback script;
        bool is_active = true;
    };

    EventLoop& operator=(const EventLoop&) = default;

    // Turns.
    void run_first_task();
    void run_task(const Task& task);
    void render_in_turn(bool had_task);
    void begin_steps(const Task& task);
    void perform_steps(const Task& task);
    void end_steps(Label name);
    void run_whole_task(Callback callback);
    void report_and_clean_up(Handle thrown, Label thrower, const Rule& rule);
    void clean_up_keeping(Handle value);
    void perform_microtask_checkpoint(std::string_view reason, const Rule& rule);

    // Arrivals.
    void catch_up_between_tasks();
    void queue_what_is_due(bool with_timers, bool may_hasten_frame);
    void let_time_slip(std::optional<Source> source, Label before);
    void prepare_to_sleep();
    void dispatch_input(const Wait& input);

    // Timers.
    const Rule* nest(Wait& timer) const;
    void run_timer(HostId id);
    void restart_interval(HostId id);

    // Agents.
    void begin_agent();
    void discard_work();

    Fixed<const Profile> profile_;
    AgentKind kind_;
    bool timers_have_rivals_;
    bool may_render_;
    bool may_resize_;
    Words words_;

    TaskQueues tasks_;
    Waits waits_;
    Events events_;
    Tree tree_;
    MutationObservers mutation_observers_;
    LayoutObservers layout_observers_;
    Rendering rendering_;
    IdlePeriods idle_;
    Signals signals_;
    Scheduler scheduler_;
    Messages messages_;
    Errors errors_;
    Transactions transactions_;
    WeakReferences weak_references_;
    PageLoad page_load_;
    std::vector<Document> documents_;

    Stage stage_ = Stage::before_script;
    Callback script_;
    bool is_about_to_queue_ = false;
    /// Of the interval whose callback is running, if one is.
    Duration running_period_ = Time::never().since_start();
    /// The currently running task's.
    Handle task_handle_;
    /// Before the first task: when that is to start.
    Time task_start_;
    std::uint8_t timer_nesting_level_ = 0;
    bool can_spin_ = false;
    bool is_performing_checkpoint_ = false;
    bool is_called_as_host_ = false;
    std::uint32_t stack_entries_ = 0;
    /// Handles that the running task still needs.
    std::vector<Handle> kept_;
};

class EventLoop::StackEntry {
public:
    explicit StackEntry(EventLoop& loop) : loop_(&loop) { ++loop_->stack_entries_; }
    StackEntry(const StackEntry&) = delete;
    StackEntry& operator=(const StackEntry&) = delete;
    ~StackEntry() { --loop_->stack_entries_; }

private:
    EventLoop* loop_;
};

} // namespace loopsim::web
