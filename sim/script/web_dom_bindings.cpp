// The steps that stand for a browser's events, observers and rendering.

#include "core/error.h"
#include "script/web_names.h"

#include <optional>
#include <string>

namespace loopsim::script {

namespace {

using scenario::Role;
using scenario::Value;
using web::EventLoop;
using web::Feature;
using web::TargetId;

/// Refuses the targets before `first_allowed`: the window, and perhaps the document.
NamedNode node_from(TargetId first_allowed, const Value& step, std::string_view key) {
    const Value* name = step.find(key);
    const NamedNode node(name, step, TargetId::none);
    if (node.id() < first_allowed) {
        throw InputError("`" + std::string(step.form->word) + "` needs an element, not `" +
                             std::string(name->text) + "`",
                         "name one of the elements under `dom`", name->position);
    }
    return node;
}

NamedNode element_of(const Value& step, std::string_view key = "target") {
    return node_from(TargetId{web::subject_of(TargetId::document) + 1}, step, key);
}

std::optional<std::int64_t> pixels_of(const Value& step, std::string_view key) {
    constexpr std::int64_t most = 1'000'000'000;
    const Value* pixels = step.find(key);
    if (pixels != nullptr && pixels->number > most) {
        throw InputError("a length is at most " + std::to_string(most) + " pixels", {},
                         pixels->position);
    }
    return pixels != nullptr ? std::optional(pixels->number) : std::nullopt;
}

Action add_event_listener(Lowering& lowering, const Value& step) {
    const Label type = event_type_of(lowering, step);
    return [type, target = NamedNode(step.find("target"), step),
            function = lowering.callback(step, std::string(step.text_of("type")) + " listener"),
            name = lowering.name(step.find("name")), capture = step.flag_of("capture"),
            once = step.flag_of("once"),
            signal = NamedTarget(lowering, step.find("signal"))](Activation& run) {
        run.bind(name, loop_of(run).events().add_listener(target(run), type, run.close(function),
                                                          {capture, once, signal(run)}));
    };
}

Action remove_event_listener(Lowering& lowering, const Value& step) {
    return [name = lowering.name(step.find("name"))](Activation& run) {
        loop_of(run).events().remove_listener(run.named(name));
    };
}

Action dispatch_event(Lowering& lowering, const Value& step) {
    const NamedNode target(step.find("target"), step);
    const web::DomEvent event{.type = event_type_of(lowering, step),
                              .target = target.id(),
                              .bubbles = step.flag_of("bubbles", true),
                              .is_trusted = false};
    return [target, event](Activation& run) {
        target.check(run);
        loop_of(run).events().dispatch(event);
    };
}

Action click(Lowering& /*lowering*/, const Value& step) {
    return
        [target = element_of(step)](Activation& run) { loop_of(run).events().click(target(run)); };
}

template <bool web::DomEvent::*Flag> Action set_event_flag(Lowering& lowering, const Value& step) {
    return [listener = lowering.provided(step)](Activation& run) {
        if (web::DomEvent* event =
                loop_of(run).events().find(web::DispatchId{run.argument(listener)})) {
            event->*Flag = true;
        }
    };
}

Action mutate(Lowering& /*lowering*/, const Value& step) {
    return [target = element_of(step)](Activation& run) {
        loop_of(run).mutation_observers().mutated(target(run), web::MutationKind::attributes);
    };
}

Action observe_mutations(Lowering& lowering, const Value& step) {
    return [target = node_from(TargetId::document, step, "target"),
            function = lowering.callback(step, "MutationObserver"),
            name = lowering.name(step.find("name")),
            subtree = step.flag_of("subtree")](Activation& run) {
        web::MutationObservers& observers = loop_of(run).mutation_observers();
        const HostId observer = observers.create(run.close(function));
        observers.observe(observer, target(run), {.attributes = true, .subtree = subtree});
        run.bind(name, observer);
    };
}

template <web::LayoutObserverKind Kind>
Action observe_layout(Lowering& lowering, const Value& step) {
    const bool is_resize = Kind == web::LayoutObserverKind::resize;
    return
        [target = element_of(step),
         function = lowering.callback(step, is_resize ? "ResizeObserver" : "IntersectionObserver"),
         name = lowering.name(step.find("name"))](Activation& run) {
            web::LayoutObservers& observers = loop_of(run).layout_observers();
            const HostId observer = observers.create(Kind, run.close(function));
            observers.observe(observer, target(run));
            run.bind(name, observer);
        };
}

Action disconnect(Lowering& lowering, const Value& step) {
    return [name = lowering.name(step.find("name"))](Activation& run) {
        loop_of(run).mutation_observers().destroy(run.named(name));
        loop_of(run).layout_observers().destroy(run.named(name));
    };
}

Action set_size(Lowering& /*lowering*/, const Value& step) {
    const std::optional<std::int64_t> width = pixels_of(step, "width");
    const std::optional<std::int64_t> height = pixels_of(step, "height");
    if (!width && !height) {
        throw InputError("`setSize` needs `width`, `height` or both", {}, step.position);
    }
    return [target = element_of(step), width, height](Activation& run) {
        EventLoop& loop = loop_of(run);
        if (width) {
            loop.tree().set_width(target(run), width);
        }
        if (height) {
            loop.tree().set_height(target(run), height);
        }
        // The style is an attribute.
        loop.mutation_observers().mutated(target(run), web::MutationKind::attributes);
    };
}

Action request_animation_frame(Lowering& lowering, const Value& step) {
    return [loop = LoopWith(Feature::animation_frames, step), function = lowering.callback(step),
            name = lowering.name(step.find("name"))](Activation& run) {
        run.bind(name, loop(run).rendering().request_animation_frame(run.close(function)));
    };
}

Action cancel_animation_frame(Lowering& lowering, const Value& step) {
    return [name = lowering.name(step.find("name"))](Activation& run) {
        loop_of(run).rendering().cancel_animation_frame(run.named(name));
    };
}

Action resize_to(Lowering& /*lowering*/, const Value& step) {
    return [loop = LoopWith(Feature::document, step), width = *pixels_of(step, "width")](
               Activation& run) { loop(run).rendering().resize_viewport(width); };
}

Action match_media(Lowering& lowering, const Value& step) {
    const std::int64_t width = *pixels_of(step, "minWidth");
    return [loop = LoopWith(Feature::document, step), width, function = lowering.callback(step),
            query = lowering.label("(min-width: " + std::to_string(width) + "px)"),
            change = lowering.label("change"),
            name = lowering.name(step.find("name"))](Activation& run) {
        const TargetId list = loop(run).rendering().match_media(query, width);
        run.bind(name, loop_of(run).events().add_listener(list, change, run.close(function)));
    };
}

Action scroll(Lowering& lowering, const Value& step) {
    return [loop = LoopWith(Feature::document, step), type = lowering.label("scroll"),
            target = NamedNode(step.find("target"), step, TargetId::document),
            shown = element_of(step, "show"), hidden = element_of(step, "hide")](Activation& run) {
        // Scrolling the viewport fires the event at the document.
        loop(run).rendering().queue_event(web::FrameStep::scroll,
                                          std::max(target(run), TargetId::document), type);
        if (shown.id() != TargetId::none) {
            loop_of(run).tree().set_in_view(shown(run), true);
        }
        if (hidden.id() != TargetId::none) {
            loop_of(run).tree().set_in_view(hidden(run), false);
        }
    };
}

Action animate(Lowering& lowering, const Value& step) {
    return [target = element_of(step), duration = StepDuration(lowering, step, "duration"),
            start = lowering.label("animationstart"),
            end = lowering.label("animationend")](Activation& run) {
        loop_of(run).rendering().animate(target(run), duration(run), start, end);
    };
}

Action visibility(Lowering& /*lowering*/, const Value& step) {
    return [loop = LoopWith(Feature::document, step), hides = step.text_of("state") == "hidden"](
               Activation& run) { loop(run).rendering().set_hidden(hides); };
}

} // namespace

std::vector<Binding> web_dom_bindings() {
    using web::DomEvent;
    return {
        {"addEventListener", Role::step, add_event_listener},
        {"removeEventListener", Role::step, remove_event_listener},
        {"dispatchEvent", Role::step, dispatch_event},
        {"click", Role::step, click},
        {"stopPropagation", Role::step, set_event_flag<&DomEvent::stops_propagation>},
        {"stopImmediatePropagation", Role::step,
         set_event_flag<&DomEvent::stops_immediate_propagation>},
        {"preventDefault", Role::step, set_event_flag<&DomEvent::is_canceled>},
        {"mutate", Role::step, mutate},
        {"observeMutations", Role::step, observe_mutations},
        {"observeResize", Role::step, observe_layout<web::LayoutObserverKind::resize>},
        {"observeIntersection", Role::step, observe_layout<web::LayoutObserverKind::intersection>},
        {"disconnect", Role::step, disconnect},
        {"setSize", Role::step, set_size},
        {"requestAnimationFrame", Role::step, request_animation_frame},
        {"cancelAnimationFrame", Role::step, cancel_animation_frame},
        {"resizeTo", Role::step, resize_to},
        {"matchMedia", Role::step, match_media},
        {"scroll", Role::step, scroll},
        {"animate", Role::step, animate},
        {"visibility", Role::step, visibility},
    };
}

} // namespace loopsim::script
