// Event targets, listeners and dispatch; messages; reports of errors.

#include "js/script_runtime.h"
#include "js/snippet.h"
#include "js/web/natives.h"
#include "web/collector.h"

#include <string>

namespace loopsim::js {

web::TargetId target_at(const Call& call, std::size_t index) {
    const double number = call.number(index);
    const auto count = static_cast<double>(loop_of(call).events().target_count());
    return number >= 0 && number < count ? static_cast<web::TargetId>(call.integer(index))
                                         : web::TargetId::none;
}

void give_target(Call& call, web::TargetId target) {
    call.give_number(static_cast<std::uint32_t>(target));
}

void collect_if_due(const Call& call) {
    if (const auto garbage = call.runtime().collector().collect_if_due()) {
        web::free_garbage(loop_of(call), *garbage);
        call.runtime().coined_names().keep_only(loop_of(call).events().forget_unused_types());
    }
}

namespace {

using web::DomEvent;

web::Events& events_of(const Call& call) {
    return loop_of(call).events();
}

void create_target(Call& call) {
    give_target(call, events_of(call).create_target(call.label(0), 0, web::TargetKind::plain));
}

void bind_target(Call& call) {
    const web::TargetId target = target_at(call, 0);
    const bool lasts = events_of(call).kind(target) == web::TargetKind::lasting;
    call.runtime().collector().bind(web::host_id(target), call.value(1),
                                    lasts ? Collector::Lifetime::whole_run
                                          : Collector::Lifetime::while_reached);
    collect_if_due(call);
}

void target_object(Call& call) {
    call.give_value(call.runtime().collector().object_of(web::host_id(target_at(call, 0))));
}

Label event_type_of(const Call& call, const std::string& type) {
    // The host knows the types in a scenario's `input` by their own labels.
    const scenario::Value* input = call.runtime().snippet().program().root.find("input");
    return input != nullptr ? call.host().labels().intern(type)
                            : call.runtime().coined_names().event_type(call.host(), type);
}

void add_listener(Call& call) {
    const std::string text = call.text(1);
    const Label type = event_type_of(call, text);
    const bool has_stand_in = call.runtime().coined_names().has_stand_in(text);
    const Callback listener = call.receiver(2, has_stand_in ? "listener" : text + " listener", 3);
    call.give_id(events_of(call).add_listener(
        target_at(call, 0), type, listener,
        {.capture = call.flag(4), .once = call.flag(5), .signal = target_at(call, 6)}));
    if (has_stand_in) {
        collect_if_due(call);
    }
}

void dispatch_event(Call& call) {
    const std::string type = call.text(1);
    const DomEvent event{.type = event_type_of(call, type),
                         .target = target_at(call, 0),
                         .bubbles = call.flag(3),
                         .object = call.value(2),
                         .stops_propagation = call.flag(4)};
    if (call.flag(5)) {
        loop_of(call).dispatch_as_host(event);
    } else {
        events_of(call).dispatch(event);
    }
    if (call.runtime().coined_names().has_stand_in(type)) {
        collect_if_due(call);
    }
}

/// A native whose first argument names a dispatch. It does nothing once that is over.
template <void (*Body)(Call&, DomEvent&)> void of_event(Call& call) {
    if (DomEvent* event = events_of(call).find(web::DispatchId{call.integer(0)})) {
        Body(call, *event);
    }
}

void event_object(Call& call, DomEvent& event) {
    call.give_value(event.object);
}

void set_event_object(Call& call, DomEvent& event) {
    event.object = call.value(1);
}

void event_type(Call& call, DomEvent& event) {
    call.give_text(call.host().labels().text(event.type));
}

void event_target(Call& call, DomEvent& event) {
    give_target(call, event.target);
}

void event_flags(Call& call, DomEvent& event) {
    call.give_number((event.bubbles ? 1 : 0) + (event.is_cancelable ? 2 : 0) +
                     (event.is_trusted ? 4 : 0));
}

void event_message(Call& call, DomEvent& event) {
    call.give_text(event.message);
}

void event_detail(Call& call, DomEvent& event) {
    call.give_number(static_cast<double>(event.detail));
}

void event_phase(Call& call, DomEvent& event) {
    call.give_number(static_cast<int>(event.phase));
}

void update_event(Call& call, DomEvent& event) {
    event.stops_propagation = call.flag(1);
    event.stops_immediate_propagation = call.flag(2);
    event.is_canceled = call.flag(3);
}

web::Messages& messages_of(const Call& call) {
    return loop_of(call).messages();
}

constexpr Native table[] = {
    {"createTarget", create_target},
    {"bindTarget", bind_target},
    {"targetObject", target_object, false},
    {"addListener", add_listener},
    {"removeListener", [](Call& call) { events_of(call).remove_listener(call.id(0)); }},
    {"isListening", [](Call& call) { call.give_flag(events_of(call).is_listening(call.id(0))); }},
    {"dispatchEvent", dispatch_event},
    {"click", [](Call& call) { events_of(call).click(target_at(call, 0)); }},
    {"eventObject", of_event<event_object>},
    {"setEventObject", of_event<set_event_object>},
    {"eventType", of_event<event_type>},
    {"eventTarget", of_event<event_target>},
    {"eventFlags", of_event<event_flags>},
    {"eventMessage", of_event<event_message>},
    {"eventDetail", of_event<event_detail>},
    {"eventPhase", of_event<event_phase>},
    {"updateEvent", of_event<update_event>},
    {"reportError",
     [](Call& call) { loop_of(call).errors().report(call.value(0), call.host().running()); }},
    {"postToWindow", [](Call& call) { messages_of(call).post_to_window(call.value(0)); }},
    {"createChannel",
     [](Call& call) { give_target(call, messages_of(call).create_channel(call.label(0)).first); }},
    {"twinPort", [](Call& call) { give_target(call, messages_of(call).twin(target_at(call, 0))); }},
    {"postOnPort", [](Call& call) { messages_of(call).post(target_at(call, 0), call.value(1)); }},
    {"startPort", [](Call& call) { messages_of(call).start(target_at(call, 0)); }},
    {"closePort", [](Call& call) { messages_of(call).close(target_at(call, 0)); }},
};

} // namespace

std::span<const Native> event_natives() {
    return table;
}

std::span<const Native> web_natives() {
    static const std::vector<Native> all = [] {
        std::vector<Native> natives;
        for (const auto part : {event_natives(), page_natives(), scheduling_natives()}) {
            natives.insert(natives.end(), part.begin(), part.end());
        }
        return natives;
    }();
    return all;
}

} // namespace loopsim::js
