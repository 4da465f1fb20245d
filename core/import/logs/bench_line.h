#pragma once

#include "import/logs/log_line.h"

namespace gs {

struct BenchLine {
  std::string text;
  std::vector<std::string> leftOut; ///< parts of the op that the tool has no option for
};

/// The op as a command of hipblaslt-bench, MIOpenDriver or rocmlir-gen. Throws Error (BadInput),
/// saying why, if the tool cannot run an op of its kind.
BenchLine benchLine(const Op& op, LogTool tool, const Architecture& arch);

} // namespace gs
