#include "plan/teams.h"

#include <bit>

namespace gs {
namespace {

/// A fixed swizzle permutes the chunks of a line, which is at most one row of the banks.
constexpr int chunkBytes = 16, bankRowBytes = 128;

} // namespace

int teamSize(const Config& config) {
  return config.intrinsic ? config.intrinsic->cLayout.subgroupCount() : 1;
}

int teamThreads(const Config& config) {
  return teamSize(config) * config.subgroupSize;
}

SubgroupGrid teamGrid(const Config& config) {
  return {std::max(1, config.subgroups.m / teamSize(config)), config.subgroups.n};
}

int launchedThreads(const Config& config) {
  return config.threads() + (config.copy == CopyKind::Tma ? teamThreads(config) : 0);
}

bool sumsInSteps(const Config& config) {
  return config.intrinsic && config.intrinsic->sumsNarrowly;
}

int dotsInFlight(const Config& config) {
  return usesTeams(config) && !sumsInSteps(config) && sharedStages(config) >= 3 ? 1 : 0;
}

int tilesAhead(const Config& config) {
  return std::max(1, sharedStages(config) - 1 - dotsInFlight(config));
}

RoleRegisters roleRegisters(const Architecture& arch, const Config& config) {
  constexpr int producerNeeds = 40;
  const RegisterFile& file = arch.registers;
  int consumers = teamGrid(config).count();
  auto allocated = [&](int registers) { return registers / file.granule * file.granule; };
  int even = allocated(file.perSimd / (consumers + 1));
  if (even >= file.perLane)
    return {file.perLane, file.perLane};
  return {producerNeeds, allocated((even * (consumers + 1) - producerNeeds) / consumers), true};
}

int signalBytes(const Config& config) {
  return 2 * config.stages * bytesPerSignal;
}

int64_t ringSlotBytes(const Config& config) {
  auto [m, n, k] = config.workgroup;
  return int64_t{m + n} * k * bytesOf(config.intrinsic->a);
}

bool hasFixedLayout(const Config& config, int operand) {
  return operand < 2 ? usesTeams(config) : config.copy == CopyKind::Tma;
}

SharedLayout fixedLayout(const Config& config, const StagedTile& tile) {
  const Intrinsic& intrinsic = *config.intrinsic;
  SharedLayout layout{.shape = tileOf(config, tile.operand),
                      .elementBytes = bytesOf(tile.type),
                      .colsAreMinor = tile.globalRun.alongCols ||
                                      (tile.operand < 2 && !intrinsic.readsTransposed),
                      .mostLineBytes = bankRowBytes};
  // Along N, each instruction has to begin a panel.
  if (tile.operand == 1 && !layout.colsAreMinor)
    layout.mostLineBytes =
        std::min<int>(bankRowBytes, powerOfTwoFactor(intrinsic.n) * layout.elementBytes);
  if (tile.operand == 2)
    layout.shape = {intrinsic.m,
                    std::min<int>(bankRowBytes / layout.elementBytes,
                                  powerOfTwoFactor(config.workgroup.n / config.subgroups.n))};
  return layout;
}

int sendSlots(const Architecture& arch, const Config& config, const StagedTile& result) {
  auto [m, n, k] = config.workgroup;
  SharedLayout piece = fixedLayout(config, result);
  int teams = teamGrid(config).count();
  int64_t pieces = int64_t{m} * n / (piece.shape.row * piece.shape.col) / teams;
  int64_t room = arch.sharedBytes - signalBytes(config) - config.stages * ringSlotBytes(config);
  // A team writes one piece while the one before is read.
  return teams *
         static_cast<int>(std::min(pieces, std::max<int64_t>(2, room / teams / piece.bytes())));
}

SharedTransfer planPieceWrite(const Architecture& arch, const TileLayout& registers,
                              const SharedLayout& piece) {
  SharedTransfer transfer = planTransfer(arch, registers, piece, Direction::Read);
  transfer.access.direction = Direction::Write;
  return transfer;
}

std::vector<unsigned> fixedSwizzle(const SharedLayout& layout) {
  std::vector<unsigned> flips(std::countr_zero<unsigned>(bankRowBytes));
  for (int flip = chunkBytes; flip < layout.lineBytes(); flip *= 2)
    flips.push_back(flip);
  return flips;
}

Coord panelOf(const SharedLayout& layout) {
  int width = layout.lineBytes() / layout.elementBytes;
  return layout.colsAreMinor ? Coord{layout.shape.row, width} : Coord{width, layout.shape.col};
}

bool isMovedByLanes(const Config& config, int operand, Direction direction) {
  if (direction == Direction::Read)
    return !hasFixedLayout(config, operand);
  return operand == 2 || config.copy != CopyKind::Tma;
}

} // namespace gs
