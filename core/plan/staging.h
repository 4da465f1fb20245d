#pragma once

#include "layout/register_groups.h"
#include "layout/shared_layout.h"
#include "plan/config.h"
#include "plan/view.h"

namespace gs {

/// A tile that is to pass through shared memory.
struct StagedTile {
  int operand = 0;
  ElementType type = ElementType::F32; ///< in shared memory
  Run globalRun;
  int globalElementBytes = 4;
};

/// Its shared buffer for one stage, before any swizzle. This alone decides the buffer's size.
SharedLayout plainSharedLayout(const Architecture& arch, const Config& config,
                               const StagedTile& tile);

/// Shared buffers start at multiples of this, so that a buffer's place does not change its banks.
constexpr int sharedAlignmentBytes = 256;
/// From one stage of a buffer to the next.
inline int64_t stageBytes(const SharedLayout& layout) {
  return roundUp(layout.bytes(), sharedAlignmentBytes);
}
/// How many stages of A and B lie in shared memory.
int sharedStages(const Config& config);
/// How many times an operand's shared layout is allocated.
int sharedSlots(const Architecture& arch, const Config& config, const StagedTile& tile);

/// The bytes per lane of a direct copy of the tile, or 0 if no width of the chip suits it.
int directCopyBytes(const Architecture& arch, const Config& config, const StagedTile& tile);

struct Staging {
  TileLayout copy; ///< who moves which element between global and shared memory
  SharedLayout shared;
};
Staging planStaging(const Architecture& arch, const Config& config, const StagedTile& tile,
                    const TileLayout& fragment);

constexpr int cacheLineBytes = 128;

/// The layout in which neighbouring lanes take neighbouring runs. Each lane takes up to `across`
/// neighbouring runs of the other axis, so that it can transpose them in its registers.
TileLayout coalescedLayout(Coord shape, const Config& config, Run run, int elementBytes,
                           int across = 1, int lineBytes = cacheLineBytes);

/// The instructions that move a tile between registers and shared memory.
struct SharedTransfer {
  RegisterGroups groups;
  /// Whose address each lane gives; the layout's own lanes unless the read is collective.
  LaneAccess access;
  const CollectiveRead* collective = nullptr;
};
SharedTransfer planTransfer(const Architecture& arch, const TileLayout& registers,
                            const SharedLayout& shared, Direction direction);

} // namespace gs
