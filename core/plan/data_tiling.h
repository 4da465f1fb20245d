#pragma once

#include "layout/tile_layout.h"
#include "plan/targeted_problem.h"

namespace gs {

/// The order of one workgroup's tile in a packed operand: each side is split into factors, and the
/// factors are permuted. The encoding in the IR, the kernels' views and packing on the host all
/// follow from this. As everywhere, A is M x K and B is N x K.
struct PackedTile {
  std::vector<int64_t> rows, cols;  ///< outermost first
  std::vector<int64_t> permutation; ///< for each stored dimension, its number in factors()

  Coord shape() const;
  /// `rows`, then `cols`.
  std::vector<int64_t> factors() const;
  std::vector<int64_t> storedShape() const;
  /// The element at each offset.
  std::vector<Coord> order() const;
  /// `count` such tiles in a row, each as one batch.
  View view(ElementType type, const Size& count) const;
  bool operator==(const PackedTile&) const = default;
};

/// Derived from the fragments. Outermost first: subgroups, instructions, a sum's groups of
/// registers, lanes, and then what one lane takes in one access.
PackedTile packedTile(const TargetedProblem& work, const Config& config, int operand);

/// A and B are packed as they are multiplied but not yet widened, and the result as sums.
ElementType packedType(const Problem& problem, int operand);

/// The roles of an operand's rows and columns.
std::array<Role, 2> rolesOf(int operand);

/// How many elements a lane of the GEMM moves in one access to a packed operand.
int packedRun(const TargetedProblem& work, const Config& config, int operand);

/// The least K tile with which those accesses are as wide as can be.
int fullLoadDepth(const Problem& problem, const Config& config);

/// Who holds what while a tile is packed or unpacked: each lane has a run of either order, and
/// neighbouring lanes are neighbours in the packed one.
TileLayout repackingLayout(const TargetedProblem& work, const Config& config, int operand);

/// The bytes of a packed operand with its padding, and of all parts of a split K.
double packedBytes(const TargetedProblem& work, const Config& config, int operand);

/// The steps within a view's batch that lead to the element 1, 2, 4, ... further in memory, through
/// any of its loops, for aligned accesses of up to `mostBytes`. None if the view has guards.
std::vector<Coord> chainedSteps(const View& view, int mostBytes);

} // namespace gs
