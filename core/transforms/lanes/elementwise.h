#pragma once

#include "transforms/lanes/lane_context.h"
#include "transforms/lanes/lane_tile.h"

namespace gs {

/// An arith or math op on tiles, applied to a lane's pieces as they are asked for.
LaneTilePtr mapElements(const LaneContext& lanes, mlir::Operation* op,
                        const llvm::DenseMap<mlir::Value, LaneTilePtr>& tiles);

/// A constant of a tile's element type, in its carrier type.
mlir::Value carrierConstant(Emitter& emit, mlir::TypedAttr value);

} // namespace gs
