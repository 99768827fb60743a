#pragma once

#include "core/output.h"
#include "explore/search/orders.h"

namespace loopsim::explore {

/// The count, what is fixed and what varies, and the listed orders where they differ.
void write_orders_as_text(const Orders& orders, const Simulation& simulation,
                          const RunOptions& options, Output& output);

/// One document, with an order to a line.
void write_orders_as_json(const Orders& orders, Output& output);

} // namespace loopsim::explore
