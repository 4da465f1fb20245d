#pragma once

#include "layout/tile_layout.h"
#include "plan/targeted_problem.h"

namespace gs {

/// How the lanes of a subgroup share its tile when there is no matrix instruction. Each array is
/// over M, N and K. Lanes along K hold partial sums, which are added up after the loop.
struct FmaShape {
  std::array<int, 3> run{1, 1, 1}; ///< neighbouring elements that one lane takes
  std::array<int, 3> lanes{1, 1, 1};

  int laneCount() const { return lanes[0] * lanes[1] * lanes[2]; }
};
/// It has fewer lanes than the subgroup if the tile is too small.
FmaShape fmaShape(const TargetedProblem& work, const Config& config);

/// Who holds which element while the workgroup multiplies.
struct Fragments {
  /// A (M x K), B (N x K) and the sums (M x N). Each instruction's registers are consecutive.
  std::array<TileLayout, 3> layouts;
  /// B is the instruction's first operand, which puts a lane's sums side by side along N.
  bool swapped = false;
  /// The bits of the lane number in which lanes hold partial sums of the same elements.
  int partialSumLanes = 0;
};
Fragments planFragments(const TargetedProblem& work, const Config& config);

/// The chip's widest read that hands out elements of this width, if it has one.
const CollectiveRead* collectiveRead(const Architecture& arch, ElementType type, bool transposes);

} // namespace gs
