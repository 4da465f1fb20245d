#pragma once

#include "support/error.h"

#include <mlir/IR/Location.h>

namespace gs {

inline Place placeOf(mlir::Location location) {
  auto file = location->findInstanceOf<mlir::FileLineColLoc>();
  return file ? Place{static_cast<int>(file.getLine()), static_cast<int>(file.getColumn())}
              : Place{};
}

} // namespace gs
