#pragma once

#include <cstdint>

namespace loopsim {

/// Agents are numbered in the order in which they were added.
enum class AgentId : std::uint32_t { main = 0 };

/// Names something in a host that a script may later cancel or change. No two things in a host,
/// of any kind, ever have the same id. See Slots.
enum class HostId : std::uint64_t { none = 0 };

} // namespace loopsim
