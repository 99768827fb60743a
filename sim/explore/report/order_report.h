#pragma once

#include "core/output.h"
#include "explore/search/log_finder.h"
#include "explore/search/orders.h"

namespace loopsim::explore {

/// The count, what is fixed and what varies, and the listed orders where they differ.
void write_orders_as_text(const Orders& orders, const Simulation& simulation,
                          const RunOptions& options, Output& output);

/// One document, with an order to a line.
void write_orders_as_json(const Orders& orders, Output& output);

/// `path` is that of the output that was looked for.
std::string finding_text(const LogFinding& finding, std::string_view path,
                         const Simulation& simulation, const RunOptions& options);
std::string finding_json(const LogFinding& finding);

} // namespace loopsim::explore
