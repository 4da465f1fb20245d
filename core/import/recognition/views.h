#pragma once

#include "import/recognition/loop_nest.h"

#include <mlir/IR/AffineMap.h>
#include <mlir/IR/Operation.h>

namespace gs {

/// An element of a tensor or memref, or zero wherever one of the guards is outside its extent.
struct Element {
  mlir::Value value;
  Point point;
  Point guards;
  /// Whether a zero here is a zero of the whole operand, so that guards may be added.
  bool mayGuard = false;
  bool operator==(const Element&) const = default;
};

/// The point that an indexing map gives for these loops.
std::optional<Point> applyMap(mlir::AffineMap map, const Point& loops, LoopNest& nest);
/// The loops for which a projected permutation gives `point`. Loops that it omits have size 1.
Point invertMap(mlir::AffineMap map, const Point& point, const LoopNest& nest);

/// The same element in the source of the reshape, cast, slice or zero padding that made its value.
std::optional<Element> elementOfSource(const Element& element, LoopNest& nest);

/// A reshape or cast of a tensor.
bool isReshape(mlir::Operation* op);
/// Where a reshape puts the element of its source at `point`.
std::optional<Point> pointAfterReshape(mlir::Operation* op, const Point& point, LoopNest& nest);

/// The memref that `value` is a view of, or itself.
mlir::Value rootOf(mlir::Value value);

/// A scalar, splat or filled tensor of zeros.
bool isZero(mlir::Value value);

} // namespace gs
