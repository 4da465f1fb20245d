#pragma once

#include "layout/tile_layout.h"

namespace gs {

/// A lane's registers, divided among instructions that each move several of them.
struct RegisterGroups {
  std::vector<int> members; ///< of the group that holds register 0, in the instruction's order
  std::vector<int> firsts;  ///< the first register of each group

  int size() const { return static_cast<int>(members.size()); }
  std::vector<int> group(int first) const;
};

/// Groups in which the register bits `bits` vary, lowest first.
RegisterGroups groupByBits(const TileLayout& layout, std::span<const int> bits);

/// Groups for vector accesses to memory in which `steps` lead to the element 1, 2, 4, ... further.
/// It takes as many of the steps as the layout keeps within a lane.
RegisterGroups groupContiguous(const TileLayout& layout, std::span<const Coord> steps);

/// The steps along one axis that make a run of `elements`.
std::vector<Coord> runSteps(bool alongCols, int elements);

} // namespace gs
