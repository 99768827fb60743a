#include "core/error.h"
#include "core/text.h"
#include "scenario/document.h"

#include <nlohmann/json.hpp>

namespace loopsim::scenario {
namespace {

using Json = nlohmann::json;

/// The parser gives no positions, but it reports only tokens that it has found valid, so a cursor
/// can follow it through the text one token at a time.
class JsonEvents final : public Json::json_sax_t {
public:
    explicit JsonEvents(std::string_view text) : text_(text), positions_(text) {}

    Document finish() { return builder_.finish(); }

    bool null() override { return add_as_typed(Style::null); }
    bool boolean(bool /*value*/) override { return add_as_typed(Style::plain); }
    bool number_integer(number_integer_t /*value*/) override { return add_as_typed(Style::plain); }
    bool number_unsigned(number_unsigned_t /*value*/) override {
        return add_as_typed(Style::plain);
    }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
        return add_as_typed(Style::plain);
    }
    bool binary(binary_t& /*value*/) override { return false; }
    bool key(string_t& value) override { return string(value); }

    bool string(string_t& value) override {
        builder_.add_scalar(Style::quoted, next_token(), value);
        for (++cursor_; text_[cursor_] != '"'; ++cursor_) {
            cursor_ += text_[cursor_] == '\\' ? 1 : 0;
        }
        ++cursor_;
        return true;
    }

    bool start_object(std::size_t /*size*/) override { return open(Shape::map); }
    bool start_array(std::size_t /*size*/) override { return open(Shape::list); }
    bool end_object() override { return end_array(); }
    bool end_array() override {
        next_token();
        ++cursor_;
        builder_.close();
        return true;
    }

    bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                     const Json::exception& error) override {
        // Its message reads "[id] place: context - cause; last read: 'the whole token'".
        std::string_view cause = error.what();
        cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
        const std::size_t offset = std::min(bytes_read, text_.size()) - 1;
        throw InputError("this is not valid JSON: " + std::string(cause), help_at(offset),
                         positions_.at(offset));
    }

private:
    std::string help_at(std::size_t offset) const {
        const char here = text_[offset];
        if (here == '/' || here == '#') {
            return "JSON has no comments; a .yaml file may have them, after `#`";
        }
        if ((here == ']' || here == '}') && trimmed(text_.substr(0, offset)).ends_with(',')) {
            return "remove the comma after the last item";
        }
        return {};
    }

    SourcePosition next_token() {
        cursor_ = text_.find_first_not_of(" \t\r\n,:", cursor_);
        return positions_.at(cursor_);
    }

    bool add_as_typed(Style style) {
        const SourcePosition position = next_token();
        const std::size_t start = cursor_;
        cursor_ = text_.find_first_of(" \t\r\n,]}", start);
        builder_.add_scalar(style, position, text_.substr(start, cursor_ - start));
        return true;
    }

    bool open(Shape shape) {
        builder_.open(shape, next_token());
        ++cursor_;
        return true;
    }

    std::string_view text_;
    std::size_t cursor_ = 0;
    PositionFinder positions_;
    DocumentBuilder builder_;
};

} // namespace

Document read_json(std::string_view text) {
    JsonEvents events(text);
    Json::sax_parse(text, &events);
    return events.finish();
}

bool is_json(std::string_view text) {
    return Json::accept(text);
}

} // namespace loopsim::scenario
