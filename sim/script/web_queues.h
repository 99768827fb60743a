#pragma once

#include "script/binding.h"
#include "web/queue_layout.h"

namespace loopsim::script {

/// The scenario's task sources, and the queues that its `queues` makes of them.
web::QueueLayout queue_layout_of(Lowering& lowering);

} // namespace loopsim::script
