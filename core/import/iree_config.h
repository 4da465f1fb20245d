#pragma once

#include "import/imported_op.h"

#include <mlir/IR/Operation.h>

namespace gs {

/// IREE's target and lowering config for a linalg op, where the IR records any.
std::optional<Recorded> recordedByIree(mlir::Operation* op);

} // namespace gs
