#pragma once

#include "reference/loop_nest.h"
#include "reference/precision.h"

namespace gs::reference {

/// The result of a linalg op whose body is `out + x * y` or `out + x`, where x and y are any scalar
/// code that does not use `out`. Null for any other body.
///
/// Such a sum has no order and no rounding but the last, since kernels keep neither.
Node* addSum(Graph& graph, mlir::linalg::LinalgOp op, const LoopNest& nest, const Lookup& outside,
             const Precision& precision);

} // namespace gs::reference
