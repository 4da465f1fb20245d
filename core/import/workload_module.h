#pragma once

#include "import/op_module.h"
#include "import/workload.h"

namespace gs {

/// A valid workload as one function of linalg ops.
OpModule buildWorkload(const Workload& workload, std::string_view function,
                       mlir::Location location);

/// What is recognised in that function. Throws Error (BadInput).
Problem problemOf(const Workload& workload, mlir::MLIRContext& context);

} // namespace gs
