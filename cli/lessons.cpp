#include "command.h"
#include "core/error.h"
#include "core/text.h"
#include "messages.h"
#include "run_flags.h"
#include "run_output.h"
#include "viewer/course.h"

#include <fmt/core.h>

#include <algorithm>

namespace loopsim::cli {

namespace {

using viewer::Chapter;
using viewer::Lesson;

/// "The Clamp" and "the-clamp" are the same name.
std::string as_name(std::string_view typed) {
    std::string name = lower_case(trimmed(typed));
    std::replace(name.begin(), name.end(), ' ', '-');
    return name;
}

/// The course without the lessons that `is_wanted` turns down.
template <class Test> std::vector<Chapter> course_where(Test is_wanted) {
    std::vector<Chapter> chapters = viewer::course();
    for (Chapter& chapter : chapters) {
        std::erase_if(chapter.lessons,
                      [&](const Lesson& lesson) { return !is_wanted(chapter, lesson); });
    }
    std::erase_if(chapters, [](const Chapter& chapter) { return chapter.lessons.empty(); });
    return chapters;
}

/// The lesson or chapter with this number or name, or else every lesson that mentions it.
std::vector<Chapter> find_lessons(std::string_view typed) {
    const std::string name = as_name(typed);
    std::vector<Chapter> found = course_where([&](const Chapter& chapter, const Lesson& lesson) {
        return name.empty() || name == lesson.number || name == lesson.name ||
               name == chapter.number || name == chapter.name;
    });
    const bool is_number = name.find_first_not_of("0123456789.") == std::string::npos;
    if (found.empty() && !is_number) {
        found = course_where([&](const Chapter& /*chapter*/, const Lesson& lesson) {
            return lesson.path.find(name) != std::string::npos ||
                   as_name(lesson.title()).find(name) != std::string::npos;
        });
    }
    if (!found.empty()) {
        return found;
    }
    std::vector<std::string_view> names;
    for (const Chapter& chapter : viewer::course()) {
        names.push_back(chapter.name);
        for (const Lesson& lesson : chapter.lessons) {
            names.push_back(lesson.name);
        }
    }
    const std::string guess = fmt::format("did you mean `{}`? ", nearest_word(name, names));
    throw InputError(fmt::format("there is no lesson `{}`", typed),
                     (is_number ? "" : guess) + "`loopsim lessons` lists them all");
}

std::string listing(const std::vector<Chapter>& chapters) {
    std::string text;
    for (const Chapter& chapter : chapters) {
        text += fmt::format("{} {}\n", chapter.number, chapter.title);
        for (const Lesson& lesson : chapter.lessons) {
            text += fmt::format("  {:<6}{}\n", lesson.number, lesson.title());
        }
        text += "\n";
    }
    return text + fmt::format("Run one with `loopsim lessons {}`. Add `-o lesson.html` for a page "
                              "to step through.\n",
                              chapters.front().lessons.front().number);
}

/// Half of such a lesson is what another host does.
void mention_other_hosts(const Input& input) {
    const auto& hosts = input.hosts();
    for (std::size_t index = 1; index < hosts.size(); ++index) {
        tell(fmt::format("That was {}. Compare it with --host {}\n", hosts.front().text,
                         hosts[index].text));
    }
}

class Lessons final : public Command {
public:
    std::vector<Flag> flags() override {
        return {{"NAME", &name_, "NAME",
                 "A lesson's number (2.7) or name to run it; a chapter or a word to list lessons"},
                {"--site", &site_, "DIR", "Write the whole course as a static site"},
                {"--source", &wants_source_, "", "Print the lesson's file, to copy and change"},
                shared_.host(),
                output_.format(),
                output_.output(),
                shared_.seed(),
                shared_.schedule()};
    }

    ExitStatus run() override {
        if (site_) {
            return write_site();
        }
        const std::vector<Chapter> found = find_lessons(name_);
        if (found.size() == 1 && found.front().lessons.size() == 1) {
            return run_lesson(found.front().lessons.front());
        }
        if (wants_source_ || has_run_flags()) {
            throw InputError("these flags need one lesson", "name it by its number, such as 2.7");
        }
        write_file("-", listing(found));
        return ExitStatus::fine;
    }

private:
    bool has_run_flags() const {
        const RunOptions options = shared_.options();
        return output_.is_given() || !shared_.host_name().empty() || options.seed ||
               options.schedule;
    }

    ExitStatus write_site() const {
        if (!name_.empty() || wants_source_ || has_run_flags()) {
            throw InputError("--site writes the whole course, and takes no NAME or other flag");
        }
        if (site_->empty()) {
            throw InputError("--site needs the name of a folder");
        }
        const std::size_t lessons = viewer::write_site(*site_);
        tell(fmt::format("Wrote {}. Open {}/index.html\n", counted(lessons, "lesson"),
                         printable(*site_)));
        return ExitStatus::fine;
    }

    ExitStatus run_lesson(const Lesson& lesson) const {
        const std::unique_ptr<Input> input = lesson.open();
        const Simulation simulation(*input, input->host_or(shared_.host_name()));
        if (!wants_source_) {
            const ExitStatus status = output_.run(simulation, shared_);
            if (shared_.host_name().empty()) {
                mention_other_hosts(*input);
            }
            return status;
        }
        if (has_run_flags()) {
            throw InputError("--source prints the lesson without running it, and takes no other "
                             "flag");
        }
        write_file("-", simulation.header().source->text);
        return ExitStatus::fine;
    }

    std::string name_;
    std::optional<std::string> site_;
    bool wants_source_ = false;
    RunFlags shared_;
    RunOutput output_;
};

const Registration<Lessons> registration("lessons", "List the course's lessons, or run one");

} // namespace

} // namespace loopsim::cli
