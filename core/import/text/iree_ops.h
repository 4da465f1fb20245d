#pragma once

#include "import/imported_op.h"

namespace gs {

/// Makes an IREE dump parse without IREE's dialects, keeping the line numbers: executables become
/// modules, other ops become placeholders with the same results, and what holds no linalg goes.
/// `text` has no comments. Other text is returned as it is.
std::string replaceIreeOps(std::string text, std::vector<Remark>& notes);

} // namespace gs
