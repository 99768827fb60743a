#include "core/error.h"
#include "core/text.h"
#include "scenario/document.h"
#include "scenario/yaml_mistakes.h"

#include <fmt/core.h>
#include <utf8proc.h>
#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h> // Defines the YAML::Node that parser.h declares, for clang-tidy.
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <array>
#include <istream>

namespace loopsim::scenario {
namespace {

bool is_punctuation(char byte) {
    static constexpr auto table = [] {
        std::array<bool, 256> is_mark{};
        for (const char mark : std::string_view("[]{},:?&*!\"'")) {
            is_mark[static_cast<unsigned char>(mark)] = true;
        }
        return is_mark;
    }();
    return table[static_cast<unsigned char>(byte)];
}

/// Feeds the parser. To learn whether a `[` starts a key, the parser reads to its end and keeps
/// every token meanwhile, at some 240 bytes each; this stops it before that fills the memory.
class MeteredText final : public std::streambuf {
public:
    explicit MeteredText(std::string_view text) : text_(text) {}

    void note_progress() { punctuation_ = 0; }
    bool is_overdrawn() const { return punctuation_ > limits::punctuation_ahead; }

private:
    int_type underflow() override {
        constexpr std::size_t chunk_bytes = 4096;
        const std::string_view chunk = text_.substr(served_, chunk_bytes);
        punctuation_ += std::count_if(chunk.begin(), chunk.end(), is_punctuation);
        if (chunk.empty() || is_overdrawn()) {
            return traits_type::eof();
        }
        served_ += chunk.size();
        // The stream only reads through these pointers.
        char* const start = const_cast<char*>(text_.data());
        setg(start, start + served_ - chunk.size(), start + served_);
        return traits_type::to_int_type(chunk.front());
    }

    std::string_view text_;
    std::size_t served_ = 0;
    std::size_t punctuation_ = 0;
};

/// yaml-cpp writes the escapes \N and \_ as single bytes of Latin-1.
std::string with_escapes_mended(std::string_view text) {
    std::string mended;
    while (!text.empty()) {
        utf8proc_int32_t code_point = 0;
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &code_point);
        const std::size_t taken = length < 0 ? 1 : static_cast<std::size_t>(length);
        mended.append(length < 0 ? "\xC2" : "").append(text.substr(0, taken));
        text.remove_prefix(taken);
    }
    return mended;
}

class YamlEvents final : public YAML::EventHandler {
public:
    explicit YamlEvents(std::string_view text) : text_(text), meter_(text), positions_(text) {}

    Document read() {
        std::istream stream(&meter_);
        try {
            YAML::Parser parser(stream);
            // A stray comma gives empty documents for ever, so this is not a loop.
            if (parser.HandleNextDocument(*this) && parser.HandleNextDocument(*this)) {
                parser.HandleNextDocument(*this);
            }
        } catch (const YAML::Exception& error) {
            check_meter();
            throw explain_yaml_error(text_, error.msg, offset_of(error.mark), brackets_.back());
        }
        check_meter();
        return builder_.finish();
    }

    void OnDocumentStart(const YAML::Mark& mark) override {
        const std::string_view rest = text_.substr(offset_of(mark));
        if (++documents_ == 1 || (documents_ == 2 && trimmed(rest) == "---")) {
            return;
        }
        if (rest.starts_with("---")) {
            throw InputError("a second YAML document starts here",
                             "give each scenario its own file", position_of(mark));
        }
        throw explain_yaml_error(text_, YAML::ErrorMsg::END_OF_MAP, offset_of(mark), {});
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const std::string_view spelling = null_spelling(content_of(mark, anchor != 0));
        if (!spelling.empty()) {
            builder_.add_scalar(Style::null, position_of(mark), spelling, anchor);
            return;
        }
        // The mark of an empty value is that of whatever comes next, maybe lines later.
        const Node* key = builder_.pending_key();
        const std::size_t last = text_.substr(0, offset_of(mark)).find_last_not_of(" \n");
        builder_.add_nothing(key != nullptr ? key->position : positions_.at(last), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        builder_.add_alias(position_of(mark), anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        check_tag(mark, tag);
        const std::size_t offset = content_of(mark, anchor != 0 || tag.size() > 1);
        const std::string_view source = text_.substr(offset);
        const SourcePosition position = position_of(mark);
        Style style = Style::plain;
        std::string mended;
        if (source.starts_with('"') || source.starts_with('\'')) {
            check_quote_closes(text_, offset);
            style = Style::quoted;
            if (!source.substr(1).starts_with(value)) {
                mended = with_escapes_mended(value);
            }
        } else if (source.starts_with('|') || source.starts_with('>')) {
            style = source.front() == '|' ? Style::literal : Style::folded;
        } else if (source.starts_with('!')) {
            refuse_tag(mark);
        } else if (!source.starts_with(value)) {
            check_continuation(text_, offset, value, brackets_.back());
            style = Style::folded;
        } else {
            check_not_cut_by_comment(text_, offset, value);
        }
        builder_.add_scalar(style, position, mended.empty() ? value : mended, anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Shape::list, mark, tag, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Shape::map, mark, tag, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    std::size_t offset_of(const YAML::Mark& mark) const {
        return std::min(static_cast<std::size_t>(mark.pos), text_.size());
    }

    SourcePosition position_of(const YAML::Mark& mark) {
        check_meter();
        meter_.note_progress();
        return positions_.at(offset_of(mark));
    }

    /// Where a value itself starts, after its anchor and its tag.
    std::size_t content_of(const YAML::Mark& mark, bool has_properties) const {
        std::size_t offset = offset_of(mark);
        while (has_properties && offset < text_.size() &&
               (text_[offset] == '&' || text_[offset] == '!' || text_[offset] == '#')) {
            offset = text_.find_first_of(text_[offset] == '#' ? "\n" : " \t\n,]}", offset);
            offset = std::min(text_.find_first_not_of(" \t\n", offset), text_.size());
        }
        return offset;
    }

    /// The parser drops the spelling, which `log: null` needs.
    std::string_view null_spelling(std::size_t offset) const {
        const std::string_view rest = text_.substr(offset);
        for (const std::string_view word : {"null", "Null", "NULL", "~"}) {
            if (rest.starts_with(word)) {
                const std::size_t next = rest.find_first_not_of(" \t", word.size());
                const std::string_view ends =
                    builder_.pending_key() != nullptr ? "\n#,]}" : "\n#,]}:";
                if (next == std::string_view::npos ||
                    ends.find(rest[next]) != std::string_view::npos) {
                    return word;
                }
            }
        }
        return {};
    }

    void check_tag(const YAML::Mark& mark, std::string_view tag) {
        constexpr std::string_view core = "tag:yaml.org,2002:";
        const std::string_view type = tag.starts_with(core) ? tag.substr(core.size()) : "";
        if (tag.size() > 1 && type != "str" && type != "int" && type != "float" && type != "bool" &&
            type != "seq" && type != "map") {
            refuse_tag(mark);
        }
    }

    [[noreturn]] void refuse_tag(const YAML::Mark& mark) {
        throw InputError("`!` starts a YAML tag, and scenarios have no use for this one",
                         "if it is text, put it in quotes", position_of(mark));
    }

    void open(Shape shape, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
        check_tag(mark, tag);
        builder_.open(shape, position_of(mark), anchor);
        const std::size_t offset = content_of(mark, anchor != 0 || tag.size() > 1);
        const bool is_bracket = text_.substr(offset).starts_with(shape == Shape::list ? '[' : '{');
        brackets_.push_back(is_bracket ? offset : brackets_.back());
    }

    void close() {
        builder_.close();
        brackets_.pop_back();
    }

    void check_meter() const {
        if (meter_.is_overdrawn()) {
            throw InputError(
                fmt::format("one value, or its nesting, is past the limit of {} brackets, commas "
                            "and other punctuation",
                            limits::punctuation_ahead),
                "write long lists with one `- ` item to a line, and long JavaScript in a file",
                builder_.open_position());
        }
    }

    std::string_view text_;
    MeteredText meter_;
    PositionFinder positions_;
    DocumentBuilder builder_;
    /// For the document, then for each open list or map.
    std::vector<OpenBracket> brackets_{std::nullopt};
    int documents_ = 0;
};

} // namespace

Document read_yaml(std::string_view text) {
    // Without a final line break the parser reports an unclosed quote at the end of the file.
    return text.ends_with('\n') ? YamlEvents(text).read()
                                : YamlEvents(std::string(text) + '\n').read();
}

} // namespace loopsim::scenario
