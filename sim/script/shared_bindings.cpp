// The steps that stand for APIs which every host has.

#include "core/error.h"
#include "script/binding.h"

#include <string>

namespace loopsim::script {

namespace {

using scenario::Role;
using scenario::Value;

/// A given delay goes to the host as a script would give it, fractions and all.
HostId start_timer(Activation& run, Callback callback, const StepDuration& delay, Repeat repeat) {
    const DurationRange& range = delay.range();
    return range.is_open()
               ? run.host().set_timer(callback, delay(run), repeat)
               : run.host().set_timer(
                     callback, static_cast<double>(range.usual.in_microseconds()) / 1000, repeat);
}

Action work(Lowering& lowering, const Value& step) {
    return [time = StepDuration(lowering, step, "time")](Activation& run) {
        run.host().work(time(run));
    };
}

Action queue_microtask(Lowering& lowering, const Value& step) {
    return [function = lowering.callback(step)](Activation& run) {
        run.host().queue_microtask(run.close(function));
    };
}

template <Repeat Repeats> Action set_timer(Lowering& lowering, const Value& step) {
    return [function = lowering.callback(step), name = lowering.name(step.find("name")),
            delay = StepDuration(lowering, step, "delay")](Activation& run) {
        run.bind(name, start_timer(run, run.close(function), delay, Repeats));
    };
}

Action clear_timer(Lowering& lowering, const Value& step) {
    return [name = lowering.name(step.find("name"))](Activation& run) {
        run.host().clear_timer(run.named(name));
    };
}

Action sleep(Lowering& lowering, const Value& step) {
    return [site = lowering.promise(step), delay = StepDuration(lowering, step, "time")](
               Activation& run) { start_timer(run, run.settler(site), delay, Repeat::no); };
}

Action fetch(Lowering& lowering, const Value& step) {
    return [site = lowering.promise(step), takes = step.range_of("time")](Activation& run) {
        run.host().fetch(run.settler(site), takes);
    };
}

} // namespace

StepDuration::StepDuration(Lowering& lowering, const Value& step, std::string_view key)
    : range_(step.range_of(key)) {
    if (range_.is_open()) {
        const std::string text =
            "the " + to_text(range_) + " of " + std::string(step.text_of("name", step.form->word));
        name_ = lowering.label(text, step.position);
    }
}

void refuse_both(const Value& step, std::string_view one, std::string_view other) {
    if (step.find(one) != nullptr && step.find(other) != nullptr) {
        throw InputError("`" + std::string(step.form->word) + "` takes `" + std::string(one) +
                             "` or `" + std::string(other) + "`, not both",
                         "remove one of them", step.at(other).position);
    }
}

const std::vector<Binding>& shared_bindings() {
    static const std::vector<Binding> bindings{
        {"work", Role::step, work},
        {"queueMicrotask", Role::step, queue_microtask},
        {"setTimeout", Role::step, set_timer<Repeat::no>},
        {"setInterval", Role::step, set_timer<Repeat::yes>},
        {"clearTimeout", Role::step, clear_timer},
        {"clearInterval", Role::step, clear_timer},
        {"sleep", Role::source, sleep},
        {"fetch", Role::source, fetch},
    };
    return bindings;
}

} // namespace loopsim::script
