#include "plan/staging.h"

#include "plan/fragments.h"
#include "plan/teams.h"

#include <bit>

namespace gs {
namespace {

/// The transfer by `read`, if it hands out elements as the layout wants them.
std::optional<SharedTransfer> matchCollective(const CollectiveRead& read, const TileLayout& layout,
                                              const SharedLayout& shared) {
  const LinearLayout& unit = layout.unit;
  const LinearLayout& source = read.source;
  if (read.elementBits != shared.elementBytes * 8 || source.lanes.size() != unit.lanes.size() ||
      source.registers.size() > unit.registers.size())
    return std::nullopt;

  int run = source.shape().col;
  std::vector<Coord> addressLanes(unit.lanes.size());
  auto matches = [&](Coord from, Coord wanted) {
    if (from.col != 0)
      return wanted == shared.alongMinor(from.col);
    addressLanes[std::countr_zero<unsigned>(from.row)] = wanted;
    return (shared.colsAreMinor ? wanted.col : wanted.row) % run == 0;
  };
  std::vector<int> bits;
  for (size_t bit = 0; bit < source.registers.size(); ++bit) {
    if (!matches(source.registers[bit], unit.registers[bit]))
      return std::nullopt;
    bits.push_back(static_cast<int>(bit));
  }
  for (size_t bit = 0; bit < source.lanes.size(); ++bit)
    if (!matches(source.lanes[bit], unit.lanes[bit]))
      return std::nullopt;
  return SharedTransfer{
      groupByBits(layout, bits), {Direction::Read, run * shared.elementBytes, addressLanes}, &read};
}

/// Whether a lane's first registers of A are neighbours along M, and not along K.
bool holdsRunsOfM(const Intrinsic& intrinsic) {
  const std::vector<Coord>& registers = intrinsic.aLayout.registers;
  return !registers.empty() && registers.front() == Coord{1, 0};
}

/// Lane i writes at base + i * width, so the swizzle has to decide what it reads.
TileLayout laneLinearLayout(const SharedLayout& shared, const Config& config, int bytes) {
  TileLayout layout{.shape = shared.shape};
  unsigned address = shared.elementBytes;
  auto take = [&](std::vector<Coord>& bases, unsigned end) {
    for (; address < end; address *= 2)
      bases.push_back(shared.elementAt(address));
  };
  take(layout.unit.registers, bytes);
  take(layout.unit.lanes, bytes * config.subgroupSize);
  // A subgroup's copies lie side by side, so that they can share one base address.
  unsigned end = 1U << shared.linearBits();
  take(layout.unit.registers, end / config.subgroups.count());
  take(layout.unit.subgroups, end);
  return layout;
}

} // namespace

int sharedStages(const Config& config) {
  return config.copy == CopyKind::Registers ? std::max(1, config.stages - 1) : config.stages;
}

int sharedSlots(const Architecture& arch, const Config& config, const StagedTile& tile) {
  if (tile.operand < 2)
    return sharedStages(config);
  return config.copy == CopyKind::Tma ? sendSlots(arch, config, tile) : 1;
}

SharedLayout plainSharedLayout(const Architecture& arch, const Config& config,
                               const StagedTile& tile) {
  if (hasFixedLayout(config, tile.operand))
    return fixedLayout(config, tile);
  SharedLayout layout{.shape = tileOf(config, tile.operand),
                      .elementBytes = bytesOf(tile.type),
                      .colsAreMinor = tile.globalRun.alongCols,
                      .padBytes = config.swizzle == Swizzle::Pad ? widestAccessBytes : 0};
  // A copy through registers can transpose on the way, to the axis that the reads want.
  if (tile.operand != 2 && config.copy == CopyKind::Registers) {
    if (!config.intrinsic || (tile.operand == 0 && holdsRunsOfM(*config.intrinsic)))
      layout.colsAreMinor = false;
    else if (!collectiveRead(arch, tile.type, true) ||
             tile.globalRun.elements * layout.elementBytes < 8)
      layout.colsAreMinor = true;
  }
  return layout;
}

int directCopyBytes(const Architecture& arch, const Config& config, const StagedTile& tile) {
  SharedLayout shared = plainSharedLayout(arch, config, tile);
  int most = std::min({tile.globalRun.elements * shared.elementBytes, shared.lineBytes(),
                       (1 << shared.linearBits()) / config.threads()});
  int widest = 0;
  for (int bits : arch.directLoads.bits)
    if (bits / 8 <= most && bits / 8 >= shared.elementBytes)
      widest = bits / 8;
  return widest;
}

TileLayout coalescedLayout(Coord shape, const Config& config, Run run, int elementBytes, int across,
                           int lineBytes) {
  Coord oriented = run.alongCols ? shape : shape.transposed();
  int majorEnd = powerOfTwoFactor(oriented.row), minorEnd = powerOfTwoFactor(oriented.col);
  int perLane = std::max(1, majorEnd * minorEnd / config.threads());
  int vector = std::min({run.elements, minorEnd, perLane});

  int major = 1, minor = 1;
  auto takeMinor = [&](std::vector<Coord>& bases, int end) {
    for (; minor < std::min(end, minorEnd); minor *= 2)
      bases.push_back({0, minor});
  };
  auto takeMajor = [&](std::vector<Coord>& bases, int end) {
    for (; major < std::min(end, majorEnd); major *= 2)
      bases.push_back({major, 0});
  };
  LinearLayout unit;
  takeMinor(unit.registers, vector);
  takeMajor(unit.registers, std::min(across, perLane / vector));

  // Lanes fill a cache line, then a whole shared access, so that both sides stay dense.
  std::vector<Coord> threads;
  takeMinor(threads, lineBytes / elementBytes);
  takeMajor(threads, across);
  takeMinor(threads, minorEnd);
  takeMajor(threads, majorEnd);
  size_t laneBits = std::countr_zero<unsigned>(config.subgroupSize);
  size_t threadBits = std::countr_zero<unsigned>(config.threads());
  threads.resize(std::max(threads.size(), threadBits));
  unit.lanes.assign(threads.begin(), threads.begin() + laneBits);
  unit.subgroups.assign(threads.begin() + laneBits, threads.begin() + threadBits);
  unit.registers.insert(unit.registers.end(), threads.begin() + threadBits, threads.end());
  return {run.alongCols ? unit : unit.transposed(), shape};
}

SharedTransfer planTransfer(const Architecture& arch, const TileLayout& registers,
                            const SharedLayout& shared, Direction direction) {
  // A swizzle leaves the bits below its lowest flip alone.
  unsigned flips = widestAccessBytes;
  for (unsigned flip : shared.swizzle)
    flips |= flip;
  int intactBytes = powerOfTwoFactor(flips);

  RegisterGroups groups =
      groupContiguous(registers, runSteps(shared.colsAreMinor, intactBytes / shared.elementBytes));
  if (direction == Direction::Read)
    for (const CollectiveRead& read : arch.collectiveReads)
      if (auto transfer = matchCollective(read, registers, shared))
        if (transfer->access.bytes <= intactBytes && transfer->groups.size() > groups.size())
          return *transfer;
  int bytes = groups.size() * shared.elementBytes;
  return {std::move(groups), {direction, bytes, registers.unit.lanes}};
}

Staging planStaging(const Architecture& arch, const Config& config, const StagedTile& tile,
                    const TileLayout& fragment) {
  SharedLayout shared = plainSharedLayout(arch, config, tile);
  bool isResult = tile.operand == 2, direct = config.copy == CopyKind::Direct && !isResult;
  Run run = tile.globalRun;
  if (direct)
    run.elements = directCopyBytes(arch, config, tile) / shared.elementBytes;
  int across = shared.colsAreMinor == run.alongCols ? 1 : widestAccessBytes / shared.elementBytes;
  if (hasFixedLayout(config, tile.operand)) {
    // Panel by panel, as a thread's part of an address must be a bit field.
    TileLayout panel =
        coalescedLayout(panelOf(shared), config, run, tile.globalElementBytes, across);
    shared.swizzle = fixedSwizzle(shared);
    return {{std::move(panel.unit), shared.shape}, std::move(shared)};
  }
  // Lanes that transpose write to different lines, and a swizzle can part only so many of those.
  int bankRowBytes =
      arch.banks.rule(BankModel::bankBytes, Direction::Write).banks * BankModel::bankBytes;
  TileLayout copy =
      coalescedLayout(shared.shape, config, run, tile.globalElementBytes, across,
                      across > 1 ? std::min(bankRowBytes, cacheLineBytes) : cacheLineBytes);

  bool laneLinear = direct && arch.directLoads.laneLinear;
  if (config.swizzle == Swizzle::Xor) {
    std::array accesses{
        planTransfer(arch, isResult ? fragment : copy, shared, Direction::Write).access,
        planTransfer(arch, isResult ? copy : fragment, shared, Direction::Read).access};
    if (laneLinear)
      accesses[0].lanes.clear(); // consecutive addresses under any swizzle
    shared.swizzle = solveSwizzle(shared, accesses, arch.banks);
  }
  if (laneLinear)
    copy = laneLinearLayout(shared, config, run.elements * shared.elementBytes);
  return {std::move(copy), std::move(shared)};
}

} // namespace gs
