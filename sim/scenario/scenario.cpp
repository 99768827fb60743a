#include "scenario/scenario.h"

#include "core/limits.h"
#include "core/text.h"
#include "scenario/checker.h"
#include "scenario/document.h"
#include "scenario/js_key.h"
#include "scenario/language.h"

#include <fmt/core.h>

#include <algorithm>

namespace loopsim::scenario {
namespace {

Document parse(const SourceFile& source) {
    const std::string_view text = trimmed(source.text);
    if (text.starts_with("```")) {
        throw InputError("this is a Markdown code fence", "remove it, and the one that closes it",
                         PositionFinder(source.text).at(source.text.find('`')));
    }
    Document document;
    if (!text.empty()) {
        // JSON is also YAML, but its own parser is many times faster and knows all its escapes.
        const bool as_json =
            lower_case(source.path).ends_with(".json") || (text.starts_with('{') && is_json(text));
        document = as_json ? read_json(source.text) : read_yaml(source.text);
    }
    const Node& root = document.root;
    if (root.is_null()) {
        throw InputError("the scenario is empty", "`loopsim new FILE` writes one to start from",
                         {1, 1});
    }
    if (root.shape != Shape::map) {
        throw InputError("a scenario is a map with keys such as `script`",
                         root.shape == Shape::list
                             ? "put `script:` above these steps"
                             : "JavaScript goes in a .js file, or under `js: |` in a scenario",
                         root.position);
    }
    return document;
}

const Node* find_value(const Node& map, std::string_view key) {
    for (std::size_t entry = 0; entry < map.entries(); ++entry) {
        if (is_word(map.key(entry).text(), key)) {
            return &map.value(entry);
        }
    }
    return nullptr;
}

bool is_among(std::string_view name, const std::vector<HostName>& hosts) {
    return std::any_of(hosts.begin(), hosts.end(),
                       [&](const HostName& host) { return host.text == name; });
}

/// A mistyped name counts as the nearest one, so that the rest is checked as its author meant it.
std::vector<HostName> hosts_named(const Node& value, Problems& problems) {
    const std::vector<std::string_view> known(host_names().begin(), host_names().end());
    if (value.as_list().empty()) {
        problems.add(value.position, "`host` lists no host",
                     "name one, or leave `host` out for the default, `browser`");
    }
    std::vector<HostName> hosts;
    for (const Node& item : value.as_list()) {
        if (item.shape != Shape::scalar) {
            continue;
        }
        const std::string_view name = nearest_word(trimmed(item.text()), known);
        if (!is_among(name, hosts)) {
            hosts.push_back(parse_host_name(name));
        } else if (is_word(item.text(), name)) {
            problems.add(item.position, fmt::format("the host {} is listed twice", name));
        }
    }
    return hosts;
}

std::vector<std::string> lines_of(const Value& list) {
    std::vector<std::string> lines;
    lines.reserve(list.items.size());
    for (const Value& line : list.items) {
        lines.emplace_back(line.text);
    }
    return lines;
}

/// Each key that `expect` gives replaces what `expectation` holds.
void overlay(Expectation& expectation, const Value& expect, Problems& problems) {
    expectation.position = expect.position;
    if (const Value* log = expect.find("log")) {
        expectation.log = lines_of(*log);
    }
    if (const Value* before = expect.find("before")) {
        expectation.before.clear();
        for (const Value& pair : before->items) {
            if (pair.items.size() == 2) {
                expectation.before.emplace_back(pair.items[0].text, pair.items[1].text);
            } else {
                problems.add(pair.position, "each item of `before` is a pair of lines",
                             "write `[[first, second], [second, third]]`");
            }
        }
    }
    if (const Value* failures = expect.find("failures")) {
        expectation.failures = lines_of(*failures);
    }
    if (const Value* one_of = expect.find("oneOf")) {
        expectation.one_of.emplace();
        for (const Value& log : one_of->items) {
            expectation.one_of->push_back(lines_of(log));
        }
    }
}

Expectation expectation_for(const Value& expect, const HostName& host,
                            const std::vector<HostName>& listed, Problems& problems) {
    Expectation expectation;
    overlay(expectation, expect, problems);
    for (const Value& field : expect.items) {
        if (field.type != Type::record) {
            continue;
        }
        const std::string_view name = field.parameter->key;
        Expectation other_host;
        overlay(name == host.text ? expectation : other_host, field, problems);
        if (!is_among(name, listed)) {
            problems.add(field.position,
                         fmt::format("this is expected of {}, which `host` does not list", name),
                         "add it to `host`, or it would never be tested");
        }
    }
    return expectation;
}

} // namespace

struct Scenario::Parsed {
    Document document;
    std::vector<HostName> hosts{};
    std::optional<JavaScript> javascript{};
    /// Those that no host escapes.
    Problems problems{};
};

Scenario::Scenario(const SourceFile& source, const FileReader& read_file)
    : parsed_(std::make_unique<Parsed>(Parsed{parse(source)})) {
    const Node& root = parsed_->document.root;
    if (const Node* host = find_value(root, "host")) {
        parsed_->hosts = hosts_named(*host, parsed_->problems);
    }
    if (const Node* js = find_value(root, "js"); js != nullptr && js->shape == Shape::scalar) {
        try {
            parsed_->javascript = read_javascript(*js, source, read_file);
        } catch (const InputError& error) {
            parsed_->problems.add(js->position, error);
        }
    }
}

Scenario::~Scenario() = default;

const std::vector<HostName>& Scenario::hosts() const {
    return parsed_->hosts;
}

const std::optional<JavaScript>& Scenario::javascript() const {
    return parsed_->javascript;
}

Program Scenario::check(const HostName& host) const {
    Problems problems = parsed_->problems;
    Program program = check_document(parsed_->document.root, host, problems);
    if (program.root.find("js") != nullptr) {
        report_steps_beside_javascript(program.root, problems);
    }
    if (program.root.duration_of("slack") > loopsim::limits::most_slack) {
        problems.add(program.root.at("slack").position,
                     "`slack` is past its limit, " + to_text(loopsim::limits::most_slack));
    }
    if (const Value* expect = program.root.find("expect")) {
        program.expectation = expectation_for(*expect, host, parsed_->hosts, problems);
    }
    problems.throw_if_any();
    program.javascript = parsed_->javascript;
    return program;
}

} // namespace loopsim::scenario
