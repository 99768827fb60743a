#include "script/web_names.h"

#include "core/error.h"
#include "core/text.h"

#include <algorithm>
#include <string>

namespace loopsim::script {

using scenario::Value;

// An element's slot is its TargetId: the names start with window and document, as the targets do.
NamedNode::NamedNode(const Value* name, const Value& step, web::TargetId otherwise)
    : id_(name != nullptr ? static_cast<web::TargetId>(name->number) : otherwise),
      position_(name != nullptr ? name->position : step.position) {}

void NamedNode::check_reach(const web::EventLoop& loop) const {
    loop.require(web::Feature::document, "document", position_);
    if (id_ != web::TargetId::document) {
        throw InputError("a cross-origin frame cannot reach the page's elements",
                         "ask the page with `postMessage: {to: main, do: …}`", position_);
    }
}

NamedTarget::NamedTarget(Lowering& lowering, const Value* name) {
    if (name != nullptr) {
        *this = NamedTarget(lowering, *name, *name->parameter);
    }
}

NamedTarget::NamedTarget(Lowering& lowering, Value name, const scenario::Parameter& parameter)
    : description_(std::string(parameter.space) + " `" + std::string(name.text) + "`"),
      position_(name.position) {
    name.parameter = &parameter;
    slot_ = lowering.name(&name);
}

web::TargetId NamedTarget::operator()(Activation& run) const {
    if (slot_ == NameSlot::none) {
        return web::TargetId::none;
    }
    const web::TargetId target = web::target_id(run.named(slot_));
    if (target == web::TargetId::none) {
        throw InputError("this agent has not made the " + description_ + " yet",
                         "put the step that makes it earlier, in the same agent", position_);
    }
    return target;
}

web::Source standard_source(std::string_view name) {
    const auto names = web::source_names();
    const auto found = std::find(names.begin(), names.end(), lower_case(name));
    return found != names.end() ? static_cast<web::Source>(found - names.begin())
                                : web::Source::first_own;
}

web::Source source_of(const Value* name) {
    if (name == nullptr) {
        return web::Source::dom_manipulation;
    }
    const web::Source source = standard_source(name->text);
    return source != web::Source::first_own
               ? source
               : static_cast<web::Source>(static_cast<std::int64_t>(source) + name->number);
}

web::DocumentId document_of(const Value& name) {
    return static_cast<web::DocumentId>(name.number + 1);
}

Label event_type_of(Lowering& lowering, const Value& step) {
    const Value& type = step.at("type");
    const std::string_view typed = trimmed(type.text);
    if (typed.empty()) {
        throw InputError("an event's `type` cannot be empty", {}, type.position);
    }
    for (const std::string_view known : type.parameter->words) {
        if (known != typed && lower_case(known) == lower_case(typed)) {
            throw InputError("the browser fires no `" + std::string(typed) +
                                 "`: letter case matters in an event's type",
                             "did you mean `" + std::string(known) + "`?", type.position);
        }
    }
    return lowering.label(typed);
}

} // namespace loopsim::script
