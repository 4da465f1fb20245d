#pragma once

#include "plan/staging.h"
#include "transforms/lanes/lane_context.h"
#include "transforms/lanes/lane_tile.h"

namespace gs {

/// One slot of a shared buffer.
struct SharedSlot {
  mlir::Value memory; ///< the start of the workgroup's shared memory
  int64_t offset;     ///< of the buffer
  Index slot;
  SharedLayout layout;
};

/// The addresses at which a thread's registers lie in a slot.
class SharedAddresses {
public:
  SharedAddresses(const LaneContext& lanes, SharedSlot slot, std::span<const Coord> laneBases,
                  std::span<const Coord> subgroupBases);

  /// `element` is what the register holds in thread 0.
  mlir::Value pointerTo(Coord element) const;

private:
  Emitter& emit;
  SharedSlot slot;
  ThreadBits thread;
  Index slotStart;
};

/// Returns the number of instructions.
int writeShared(const LaneContext& lanes, LaneTile& tile, const TileLayout& layout,
                const SharedSlot& slot);
LaneTilePtr readShared(const LaneContext& lanes, mlir::Type carrier, const TileLayout& layout,
                       const SharedSlot& slot);

} // namespace gs
