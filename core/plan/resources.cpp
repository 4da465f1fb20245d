#include "plan/resources.h"

#include "plan/data_tiling.h"
#include "plan/fragments.h"
#include "plan/teams.h"

namespace gs {
namespace {

/// Indices, pointers and the temporaries of the epilogue.
constexpr int fixedRegisters = 28;
/// Temporaries. A vendor's compiler keeps more transposes under way than an ordered loop does.
constexpr int byteTransposeRegisters = 8, byteWideningRegisters = 8;

int words(int64_t elements, ElementType type) {
  return static_cast<int>(std::min<int64_t>(ceilDiv(elements * bytesOf(type), 4), 1 << 20));
}

/// A SIMD's registers per lane at the config's subgroup size.
int registersPerSimd(const Architecture& arch, const Config& config) {
  int files = arch.registers.separateAccumulators ? 2 : 1;
  return arch.registers.perSimd / files * arch.subgroupSizes.front() / config.subgroupSize;
}

/// One lane's share of the three tiles, and of one step along K.
struct LaneShare {
  std::array<int64_t, 3> tile;
  std::array<int64_t, 2> step;
  std::array<int, 2> run; ///< neighbouring elements along the operand's contiguous axis
  int64_t multiplies;
};

LaneShare laneShare(const TargetedProblem& work, const Config& config) {
  SubgroupGrid grid = teamGrid(config);
  int64_t m = config.workgroup.m / grid.m, n = config.workgroup.n / grid.n;
  int64_t k = config.workgroup.k;
  auto [runA, runB, runC] = work.runs;
  if (const Intrinsic* intrinsic = config.intrinsic) {
    m /= intrinsic->m, n /= intrinsic->n, k /= intrinsic->k;
    int64_t a = intrinsic->aLayout.registerCount(), b = intrinsic->bLayout.registerCount();
    if (intrinsic->isForTeams()) // each instruction reads both operands anew, into no registers
      return {{m * n * k * a, m * n * k * intrinsic->k * intrinsic->n / teamThreads(config),
               m * n * intrinsic->m * intrinsic->n / teamThreads(config)},
              {0, 0},
              {1, 1},
              m * n * k};
    // One shared read may fetch the fragments of several steps.
    int64_t steps = std::clamp<int64_t>(widestAccessBytes / (a * bytesOf(intrinsic->a)), 1, k);
    auto run = [&](const Run& global, int64_t registers) {
      return global.alongCols ? static_cast<int>(powerOfTwoFactor(registers * k)) : 1;
    };
    return {{m * k * a, n * k * b, m * n * intrinsic->cLayout.registerCount()},
            {m * steps * a, n * steps * b},
            {run(runA, a), run(runB, b)},
            m * n * k};
  }
  FmaShape shape = fmaShape(work, config);
  m /= shape.lanes[0], n /= shape.lanes[1], k /= shape.lanes[2];
  auto run = [&](const Run& global, int axis) {
    int along = global.alongCols ? 2 : axis;
    return shape.lanes[along] > 1 ? shape.run[along]
                                  : static_cast<int>(powerOfTwoFactor(std::array{m, n, k}[along]));
  };
  return {{m * k, n * k, m * n}, {m, n}, {run(runA, 0), run(runB, 1)}, m * n * k};
}

/// Whether a plain matrix passes unchanged through registers, in a loop that keeps the order that
/// its back end gave it. A vendor's own compiler reads further ahead.
bool isOrderedCopy(const TargetedProblem& work, const Config& config, const StagedTile& staged) {
  const View& view = work.views[staged.operand];
  return config.intrinsic && config.copy == CopyKind::Registers && config.promote[0] &&
         config.promote[1] && work.arch.ordersMainLoop && !work.isDynamic &&
         view.type == staged.type && !work.operand(staged.operand).computed &&
         view.axes[View::Rows].size() == 1 && view.axes[View::Cols].size() == 1 &&
         !view.isGuarded();
}

} // namespace

StagedTile stagedTile(const TargetedProblem& work, const Config& config, int operand) {
  bool isSent = operand == 2 && config.copy == CopyKind::Tma; // after the epilogue
  return {operand, isSent ? work.views[2].type : workingType(work.problem, config, operand),
          work.runs[operand], bytesOf(work.views[operand].type)};
}

int registerLimit(const Architecture& arch, const Config& config) {
  if (config.copy == CopyKind::Tma)
    return roleRegisters(arch, config).consumer;
  int perLane = arch.registers.perLane;
  if (arch.registers.fixedPerSubgroup)
    perLane = perLane * arch.subgroupSizes.front() / config.subgroupSize;
  int neighbours = static_cast<int>(ceilDiv(config.subgroups.count(), arch.simdsPerUnit));
  return std::min(perLane, registersPerSimd(arch, config) / neighbours);
}

Resources resourcesOf(const TargetedProblem& work, const Config& config) {
  const Problem& problem = work.problem;
  LaneShare share = laneShare(work, config);
  Resources resources{.accumulatorRegisters = words(share.tile[2], problem.accumulator),
                      .registerLimit = registerLimit(work.arch, config),
                      .multipliesPerTile = share.multiplies};
  resources.registers = resources.accumulatorRegisters + fixedRegisters;
  if (sumsInSteps(config))
    resources.registers += resources.accumulatorRegisters;
  // Compilers add integer products in pairs, and keep those of one step along K for the next.
  if (!config.intrinsic && !isFloat(problem.accumulator) && config.promote[0])
    resources.registers += 2 * resources.accumulatorRegisters;

  for (int i = 0; i < 3; ++i) {
    StagedTile staged = stagedTile(work, config, i);
    if (config.promote[i])
      resources.operandSharedBytes[i] = stageBytes(plainSharedLayout(work.arch, config, staged)) *
                                        sharedSlots(work.arch, config, staged);
    if (i == 2)
      break;

    Coord tile = tileOf(config, i);
    int64_t loaded =
        config.promote[i] ? ceilDiv(int64_t{tile.row} * tile.col, config.threads()) : share.tile[i];
    int run = std::min<int64_t>(work.runs[i].elements,
                                config.promote[i] ? powerOfTwoFactor(loaded) : share.run[i]);
    bool direct = config.promote[i] && config.copy != CopyKind::Registers;
    if (config.copy == CopyKind::Tma)
      run = static_cast<int>(loaded);
    else if (direct)
      run = std::max(1, directCopyBytes(work.arch, config, staged) / staged.globalElementBytes);
    if (config.dataTiling)
      run = packedRun(work, config, i);
    int64_t loads = ceilDiv(loaded, run);
    resources.loadedElements[i] = static_cast<int>(std::min<int64_t>(loaded, 1 << 20));
    resources.fragmentElements[i] = static_cast<int>(std::min<int64_t>(share.tile[i], 1 << 20));
    resources.loadRun[i] = run;

    if (config.copy == CopyKind::Tma)
      continue;

    const View& view = work.views[i];
    int64_t inFlight = direct ? 0 : loads * words(run, view.type) * work.operand(i).sources.size();
    if (!config.promote[i] && config.stages > 1)
      inFlight *= 2;
    // Each load keeps its offset, and in a convolution the position that its guards test.
    int64_t perLoad = 2 + std::ranges::count(view.dimensions, true, &IndexedDimension::guarded);
    // A packed tile is one source, and its loads are constant distances apart.
    if (config.dataTiling) {
      inFlight = loads * words(run, packedType(problem, i)) * std::min(config.stages, 2);
      perLoad = 0;
    }
    int64_t fragments = words(share.step[i], staged.type);
    // Loads from whole tiles share one offset, and only a transposition takes temporaries.
    bool transposes = config.promote[i] && !direct && !work.runs[i].alongCols;
    if (isOrderedCopy(work, config, staged))
      perLoad = transposes + ((i == 0 ? work.m : work.n) % tile.row != 0 || work.k % tile.col != 0);
    else
      fragments += fragments / 2;
    if (transposes && bytesOf(staged.type) == 1)
      fragments += work.arch.registers.fixedPerSubgroup
                       ? loaded / 2
                       : byteTransposeRegisters * (work.arch.ordersMainLoop ? 1 : 2);
    if (bytesOf(view.type) == 1 && bytesOf(staged.type) > 1 && config.promote[i])
      fragments += work.arch.registers.fixedPerSubgroup ? 4 * std::min<int64_t>(loaded, 16)
                                                        : byteWideningRegisters;
    // Such chips shuffle narrow elements through temporaries, and their compiler hoists all reads.
    if (work.arch.registers.fixedPerSubgroup)
      fragments += words(share.tile[i], staged.type) / 2 + loads * 2;
    resources.registers +=
        static_cast<int>(std::min<int64_t>(inFlight + loads * perLoad + fragments, 1 << 20));
    if (problem.hasZeroPoints || isShifted(problem, config, 1 - i))
      resources.registers += resources.accumulatorRegisters / 2;
  }
  // After the loop, all sums move to the general registers at once.
  if (work.arch.registers.separateAccumulators && config.intrinsic)
    resources.registers = std::max(resources.accumulatorRegisters + fixedRegisters / 4,
                                   resources.registers - resources.accumulatorRegisters);
  auto [a, b, c] = resources.operandSharedBytes;
  // A producer fetches the next tile's operands while the result leaves.
  resources.sharedBytes =
      config.copy == CopyKind::Tma ? a + b + c + signalBytes(config) : std::max(a + b, c);
  return resources;
}

Occupancy occupancyOf(const Architecture& arch, const Config& config, int registersPerLane,
                      int64_t sharedBytes) {
  int subgroups = launchedThreads(config) / config.subgroupSize;
  int allocated = static_cast<int>(roundUp(std::max(1, registersPerLane), arch.registers.granule));
  Occupancy occupancy{.workgroupsPerUnit = arch.maxSubgroupsPerSimd * arch.simdsPerUnit / subgroups,
                      .limiter = "subgroup slots"};
  auto limit = [&](int64_t workgroups, std::string_view limiter) {
    if (workgroups < occupancy.workgroupsPerUnit)
      occupancy = {.workgroupsPerUnit = static_cast<int>(workgroups), .limiter = limiter};
  };
  if (!arch.registers.fixedPerSubgroup)
    limit(registersPerSimd(arch, config) / allocated * arch.simdsPerUnit / subgroups, "registers");
  // What one workgroup cannot have is the driver's, for each of them, unless another fits in it.
  int64_t spare = arch.sharedBytesPerUnit - arch.sharedBytes;
  if (sharedBytes > 0)
    limit(arch.sharedBytesPerUnit / (sharedBytes + (spare < arch.sharedBytes ? spare : 0)),
          "shared memory");
  if (config.copy == CopyKind::Tma)
    limit(1, "the persistent grid");
  occupancy.workgroupsPerUnit = std::max(1, occupancy.workgroupsPerUnit);
  occupancy.subgroupsPerSimd =
      static_cast<double>(occupancy.workgroupsPerUnit) * subgroups / arch.simdsPerUnit;
  occupancy.fraction = std::min(1.0, occupancy.subgroupsPerSimd / arch.maxSubgroupsPerSimd);
  return occupancy;
}

} // namespace gs
