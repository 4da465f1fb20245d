#include "plan/cost_model.h"

#include "plan/data_tiling.h"
#include "plan/padding_copy.h"
#include "plan/teams.h"

#include <cmath>

namespace gs {
namespace {

// Round figures that hold for current GPUs within a factor of two; none is fitted to measurements.
constexpr double launchMicroseconds = 2;
constexpr double memoryLatencyCycles = 700;
constexpr double barrierCycles = 60;
constexpr double cacheBytesPerClock = 48;   // from L2 to one compute unit
constexpr double addressesPerClock = 16;    // lanes of a global access, per compute unit
constexpr double reachableBandwidth = 0.88; // of the data sheet's
constexpr double sectorBytes = 32;
/// Units never overlap perfectly: this much of the time of the others adds to the busiest one's.
constexpr double exposedShare = 0.2;
/// The same where the units work in the background, and no instruction stream holds them up.
constexpr double exposedShareOfTeams = 0.08;

struct Term {
  double time;
  std::string_view name;
};

Term overlap(const Config& config, std::initializer_list<Term> terms) {
  Term longest = std::ranges::max(terms, {}, &Term::time);
  double sum = 0;
  for (const Term& term : terms)
    sum += term.time;
  double share = config.copy == CopyKind::Tma ? exposedShareOfTeams : exposedShare;
  return {longest.time + share * (sum - longest.time), longest.name};
}

double bytesPerMicrosecond(const Device& device) {
  return device.bandwidthGbPerS * 1e3 * reachableBandwidth;
}

double flopsPerClock(const TargetedProblem& work, const Config& config) {
  if (config.intrinsic)
    return work.target.flopsPerClock(*config.intrinsic);
  ElementType type = work.problem.accumulator;
  if (type == ElementType::F64)
    return work.arch.f64FlopsPerClock;
  return work.arch.f32FlopsPerClock / (isFloat(type) ? 1 : 4);
}

/// Instructions per element. An 8-bit float that the chip does not know takes bit arithmetic.
double conversionOps(const Architecture& arch, ElementType from) {
  if (bitsOf(from) != 8)
    return 1;
  return isFloat(from) && !arch.multiplies(from) ? 4 : 1.5;
}

/// The cycles for which one K tile of one workgroup keeps a compute unit busy.
Term tileCycles(const TargetedProblem& work, const Config& config, const Resources& resources) {
  const Architecture& arch = work.arch;
  double threads = config.threads();
  double sharedBytes = 0, cache = 0, laneOps = 0;
  for (int i = 0; i < 2; ++i) {
    ElementType stored = work.views[i].type, working = workingType(work.problem, config, i);
    double loaded = resources.loadedElements[i], loads = loaded / resources.loadRun[i];
    if (config.dataTiling) {
      // Whole lines, but each subgroup asks for its own.
      ElementType packed = packedType(work.problem, i);
      cache += std::max(loaded * threads * bytesOf(packed) / (2 * cacheBytesPerClock),
                        loads * threads / addressesPerClock);
      laneOps += loads + (packed == working ? 0 : loaded * conversionOps(arch, packed));
      continue;
    }
    if (config.copy == CopyKind::Tma)
      loads = 0;
    // A tile's edge along its contiguous axis may cut sectors, and fragments cut them finer.
    Coord tile = tileOf(config, i);
    double lineBytes = (work.runs[i].alongCols ? tile.col : tile.row) * bytesOf(stored);
    double waste = std::max(1.0, 2 * sectorBytes / lineBytes);
    // Unless an operand is promoted, each subgroup that needs it loads it.
    int copies = config.promote[i] ? 1 : i == 0 ? config.subgroups.n : config.subgroups.m;
    double bytes = static_cast<double>(tile.row) * tile.col * bytesOf(stored) * copies /
                   multicastOf(config, i);
    cache += std::max(bytes * waste / cacheBytesPerClock, loads * threads / addressesPerClock);
    bool divides = !splitAxis(work.views[i], View::Cols, tile.col).carryFree;
    laneOps += loads * (1 + (work.views[i].isGuarded() ? 3 : 0) + (divides ? 8 : 0));
    if (stored != working || work.operand(i).computed)
      laneOps += loaded * conversionOps(arch, stored);
    if (config.promote[i])
      sharedBytes += (loaded + resources.fragmentElements[i]) * bytesOf(working) * threads;
  }
  double flops = 2.0 * config.workgroup.m * config.workgroup.n * config.workgroup.k;
  double multiply = flops / flopsPerClock(work, config);
  double scalar = 2 * laneOps * threads / arch.f32FlopsPerClock;
  if (!config.intrinsic) {
    // Each lane reads its own operands, but lanes that read the same ones are served together.
    sharedBytes /= 4;
    multiply += std::exchange(scalar, 0);
  }
  return overlap(config, {{multiply, config.intrinsic ? "matrix unit" : "FMA unit"},
                          {sharedBytes / arch.sharedBytesPerClock, "shared memory"},
                          {cache, "cache bandwidth"},
                          {scalar, "address and conversion work"}});
}

/// A tile that is sent holds its consumers up only while they write it to shared memory. Their own
/// stores, of `fullSectors` cycles at best, cover 8 columns or 8 rows at a time.
double consumerStoreCycles(const TargetedProblem& work, const Config& config, double fullSectors) {
  if (config.promote[2])
    return fullSectors * cacheBytesPerClock / work.arch.sharedBytesPerClock + 2 * barrierCycles;
  return fullSectors * std::max(1.0, sectorBytes / (8 * bytesOf(work.views[2].type)));
}

/// What comes from device memory: operands too large for L2 are read again by each wave.
double trafficBytes(const TargetedProblem& work, const Config& config, double concurrent) {
  auto [a, b, c] = work.footprintBytes;
  if (config.dataTiling) {
    a = packedBytes(work, config, 0);
    b = packedBytes(work, config, 1);
    c = packedBytes(work, config, 2);
  }
  if ((a + b) / work.batch > work.device.l2Bytes) {
    double side =
        std::sqrt(concurrent / work.device.chiplets * config.workgroup.m * config.workgroup.n);
    a *= std::max(1.0, std::min<double>(work.n / side, ceilDiv(work.n, config.workgroup.n)));
    b *= std::max(1.0, std::min<double>(work.m / side, ceilDiv(work.m, config.workgroup.m)));
  }
  double partialSums =
      config.splitK > 1 && !config.dataTiling
          ? 2.0 * config.splitK * work.batch * work.m * work.n * bytesOf(work.problem.accumulator)
          : 0;
  return a + b + c + partialSums;
}

/// The kernels that pack A and B and unpack the result each read and write everything once.
double repackingMicroseconds(const TargetedProblem& work, const Config& config) {
  double bytes = 0;
  for (int i = 0; i < 3; ++i)
    bytes += work.footprintBytes[i] + packedBytes(work, config, i);
  return 3 * launchMicroseconds + bytes / bytesPerMicrosecond(work.device);
}

} // namespace

Estimate estimate(const TargetedProblem& work, const Config& config, const Resources& resources) {
  const Device& device = work.device;
  const TileShape& tile = config.workgroup;
  Occupancy occupancy =
      occupancyOf(work.arch, config, std::min(resources.registers, resources.registerLimit),
                  resources.sharedBytes);
  double workgroups = static_cast<double>(work.batch) * ceilDiv(work.m, tile.m) *
                      ceilDiv(work.n, tile.n) * config.splitK;
  double perUnit = std::ceil(workgroups / device.computeUnits);
  double resident = std::min<double>(perUnit, occupancy.workgroupsPerUnit);
  double trips = ceilDiv(ceilDiv(work.k, tile.k), config.splitK);

  // Alone, a workgroup also waits for its barriers and loads; its neighbours fill those gaps.
  Term busy = tileCycles(work, config, resources);
  double idleSimds =
      std::max(1.0, static_cast<double>(work.arch.simdsPerUnit) / config.subgroups.count());
  int barriers = !config.promote[0] && !config.promote[1] ? 0 : sharedStages(config) > 1 ? 1 : 2;
  double own = busy.time * idleSimds + barriers * barrierCycles;
  // An operand that is read only once comes from device memory, behind all other requests.
  double wait = memoryLatencyCycles * (work.m <= tile.m || work.n <= tile.n ? 2 : 1);
  double trip = config.stages == 1 ? own + wait
                : config.copy == CopyKind::Registers || !config.promote[0] || !config.promote[1]
                    ? std::max(own, wait)
                    : std::max(own, wait / tilesAhead(config));
  // A producer has the other slots' turns to bring a whole tile.
  if (config.copy == CopyKind::Tma && config.stages > 1)
    trip = std::max(own, (wait + busy.time) / (config.stages - 1));
  double store = static_cast<double>(tile.m) * tile.n *
                 bytesOf(config.splitK > 1 ? work.problem.accumulator : work.views[2].type) /
                 cacheBytesPerClock;
  // Atomics go one element at a time, and each is a read and a write in L2.
  if (config.splitK > 1 && work.splitsAtomically())
    store *= 4;
  if (config.copy == CopyKind::Tma && config.splitK == 1)
    store = consumerStoreCycles(work, config, store);
  double throughput = perUnit * (trips * busy.time + store);
  double latency = perUnit / resident * (trips * trip + store + 2 * memoryLatencyCycles);
  double cyclesPerMicrosecond = device.clockGhz * 1e3;
  Term compute{(std::max(throughput, latency) + exposedShare * (latency - throughput / resident)) /
                   cyclesPerMicrosecond,
               latency > 1.5 * throughput ? "latency" : busy.name};

  double concurrent = std::min(workgroups, resident * device.computeUnits);
  Term memory{trafficBytes(work, config, concurrent) / bytesPerMicrosecond(device),
              "memory bandwidth"};
  Term total = overlap(config, {compute, memory});
  // A split K takes a clear before, or a kernel after that goes through its parts.
  double launches = launchMicroseconds * (config.splitK > 1 && !config.dataTiling ? 2 : 1);
  if (config.splitK > 1 && (config.dataTiling || !work.splitsAtomically()))
    launches += config.splitK *
                (memoryLatencyCycles / 4 + store * std::ceil(perUnit / config.splitK)) /
                cyclesPerMicrosecond;
  if (config.dataTiling) {
    Term repacking{repackingMicroseconds(work, config), "packing and unpacking"};
    total = {total.time + repacking.time, (repacking.time > total.time ? repacking : total).name};
  }
  // A padding copy reads its operand and writes it again.
  for (int i = 0; i < 2; ++i)
    if (needsPaddingCopy(work, config, i))
      launches += launchMicroseconds + 2.0 * work.batch * (i == 0 ? work.m : work.n) * work.k *
                                           bytesOf(work.views[i].type) /
                                           bytesPerMicrosecond(device);

  auto [a, b, c] = work.footprintBytes;
  return {.microseconds = launches + total.time,
          .bottleneck = total.name,
          .flops = 2.0 * work.batch * work.m * work.n * work.k * storedShare(work.problem),
          .memoryBytes = a + b + c,
          .peakTflops = flopsPerClock(work, config) * device.computeUnits * device.clockGhz / 1e3,
          .busyFraction = workgroups / (perUnit * device.computeUnits),
          .registersPerLane = resources.registers,
          .sharedBytes = resources.sharedBytes,
          .occupancy = occupancy,
          .assumesSizes = work.isDynamic};
}

double leastMicroseconds(const TargetedProblem& work, Config config, bool maySplit) {
  // As if one lane did it all, with the widest loads and the best copies, reading nothing twice.
  config.subgroups = {};
  config.subgroupSize = 1;
  config.copy = usesTeams(config) ? CopyKind::Tma : CopyKind::Registers;
  config.cluster.m = config.cluster.n = usesTeams(config) ? work.arch.tileCopies.largestCluster : 1;
  Resources ideal;
  for (int i = 0; i < 2; ++i) {
    Coord tile = tileOf(config, i);
    ideal.loadedElements[i] = ideal.fragmentElements[i] =
        std::min(tile.row, 1024) * std::min(tile.col, 1024);
    ideal.loadRun[i] = config.dataTiling ? widestAccessBytes : work.runs[i].elements;
  }
  const Device& device = work.device;
  auto [m, n, k] = config.workgroup;
  double perUnit = static_cast<double>(work.batch) * ceilDiv(work.m, m) * ceilDiv(work.n, n) /
                   device.computeUnits;
  double trips = ceilDiv(work.k, k);
  double store = static_cast<double>(m) * n *
                 std::min(bytesOf(work.views[2].type), bytesOf(work.problem.accumulator)) /
                 (usesTeams(config) ? work.arch.sharedBytesPerClock : cacheBytesPerClock);
  double cycles = (maySplit ? std::ceil(perUnit * trips) : std::ceil(perUnit) * trips) *
                      tileCycles(work, config, ideal).time +
                  std::ceil(perUnit) * store;
  auto [a, b, c] = work.footprintBytes;
  double bytes = config.dataTiling ? 0 : a + b + c;
  return launchMicroseconds + overlap(config, {{cycles / (device.clockGhz * 1e3)},
                                               {bytes / bytesPerMicrosecond(device)}})
                                  .time;
}

TileOrder tileOrder(const TargetedProblem& work, const Config& config) {
  auto [down, across] = config.cluster;
  TileOrder order{.clusterRows = down, .clusterCols = across};
  const TileShape& tile = config.workgroup;
  int64_t rows = ceilDiv(work.m, tile.m * down), cols = ceilDiv(work.n, tile.n * across);
  if (rows == 1 || cols == 1)
    return order;
  order.chiplets = work.device.chiplets;
  if (rows * cols * config.cluster.count() <= work.device.computeUnits && order.chiplets == 1)
    return order;
  int bandRows = 8;
  // The tiles that run together read least where they form a square.
  if (config.copy == CopyKind::Tma) {
    double side = std::sqrt(static_cast<double>(work.device.computeUnits) * tile.m * tile.n);
    bandRows = 1 << std::lround(std::log2(side / (tile.m * down)));
  }
  order.bandRows = static_cast<int>(std::min<int64_t>(rows, bandRows));
  order.wholeBands = order.bandRows == 1 || (!work.isDynamic && rows % order.bandRows == 0);
  return order;
}

double storedShare(const Problem& problem) {
  double share = 1;
  for (const Operand* operand : {&problem.a, &problem.b})
    for (const IndexedDimension& dimension : operand->sources.front().dimensions)
      share /= static_cast<double>(dimension.divisor);
  return share;
}

double paddingWaste(const TargetedProblem& work, const Intrinsic& intrinsic) {
  auto used = [](int64_t size, int step) {
    return static_cast<double>(size) / roundUp(size, step);
  };
  return 1 - used(work.m, intrinsic.m) * used(work.n, intrinsic.n) * used(work.k, intrinsic.k);
}

} // namespace gs
