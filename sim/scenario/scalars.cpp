#include "scenario/scalars.h"

#include "core/text.h"
#include "scenario/language.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace loopsim::scenario {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

bool is_variable_byte(char byte) {
    return is_digit(byte) || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           byte == '_' || static_cast<unsigned char>(byte) >= 0x80U;
}

bool is_variable_name(std::string_view name) {
    return !name.empty() && !is_digit(name.front()) &&
           std::all_of(name.begin(), name.end(), is_variable_byte);
}

/// A test and a log line must both be able to name it.
void check_variable_name(std::string_view name) {
    if (!is_variable_name(name)) {
        throw InputError(fmt::format("{} cannot name a variable", in_backticks(name)),
                         "use letters, digits and `_`, and do not start with a digit");
    }
}

std::int64_t read_integer(std::string_view typed) {
    constexpr std::int64_t largest_exact_in_javascript = (std::int64_t{1} << 53U) - 1;
    std::string digits(typed.starts_with('+') && !typed.starts_with("+-") ? typed.substr(1)
                                                                          : typed);
    std::erase(digits, '_');
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error == std::errc::invalid_argument || end != digits.data() + digits.size()) {
        throw InputError(fmt::format("{} is not a whole number", in_backticks(typed)),
                         "write it in digits, such as 3 or 1_000_000");
    }
    if (error != std::errc{} || number > largest_exact_in_javascript ||
        number < -largest_exact_in_javascript) {
        throw InputError(fmt::format("{} is past the limit of {}", in_backticks(typed),
                                     largest_exact_in_javascript));
    }
    return number;
}

bool read_flag(std::string_view typed) {
    const auto is_any = [&](std::initializer_list<std::string_view> words) {
        return std::any_of(words.begin(), words.end(),
                           [&](std::string_view word) { return is_word(typed, word); });
    };
    if (!is_any({"true", "yes", "on", "false", "no", "off"})) {
        throw InputError(fmt::format("{} is neither `true` nor `false`", in_backticks(typed)));
    }
    return is_any({"true", "yes", "on"});
}

Value read_word(const Parameter& parameter, std::string_view typed, SourcePosition position) {
    const std::vector<std::string_view>& words = parameter.words;
    const auto found = std::find_if(words.begin(), words.end(),
                                    [&](std::string_view word) { return is_word(typed, word); });
    if (found == words.end()) {
        constexpr std::size_t most_listed = 6;
        throw InputError(fmt::format("unknown {} {}", parameter.key, in_backticks(typed)),
                         did_you_mean(typed, words) + (words.size() > most_listed
                                                           ? ""
                                                           : " It may be " + alternatives(words)));
    }
    return {Type::word, position, found - words.begin(), *found};
}

/// Only `${name}` inserts. Anything else is text as typed, and so is `\${name}`, less its `\`.
Value read_template(const Node& node, Names& names, Arena& arena) {
    const std::string_view typed = arena.keep(node.text());
    std::vector<Value> parts;
    std::string literal;
    const auto end_literal = [&] {
        if (!literal.empty()) {
            parts.push_back(
                {Type::text, node.position, 0, literal == typed ? typed : arena.keep(literal)});
            literal.clear();
        }
    };
    std::string_view rest = typed;
    for (std::size_t start = rest.find("${"); start != nowhere; start = rest.find("${")) {
        literal += rest.substr(0, start);
        rest.remove_prefix(start + 2);
        const std::size_t end = rest.find_first_of("$}");
        const std::string_view name = trimmed(rest.substr(0, end));
        if (end == nowhere || rest[end] != '}' || !is_variable_name(name)) {
            literal += "${";
        } else if (literal.ends_with('\\')) {
            literal.replace(literal.size() - 1, 1, "${");
        } else {
            end_literal();
            parts.push_back(names.refer("variable", name, node.position));
            rest.remove_prefix(end + 1);
        }
    }
    literal += rest;
    end_literal();
    return {Type::template_text, node.position, 0, typed, arena.keep<Value>(parts)};
}

Value read_test(std::string_view typed, SourcePosition position, Names& names, Arena& arena) {
    const std::size_t start = std::min(typed.find_first_of("<>=!"), typed.size());
    const std::size_t end = std::min(typed.find_first_not_of("<>=!", start), typed.size());
    std::string_view comparison = typed.substr(start, end - start);
    if (comparison == "===" || comparison == "!==") {
        comparison.remove_suffix(1);
    }
    std::vector<Value> sides;
    bool is_valid = comparison == "<" || comparison == ">" ||
                    (comparison.size() == 2 && comparison.back() == '=');
    for (const std::string_view side :
         {trimmed(typed.substr(0, start)), trimmed(typed.substr(end))}) {
        if (is_variable_name(side)) {
            sides.push_back(names.refer("variable", side, position));
        } else if (!side.empty() && side.find_first_not_of("+-_0123456789") == nowhere) {
            sides.push_back({Type::integer, position, read_integer(side)});
        } else {
            is_valid = false;
        }
    }
    if (!is_valid) {
        throw InputError(fmt::format("{} is not a comparison", in_backticks(typed)),
                         "put <, <=, ==, !=, >= or > between two variables or integers: `n < 3`");
    }
    return {Type::test, position, 0, arena.keep(comparison), arena.keep<Value>(sides)};
}

} // namespace

Value read_scalar(const Parameter& parameter, const Node& node, Names& names, Arena& arena) {
    const std::string_view typed = trimmed(node.text());
    Value result{parameter.type, node.position};
    switch (parameter.type) {
    case Type::template_text:
        return read_template(node, names, arena);
    case Type::word:
        return read_word(parameter, typed, node.position);
    case Type::test:
        return read_test(typed, node.position, names, arena);
    case Type::declares:
    case Type::refers:
        if (typed.empty()) {
            throw InputError("a name cannot be empty");
        }
        if (parameter.space == "variable") {
            check_variable_name(typed);
        }
        return parameter.type == Type::declares
                   ? names.declare(parameter.space, typed, node.position)
                   : names.refer(parameter.space, typed, node.position);
    case Type::time:
        if (typed.find("..") != nowhere) {
            throw InputError(fmt::format("`{}` takes one time, not a range", parameter.key));
        }
        result.number = parse_duration(typed).in_microseconds();
        break;
    case Type::duration: {
        const DurationRange range = parse_duration_range(typed);
        const Value longest{Type::time, node.position, range.longest.in_microseconds()};
        result.number = range.shortest.in_microseconds();
        result.items = arena.keep<Value>({&longest, range.is_open() ? 1U : 0U});
        break;
    }
    case Type::count:
    case Type::integer:
        result.number = read_integer(typed);
        if (parameter.type == Type::count && result.number < 0) {
            throw InputError(fmt::format("`{}` cannot be negative", parameter.key));
        }
        break;
    case Type::flag:
        result.number = read_flag(typed) ? 1 : 0;
        break;
    default:
        result.text = arena.keep(node.text());
    }
    return result;
}

std::string_view type_text(Type type) {
    switch (type) {
    case Type::text:
    case Type::template_text:
        return "text";
    case Type::time:
        return "a time";
    case Type::duration:
        return "a time or a range";
    case Type::count:
    case Type::integer:
        return "a whole number";
    case Type::flag:
        return "`true` or `false`";
    case Type::word:
        return "a word";
    case Type::declares:
    case Type::refers:
        return "a name";
    case Type::block:
    case Type::body:
        return "a list of steps";
    case Type::promise:
        return "a promise's name or a chain";
    case Type::promises:
        return "a list of promises";
    case Type::test:
        return "a comparison";
    case Type::assignments:
        return "a map of variables to integers";
    case Type::record:
        return "a map";
    case Type::list:
        return "a list";
    case Type::named:
    case Type::tree:
        return "a map of names";
    case Type::step:
        break;
    }
    return "a step";
}

} // namespace loopsim::scenario
