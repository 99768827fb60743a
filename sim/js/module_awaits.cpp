#include "js/module_awaits.h"

#include "js/engine.h"
#include "js/snippet.h"

#include <algorithm>
#include <sstream>

namespace loopsim::js {

namespace {

/// To ask for a position takes longer than an await does.
constexpr std::size_t most_noted = 2000;

} // namespace

void ModuleAwaits::note(Realm& realm) {
    if (lines_.size() <= most_noted) {
        lines_.push_back(realm.position().line);
    }
}

SourcePosition ModuleAwaits::last(const Snippet& snippet) const {
    SourcePosition found;
    auto latest = lines_.rend();
    std::istringstream places(analyse("topLevelAwaits", snippet.code().text).value_or(""));
    SourcePosition start;
    for (std::uint32_t end = 0;
         lines_.size() <= most_noted && places >> start.line >> start.column >> end;) {
        const auto within = std::find_if(lines_.rbegin(), latest, [&](std::uint32_t line) {
            return line >= start.line && line <= end;
        });
        if (within != latest) {
            latest = within;
            found = {start.line, start.column + 1};
        }
    }
    return snippet.in_file(found);
}

} // namespace loopsim::js
