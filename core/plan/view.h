#pragma once

#include "layout/linear_layout.h"
#include "plan/problem.h"

#include <array>

namespace gs {

/// The widest access that a lane makes, on every target.
constexpr int widestAccessBytes = 16;

/// A buffer seen as a batch of matrices. A and B both have K as their columns.
struct View {
  enum Axis { Batch, Rows, Cols };

  ElementType type = ElementType::F32;
  /// The sizes of the loops that each axis counts through, the last one fastest.
  std::array<std::vector<Size>, 3> axes;
  /// Their coefficients follow the loops of all three axes in order.
  std::vector<IndexedDimension> dimensions;
  int64_t offset = 0;

  Size extent(Axis axis) const;
  /// The number, among all loops, of the axis's outermost one.
  int firstLoop(Axis axis) const;
  bool isGuarded() const;
  /// Whether all its rows, or all its columns, are the same.
  bool isVector() const;
  /// In elements; unknown if it involves a symbol or a divisor.
  std::optional<int64_t> stride(int loop) const;
};

/// `operand` is 0 for A, 1 for B and 2 for the result, whose axes the epilogue's sources share.
View viewOf(const Problem& problem, const Access& access, int operand);
/// Of the operand's main source, or of the result.
View viewOf(const Problem& problem, int operand);

/// The axis along which neighbouring lanes should go, and how many aligned elements along it one
/// access can take.
struct Run {
  bool alongCols = true;
  int elements = 1;
};
Run contiguousRun(const View& view);

/// How a position within a tile splits into the loops of one axis.
struct AxisSplit {
  /// Whether the tile's origin and the position within it can be split apart and then added.
  bool carryFree = true;
  /// The outermost of the axis's loops that changes within the tile.
  int firstVarying = 0;
};
AxisSplit splitAxis(const View& view, View::Axis axis, int tileSize);

/// The least byte offset of an element from its tile's origin, if all of them lie within 2 GiB of
/// it. Such a tile needs only 32-bit offsets from a base that its lanes share.
std::optional<int64_t> narrowOffsetBias(const View& view, Coord tile);

} // namespace gs
