#pragma once

#include "loop/host.h"
#include "loop/root_finder.h"
#include "web/task.h"

#include <span>

// Frees the event targets and observers that can never again have an effect, and their listeners,
// so that a run's memory does not grow with its length. The walk of each part says what holds what.

namespace loopsim::web {

/// Has the loop find its own garbage, between turns. The runtime's walk must show each target and
/// listener that it can name, and each scheduling state that it holds.
///
/// A search copies and hashes the garbage with each state, so there it goes sooner. But it goes
/// only while the loop is idle, where runs that raced have met again: runs that freed different ids
/// would look different from then on.
void allow_collection(EventLoop& loop, bool is_searched = false);
void collect_targets(EventLoop& loop);

/// Frees targets and observers that nothing holds but one another. It may be called in mid-turn,
/// and changes nothing that a run does.
void free_garbage(EventLoop& loop, std::span<const HostId> garbage);

/// For a walk that comes to something that holds a target. It adds nothing to a fingerprint.
void show_held(TargetId target, RootFinder& finder);
void show_held(SchedulingState state, RootFinder& finder);

} // namespace loopsim::web
