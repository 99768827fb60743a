// What a scenario's top level means in a browser: the page, its surroundings and other agents.

#include "core/error.h"
#include "script/web_names.h"
#include "script/web_queues.h"

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <utility>

namespace loopsim::script {

namespace {

using scenario::Value;
using web::EventLoop;
using web::Source;
using web::TargetId;

struct Agent {
    Label name = Label::none;
    web::AgentKind kind = web::AgentKind::window;
    Callback script{};
    std::optional<StepDuration> start{};
};

struct Element {
    Label name = Label::none;
    TargetId parent = TargetId::none;
};

struct Document {
    Label name = Label::none;
    Callback script{};
};

struct OutsideTask {
    StepDuration at;
    Source source;
    Callback callback;
    web::DocumentId document;
};

struct UserEvent {
    StepDuration at;
    Label type;
    TargetId target;
    SourcePosition position;
};

/// Agents, elements and documents are in the order of their names' slots.
struct Plan {
    web::LoopSettings settings;
    web::QueueLayout queues;
    std::vector<Agent> agents{};
    std::vector<Element> elements{};
    std::vector<Document> documents{};
    std::vector<OutsideTask> tasks{};
    std::vector<UserEvent> input{};
    web::Page page{};
    bool is_hidden = false;
};

web::RenderOpportunities opportunities_of(const Value* render) {
    constexpr std::int64_t highest_rate = 1000;
    if (render == nullptr) {
        return {};
    }
    const bool is_enabled = render->flag_of("enabled", true);
    const Value* hz = render->find("hz");
    const Value* at = render->find("at");
    if ((hz != nullptr && at != nullptr) || (!is_enabled && (hz != nullptr || at != nullptr))) {
        throw InputError("`render` takes only one of `hz`, `at` and `false`", {}, render->position);
    }
    if (hz != nullptr && (hz->number < 1 || hz->number > highest_rate)) {
        throw InputError("`hz` is from 1 to " + std::to_string(highest_rate),
                         "for no frames at all, write `render: false`", hz->position);
    }
    if (is_enabled && at == nullptr) {
        return {.hz = render->number_of("hz", web::RenderOpportunities{}.hz)};
    }
    std::vector<Time> times;
    for (const Value& time : render->items_of("at")) {
        times.emplace_back(Duration::microseconds(time.number));
    }
    std::sort(times.begin(), times.end());
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return {0, std::make_shared<const std::vector<Time>>(std::move(times))};
}

/// Finds out which choices could matter to the program; see LoopSettings.
void survey(const Value& value, web::LoopSettings& settings) {
    static constexpr std::array<std::string_view, 10> asks_for_frames{"requestAnimationFrame",
                                                                      "mutate",
                                                                      "setSize",
                                                                      "observeResize",
                                                                      "observeIntersection",
                                                                      "resizeTo",
                                                                      "scroll",
                                                                      "animate",
                                                                      "input",
                                                                      "part"};
    if (value.form != nullptr) {
        const std::string_view word = value.form->word;
        const bool asks_for_frame = std::find(asks_for_frames.begin(), asks_for_frames.end(),
                                              word) != asks_for_frames.end();
        const bool only_paints = word == "mutate" || word == "setSize" || word == "part";
        settings.may_render |= asks_for_frame;
        settings.render.are_observable |=
            (asks_for_frame && !only_paints) || word == "requestIdleCallback";
        settings.may_resize |= word == "resizeTo";
        settings.timers_have_rivals |= word == "requestIdleCallback" || word == "queue" ||
                                       word == "abortSignal" || word == "spinEventLoop" ||
                                       source_of(value.find("source")) == Source::timer;
    }
    for (const Value& item : value.items) {
        survey(item, settings);
    }
}

web::LoopSettings settings_of(const scenario::Program& program) {
    // JavaScript reaches an API by its name, unless it computes one.
    const std::string_view code =
        program.javascript ? std::string_view(program.javascript->source.text) : std::string_view{};
    const auto mentions = [&](std::initializer_list<std::string_view> words) {
        return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
            return code.find(word) != std::string_view::npos;
        });
    };
    const bool could_do_anything =
        mentions({"eval", "Function", "Reflect", "window[", "globalThis[", "self[", "this["});
    web::LoopSettings settings{
        .host = program.host.kind,
        .render = opportunities_of(program.root.find("render")),
        .timers_have_rivals = could_do_anything || mentions({"Idle", "AbortSignal"}),
        .may_render = could_do_anything || mentions({"document", "Animation", "animate", "Observer",
                                                     "scroll", "resize", "Idle"}),
        .may_resize = program.javascript.has_value()};
    settings.render.are_observable =
        could_do_anything || mentions({"Animation", "animate", "ResizeObserver",
                                       "IntersectionObserver", "scroll", "resize", "Idle"});
    survey(program.root, settings);
    return settings;
}

Callback script_of(Lowering& lowering, const Value& record, std::string_view name) {
    const Value* script = record.find("script");
    return script != nullptr ? lowering.top_level(lowering.function(*script, name))
                             : web::named(lowering.label(name));
}

void plan_agents(Lowering& lowering, Plan& plan) {
    plan.agents.resize(std::max<std::size_t>(1, lowering.program().names("agent").size()));
    for (const Value& name : lowering.program().root.items_of("agents")) {
        const Value& agent = name.items.front();
        plan.agents[static_cast<std::size_t>(name.number)] = {
            lowering.label(name.text, name.position),
            static_cast<web::AgentKind>(agent.number_of("kind")),
            script_of(lowering, agent, "script"), StepDuration(lowering, agent, "at")};
    }
}

void plan_documents(Lowering& lowering, Plan& plan) {
    plan.documents.resize(lowering.program().names("document").size());
    for (const Value& name : lowering.program().root.items_of("documents")) {
        plan.documents[static_cast<std::size_t>(name.number)] = {
            lowering.label(name.text, name.position),
            script_of(lowering, name.items.front(), "script of " + std::string(name.text))};
    }
}

void plan_elements(Lowering& lowering, std::span<const Value> siblings, TargetId parent,
                   Plan& plan) {
    for (const Value& element : siblings) {
        plan.elements[static_cast<std::size_t>(element.number)] = {
            lowering.label(element.text, element.position), parent};
        plan_elements(lowering, element.items, static_cast<TargetId>(element.number), plan);
    }
}

void plan_arrivals(Lowering& lowering, Plan& plan) {
    const Value& root = lowering.program().root;
    for (const Value& task : root.items_of("tasks")) {
        const Value* document = task.find("document");
        plan.tasks.push_back(
            {StepDuration(lowering, task, "at"), source_of(task.find("source")),
             lowering.top_level(lowering.callback(task)),
             document != nullptr ? document_of(*document) : web::DocumentId::main});
    }
    for (const Value& event : root.items_of("input")) {
        const Label type = event_type_of(lowering, event);
        const TargetId usual =
            type == lowering.label("resize") ? TargetId::window : TargetId::document;
        plan.input.push_back({StepDuration(lowering, event, "at"), type,
                              NamedNode(event.find("target"), event, usual).id(), event.position});
    }
}

web::PagePart page_part_of(Lowering& lowering, const Value& part) {
    using Kind = web::PagePart::Kind;
    const Value* markup = part.find("markup");
    const bool is_script = part.find("do") != nullptr;
    if (is_script == (markup != nullptr) || (!is_script && part.find("script") != nullptr)) {
        throw InputError("a part of the `page` is either markup or a script",
                         "write `{markup: NAME}`, or `{script: async, takes: 20, do: […]}`",
                         part.position);
    }
    const std::optional<DurationRange> takes =
        part.find("takes") != nullptr ? std::optional(part.range_of("takes")) : std::nullopt;
    if (!is_script) {
        return {Kind::markup, web::named(lowering.label(markup->text, markup->position)), takes};
    }
    const std::string cause = std::string(part.text_of("script", "blocking")) + " script";
    return {static_cast<Kind>(static_cast<std::int64_t>(Kind::blocking_script) +
                              part.number_of("script")),
            lowering.top_level(lowering.callback(part, cause)), takes};
}

web::Page page_of(Lowering& lowering) {
    const Value* page = lowering.program().root.find("page");
    if (page == nullptr) {
        return nullptr;
    }
    std::vector<web::PagePart> parts;
    for (const Value& part : page->items) {
        parts.push_back(page_part_of(lowering, part));
    }
    return std::make_shared<const std::vector<web::PagePart>>(std::move(parts));
}

void set_up_agent(const Plan& plan, const Agent& agent, World& world) {
    web::LoopSettings settings = plan.settings;
    settings.kind = agent.kind;
    world.add_agent<EventLoop>(agent.name, settings, plan.queues).start(agent.script);
}

void set_up_page(const Plan& plan, EventLoop& loop) {
    const std::size_t first_element = loop.events().target_count();
    for (std::size_t index = first_element; index < plan.elements.size(); ++index) {
        loop.tree().create_node(plan.elements[index].name);
    }
    for (std::size_t index = first_element; index < plan.elements.size(); ++index) {
        loop.tree().set_parent(static_cast<TargetId>(index), plan.elements[index].parent);
    }
    loop.rendering().set_hidden(plan.is_hidden);
    for (const Document& document : plan.documents) {
        loop.add_document(document.name, document.script);
    }
    if (plan.page) {
        loop.page_load().start(plan.page);
    }
}

/// Any of these times may be a range, and so a choice.
void set_up_arrivals(const Plan& plan, World& world) {
    auto& loop = static_cast<EventLoop&>(world.host(AgentId::main));
    for (std::uint32_t index = 0; index < plan.agents.size(); ++index) {
        if (const auto& start = plan.agents[index].start; start && index != 0) {
            static_cast<EventLoop&>(world.host(AgentId{index})).put_off_start(Time((*start)(loop)));
        }
    }
    for (const OutsideTask& task : plan.tasks) {
        loop.queue_task_at(Time(task.at(loop)), task.source, task.callback, task.document);
    }
    for (const UserEvent& event : plan.input) {
        loop.input_at(Time(event.at(loop)), event.type, event.target, event.position);
    }
}

} // namespace

Setup lower_web_setup(Lowering& lowering) {
    const scenario::Program& program = lowering.program();
    Plan plan{.settings = settings_of(program),
              .queues = queue_layout_of(lowering),
              .page = page_of(lowering),
              .is_hidden = program.root.text_of("visibility") == "hidden"};
    plan.elements.resize(program.names("element").size());
    plan_elements(lowering, program.root.items_of("dom"), TargetId::document, plan);
    plan_agents(lowering, plan);
    plan_documents(lowering, plan);
    plan_arrivals(lowering, plan);
    return [plan = std::move(plan)](World& world, Callback main) {
        for (const Agent& agent : plan.agents) {
            set_up_agent(plan, &agent == plan.agents.data() ? Agent{.script = main} : agent, world);
        }
        set_up_page(plan, static_cast<EventLoop&>(world.host(AgentId::main)));
        world.begin_with([&plan](World& begun) { set_up_arrivals(plan, begun); });
    };
}

} // namespace loopsim::script
