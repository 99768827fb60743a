#include "any_scenario.h"

#include "scenario/language.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>

namespace loopsim::testing {

namespace {

using scenario::Form;
using scenario::Parameter;
using scenario::Role;
using scenario::Type;
using Words = std::vector<std::string>;

class Writer {
public:
    Writer(std::uint64_t seed, const HostName& host, Size size)
        : random_(seed), host_(host), is_large_(size == Size::large) {}

    AnyScenario write() {
        for (const Parameter& key :
             scenario::top_level_form(scenario::family_of(host_)).parameters) {
            static const std::set<std::string_view> drawn{"tasks",  "input", "render", "visibility",
                                                          "queues", "page",  "type",   "until"};
            if (drawn.contains(key.key) && below(9) == 0) {
                keys_[key.key] = value(key);
            }
        }
        Words steps{log()};
        for (budget_ = is_large_ ? 8 : 5; budget_ > 0;) {
            steps.push_back(step(Role::step));
        }
        steps.insert(steps.begin(), preamble_.begin(), preamble_.end());
        result_.text = "script: " + listed(steps) + "\n";
        for (const auto& [key, text] : keys_) {
            result_.text += fmt::format("{}: {}\n", key, text);
        }
        return result_;
    }

private:
    std::size_t below(std::size_t bound) { return random_() % bound; }
    template <class Item> Item pick(const std::vector<Item>& items) {
        return items[below(items.size())];
    }
    static std::string listed(const Words& items) {
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    std::string log() {
        return below(8) == 0 ? "{log: 'n is ${n}'}, {add: {n: 1}}"
                             : fmt::format("{{log: L{}}}", ++names_);
    }

    std::vector<const Form*> forms(Role role) const {
        std::vector<const Form*> usable;
        for (const Form* form : scenario::all_forms()) {
            const bool is_provided =
                std::find(provided_.begin(), provided_.end(), form->needs) != provided_.end();
            if (form->role == role && scenario::is_on(*form, host_) &&
                (form->needs.empty() || is_provided)) {
                // Few places allow the one, and most steps need something else to race with.
                const bool waits =
                    form->word == "setTimeout" || form->word == "promise" || form->word == "fetch";
                usable.insert(usable.end(), !form->needs.empty() ? 12 : waits ? 6 : 1, form);
            }
        }
        return usable;
    }

    std::string step(Role role) { return step(*pick(forms(role))); }

    std::string step(const Form& form, std::string_view declares = {}) {
        --budget_;
        result_.forms.insert(&form);
        if (form.word == "setInterval") {
            const std::string name =
                declared_["callback"].emplace_back(fmt::format("name{}", ++names_));
            const std::string delay = value(form.parameters.back());
            return fmt::format(
                "{{setInterval: {{name: {0}, delay: {1}, do: [add: {{{0}: 1}}, if: {{test: {0} >= "
                "2, do: [clearInterval: {0}], else: {2}}}, log: {0}]}}}}",
                name, delay, steps());
        }
        if (form.parameters.empty()) {
            return std::string(form.word);
        }
        return fmt::format("{{{}: {}}}", form.word,
                           scenario::hides_its_key(form) ? value(form.parameters.front())
                                                         : fields(form, declares));
    }

    std::string fields(const Form& form, std::string_view declares = {}) {
        Words given;
        for (const Parameter& parameter : form.parameters) {
            const bool is_asked_for =
                parameter.type == Type::declares && parameter.space == declares;
            if (parameter.is_required || is_asked_for ||
                below(parameter.type == Type::refers ? 4 : 2) == 0) {
                given.push_back(fmt::format("{}: {}", parameter.key, value(parameter)));
            }
        }
        return fmt::format("{{{}}}", fmt::join(given, ", "));
    }

    std::string steps(std::string_view provides = {}) {
        provided_.push_back(provides);
        Words all{log()};
        while (budget_ > 0 && below(2) == 0) {
            all.push_back(step(Role::step));
        }
        provided_.pop_back();
        return listed(all);
    }

    std::string chain() {
        return budget_ <= 0 ? "[{fetch: 1..2}]" : listed({step(Role::source), step(Role::link)});
    }

    /// Declares one first, if need be.
    std::string name_in(std::string_view space) {
        if (space == "element") {
            keys_["dom"] = "{outer: {inner: {}}}";
            return pick<std::string>({"outer", "inner"});
        }
        static const std::map<std::string_view, std::string_view> top_level{
            {"agent", "agents"}, {"document", "documents"}, {"function", "functions"}};
        if (const auto key = top_level.find(space); key != top_level.end()) {
            if (keys_.try_emplace(key->second).second) {
                const std::string body = steps();
                keys_[key->second] = fmt::format(
                    "{{other: {}}}", space == "function" ? body : "{script: " + body + "}");
            }
            return "other";
        }
        if (declared_[space].empty() && space == "promise") {
            preamble_.emplace_back("{promise: [{new: []}, {name: gate}]}");
            declared_[space].emplace_back("gate");
        }
        if (declared_[space].empty() && declaring_.insert(space).second) {
            std::vector<const Form*> declarers = forms(Role::step);
            std::erase_if(declarers, [&](const Form* form) {
                return !form->needs.empty() ||
                       std::none_of(form->parameters.begin(), form->parameters.end(),
                                    [&](const Parameter& each) {
                                        return each.type == Type::declares && each.space == space;
                                    });
            });
            if (!declarers.empty()) {
                preamble_.push_back(step(*pick(declarers), space));
            }
        }
        return declared_[space].empty() ? "nothing" : pick(declared_[space]);
    }

    std::string value(const Parameter& parameter) {
        switch (parameter.type) {
        case Type::text:
            return pick<std::string>({"click", "click", "scroll", "resize", "message", "error",
                                      "animationend", "visibilitychange"});
        case Type::template_text:
            return fmt::format("L{}", ++names_);
        case Type::time:
            return pick<std::string>({"0", "1", "2", "17"});
        case Type::duration:
            if (is_large_ && below(2) == 0) {
                return pick<std::string>({"0..100", "1..2s", "10..40", "30..31"});
            }
            return pick<std::string>(
                {"0", "0.5", "1", "2", "3", "17", "0..2", "1..3", "2..3", "15..17"});
        case Type::count:
        case Type::integer:
            return pick<std::string>({"1", "2", parameter.key == "times" ? "2" : "900"});
        case Type::flag:
            return pick<std::string>({"true", "false"});
        case Type::word:
            return std::string(pick(parameter.words));
        case Type::declares:
            if (parameter.key == "into" || parameter.key == "source") {
                return parameter.key == "into" ? "n"
                                               : pick<std::string>({"networking", "timer", "own"});
            }
            return declared_[parameter.space].emplace_back(fmt::format("name{}", ++names_));
        case Type::refers:
            return name_in(parameter.space);
        case Type::block:
        case Type::body:
            return steps(parameter.provides);
        case Type::promise:
            return chain();
        case Type::promises:
            return listed({chain(), chain()});
        case Type::test:
            return "n == 1";
        case Type::assignments:
            return "{n: 1}";
        case Type::list:
            return listed({value(*parameter.element)});
        case Type::named:
            return "{own: " + value(*parameter.element) + "}";
        default:
            return fields(*parameter.form);
        }
    }

    std::mt19937_64 random_;
    const HostName& host_;
    bool is_large_;
    AnyScenario result_;
    std::map<std::string_view, std::string> keys_;
    Words preamble_;
    std::map<std::string_view, Words> declared_;
    std::set<std::string_view> declaring_;
    std::vector<std::string_view> provided_;
    int budget_ = 1;
    int names_ = 0;
};

} // namespace

AnyScenario any_scenario(std::uint64_t seed, const HostName& host, Size size) {
    return Writer(seed, host, size).write();
}

} // namespace loopsim::testing
