#pragma once

#include <mlir/Dialect/Linalg/IR/Linalg.h>

namespace gs {

/// The values in a linalg body that yields acc + (a - a's zero point) * (b - b's).
struct ProductBody {
  struct Factor {
    mlir::Value value;
    mlir::Value zeroPoint; ///< may be null
  };
  Factor a, b; ///< a is the one that uses the earlier input
};

/// A linalg op that reduces over two or more of its inputs.
bool looksLikeProduct(mlir::Operation* op);

/// The body, or why it is none.
std::variant<ProductBody, std::string> matchProduct(mlir::linalg::LinalgOp op);

bool isProduct(mlir::Operation* op);

} // namespace gs
