#include "plan/fragments.h"

#include "plan/teams.h"

#include <bit>

namespace gs {
namespace {

enum Axis { M, N, K };

std::array<int, 3> subgroupTile(const Config& config) {
  SubgroupGrid grid = teamGrid(config);
  return {config.workgroup.m / grid.m, config.workgroup.n / grid.n, config.workgroup.k};
}

/// A basis of an instruction's layout, or of its repeats, as a step along M, N and K.
using Step = std::array<int, 3>;
constexpr std::array<std::array<Axis, 2>, 3> operandAxes{{{M, K}, {N, K}, {M, N}}};

Coord project(const Step& step, int operand) {
  return {step[operandAxes[operand][0]], step[operandAxes[operand][1]]};
}

Step along(int axis, int distance) {
  Step step{};
  step[axis] = distance;
  return step;
}

/// Repeats each unit until it fills the linear part of a subgroup's tile, and adds the subgroups.
void fillWorkgroup(Fragments& fragments, const Config& config, const Step& unitSize) {
  std::array<int, 3> tile = subgroupTile(config);
  SubgroupGrid grid = teamGrid(config);
  for (int operand = 0; operand < 3; ++operand) {
    TileLayout& layout = fragments.layouts[operand];
    layout.shape = tileOf(config, operand);
    for (Axis axis : {operandAxes[operand][1], operandAxes[operand][0]})
      for (int step = unitSize[axis]; step < powerOfTwoFactor(tile[axis]); step *= 2)
        layout.unit.registers.push_back(project(along(axis, step), operand));
    for (auto [axis, count] : {std::pair{N, grid.n}, {M, grid.m}})
      for (int step = 1; step < count; step *= 2)
        layout.unit.subgroups.push_back(
            project(along(axis, step * powerOfTwoFactor(tile[axis])), operand));
  }
}

/// Renames the indices of one axis, alike in every operand, so that a lane of `leader` holds runs
/// of up to `run` neighbours. A sum is the same in any order of K, and rows may be dealt freely.
void gatherRuns(Fragments& fragments, Axis axis, int leader, int run) {
  auto component = [&](Coord& basis, int operand) -> int* {
    if (operandAxes[operand][0] == axis)
      return &basis.row;
    return operandAxes[operand][1] == axis ? &basis.col : nullptr;
  };
  std::vector<int> order;
  LinearLayout& unit = fragments.layouts[leader].unit;
  for (Coord& basis : unit.registers)
    if (int step = *component(basis, leader); step && (1 << order.size()) < run)
      order.push_back(step);
  Coord shape = unit.shape();
  for (int step = 1; step < *component(shape, leader); step *= 2)
    if (std::ranges::find(order, step) == order.end())
      order.push_back(step);

  for (int operand = 0; operand < 3; ++operand) {
    LinearLayout& renamed = fragments.layouts[operand].unit;
    for (auto* bases : {&renamed.registers, &renamed.lanes, &renamed.subgroups})
      for (Coord& basis : *bases)
        if (int* step = component(basis, operand); step && *step)
          *step = 1 << (std::ranges::find(order, *step) - order.begin());
  }
}

Fragments matrixFragments(const TargetedProblem& work, const Config& config) {
  const Intrinsic& intrinsic = *config.intrinsic;
  bool resultAlongN = work.runs[2].alongCols;
  const std::vector<Coord>& sums = intrinsic.cLayout.registers;
  Coord neighbour = resultAlongN ? Coord{1, 0} : Coord{0, 1};
  // Atomics go one element at a time, and then neighbouring lanes should have the neighbours.
  bool storesVectors = work.runs[2].elements > 1 && !(config.splitK > 1 && work.splitsAtomically());
  bool lanesWouldHelp = std::ranges::count(intrinsic.cLayout.lanes, neighbour) &&
                        !std::ranges::count(intrinsic.cLayout.lanes, neighbour.transposed());
  bool symmetric = !intrinsic.isForTeams() && intrinsic.a == intrinsic.b &&
                   intrinsic.aLayout == intrinsic.bLayout.transposed();

  Fragments fragments;
  fragments.swapped = symmetric && !config.dataTiling &&
                      (storesVectors ? (sums.front().row != 0) == resultAlongN : lanesWouldHelp);
  fragments.layouts[0].unit = intrinsic.aLayout;
  fragments.layouts[1].unit = intrinsic.bLayout.transposed();
  fragments.layouts[2].unit =
      fragments.swapped ? intrinsic.cLayout.transposed() : intrinsic.cLayout;
  fillWorkgroup(fragments, config, {intrinsic.m, intrinsic.cLayout.shape().col, intrinsic.k});
  if (config.dataTiling || intrinsic.isForTeams())
    return fragments;

  // A collective read gives the instruction's own order of whichever axis is contiguous.
  auto readsCollectively = [&](int operand) {
    return config.promote[operand] &&
           collectiveRead(work.arch, workingType(work.problem, config, operand),
                          !work.runs[operand].alongCols);
  };
  auto wantsRunsOfK = [&](int operand) {
    if (!config.promote[operand])
      return work.runs[operand].alongCols;
    // What is transposed on its way to shared memory can be read collectively too.
    return !readsCollectively(operand) &&
           !(config.copy == CopyKind::Registers &&
             collectiveRead(work.arch, workingType(work.problem, config, operand), false));
  };
  auto needsOwnK = [&](int operand) {
    return readsCollectively(operand) && work.runs[operand].alongCols;
  };
  // Where a lane has less than a word of a row of A, runs for A would take B's words apart.
  int rowBytes = bytesOf(intrinsic.a)
                 << std::ranges::count(intrinsic.aLayout.registers, 0, &Coord::row);
  if ((wantsRunsOfK(0) || wantsRunsOfK(1)) && !needsOwnK(0) && !needsOwnK(1))
    gatherRuns(fragments, K, rowBytes < 4 ? 1 : 0, widestAccessBytes / bytesOf(intrinsic.a));

  int side = resultAlongN ? 1 : 0;
  bool sideIsFree =
      work.runs[side].alongCols ||
      (config.promote[side] && !readsCollectively(side) && config.copy == CopyKind::Registers);
  if (storesVectors && sideIsFree && !config.promote[2] &&
      (fragments.layouts[2].unit.registers.front().col != 0) == resultAlongN)
    gatherRuns(fragments, resultAlongN ? N : M, 2, work.runs[2].elements);
  return fragments;
}

Fragments fmaFragments(const TargetedProblem& work, const Config& config) {
  FmaShape shape = fmaShape(work, config);
  Fragments fragments;
  std::array<Axis, 3> order{N, M, K};
  // In a thin tile the large operand is read once, so its contiguous axis goes first.
  int large = config.workgroup.m > config.workgroup.n ? 0 : 1;
  if (shape.lanes[K] > 1 && work.runs[large].alongCols)
    order = {K, N, M};
  for (Axis axis : order) {
    for (int step = 1; step < shape.run[axis]; step *= 2)
      for (int operand = 0; operand < 3; ++operand)
        if (Coord basis = project(along(axis, step), operand); basis != Coord{})
          fragments.layouts[operand].unit.registers.push_back(basis);
    for (int step = 1; step < shape.lanes[axis]; step *= 2) {
      if (axis == K)
        fragments.partialSumLanes |= fragments.layouts[2].unit.laneCount();
      for (int operand = 0; operand < 3; ++operand)
        fragments.layouts[operand].unit.lanes.push_back(
            project(along(axis, step * shape.run[axis]), operand));
    }
  }
  fillWorkgroup(fragments, config,
                {shape.run[M] * shape.lanes[M], shape.run[N] * shape.lanes[N],
                 shape.run[K] * shape.lanes[K]});
  return fragments;
}

} // namespace

FmaShape fmaShape(const TargetedProblem& work, const Config& config) {
  std::array<int, 3> tile = subgroupTile(config), room{};
  for (Axis axis : {M, N, K})
    room[axis] = powerOfTwoFactor(tile[axis]);
  FmaShape shape;
  int lanesLeft = config.subgroupSize;
  auto giveLanes = [&](Axis axis, int most) {
    int count = std::min({most, lanesLeft, room[axis]});
    shape.lanes[axis] *= count;
    room[axis] /= count;
    lanesLeft /= count;
  };
  auto giveRun = [&](Axis axis, int most) {
    int64_t spare = int64_t{room[M]} * room[N] * room[K] / lanesLeft;
    shape.run[axis] = static_cast<int>(std::clamp<int64_t>(spare, 1, std::min(most, room[axis])));
    room[axis] /= shape.run[axis];
  };

  if (std::min(tile[M], tile[N]) <= 4) {
    Axis wide = config.workgroup.m > config.workgroup.n ? M : N;
    const Run& run = work.runs[wide];
    Axis first = run.alongCols ? K : wide;
    giveRun(first, run.elements);
    for (Axis axis : {first, K, wide, wide == M ? N : M})
      giveLanes(axis, lanesLeft);
    return shape;
  }
  // The squarest tile per lane needs the fewest reads per FMA.
  while (lanesLeft > 1 && room[M] * room[N] > 1) {
    bool nIsLonger = tile[N] / shape.lanes[N] >= tile[M] / shape.lanes[M];
    giveLanes(room[M] == 1 || (room[N] > 1 && nIsLonger) ? N : M, 2);
  }
  giveLanes(K, lanesLeft);
  for (Axis axis : {N, M})
    giveRun(axis, widestAccessBytes / bytesOf(work.problem.accumulator));
  return shape;
}

Fragments planFragments(const TargetedProblem& work, const Config& config) {
  return config.intrinsic ? matrixFragments(work, config) : fmaFragments(work, config);
}

const CollectiveRead* collectiveRead(const Architecture& arch, ElementType type, bool transposes) {
  for (const CollectiveRead& read : arch.collectiveReads)
    if (read.elementBits == bitsOf(type) && read.transposes == transposes)
      return &read;
  return nullptr;
}

} // namespace gs
