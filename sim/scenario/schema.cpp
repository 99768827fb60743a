#include "scenario/language.h"
#include "scenario/manual.h"
#include "scenario/unknown_words.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace loopsim::scenario {
namespace {

using Json = nlohmann::ordered_json;

/// The types that are the same wherever they are used.
constexpr std::string_view fixed_definitions = R"json({
    "text": {"type": ["string", "number", "boolean", "null"]},
    "name": {"type": ["string", "number", "boolean"], "minLength": 1},
    "time": {
        "type": ["number", "string"],
        "minimum": 0,
        "pattern": "^\\s*([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?\\s*([mMuUµμ]?[sS])?\\s*$",
        "examples": [5, "5ms", "2s", "250us"]
    },
    "duration": {
    "type": ["number", "string"],
    "minimum": 0,
    "pattern": "^\\s*([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?\\s*([mMuUµμ]?[sS])?\\s*(\\.\\.\\s*[0-9]+\\.?[0-9]*([eE][-+]?[0-9]+)?\\s*([mMuUµμ]?[sS])?\\s*)?$",
    "examples": [5, "5ms", "2s", "10..200"]
  },
  "integer": {"type": ["integer", "string"], "pattern": "^\\s*[-+]?[0-9][0-9_]*\\s*$"},
    "count": {"type": ["integer", "string"], "minimum": 0, "pattern": "^\\s*\\+?[0-9][0-9_]*\\s*$"},
    "test": {
        "type": "string",
        "pattern": "^[^<>=!]+([<>]=?|[=!]==?)[^<>=!]+$",
        "examples": ["n < 3"]
    },
    "tree": {"type": ["object", "null"], "additionalProperties": {"$ref": "#/definitions/tree"}},
    "promise": {"anyOf": [{"$ref": "#/definitions/name"}, {"$ref": "#/definitions/chain"}]}
})json";

Json reference(std::string_view name) {
    return {{"$ref", "#/definitions/" + std::string(name)}};
}

Json any_of(Json choices) {
    return choices.size() == 1 ? choices.front() : Json{{"anyOf", std::move(choices)}};
}

/// Draft 7 ignores whatever stands beside a `$ref`.
Json described(std::string_view about, const Json& schema) {
    Json result{{"description", about}};
    result.update(schema.contains("$ref") ? Json{{"allOf", Json::array({schema})}} : schema);
    return result;
}

/// Two families of hosts may each declare the same word.
void add_meaning(Json& properties, std::string_view word, const Json& schema) {
    Json& known = properties[std::string(word)];
    if (known.is_null()) {
        known = schema;
    } else if (known != schema) {
        known =
            Json{{"description", known["description"]}, {"anyOf", Json::array({known, schema})}};
    }
}

std::string about_with_hosts(const Form& form) {
    std::string about(form.about);
    if (form.hosts != Hosts::all || form.since_node != oldest_node) {
        about += " On " + hosts_text(form.hosts, form.since_node) + ".";
    }
    return about;
}

class SchemaWriter {
public:
    Json write() {
        Json keys{
            {"$schema", described("Where an editor finds this schema.", {{"type", "string"}})}};
        for (const Hosts family : {Hosts::web, Hosts::node}) {
            for (const Parameter& parameter : top_level_form(family).parameters) {
                add_meaning(keys, parameter.key, described(parameter.about, value(parameter)));
            }
        }
        Json steps = list_of_forms(Place::body, "steps");
        Json chain = list_of_forms(Place::chain, "chain");
        definitions_["steps"] = std::move(steps);
        definitions_["chain"] = std::move(chain);
        return {{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "loopsim scenario"},
                {"description", "An asynchronous program, and the event loop to run it on."},
                {"type", "object"},
                {"properties", keys},
                {"patternProperties", {{"^x-", {{"description", "A place to define anchors."}}}}},
                {"additionalProperties", false},
                {"definitions", definitions_}};
    }

private:
    Json list_of_forms(Place place, std::string_view name) {
        Json bare_words = Json::array();
        Json properties = Json::object();
        for (const Form* form : all_forms()) {
            if (!belongs(*form, place)) {
                continue;
            }
            add_meaning(properties, form->word,
                        described(about_with_hosts(*form), argument(*form)));
            if (may_be_bare(*form)) {
                bare_words.push_back(described(about_with_hosts(*form), {{"const", form->word}}));
            }
        }
        const Json keyed{{"type", "object"},
                         {"minProperties", 1},
                         {"maxProperties", 1},
                         {"properties", properties},
                         {"additionalProperties", false}};
        const Json bare{{"type", "string"}, {"anyOf", bare_words}};
        return {{"type", "array"}, {"items", any_of(Json::array({keyed, bare, reference(name)}))}};
    }

    Json argument(const Form& form) {
        Json choices = Json::array();
        if (has_short_form(form)) {
            Json first = value(form.parameters.front());
            // A map is always read as the form's own keys.
            const bool takes_maps =
                form.parameters.front().type == Type::list && !hides_its_key(form);
            choices.push_back(takes_maps ? Json{{"not", {{"type", "object"}}}, {"allOf", {first}}}
                                         : first);
        }
        if (!form.parameters.empty() && !hides_its_key(form)) {
            choices.push_back(keyed_map(form));
        }
        if (may_be_bare(form)) {
            choices.push_back({{"type", "null"}});
        }
        return any_of(choices);
    }

    Json keyed_map(const Form& form) {
        Json map{
            {"type", "object"}, {"properties", Json::object()}, {"additionalProperties", false}};
        for (const Parameter& parameter : form.parameters) {
            const std::string key(parameter.key);
            map["properties"][key] = described(parameter.about, value(parameter));
            if (parameter.is_required) {
                map["required"].push_back(key);
            }
        }
        return map;
    }

    /// A record is defined once, however many keys take it, and may hold itself.
    Json record(const Form& form) {
        const auto known = std::find_if(records_.begin(), records_.end(),
                                        [&](const auto& entry) { return entry.first == &form; });
        if (known != records_.end()) {
            return reference(known->second);
        }
        std::string name = std::string(form.word) + "-record";
        std::replace(name.begin(), name.end(), ' ', '-');
        for (int copy = 2; definitions_.contains(name); ++copy) {
            name = name.substr(0, name.rfind("-record")) + "-record-" + std::to_string(copy);
        }
        records_.emplace_back(&form, name);
        definitions_[name] = nullptr;
        Json schema = argument(form);
        definitions_[name] = std::move(schema);
        return reference(name);
    }

    Json list(const Parameter& element) {
        const Json item = value(element);
        const Json many{{"type", "array"}, {"items", item}};
        if (element.type == Type::list) {
            return {{"type", "array"},
                    {"items", {{"type", "array"}, {"items", value(*element.element)}}}};
        }
        return any_of(Json::array({many, item}));
    }

    Json value(const Parameter& parameter) {
        switch (parameter.type) {
        case Type::word:
            return {{"enum", parameter.words}};
        case Type::flag:
            return {{"type", "boolean"}};
        case Type::time:
            return reference("time");
        case Type::duration:
            return reference("duration");
        case Type::count:
            return reference("count");
        case Type::integer:
            return reference("integer");
        case Type::test:
            return reference("test");
        case Type::tree:
            return reference("tree");
        case Type::block:
        case Type::body:
            return reference("steps");
        case Type::promise:
            return reference("promise");
        case Type::promises:
            return {{"type", "array"}, {"items", reference("promise")}};
        case Type::assignments:
            return {{"type", "object"}, {"additionalProperties", reference("integer")}};
        case Type::named:
            return {{"type", "object"}, {"additionalProperties", value(*parameter.element)}};
        case Type::record:
            return record(*parameter.form);
        case Type::list:
            return list(*parameter.element);
        default:
            break;
        }
        const bool is_name = parameter.type == Type::declares || parameter.type == Type::refers;
        const Json free = reference(is_name ? "name" : "text");
        return parameter.words.empty() ? free
                                       : any_of(Json::array({{{"enum", parameter.words}}, free}));
    }

    Json definitions_ = Json::parse(fixed_definitions);
    std::vector<std::pair<const Form*, std::string>> records_;
};

} // namespace

std::string json_schema() {
    return SchemaWriter().write().dump(2) + "\n";
}

} // namespace loopsim::scenario
