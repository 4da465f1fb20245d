#pragma once

#include "dialect/values.h"
#include "layout/register_groups.h"
#include "transforms/lanes/lane_context.h"

namespace gs {

/// The addresses and masks of one lane's accesses to a window of global memory.
class GlobalAccess {
public:
  /// `buffer` and `symbols` are those of the window's view. Emits what all accesses share.
  GlobalAccess(const LaneContext& lanes, const ir::Window& window, mlir::Value buffer,
               mlir::ValueRange symbols, TileLayout layout, int mostBytes = widestAccessBytes);

  /// The registers that one access covers.
  const RegisterGroups& groups() const { return grouping; }
  /// Groups with the same key read the same elements, as those of a bias do.
  Coord keyOf(int firstRegister) const;
  GlobalAddress addressOf(int firstRegister) const;

private:
  /// A position along an axis as the indices of its loops, less those of the tile's origin.
  struct Position {
    llvm::SmallVector<SplitIndex> loops;
    mlir::Value isInside;
  };
  Position positionOf(View::Axis axis, int registerOffset) const;
  llvm::SmallVector<Index> intoLoops(View::Axis axis, Index position, int firstLoop) const;
  Index strideOf(int loop, int bits) const;
  bool dependsOn(View::Axis axis) const;
  std::vector<Coord> contiguousSteps(int mostBytes) const;
  bool fitsOneBuffer() const;

  Emitter& emit;
  View view;
  llvm::SmallVector<mlir::Value> symbols;
  TileLayout layout;
  std::array<ir::Edge, 3> edges;
  std::array<Index, 3> origins;
  std::array<AxisSplit, 3> splits;
  std::array<ThreadBits, 2> threadPosition; ///< row and column within the tile
  RegisterGroups grouping;
  llvm::SmallVector<Index> originLoops; ///< 0 for the loops of an axis that carries
  std::optional<int64_t> bias;          ///< absent if a lane needs 64-bit offsets
  mlir::Value base;
  Index uniform;
};

} // namespace gs
