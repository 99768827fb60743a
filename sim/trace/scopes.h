#pragma once

#include "core/event.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace loopsim::trace {

/// Whether such an event starts a task, a microtask or a callback from a list.
constexpr bool is_run(EventType type) {
    return type == EventType::task_run || type == EventType::microtask_run ||
           type == EventType::callback_run;
}

enum class ScopeKind : std::uint8_t {
    phase,
    task,
    render_step,
    callback,
    checkpoint,
    microtask,
    frame,
};

/// What is running inside what, in one agent. Several kinds have no event for their end: they last
/// until the next of their kind, or the end of what holds them. Any sequence of events is safe.
class Scopes {
public:
    struct Scope {
        ScopeKind kind;
        /// The caller's own.
        std::size_t tag;
    };

    /// Closes what ends with such an event or before it, and returns how many that is.
    std::size_t close_for(EventType type);
    /// Opens the scope that such an event starts, if it starts one.
    void open_for(EventType type, std::size_t tag = 0);

    /// Outermost first.
    const std::vector<Scope>& open() const { return open_; }
    bool is_inside(ScopeKind kind) const { return counts_[static_cast<std::size_t>(kind)] > 0; }

    static std::optional<ScopeKind> opened_by(EventType type);

private:
    void close_innermost();
    void close_if_innermost(ScopeKind kind);
    void close_through(ScopeKind kind);

    std::vector<Scope> open_;
    std::array<std::size_t, static_cast<std::size_t>(ScopeKind::frame) + 1> counts_{};
};

} // namespace loopsim::trace
