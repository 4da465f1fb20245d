#pragma once

#include "layout/tile_layout.h"
#include "plan/config.h"
#include "plan/problem.h"

namespace gs {

/// One workgroup's tile of an operand under data tiling.
struct PackedOperand {
  std::string text; ///< the tiles and the swizzle in words
  Coord shape;
  std::vector<Coord> order; ///< the element at each offset
};

/// Each array is over A (M x K), B (K x N) and the sums (M x N).
struct KernelLayouts {
  std::array<TileLayout, 3> fragments; ///< who holds what while the workgroup multiplies
  std::optional<std::array<PackedOperand, 3>> packed;
};
KernelLayouts kernelLayouts(const Problem& problem, const Target& target, const Config& config);

/// The config as IREE's tile-and-fuse pipeline would write it, over the loops (batch, M, N, K), if
/// there is a counterpart. It does not say what IREE would choose.
std::optional<std::string> ireeAttribute(const Problem& problem, const Target& target,
                                         const Config& config);

} // namespace gs
