#pragma once

#include "loop/fifo.h"
#include "loop/fixed.h"
#include "loop/root_finder.h"
#include "web/task.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace loopsim::web {

/// A stretch of markup, or a script element.
struct PagePart {
    enum class Kind : std::uint8_t { markup, blocking_script, async_script, deferred_script };

    Kind kind = Kind::markup;
    /// For markup, only a name.
    Callback script{};
    /// How long markup takes to parse, or a script to download. An inline script has none.
    std::optional<DurationRange> takes{};
};

using Page = std::shared_ptr<const std::vector<PagePart>>;

/// The HTML parser, as far as it runs scripts and holds up rendering.
/// https://html.spec.whatwg.org/multipage/parsing.html#the-end
class PageLoad {
public:
    explicit PageLoad(EventLoop& loop) : loop_(loop) {}

    /// Before the first turn. Without this the page has already loaded.
    void start(Page page);

    // For the event loop.
    void begin_parsing();
    void parse();
    void run_async_script(std::size_t part);
    void fire_content_loaded();
    void fire_load();
    void walk(StateWalker& walker) const;
    void show_roots(RootFinder& finder) const;

private:
    struct Deferred {
        std::size_t part = 0;
        Time arrives{};
    };

    bool parse_part(const PagePart& part);
    void fetch(std::size_t part, TaskKind task, Duration takes, const Rule& rule);
    void queue_step(Source source, TaskKind kind, std::string_view name, const Rule& rule);
    void queue_load_if_ready();

    Fixed<EventLoop> loop_;
    Page page_;
    std::size_t next_part_ = 0;
    Fifo<Deferred> deferred_;
    std::size_t async_scripts_left_ = 0;
    /// The script that the parser stopped for has been requested.
    bool is_waiting_ = false;
    bool is_content_loaded_ = false;
};

} // namespace loopsim::web
