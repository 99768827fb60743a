// The natives of the Node hosts; native.d.ts says what each does.

#include "js/binding.h"
#include "js/script_runtime.h"
#include "node/node_host.h"

#include <array>
#include <optional>

namespace loopsim::js {

namespace {

using node::NodeHost;

NodeHost& host_of(const Call& call) {
    return call.host<NodeHost>();
}

void next_tick(Call& call) {
    host_of(call).ticks().next_tick(call.callback(0, "nextTick", 1));
}

void set_immediate(Call& call) {
    call.give_id(host_of(call).immediates().set(call.callback(0, "setImmediate", 1)));
}

void set_ref(Call& call) {
    host_of(call).set_ref(call.id(0), call.flag(1) ? node::Ref::yes : node::Ref::no);
}

void submit(Call& call) {
    const Callback callback = call.callback(0, call.text(2), 1);
    const Handle trip = call.runtime().handles().make(HandleKind::trip);
    call.arguments().store(3, slot_of(trip));
    host_of(call).requests().submit_file_operation(callback, trip, call.duration(4));
}

// The answer is not observed: the accesses that follow from it are.
void goes_first(Call& call) {
    const Label clause = call.label(0);
    const std::array<Option, 2> options{{{}, {"{name}", clause}}};
    call.arguments().give_flag(call.host().choose(ChoiceKind::io_completion, options) != 0);
}

void listen_to_process(Call& call) {
    NodeHost& host = host_of(call);
    const node::EventName event{host.labels().intern("process"), call.label(1)};
    call.give_id(host.emitters().add(event, call.receiver(0, {}, 1), node::Once::no));
}

void exit_code(Call& call) {
    if (const std::optional<int> code = host_of(call).process().exit_code()) {
        call.give_number(*code);
    }
}

void set_exit_code(Call& call) {
    host_of(call).process().set_exit_code(
        call.flag(0) ? std::optional(static_cast<int>(call.integer(1))) : std::nullopt);
}

void fail_main_module(Call& call) {
    host_of(call).process().main_module_failed(call.value(0), node::Noticed::a_turn_later);
}

void post_message(Call& call) {
    host_of(call).ports().post(call.id(0), call.callback(1, "message", 2),
                               node::Letter::for_dispatcher);
}

void bind_port(Call& call) {
    node::Ports& ports = host_of(call).ports();
    Collector& collector = call.runtime().collector();
    ports.set_close_listener(call.id(0), call.callback(2, "port closed", 3));
    collector.bind(call.id(0), call.value(1));
    for (const HostId port : collector.collect_if_due().value_or(std::vector<HostId>{})) {
        ports.forget(port);
    }
}

template <bool node::Version::*Flag> void version_flag(Call& call) {
    call.give_flag(host_of(call).version().*Flag);
}

constexpr Native table[] = {
    {"nextTick", next_tick},
    {"setImmediate", set_immediate},
    {"clearImmediate", [](Call& call) { host_of(call).immediates().clear(call.id(0)); }},
    {"refreshTimer",
     [](Call& call) { call.give_flag(host_of(call).timers().refresh(call.id(0))); }},
    {"setRef", set_ref},

    {"submit", submit},
    {"goesFirst", goes_first},
    {"noteAccess",
     [](Call& call) { call.runtime().observe_access(call.number(0), call.number(1)); }},
    {"doesWholeFilesInOneTrip", version_flag<&node::Version::does_whole_files_in_one_trip>},
    {"readsPastTheEnd", version_flag<&node::Version::reads_past_the_end>},

    {"listenToProcess", listen_to_process},
    {"stopListening", [](Call& call) { host_of(call).emitters().remove(call.id(0)); }},
    {"warningName",
     [](Call& call) { call.give_text(name_of(static_cast<node::Warning>(call.integer(0)))); }},
    {"exitCode", exit_code},
    {"setExitCode", set_exit_code},
    {"exit", [](Call& call) { call.give_value(host_of(call).process().exit().value); }},
    {"awaitMainModule", [](Call& call) { host_of(call).process().await_main_module(); }},
    {"fulfilMainModule", [](Call& call) { host_of(call).process().main_module_fulfilled(); }},
    {"failMainModule", fail_main_module},

    {"openChannel", [](Call& call) { call.give_id(host_of(call).ports().open_channel().port1); }},
    {"peerOf", [](Call& call) { call.give_id(host_of(call).ports().peer_of(call.id(0))); }},
    {"setListening",
     [](Call& call) { host_of(call).ports().set_listening(call.id(0), call.flag(1)); }},
    {"bindPort", bind_port},
    {"postMessage", post_message},
    {"takeMessage", [](Call& call) { call.give_value(host_of(call).ports().take(call.id(0))); }},
    {"closePort", [](Call& call) { host_of(call).ports().close(call.id(0)); }},
    {"detachPort", [](Call& call) { call.give_id(host_of(call).ports().detach(call.id(0))); }},
    {"attachPort", [](Call& call) { host_of(call).ports().attach(call.id(0)); }},

    {"rethrowsInATick", version_flag<&node::Version::rethrows_from_event_targets_in_a_tick>},
    {"marksFollowersFirst", version_flag<&node::Version::marks_followers_first>},
    {"followsFromFirstListener", version_flag<&node::Version::follows_from_first_listener>},
};

} // namespace

std::span<const Native> node_natives() {
    return table;
}

} // namespace loopsim::js
