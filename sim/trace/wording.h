#pragma once

#include "core/event.h"
#include "core/outcome.h"
#include "trace/text_buffer.h"

#include <string>
#include <string_view>

namespace loopsim::trace {

/// An event in words. Each part may hold a user's text, as it was written.
struct Wording {
    /// An action and its subject: "set timer tick".
    std::string_view headline;
    /// The end of the headline: "tick".
    std::string_view subject;
    /// What a reader can do without: "queued by script".
    std::string_view aside;
};

/// Puts one event after another into words, in the same memory.
class Worder {
public:
    /// Valid until the next call.
    Wording word(const Event& event, const Labels& labels);

private:
    // Each returns whether the event is of its family.
    bool word_loop_event(const Event& event, const Labels& labels);
    bool word_queue_event(const Event& event, const Labels& labels);
    void word_script_event(const Event& event, const Labels& labels);

    // These leave out what is empty, with the words that go with it.
    void say(std::string_view action, std::string_view subject = {});
    void extend_subject(std::string_view between, std::string_view text);
    void remark(std::string_view before, std::string_view text, std::string_view after = {});

    TextBuffer headline_;
    std::size_t subject_start_ = 0;
    TextBuffer aside_;
};

/// On one line: "set timer tick (setTimeout, due at 5 ms)".
std::string describe(const Event& event, const Labels& labels);

/// "finished", "exited early with exit status 1", with no time.
std::string describe(const Outcome& outcome);

} // namespace loopsim::trace
