#include "core/ascii.h"
#include "core/error.h"
#include "core/host_name.h"
#include "core/label.h"
#include "core/limits.h"
#include "core/schedule.h"
#include "core/text.h"
#include "core/time.h"

#include <doctest/doctest.h>

#include <array>
#include <string>
#include <vector>

using namespace loopsim;

TEST_CASE("a time is milliseconds, or has a unit") {
    CHECK(parse_duration("5").in_microseconds() == 5000);
    CHECK(parse_duration("0.25").in_microseconds() == 250);
    CHECK(parse_duration("16.667").in_microseconds() == 16667);
    CHECK(parse_duration(" 5 MS ").in_microseconds() == 5000);
    CHECK(parse_duration("1.1s").in_microseconds() == 1'100'000);
    CHECK(parse_duration("250us").in_microseconds() == 250);
    CHECK(parse_duration("250µs").in_microseconds() == 250);
    CHECK(parse_duration("3153600000s") == limits::virtual_time);
    for (const char* bad :
         {"", "ms", "-1", "5 min", "1,5", "0.0001", "3153600001s", "inf", "nan"}) {
        CAPTURE(bad);
        CHECK_THROWS_AS(parse_duration(bad), InputError);
    }
}

TEST_CASE("a time is shown with no trailing zeros") {
    CHECK(to_text(Duration{}) == "0 ms");
    CHECK(to_text(Duration::milliseconds(100)) == "100 ms");
    CHECK(to_text(Duration::microseconds(16'670)) == "16.67 ms");
    CHECK(to_text(Duration::microseconds(-5)) == "-0.005 ms");
}

TEST_CASE("a user's text cannot control a terminal") {
    CHECK(printable("a\x1b[31m\nb") == "a\\u001b[31m\\nb");
    CHECK(printable("\xC2\x9B") == "\\u009b");
    CHECK(printable(std::string{'\xE2', '\x80', '\xAE'}) == "\\u202e");
    CHECK(printable("\xFF") == "\\xff");
    CHECK(printable("事件 é 🎉") == "事件 é 🎉");
}

TEST_CASE("one odd byte is noticed at any place in a text of any length") {
    for (std::size_t size = 1; size < 50; ++size) {
        const std::string plain(size, size % 2 == 0 ? ' ' : '~');
        REQUIRE(is_plain_ascii(plain));
        for (std::size_t place = 0; place < size; ++place) {
            std::string text = plain;
            for (const char odd : {'\0', '\x1f', '\x7f', '\x80', '\xff'}) {
                text[place] = odd;
                REQUIRE_FALSE(is_plain_ascii(text));
            }
            text[place] = '"';
            REQUIRE(is_plain_ascii(text));
            REQUIRE_FALSE(is_plain_ascii<'"'>(text));
        }
    }
}

TEST_CASE("a label stands for a text and a position, however many follow it") {
    Labels labels;
    const std::string_view first = labels.text(labels.intern("first"));
    const auto intern = [&](std::uint32_t index) {
        return labels.intern(std::to_string(index / 10), {1, index % 10});
    };
    std::vector<Label> made(5000);
    for (std::uint32_t index = 0; index < made.size(); ++index) {
        made[index] = intern(index);
    }
    for (std::uint32_t index = 0; index < made.size(); ++index) {
        REQUIRE(intern(index) == made[index]);
        REQUIRE(labels.text(made[index]) == std::to_string(index / 10));
        REQUIRE(labels.position(made[index]).column == index % 10);
    }
    CHECK(first == "first");
}

TEST_CASE("a byte order mark takes no column") {
    try {
        decode_source("a.yaml", "\uFEFFlog: \xFF");
        FAIL("it is not UTF-8");
    } catch (const InputError& error) {
        CHECK(error.diagnostics().front().position.column == 6);
    }
}

TEST_CASE("width is in terminal columns") {
    CHECK(display_width("事件") == 4);
    CHECK(display_width("e\u0301") == 1);
    CHECK(display_width("👩\u200D👩\u200D👧") == 2);
    CHECK(display_width("🇯🇵") == 2);
    CHECK(padded("事", 4) == "事  ");
    CHECK(shortened("事件循环", 6) == "事件…");
    CHECK(shortened("loop", 4) == "loop");
}

TEST_CASE("the nearest word allows for swapped letters and case") {
    const std::array<std::string_view, 3> words{"setTimeout", "setInterval", "then"};
    CHECK(nearest_word("SETTIMEOTU", words) == "setTimeout");
    CHECK(nearest_word("tehn", words) == "then");
    CHECK(nearest_word("then", {}).empty());
}

TEST_CASE("an error points at its column, however wide the characters before it") {
    InputError error("unknown step", "did you mean `log`?", {2, 8});
    error.locate_in({"a.yaml", "script:\n- [事件, lgo]\n"});
    CHECK(render(error, false) == "a.yaml:2:8: error: unknown step\n"
                                  "    2 | - [事件, lgo]\n"
                                  "      |          ^\n"
                                  "      = help: did you mean `log`?\n");
}

TEST_CASE("hosts are named in any letter case") {
    CHECK(parse_host_name("Node18").version == 18);
    CHECK(parse_host_name("node").version == newest_node);
    CHECK_THROWS_AS(parse_host_name("node9"), InputError);
}

TEST_CASE("a schedule reads back as it was written") {
    const Schedule schedule{{3, 1}, {17, 2}};
    CHECK(to_text(schedule) == "3.1-17.2");
    CHECK(parse_schedule("3.1-17.2") == schedule);
    CHECK(parse_schedule(to_text(Schedule{})).empty());
    for (const char* bad : {"", "3", "3.", "3.1-", "3.1-2.1", "3.1.4", "x"}) {
        CAPTURE(bad);
        CHECK_THROWS_AS(parse_schedule(bad), InputError);
    }
}
