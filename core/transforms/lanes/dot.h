#pragma once

#include "dialect/gs.h"
#include "transforms/lanes/lane_context.h"
#include "transforms/lanes/lane_tile.h"

namespace gs {

/// The sums that one instruction updates together.
RegisterGroups sumGroups(const Config& config, const TileLayout& sums);

struct Product {
  LaneTilePtr sums;
  int trailingInstructions = 0; ///< matrix instructions after the last scheduling fence
};
/// `startedCopies` are the direct copies just before, to be spread among the first instructions.
Product multiply(const LaneContext& lanes, ir::DotOp op, LaneTile& a, LaneTile& b, LaneTile& sums,
                 int startedCopies);

/// Gives every lane the total of those whose numbers differ from its own in `laneBits`.
LaneTilePtr sumLanes(const LaneContext& lanes, LaneTile& tile, const TileLayout& layout,
                     int laneBits);

} // namespace gs
