#include "trace/text_layout.h"

#include "core/ascii.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace loopsim::trace {
namespace {

constexpr std::size_t line_columns = 100;
constexpr std::size_t time_columns = 12;
/// Where asides start.
constexpr std::size_t aside_column = 62;
constexpr std::size_t agent_columns = 16;
/// Anything deeper is drawn at this depth, with a number.
constexpr std::size_t deepest_indent = 10;

/// A piece of a line, up to as many times as a line has columns.
class Repeated {
public:
    explicit Repeated(std::string_view piece) : piece_bytes_(piece.size()) {
        for (std::size_t column = 0; column < line_columns; ++column) {
            pieces_ += piece;
        }
    }
    std::string_view operator()(std::size_t count) const {
        return std::string_view(pieces_).substr(0, count * piece_bytes_);
    }

private:
    std::size_t piece_bytes_;
    std::string pieces_;
};

const Repeated spaces(" ");
const Repeated bars("│ ");
const Repeated dashes("─");

/// Takes from printable text as much as fits a line, ending at a space where there is one.
std::string_view take_line(std::string_view& text, std::size_t columns) {
    std::string_view line = prefix_fitting(text, columns);
    std::size_t gap = 0;
    if (line.size() < text.size()) {
        const std::size_t space = text.substr(0, line.size() + 1).rfind(' ');
        if (space != std::string_view::npos && space > line.size() / 2) {
            line = line.substr(0, space);
            gap = 1;
        }
    }
    text.remove_prefix(line.size() + gap);
    return line;
}

} // namespace

AgentTitle::AgentTitle(std::string_view name)
    : text("[" + shortened(printable(name), agent_columns) + "] "), columns(display_width(text)) {}

template <class... Pieces>
[[gnu::always_inline]] inline void TextLayout::add_in(Colour colour, const Pieces&... pieces) {
    const std::size_t start = line_.size();
    line_.add(pieces...);
    if (is_coloured_) {
        paint_from(start, colour);
    }
}

void TextLayout::paint_from(std::size_t start, Colour colour) {
    const std::string painted = Painter(true)(colour, line_.view().substr(start));
    line_.truncate(start);
    line_.add(painted);
}

void TextLayout::write_paragraph(std::string_view text, Colour colour) {
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        const std::string line = printable(text.substr(0, end));
        std::string_view rest = line;
        do {
            add_in(colour, take_line(rest, line_columns));
            end_line();
        } while (!rest.empty());
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

void TextLayout::write_heading(const Event& event, const AgentTitle& agent,
                               std::string_view words) {
    constexpr std::size_t least_dashes = 2;
    constexpr std::size_t end_columns = least_dashes + 1;
    const std::string mark = reason_mark(event.rule);
    std::size_t used = add_time(event.time);
    used += add_margin(agent, 0);
    const std::size_t room = line_columns - used - mark.size() - 2 * end_columns;
    words = fitted(words, room);
    add_in(Colour::dim, dashes(least_dashes), " ");
    add_in(Colour::bold, words);
    add_in(Colour::dim, mark, " ", dashes(least_dashes + room - display_width(words)));
    end_line();
}

void TextLayout::write_row(const Event& event, const AgentTitle& agent, std::size_t depth,
                           const Wording& wording, Colour colour) {
    const bool is_plain = is_plain_ascii(wording.headline);
    const std::string escaped = is_plain ? std::string() : printable(wording.headline);
    std::string_view rest = is_plain ? wording.headline : escaped;
    // The time is blank if it is that of the row above.
    std::optional<Time> time = shown_time_ == event.time ? std::nullopt : std::optional(event.time);
    while (true) {
        std::size_t column = add_time(std::exchange(time, {}));
        column += add_margin(agent, depth);
        const std::string_view line = take_line(rest, line_columns - column);
        add_in(colour, line);
        if (rest.empty()) {
            const std::string mark = reason_mark(event.rule);
            if (!wording.aside.empty() || !mark.empty()) {
                add_aside(column + display_width(line), wording.aside, mark);
            }
            end_line();
            return;
        }
        end_line();
    }
}

void TextLayout::write_reasons() {
    constexpr std::size_t number_columns = 5;
    if (!reasons_.empty()) {
        write_blank_line();
    }
    for (std::size_t index = 0; index < reasons_.size(); ++index) {
        std::string number = fmt::format("[{}]", index + 1);
        for (std::string_view rest = reasons_[index]->sentence; !rest.empty(); number.clear()) {
            add_in(Colour::dim, padded(number, number_columns),
                   take_line(rest, line_columns - number_columns));
            end_line();
        }
    }
}

std::size_t TextLayout::add_time(std::optional<Time> time) {
    if (time && time != shown_time_) {
        shown_time_ = time;
        shown_time_text_ = to_text(*time);
    }
    const std::string_view text = time ? std::string_view(shown_time_text_) : "";
    const std::size_t columns = std::max(time_columns, text.size());
    line_.add(spaces(columns - text.size()), text, "  ");
    return columns + 2;
}

std::size_t TextLayout::add_margin(const AgentTitle& agent, std::size_t depth) {
    const std::size_t indent = std::min(depth, deepest_indent);
    const std::string excess = depth > indent ? fmt::format("+{} ", depth - indent) : std::string();
    add_in(Colour::cyan, agent.text);
    add_in(Colour::dim, bars(indent), excess);
    return agent.columns + 2 * indent + excess.size();
}

/// To a line that has reached `column`. An aside gives way to what it stands beside.
void TextLayout::add_aside(std::size_t column, std::string_view aside, std::string_view mark) {
    if (!mark.empty() && column + 2 + mark.size() >= line_columns) {
        end_line();
        column = 0;
    }
    const std::size_t start = std::max(column + 2, aside_column);
    if (start + mark.size() >= line_columns) {
        return;
    }
    const std::string_view words = fitted(aside, line_columns - start - mark.size());
    line_.add(spaces(start - column));
    add_in(Colour::dim, trimmed(mark.empty() ? words : std::string(words).append(mark)));
}

/// Nothing is kept back, so that a run that fails shows all that came before.
void TextLayout::end_line() {
    line_.add("\n");
    line_.move_to(output_);
}

/// " [3]" the first time that a rule applies.
std::string TextLayout::reason_mark(const Rule* rule) {
    if (rule == nullptr || std::find(reasons_.begin(), reasons_.end(), rule) != reasons_.end()) {
        return {};
    }
    reasons_.push_back(rule);
    return fmt::format(" [{}]", reasons_.size());
}

std::string_view TextLayout::fitted(std::string_view text, std::size_t columns) {
    if (text.size() <= columns && is_plain_ascii(text)) {
        return text;
    }
    fitted_ = shortened(printable(text), columns);
    return fitted_;
}

} // namespace loopsim::trace
