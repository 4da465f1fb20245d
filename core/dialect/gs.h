#pragma once

#include "layout/linear_layout.h"

#include <mlir/Bytecode/BytecodeOpInterface.h>
#include <mlir/IR/BuiltinTypes.h>
#include <mlir/IR/Dialect.h>
#include <mlir/IR/OpDefinition.h>
#include <mlir/IR/OpImplementation.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>

namespace gs {
inline llvm::hash_code hash_value(Coord coord) {
  return llvm::hash_combine(coord.row, coord.col);
}
} // namespace gs

namespace gs::ir {
bool isTile(mlir::Type type);
} // namespace gs::ir

#include <gs/dialect.h.inc>
#include <gs/enums.h.inc>
#define GET_ATTRDEF_CLASSES
#include <gs/attrs.h.inc>
#define GET_TYPEDEF_CLASSES
#include <gs/types.h.inc>
#define GET_OP_CLASSES
#include <gs/ops.h.inc>
