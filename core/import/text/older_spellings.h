#pragma once

#include "import/imported_op.h"

namespace gs {

/// Rewrites what MLIR 22 no longer parses, keeping the line numbers, with one note per spelling.
std::string upgradeSpellings(std::string text, std::vector<Remark>& notes);

} // namespace gs
