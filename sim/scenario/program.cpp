#include "scenario/program.h"

#include <stdexcept>

namespace loopsim::scenario {

const Value* Value::find(std::string_view key) const {
    for (const Value& field : items) {
        if (field.parameter != nullptr && field.parameter->key == key) {
            return &field;
        }
    }
    return nullptr;
}

const Value& Value::at(std::string_view key) const {
    const Value* field = find(key);
    if (field == nullptr) {
        throw std::logic_error("the field `" + std::string(key) + "` is not a required one");
    }
    return *field;
}

std::int64_t Value::number_of(std::string_view key, std::int64_t otherwise) const {
    const Value* field = find(key);
    return field != nullptr ? field->number : otherwise;
}

std::string_view Value::text_of(std::string_view key, std::string_view otherwise) const {
    const Value* field = find(key);
    return field != nullptr ? field->text : otherwise;
}

Duration Value::duration_of(std::string_view key, Duration otherwise) const {
    return Duration::microseconds(number_of(key, otherwise.in_microseconds()));
}

DurationRange Value::range() const {
    const Duration shortest = Duration::microseconds(number);
    return {shortest, items.empty() ? shortest : Duration::microseconds(items.front().number),
            shortest};
}

DurationRange Value::range_of(std::string_view key, const DurationRange& otherwise) const {
    const Value* field = find(key);
    return field != nullptr ? field->range() : otherwise;
}

bool Value::flag_of(std::string_view key, bool otherwise) const {
    return number_of(key, otherwise ? 1 : 0) != 0;
}

std::span<const Value> Value::items_of(std::string_view key) const {
    const Value* field = find(key);
    return field != nullptr ? field->items : std::span<const Value>{};
}

const std::vector<std::string>& Program::names(std::string_view kind) const {
    static const std::vector<std::string> none;
    for (const NameSpace& space : spaces) {
        if (space.kind == kind) {
            return space.names;
        }
    }
    return none;
}

} // namespace loopsim::scenario
