#pragma once

#include "core/colour.h"
#include "trace/difference.h"

#include <cstddef>
#include <string>

namespace loopsim::trace {

/// The most telling finding, the first divergence, then the rest up to `most_findings` in all.
std::string text_report(const Difference& difference, const Painter& paint,
                        std::size_t most_findings);

/// For a pull request or a job summary. Users' text appears only in code spans and blocks.
std::string markdown_report(const Difference& difference, std::size_t most_findings);

/// Every finding.
std::string json_report(const Difference& difference);
/// Its parts.
std::string to_json(const Finding& finding);
std::string to_json(const Moment& moment);

} // namespace loopsim::trace
