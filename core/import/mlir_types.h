#pragma once

#include "support/element_type.h"

#include <mlir/IR/Types.h>

namespace gs {

/// u8 is MLIR's signless i8, and tf32 is f32.
mlir::Type toMlirType(ElementType type, mlir::MLIRContext* context);
std::optional<ElementType> toElementType(mlir::Type type);

} // namespace gs
