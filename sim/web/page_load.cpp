#include "web/page_load.h"

#include "web/event_loop.h"
#include "web/links.h"

#include <utility>

namespace loopsim::web {
namespace {

constexpr Rule parser_task{"parser-task", "The parser works in tasks, as the page's bytes arrive.",
                           HTML_STANDARD "document-lifecycle.html#read-html"};
constexpr Rule blocking{"blocking-script",
                        "The parser stops at a plain script until it has been fetched and has run.",
                        HTML_STANDARD "scripting.html#pending-parsing-blocking-script"};
constexpr Rule as_soon_as_possible{
    "async-script", "An async script runs as soon as it arrives, wherever the parser is by then.",
    HTML_STANDARD "scripting.html#set-of-scripts-that-will-execute-as-soon-as-possible"};
constexpr Rule deferring{"deferred-script",
                         "Deferred scripts run in the page's order, once it has all been parsed.",
                         HTML_STANDARD "parsing.html#the-end"};
constexpr Rule content_loaded{
    "dom-content-loaded",
    "DOMContentLoaded follows the deferred scripts, and waits for no async one.",
    HTML_STANDARD "parsing.html#the-end"};
constexpr Rule loaded{"load-event", "load waits for every script, async ones too.",
                      HTML_STANDARD "parsing.html#the-end"};
constexpr Rule render_blocked{"render-blocked", "Nothing is rendered until the body has begun.",
                              HTML_STANDARD "dom.html#render-blocked"};

} // namespace

void PageLoad::start(Page page) {
    page_ = std::move(page);
    loop_->rendering().set_blocked(true);
    if (loop_->profile().timers_wait_for_page_load) {
        loop_->tasks().prefer(Source::timer, Preference::idle);
    }
}

void PageLoad::begin_parsing() {
    if (page_) {
        queue_step(Source::networking, TaskKind::parser, "parser", parser_task);
    }
}

void PageLoad::queue_step(Source source, TaskKind kind, std::string_view name, const Rule& rule) {
    loop_->queue(source, loop_->make_task(kind, named(loop_->labels().intern(name))), &rule);
}

/// Asks for a script. `task` is what is queued when it arrives.
void PageLoad::fetch(std::size_t part, TaskKind task, Duration takes, const Rule& rule) {
    loop_->waits().start({.kind = WaitKind::response,
                          .task = task,
                          .source = Source::networking,
                          .callback = named((*page_)[part].script.name),
                          .by = loop_->running(),
                          .subject = part,
                          .delay = takes},
                         &rule);
}

void PageLoad::parse() {
    for (; next_part_ < page_->size(); ++next_part_) {
        if (!parse_part((*page_)[next_part_])) {
            return;
        }
    }
    // https://html.spec.whatwg.org/multipage/parsing.html#the-end
    loop_->rendering().set_blocked(false);
    while (!deferred_.empty()) {
        const Deferred next = deferred_.front();
        const bool has_waited = std::exchange(is_waiting_, false);
        if (!has_waited && next.arrives > loop_->now()) {
            fetch(next.part, TaskKind::parser, next.arrives - loop_->now(), deferring);
            is_waiting_ = true;
            return;
        }
        // The standard spins the event loop, which ends the task even if the script is there.
        if (!has_waited && loop_->profile().deferred_scripts_are_tasks) {
            const Callback script = named((*page_)[next.part].script.name);
            loop_->queue(Source::networking, loop_->make_task(TaskKind::parser, script),
                         &deferring);
            is_waiting_ = true;
            return;
        }
        deferred_.pop_front();
        loop_->run_script((*page_)[next.part].script);
    }
    queue_step(Source::dom_manipulation, TaskKind::content_loaded, "DOMContentLoaded",
               content_loaded);
}

/// Returns false if the parser must wait.
bool PageLoad::parse_part(const PagePart& part) {
    // A blocking script comes here again once it has arrived.
    const Duration takes =
        part.takes && !is_waiting_ ? loop_->draw(*part.takes, part.script.name) : Duration{};
    loop_->world().charge_steps(1);
    switch (part.kind) {
    case PagePart::Kind::markup:
        loop_->note("markup parsed", part.script.name, &render_blocked);
        if (takes != Duration{}) {
            loop_->work(takes);
        }
        loop_->rendering().set_blocked(false);
        loop_->rendering().invalidate();
        break;
    case PagePart::Kind::blocking_script:
        if (part.takes && !std::exchange(is_waiting_, false)) {
            fetch(next_part_, TaskKind::parser, takes, blocking);
            is_waiting_ = true;
            return false;
        }
        loop_->run_script(part.script);
        break;
    case PagePart::Kind::async_script:
        ++async_scripts_left_;
        fetch(next_part_, TaskKind::async_script, takes, as_soon_as_possible);
        break;
    case PagePart::Kind::deferred_script:
        loop_->note("script deferred", part.script.name, &deferring);
        deferred_.push_back({next_part_, loop_->now() + takes});
        break;
    }
    return true;
}

void PageLoad::run_async_script(std::size_t part) {
    loop_->run_script((*page_)[part].script);
    --async_scripts_left_;
    queue_load_if_ready();
}

void PageLoad::fire_content_loaded() {
    loop_->events().dispatch({.type = loop_->labels().intern("DOMContentLoaded"),
                              .target = TargetId::document,
                              .bubbles = true});
    is_content_loaded_ = true;
    queue_load_if_ready();
}

void PageLoad::queue_load_if_ready() {
    if (is_content_loaded_ && async_scripts_left_ == 0) {
        queue_step(Source::dom_manipulation, TaskKind::load, "load", loaded);
    }
}

void PageLoad::fire_load() {
    page_ = nullptr;
    loop_->tasks().prefer(Source::timer, Preference::normal);
    loop_->events().dispatch({.type = loop_->labels().intern("load")});
}

void PageLoad::show_roots(RootFinder& finder) const {
    if (page_) {
        for (const PagePart& part : *page_) {
            finder.callback(part.script);
        }
    }
}

void PageLoad::walk(StateWalker& walker) const {
    walker.number(page_ != nullptr);
    if (!page_) {
        return;
    }
    for (const PagePart& part : *page_) {
        walker.callback(part.script);
    }
    walker.number(next_part_);
    walker.number(async_scripts_left_ << 2U | subject_of(is_waiting_) << 1U |
                  subject_of(is_content_loaded_));
    walker.number(deferred_.size());
    deferred_.for_each([&](const Deferred& each) {
        walker.duration(later_of(each.arrives, loop_->now()) - loop_->now());
    });
}

} // namespace loopsim::web
