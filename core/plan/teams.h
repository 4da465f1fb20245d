// What instructions for teams of subgroups, and the tile copies that feed them, ask of a kernel.
#pragma once

#include "plan/staging.h"
#include "plan/targeted_problem.h"

namespace gs {

inline bool usesTeams(const Config& config) {
  return config.intrinsic && config.intrinsic->isForTeams();
}
/// The subgroups, and the threads, that run one matrix instruction together.
int teamSize(const Config& config);
int teamThreads(const Config& config);
/// Without teams, each subgroup counts as one.
SubgroupGrid teamGrid(const Config& config);
/// Those that multiply, and with copy=tma a team for the producer.
int launchedThreads(const Config& config);

/// The workgroups of a cluster that need the same tile of A or B, and each fetch a part of it.
inline int multicastOf(const Config& config, int operand) {
  return operand == 0 ? config.cluster.n : config.cluster.m;
}

/// Whether each K tile is summed from zero and then added at full precision.
bool sumsInSteps(const Config& config);
/// The dots that are still running when a trip of the main loop ends.
int dotsInFlight(const Config& config);
/// How many K tiles before its use a slot of shared memory is filled.
int tilesAhead(const Config& config);

/// Registers per lane, once a producer has given up those that it can spare.
struct RoleRegisters {
  int producer = 0, consumer = 0;
  bool areTraded = false;
};
RoleRegisters roleRegisters(const Architecture& arch, const Config& config);

/// Each slot has a signal that says it is full and one that says it is free.
constexpr int bytesPerSignal = 8;
int signalBytes(const Config& config);
/// Of one K tile of A and B.
int64_t ringSlotBytes(const Config& config);

/// A fixed swizzle follows the bits of the address, so shared memory has to start at its period.
constexpr int fixedSwizzlePeriod = 1024;
/// Whether the hardware, rather than the solver, decides how an operand lies in shared memory.
bool hasFixedLayout(const Config& config, int operand);
/// Before the swizzle. The result's is one of the pieces in which a team sends it.
SharedLayout fixedLayout(const Config& config, const StagedTile& tile);
/// The pieces of the result, over all teams, that can wait in shared memory at once.
int sendSlots(const Architecture& arch, const Config& config, const StagedTile& result);
/// How a piece gets there: with the mirror image of a collective read, where one fits.
SharedTransfer planPieceWrite(const Architecture& arch, const TileLayout& registers,
                              const SharedLayout& piece);
std::vector<unsigned> fixedSwizzle(const SharedLayout& layout);
/// The rows and columns of one panel.
Coord panelOf(const SharedLayout& layout);
/// False where the matrix unit or the copy engine makes this access to shared memory.
bool isMovedByLanes(const Config& config, int operand, Direction direction);

} // namespace gs
