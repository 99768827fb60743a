#pragma once

#include "core/colour.h"
#include "core/event.h"
#include "core/output.h"
#include "trace/text_buffer.h"
#include "trace/wording.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace loopsim::trace {

/// What starts each of an agent's rows: "[worker] ", or nothing for the main agent.
struct AgentTitle {
    AgentTitle() = default;
    explicit AgentTitle(std::string_view name);

    std::string text;
    std::size_t columns = 0;
};

/// Sets the text format's lines in 100 columns. Whatever it is given, it makes printable.
class TextLayout {
public:
    explicit TextLayout(Output& output) : output_(output), is_coloured_(output.is_coloured()) {}

    /// Keeps the author's line breaks, and adds more where a line is too long.
    void write_paragraph(std::string_view text, Colour colour);
    void write_blank_line() { output_.write("\n"); }
    /// A line across the page.
    void write_heading(const Event& event, const AgentTitle& agent, std::string_view words);
    void write_row(const Event& event, const AgentTitle& agent, std::size_t depth,
                   const Wording& wording, Colour colour);
    /// Spells out the rules that the headings and rows have marked.
    void write_reasons();

private:
    template <class... Pieces> void add_in(Colour colour, const Pieces&... pieces);
    void paint_from(std::size_t start, Colour colour);
    // These return the columns that they took.
    std::size_t add_time(std::optional<Time> time);
    std::size_t add_margin(const AgentTitle& agent, std::size_t depth);
    void add_aside(std::size_t column, std::string_view aside, std::string_view mark);
    void end_line();
    std::string reason_mark(const Rule* rule);
    /// As `shortened(printable(text), columns)`. Valid until the next call.
    std::string_view fitted(std::string_view text, std::size_t columns);

    Output& output_;
    bool is_coloured_;
    TextBuffer line_;
    std::string fitted_;
    std::optional<Time> shown_time_;
    std::string shown_time_text_;
    std::vector<const Rule*> reasons_;
};

} // namespace loopsim::trace
