#pragma once

#include <mlir/IR/MLIRContext.h>

#include <memory>

namespace gs {

/// A context without threads. The dialects around linalg are loaded, the other ones that inputs
/// use load on demand, and ops of unknown dialects are allowed.
std::unique_ptr<mlir::MLIRContext> makeContext();

} // namespace gs
