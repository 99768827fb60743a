// The element tree, its layout and its observers.

#include "js/script_runtime.h"
#include "js/snippet.h"
#include "js/web/natives.h"

#include <fmt/core.h>

#include <cmath>

namespace loopsim::js {

namespace {

web::Tree& tree_of(const Call& call) {
    return loop_of(call).tree();
}

void page_size(Call& call) {
    if (call.runtime().snippet().program().root.find("dom") != nullptr) {
        call.give_number(static_cast<double>(loop_of(call).events().target_count()));
    }
}

void create_node(Call& call) {
    const auto kind = call.flag(1) ? web::NodeKind::text : web::NodeKind::element;
    give_target(call, tree_of(call).create_node(call.label(0), kind));
}

std::optional<std::int64_t> length_at(const Call& call, std::size_t index) {
    return std::isnan(call.number(index)) ? std::nullopt : std::optional(call.integer(index));
}

void set_box(Call& call) {
    const web::TargetId node = target_at(call, 0);
    tree_of(call).set_width(node, length_at(call, 1));
    tree_of(call).set_height(node, length_at(call, 2));
    tree_of(call).set_displayed(node, call.flag(3));
}

web::Size size_at(const Call& call) {
    loop_of(call).layout_observers().layout_was_forced();
    return tree_of(call).size(target_at(call, 0));
}

void queue_frame_event(Call& call) {
    call.runtime().check_foreseen(loop_of(call).may_render(), "scrolling");
    const auto step =
        call.text(1).starts_with("scroll") ? web::FrameStep::scroll : web::FrameStep::animations;
    loop_of(call).rendering().queue_event(step, target_at(call, 0), call.label(1));
}

void animate(Call& call) {
    call.runtime().check_foreseen(loop_of(call).may_render(), "animate");
    loop_of(call).rendering().animate(target_at(call, 0), call.milliseconds(1), Label::none,
                                      call.label(2));
}

web::MutationObservers& mutations_of(const Call& call) {
    return loop_of(call).mutation_observers();
}

void give_observer(Call& call, HostId observer, std::size_t object) {
    call.give_id(observer);
    call.runtime().collector().bind(observer, call.value(object));
    collect_if_due(call);
}

void create_mutation_observer(Call& call) {
    give_observer(call, mutations_of(call).create(call.callback(0, "MutationObserver", 1)), 2);
}

void observe_mutations(Call& call) {
    constexpr std::size_t filter_size = 6;
    web::MutationOptions options{call.flag(2), call.flag(3), call.flag(4), call.flag(5)};
    if (call.number(filter_size) >= 0) {
        std::vector<Label>& filter = options.attribute_filter.emplace();
        while (std::ssize(filter) < call.integer(filter_size)) {
            filter.push_back(call.label(filter_size + 1 + filter.size()));
        }
    }
    mutations_of(call).observe(call.id(0), target_at(call, 1), options);
}

void mutated(Call& call) {
    const auto kind = static_cast<web::MutationKind>(call.integer(1));
    const Label attribute = kind == web::MutationKind::attributes ? call.label(2) : Label::none;
    mutations_of(call).mutated(target_at(call, 0), kind, attribute, call.value(3));
}

web::LayoutObservers& layout_of(const Call& call) {
    return loop_of(call).layout_observers();
}

void create_layout_observer(Call& call) {
    call.runtime().check_foreseen(loop_of(call).may_render(), call.text(0));
    const auto kind = call.text(0) == "ResizeObserver" ? web::LayoutObserverKind::resize
                                                       : web::LayoutObserverKind::intersection;
    give_observer(call, layout_of(call).create(kind, call.callback(1, call.text(0), 2)), 3);
}

void give_entries(Call& call, std::span<const web::LayoutEntry> entries) {
    std::string list;
    for (const web::LayoutEntry& entry : entries) {
        list += fmt::format("{}[{},{},{},{}]", list.empty() ? "" : ",",
                            static_cast<std::uint32_t>(entry.target), entry.size.width,
                            entry.size.height, entry.is_intersecting);
    }
    call.give_text("[" + list + "]");
}

constexpr Native table[] = {
    {"pageSize", page_size},
    {"beginPage", [](Call& call) { tree_of(call).begin_page(); }},
    {"endPage", [](Call& call) { tree_of(call).end_page(); }},
    {"targetName",
     [](Call& call) {
         call.give_text(call.host().labels().text(loop_of(call).events().name(target_at(call, 0))));
     }},
    {"parentOf",
     [](Call& call) { give_target(call, loop_of(call).events().parent(target_at(call, 0))); }},
    {"createNode", create_node},
    {"setParent",
     [](Call& call) { tree_of(call).set_parent(target_at(call, 0), target_at(call, 1)); }},
    {"setBox", set_box},
    {"setInView", [](Call& call) { tree_of(call).set_in_view(target_at(call, 0), call.flag(1)); }},
    {"width", [](Call& call) { call.give_number(static_cast<double>(size_at(call).width)); }},
    {"height", [](Call& call) { call.give_number(static_cast<double>(size_at(call).height)); }},
    {"isHidden", [](Call& call) { call.give_flag(loop_of(call).rendering().is_hidden()); }},
    {"queueFrameEvent", queue_frame_event},
    {"animate", animate},
    {"createMutationObserver", create_mutation_observer},
    {"observeMutations", observe_mutations},
    {"disconnectMutations", [](Call& call) { mutations_of(call).disconnect(call.id(0)); }},
    {"takeMutations",
     [](Call& call) { call.give_values(mutations_of(call).take_records(call.id(0))); }},
    {"deliveredMutations", [](Call& call) { call.give_values(mutations_of(call).delivered()); }},
    {"mutated", mutated},
    {"createLayoutObserver", create_layout_observer},
    {"observeLayout", [](Call& call) { layout_of(call).observe(call.id(0), target_at(call, 1)); }},
    {"unobserveLayout",
     [](Call& call) { layout_of(call).unobserve(call.id(0), target_at(call, 1)); }},
    {"disconnectLayout", [](Call& call) { layout_of(call).disconnect(call.id(0)); }},
    {"takeLayoutEntries",
     [](Call& call) { give_entries(call, layout_of(call).take_records(call.id(0))); }},
    {"deliveredLayoutEntries", [](Call& call) { give_entries(call, layout_of(call).delivered()); }},
};

} // namespace

std::span<const Native> page_natives() {
    return table;
}

} // namespace loopsim::js
