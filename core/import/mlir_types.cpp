#include "import/mlir_types.h"

#include <mlir/IR/BuiltinTypes.h>

namespace gs {

mlir::Type toMlirType(ElementType type, mlir::MLIRContext* context) {
  using enum ElementType;
  switch (type) {
  case F64:
    return mlir::Float64Type::get(context);
  case F32:
  case TF32:
    return mlir::Float32Type::get(context);
  case F16:
    return mlir::Float16Type::get(context);
  case BF16:
    return mlir::BFloat16Type::get(context);
  case F8E4M3FN:
    return mlir::Float8E4M3FNType::get(context);
  case F8E5M2:
    return mlir::Float8E5M2Type::get(context);
  case F8E4M3FNUZ:
    return mlir::Float8E4M3FNUZType::get(context);
  case F8E5M2FNUZ:
    return mlir::Float8E5M2FNUZType::get(context);
  case I1:
    return mlir::IntegerType::get(context, 1);
  default:
    return mlir::IntegerType::get(context, bitsOf(type));
  }
}

std::optional<ElementType> toElementType(mlir::Type type) {
  // f32 comes before tf32 and i8 before u8.
  for (const ElementInfo& candidate : allElementTypes())
    if (toMlirType(candidate.type, type.getContext()) == type)
      return candidate.type;
  return std::nullopt;
}

} // namespace gs
