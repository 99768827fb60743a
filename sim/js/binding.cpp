#include "js/binding.h"

#include "js/script_runtime.h"
#include "js/snippet.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace loopsim::js {

namespace {

constexpr double microseconds_per_millisecond = 1000;

Handle keep(const Call& call, std::size_t index, HandleKind kind) {
    const Handle handle = call.runtime().handles().make(kind);
    call.arguments().store(index, slot_of(handle));
    return handle;
}

} // namespace

double Call::number(std::size_t index) const {
    return arguments_->number(index);
}

std::int64_t Call::integer(std::size_t index) const {
    constexpr double largest = 0x1p62;
    const double given = number(index);
    return std::isfinite(given) ? static_cast<std::int64_t>(std::clamp(given, -largest, largest))
                                : 0;
}

Duration Call::milliseconds(std::size_t index) const {
    const double count = number(index) * microseconds_per_millisecond;
    const auto longest = static_cast<double>(limits::virtual_time.in_microseconds());
    return Duration::microseconds(count > 0 ? std::llround(std::min(count, longest)) : 0);
}

DurationRange Call::duration(std::size_t index) const {
    if (!arguments_->is_text(index)) {
        return milliseconds(index);
    }
    World& world = host_->world();
    if (text(index) == "request") {
        world.openness().has_requests = true;
        return world.bounds().request_time;
    }
    world.openness().has_file_operations = true;
    // A browser's FileReader asks another process for the bytes.
    const bool is_on_node = runtime_->snippet().program().host.is_node();
    return is_on_node ? world.bounds().file_time
                      : world.bounds().file_time.usually(limits::usual_request_time);
}

bool Call::flag(std::size_t index) const {
    return arguments_->flag(index);
}

std::string Call::text(std::size_t index) const {
    return arguments_->text(index);
}

Label Call::label(std::size_t index) const {
    return runtime_->labels().intern(text(index));
}

HostId Call::id(std::size_t index) const {
    return HostId{arguments_->id(index)};
}

Handle Call::value(std::size_t index) const {
    return arguments_->is_undefined(index) ? Handle{} : keep(*this, index, HandleKind::value);
}

Handle Call::job(std::size_t index) const {
    return keep(*this, index, HandleKind::job);
}

Label Call::name(std::string_view cause, std::size_t namesake) const {
    return arguments_->is_text(namesake)
               ? runtime_->coined_names().name(*host_, text(namesake), cause)
               : runtime_->names().callback(arguments_->function(namesake), cause);
}

Callback Call::callback(std::size_t index, std::string_view cause, std::size_t namesake) const {
    return {keep(*this, index, HandleKind::callback), name(cause, namesake)};
}

Callback Call::receiver(std::size_t index, std::string_view cause, std::size_t namesake) const {
    return {keep(*this, index, HandleKind::receiver), name(cause, namesake)};
}

void Call::give_number(double number) {
    runtime_->observe(std::bit_cast<std::uint64_t>(number));
    arguments_->give_number(number);
}

void Call::give_flag(bool flag) {
    runtime_->observe(flag ? 1 : 0);
    arguments_->give_flag(flag);
}

void Call::give_text(std::string_view text) {
    runtime_->observe(std::hash<std::string_view>{}(text));
    arguments_->give_text(text);
}

void Call::give_value(Handle value) {
    runtime_->observe(runtime_->handles().serial(value));
    if (value) {
        arguments_->give_stored(slot_of(value));
    }
}

void Call::give_values(std::span<const Handle> values) {
    std::vector<Slot> slots;
    for (const Handle value : values) {
        runtime_->observe(runtime_->handles().serial(value));
        slots.push_back(slot_of(value));
    }
    arguments_->give_all_stored(slots);
}

// Which id a thing has tells a script nothing, so it is not observed.
void Call::give_id(HostId id) {
    arguments_->give_id(static_cast<std::uint64_t>(id));
}

void Call::give_duration(Duration duration) {
    give_number(static_cast<double>(duration.in_microseconds()) / microseconds_per_millisecond);
}

} // namespace loopsim::js
