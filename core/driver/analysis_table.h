#pragma once

#include "driver/analysis.h"

namespace gs {

struct TableOptions {
  size_t mostOps = SIZE_MAX; ///< those with the largest share of time
  bool brief = false;        ///< one row per op and one column per target, without reasons
};

/// For a terminal. A log's ops are ranked by their share of estimated time.
std::string toText(const Analysis& analysis, const TableOptions& options = {});
/// One row per op and one column per target, then the summary.
std::string toMarkdown(const Analysis& analysis, const TableOptions& options = {});
/// One record per op and target.
std::string toCsv(const Analysis& analysis, const TableOptions& options = {});

} // namespace gs
