#include "loop/host.h"

#include "core/invariant.h"

#include <algorithm>
#include <string>
#include <utility>

namespace loopsim {

namespace {

constexpr Rule microtask_order{
    "microtask-order",
    "Microtasks run in the order they were queued until none is left, new ones included.",
    "https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint"};

} // namespace

Host::Host(World& world, Label agent_name)
    : world_(world), agent_(static_cast<AgentId>(world.agent_count())), agent_name_(agent_name),
      microtask_queue_name_(world.labels().intern("microtask")) {}

std::string_view Host::agent_text() const {
    return agent_name_ == Label::none ? "main" : labels().text(agent_name_);
}

void Host::terminate_at(Time time) {
    now_ = time;
    world_->failures().forget_after(agent_, time);
    terminated();
}

void Host::show_roots(RootFinder& finder) const {
    microtasks_.for_each([&](const Microtask& microtask) { finder.callback(microtask.callback); });
    pending_rejections_.show_roots(finder);
}

void Host::walk(StateWalker& walker) const {
    walker.number(microtasks_.size());
    microtasks_.for_each([&](const Microtask& microtask) {
        walker.callback(microtask.callback);
        walker.number(microtask.scheduling_state);
    });
    pending_rejections_.walk(walker);
}

void Host::log(std::string_view text) {
    ++statistics().log_lines;
    if (world_->wants_logs()) {
        emit({.type = EventType::log, .text = text});
    }
}

void Host::work(Duration duration) {
    if (is_tracing()) {
        emit({.type = EventType::work, .duration = duration});
    }
    const Time end = now_ + duration;
    advance_to(std::min(end, world_->until()));
    if (end > world_->until()) {
        world_->reach_until();
        throw AgentStopped{};
    }
}

void Host::advance_to(Time time) {
    if (time.since_start() > limits::virtual_time) [[unlikely]] {
        throw LimitReached(Limit::virtual_time);
    }
    now_ = later_of(now_, time);
}

Completion Host::invoke(Callback callback, const Argument& argument) {
    if (nested_callbacks_ >= limits::nested_callbacks) [[unlikely]] {
        throw LimitReached(Limit::stack_depth);
    }
    world_->note_running(callback.name);
    const Label caller = std::exchange(running_, callback.name);
    const SourcePosition call_site = std::exchange(position_, {});
    ++nested_callbacks_;
    const Completion completion = runtime().call(*this, callback.handle, argument);
    --nested_callbacks_;
    position_ = call_site;
    running_ = caller;
    return completion;
}

// https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint, step 3
void Host::run_microtasks() {
    World& world = *world_;
    Runtime& scripts = runtime();
    const Argument no_argument;
    const Label caller = running_;
    const SchedulingState callers_state = scheduling_state_;
    const SourcePosition call_site = position_;
    ++nested_callbacks_;
    while (!microtasks_.empty()) {
        world.charge_steps(1);
        // Read in place: a copy of the whole entry goes through memory, and stalls.
        const Microtask& microtask = microtasks_.front();
        const Handle job = microtask.callback.handle;
        const Label name = microtask.callback.name;
        ++world.statistics().microtasks;
        world.note_running(name);
        running_ = name;
        scheduling_state_ = microtask.scheduling_state;
        if (world.is_tracing()) [[unlikely]] {
            position_ = {};
            trace_microtask(EventType::microtask_run, microtask);
        }
        microtasks_.pop_front();
        if (job.tag >= Handle::first_host_tag) [[unlikely]] {
            run_host_microtask(job);
        } else if (const Completion completion = scripts.call(*this, job, no_argument);
                   completion.threw) [[unlikely]] {
            microtask_threw(completion.value, name);
        }
    }
    --nested_callbacks_;
    position_ = call_site;
    scheduling_state_ = callers_state;
    running_ = caller;
}

void Host::emit(Event event) {
    event.time = now_;
    event.agent = agent_name_;
    event.position = position_.is_known() ? position_ : labels().position(event.name);
    world_->record(agent_, event);
}

void Host::trace_microtask(EventType type, const Microtask& microtask) {
    emit({.type = type,
          .queue = microtask_queue_name_,
          .name = microtask.callback.name,
          .by = microtask.by,
          .rule = type == EventType::microtask_run ? &microtask_order : nullptr});
}

void Host::trace_exception(Handle thrown, Label thrower, const Rule* rule) {
    ++statistics().uncaught_exceptions;
    if (is_tracing()) {
        const std::string text = runtime().describe(thrown);
        emit({.type = EventType::exception, .name = thrower, .text = text, .rule = rule});
    }
}

Failure Host::failure_of(Failure::Kind kind, Handle thrown, Label thrower) const {

    const std::string what = runtime().describe(thrown);
    return {kind,
            (kind == Failure::Kind::rejection ? "Uncaught (in promise)" : "Uncaught") +
                (what.empty() ? "" : " " + what),
            runtime().origin_of(thrown, thrower)};
}

void Host::fail(Failure failure) {
    failure.time = now_;
    world_->failures().add(agent_, std::move(failure));
}

std::size_t Host::choose(ChoiceKind kind, std::span<const Option> options) {
    return choose({kind, now_, options});
}

std::size_t Host::choose(const Choice& choice) {
    if (choice.size() < 2 || !has_chooser()) {
        return 0;
    }
    world_->charge_steps(static_cast<std::int64_t>(choice.options.size()));
    const std::size_t index = world_->chooser().choose(choice);
    assert_that(index < choice.size(), "a chooser picks an option that is on offer");
    if (const Option taken = choice.option(index);
        index != 0 && is_tracing() && !taken.phrase.empty() && !taken.time.is_symbolic()) {
        const std::string text = describe(taken, labels());
        emit({.type = EventType::choice, .text = text});
    }
    return index;
}

Duration Host::spend_slack(const SlackQuestion& question) {
    const Duration slack = world_->slack_left();
    if (!has_chooser() || slack == Duration{}) {
        return {};
    }
    std::vector<Option> options{{question.on_time, question.name}};
    bool offers_also = question.also <= Duration{} || question.also > slack;
    for (Duration amount = question.first; amount <= slack; amount += one_millisecond) {
        options.push_back({question.late, question.name, amount});
        offers_also = offers_also || amount == question.also;
    }
    if (!offers_also) {
        const auto later = std::find_if(options.begin(), options.end(), [&](const Option& each) {
            return each.time > question.also;
        });
        options.insert(later, {question.late, question.name, question.also});
    }
    const Duration spent = options[choose(question.kind, options)].time;
    world_->take_slack(spent);
    return spent;
}

void Host::let_time_pass_before_reading() {
    world_->openness().reads_clock = true;
    advance_to(now_ + spend_slack({ChoiceKind::reading, "the clock is read on time",
                                   "{time} passes before the clock is read"}));
}

// A task costs about a microsecond on a real engine. A chain that has spun for seconds is waiting
// rather than working, so from there the push doubles and even a distant deadline comes soon.
void Host::push_clock_towards(Time deadline) {
    constexpr std::uint32_t even_pushes = 2000;
    constexpr std::uint32_t most_doublings = 30;
    deadline = std::min({deadline, world_->until() + Duration::microseconds(1),
                         world_->next_time_of_others(agent_)});
    if (deadline >= Time::never()) {
        // Nothing is waiting. Starting again keeps an endless spin a cycle that a search can see.
        chain_ = ChainLength::none;
        return;
    }
    const std::uint32_t pushes = static_cast<std::uint32_t>(chain_) / links_per_push;
    const std::uint32_t doublings =
        std::min(pushes - std::min(pushes, even_pushes), most_doublings);
    const Time pushed = now_ + one_millisecond * (std::int64_t{1} << doublings);
    advance_to(std::min(pushed, std::max(deadline, now_ + one_millisecond)));
}

} // namespace loopsim
