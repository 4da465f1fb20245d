#include "plan/search.h"

#include "plan/cost_model.h"
#include "plan/data_tiling.h"
#include "plan/fragments.h"
#include "plan/padding_copy.h"
#include "plan/team_rules.h"
#include "plan/teams.h"
#include "plan/validation.h"

#include <bit>

namespace gs {
namespace {

constexpr int largestTileSide = 256, mostSplits = 256;
constexpr double unbeaten = std::numeric_limits<double>::infinity();

int ceilPowerOfTwo(int64_t value) {
  return static_cast<int>(std::bit_ceil<uint64_t>(std::min<int64_t>(value, 1 << 20)));
}

double strainOf(const TargetedProblem& work, const Resources& resources) {
  constexpr double mostLoads = 32;
  int loads = 0;
  for (int i = 0; i < 2; ++i)
    loads += resources.loadedElements[i] / resources.loadRun[i];
  double registers = std::min(work.arch.registers.general, resources.registerLimit);
  return std::max(resources.registers / registers, loads / mostLoads);
}

/// Produces configs, valid or not, from the most general choice to the most detailed. It passes
/// over tiles that cannot come below `toBeat` microseconds.
class ConfigSpace {
public:
  ConfigSpace(const TargetedProblem& work, const Settings& settings, const Intrinsic* intrinsic,
              std::function<bool(const Config&)> offer, const double& toBeat = unbeaten)
      : work(work), settings(settings), offer(std::move(offer)), toBeat(toBeat) {
    config.intrinsic = intrinsic;
    config.subgroupSize = intrinsic
                              ? intrinsic->subgroupSize
                              : settings.subgroupSize.value_or(work.arch.subgroupSizes.front());
    config.swizzle = settings.swizzle.value_or(Swizzle::Xor);
    config.dataTiling = settings.dataTiling.value_or(false);
    config.tf32 = settings.tf32.value_or(false);
    config.cluster = settings.cluster.value_or(WorkgroupGrid());
    // In a matrix-vector product nothing large is read twice, so there is nothing to share.
    bool streams = !intrinsic && work.isSkinny() &&
                   settings.copy.value_or(CopyKind::Registers) == CopyKind::Registers;
    bool stages = !streams && !config.dataTiling;
    config.promote = settings.promote.value_or(OperandSet{stages, stages, false});
    step = intrinsic ? TileShape{intrinsic->m, intrinsic->n, intrinsic->k} : TileShape{1, 1, 1};
  }

  void enumerate() {
    if (settings.workgroup)
      withTile(*settings.workgroup);
    else if (!config.intrinsic && work.isSkinny())
      skinnyTiles();
    else if (usesTeams(config))
      teamTiles();
    else
      squareTiles();
  }

private:
  /// A team's tile is one instruction wide; the table has the other widths.
  void teamTiles() {
    config.subgroups = settings.subgroups.value_or(SubgroupGrid{});
    SubgroupGrid least = teamGrid(config);
    int mostM = std::max(step.m * least.m, std::min(largestTileSide, ceilPowerOfTwo(work.m)));
    int mostK = std::clamp(ceilPowerOfTwo(work.k), step.k, 4 * step.k);
    for (int m = mostM; m >= step.m * least.m; m /= 2) {
      found = false;
      for (int k = mostK; k >= step.k && !found; k /= 2)
        withTile({m, step.n * least.n, k});
    }
  }

  /// Two teams take turns on the matrix units; more only where the sums need them.
  void withTeams(TileShape tile) {
    int size = teamSize(config);
    bool foundEarlier = std::exchange(found, false);
    for (SubgroupGrid teams : {SubgroupGrid{2, 1}, {1, 2}, {4, 1}, {2, 2}, {1, 4}, {1, 1}})
      if (!found && (teams.count() == 1 ||
                     (tile.m % (teams.m * step.m) == 0 && tile.n % (teams.n * step.n) == 0)))
        withSubgroups({teams.m * size, teams.n});
    found |= foundEarlier;
  }

  /// The result leaves through shared memory or from the registers, as the model prefers. Returns
  /// whether that settles the kind of copy, which it does not if it takes a padding copy.
  bool withTileCopies() {
    bool any = false, foundEarlier = found;
    WorkgroupGrid given = config.cluster;
    if (!settings.cluster)
      chooseCluster();
    if (!settings.promote) {
      config.promote[2] = true;
      any = withCopy(CopyKind::Tma);
      config.promote[2] = false;
    }
    any |= withCopy(CopyKind::Tma);
    config.cluster = given;
    if (settings.copy || (!needsPaddingCopy(work, config, 0) && !needsPaddingCopy(work, config, 1)))
      return any;
    found = foundEarlier;
    return false;
  }

  /// Neighbours share the larger of their tiles of A and B, if their number allows.
  void chooseCluster() {
    config.copy = CopyKind::Tma;
    int size = work.arch.tileCopies.largestCluster;
    WorkgroupGrid first{size, 1}, second{1, size};
    if (config.workgroup.m > config.workgroup.n)
      std::swap(first, second);
    for (WorkgroupGrid cluster : {first, second, WorkgroupGrid()}) {
      config.cluster = cluster;
      if (suitsCluster(work, config, nullptr))
        return;
    }
  }

  void squareTiles() {
    SubgroupGrid least = settings.subgroups.value_or(SubgroupGrid{});
    int leastM = std::max(step.m, 16) * least.m, leastN = std::max(step.n, 16) * least.n;
    int mostM = std::max(leastM, std::min(largestTileSide, ceilPowerOfTwo(work.m)));
    int mostN = std::max(leastN, std::min(largestTileSide, ceilPowerOfTwo(work.n)));
    // Small tiles serve to fill the device, and are of no use once they fill it many times over.
    double plenty =
        static_cast<double>(work.batch) * work.m * work.n / work.device.computeUnits / 32;
    int bytes = bytesOf(workingType(work.problem, config, 0));
    // A thin product needs deep tiles to keep enough of its large operand in flight.
    int deeper = config.intrinsic && !config.dataTiling && std::min(work.m, work.n) <= 32 ? 2 : 0;
    int mostK = std::max(step.k, std::min(ceilPowerOfTwo(work.k),
                                          ((config.intrinsic ? 128 : 64) << deeper) / bytes));
    int leastK = std::min(mostK, config.dataTiling ? fullLoadDepth(work.problem, config) : step.k);
    found = false;
    for (int m = mostM; m >= leastM; m /= 2)
      for (int n = mostN; n >= leastN; n /= 2) {
        bool lopsided = (m > 2 * n && n < mostN) || (n > 2 * m && m < mostM);
        if (found && (lopsided || m * n < std::min(plenty, 128.0 * 64)))
          continue;
        // Shallower tiles are for operands whose narrow loads take many registers.
        for (int k = mostK, tried = 0; k >= leastK && (tried < 2 + deeper || !found);
             k /= 2, ++tried)
          withTile({m, n, k});
      }
  }

  /// Each subgroup streams its own part of the large operand with full-width loads.
  void skinnyTiles() {
    int large = work.m > work.n ? 0 : 1;
    int thin = ceilPowerOfTwo(std::min(work.m, work.n)),
        extent = ceilPowerOfTwo(std::max(work.m, work.n));
    const Run& run = work.runs[large];
    int lanes = config.subgroupSize, perLoad = lanes * run.elements;
    for (int loads : {8, 4, 2, 1})
      for (int depth : {perLoad * 2, perLoad, lanes / 2, 4, 1}) {
        int k = std::min(depth, ceilPowerOfTwo(work.k));
        int wide = std::min(extent, std::max(1, perLoad * loads / k));
        // A subgroup takes at least a cache line along the contiguous axis, where there is one.
        int line = 8 * run.elements;
        if (run.alongCols ? k < std::min(line, ceilPowerOfTwo(work.k))
                          : wide < std::min(line, extent))
          continue;
        k = std::max(k, lanes / std::min(lanes, wide * thin));
        int count = std::min(extent / wide, std::max(4, 128 / lanes));
        SubgroupGrid grid = settings.subgroups.value_or(large == 0 ? SubgroupGrid{count, 1}
                                                                   : SubgroupGrid{1, count});
        config.workgroup = {(large == 0 ? wide : thin) * grid.m,
                            (large == 0 ? thin : wide) * grid.n, k};
        withSubgroups(grid);
      }
  }

  void withTile(TileShape tile) {
    config.workgroup = tile;
    bool maySplit = settings.splitK || tileCount() <= work.device.computeUnits;
    // Until something fits, the search has to learn which tiles do not.
    if (toBeat != unbeaten && (found || usesTeams(config)) &&
        leastMicroseconds(work, config, maySplit) >= toBeat) {
      found = true;
      return;
    }
    if (settings.subgroups) {
      withSubgroups(*settings.subgroups);
      return;
    }
    if (usesTeams(config)) {
      withTeams(tile);
      return;
    }
    // Halve the longer side of a subgroup's tile until its sums fit, and once more.
    int sumWords = bytesOf(work.problem.accumulator) / 4;
    SubgroupGrid grid;
    for (int offered = 0; offered < 2;) {
      int m = tile.m / grid.m, n = tile.n / grid.n;
      bool splitsM = m % (2 * step.m) == 0, splitsN = n % (2 * step.n) == 0;
      int64_t sums = int64_t{m} * n * sumWords / config.subgroupSize;
      bool isLast = (!splitsM && !splitsN) || sums <= (config.intrinsic ? 4 : 2) ||
                    2 * grid.count() > mostSubgroups(work.arch, config.subgroupSize);
      config.subgroups = grid;
      if (isLast || (grid.count() >= 4 &&
                     sums <= std::min(config.intrinsic ? 128 : 64, generalRegisters() / 2 + 1))) {
        withSubgroups(grid);
        offered += isLast ? 2 : 1;
      }
      (splitsM && (m >= n || !splitsN) ? grid.m : grid.n) *= 2;
    }
  }

  void withSubgroups(SubgroupGrid grid) {
    config.subgroups = grid;
    if (usesTeams(config) && settings.copy.value_or(CopyKind::Tma) == CopyKind::Tma &&
        (withTileCopies() || settings.copy))
      return;
    if (settings.copy) {
      withCopy(*settings.copy);
      return;
    }
    if (!prefersDirect() || !withCopy(CopyKind::Direct))
      withCopy(CopyKind::Registers);
  }

  /// Direct copies save registers and instructions, unless they are narrow or leave narrow reads.
  bool prefersDirect() {
    config.copy = CopyKind::Direct;
    if (!config.intrinsic || work.arch.directLoads.bits.empty())
      return false;
    for (int i = 0; i < 2; ++i) {
      StagedTile staged = stagedTile(work, config, i);
      if (config.promote[i] &&
          (directCopyBytes(work.arch, config, staged) < widestAccessBytes ||
           (!staged.globalRun.alongCols && !collectiveRead(work.arch, staged.type, true))))
        return false;
    }
    return true;
  }

  bool withCopy(CopyKind copy) {
    config.copy = copy;
    if (settings.stages)
      return withStages(*settings.stages);
    int64_t trips = ceilDiv(work.k, config.workgroup.k);
    int most = static_cast<int>(std::min<int64_t>(trips, copy == CopyKind::Registers ? 2 : 4));
    // A multiply in flight holds one more slot, and a producer runs on into the next tile.
    if (usesTeams(config))
      most = static_cast<int>(copy == CopyKind::Tma ? std::min<int64_t>(2 * trips, 6)
                                                    : std::min<int64_t>(trips, 4));
    // A persistent workgroup has its compute unit to itself, so the deepest ring that fits is best.
    bool isPersistent = copy == CopyKind::Tma;
    if (isPersistent && config.intrinsic)
      most = static_cast<int>(
          std::clamp<int64_t>(work.arch.sharedBytes / ringSlotBytes(config), 1, most));
    bool any = false;
    for (int stages = most; stages >= (any ? 2 : 1) && !(any && isPersistent); --stages)
      any |= withStages(stages);
    return any;
  }

  bool withStages(int stages) {
    config.stages = stages;
    config.splitK = settings.splitK.value_or(1);
    if (!offer(config))
      return false;
    found = true;
    if (settings.splitK || !work.staticK)
      return true;
    // Enough parts to give each compute unit one workgroup, or two, while each still has a loop.
    double tiles = tileCount();
    int64_t trips = ceilDiv(work.k, config.workgroup.k);
    for (int perUnit : {1, 2}) {
      auto wanted = static_cast<int64_t>(perUnit * work.device.computeUnits / tiles);
      int64_t parts = std::min({wanted, trips / 4, int64_t{mostSplits}});
      if (parts <= config.splitK)
        continue;
      config.splitK = static_cast<int>(ceilDiv(trips, ceilDiv(trips, parts)));
      offer(config);
    }
    return true;
  }

  double tileCount() const {
    const TileShape& tile = config.workgroup;
    return static_cast<double>(work.batch) * ceilDiv(work.m, tile.m) * ceilDiv(work.n, tile.n);
  }

  int generalRegisters() const {
    return std::min(work.arch.registers.general, registerLimit(work.arch, config));
  }

  const TargetedProblem& work;
  const Settings& settings;
  std::function<bool(const Config&)> offer;
  const double& toBeat;
  Config config;
  TileShape step;
  bool found = false;
};

/// Between instructions that the model rates alike: less padding, then the smaller shape, whose
/// fewer sums per lane leave more freedom, then more K per instruction.
double handicapOf(const TargetedProblem& work, const Intrinsic& intrinsic) {
  // The tile pads K in any case, so a shallow instruction is of use only if it pads nothing at all.
  bool padsRows = work.m % intrinsic.m != 0 || work.n % intrinsic.n != 0 || work.isDynamic;
  Intrinsic flat{.m = intrinsic.m, .n = intrinsic.n, .k = padsRows ? 1 : intrinsic.k};
  return 1 + 0.05 * paddingWaste(work, flat) + 1e-6 * intrinsic.m * intrinsic.n -
         1e-7 * intrinsic.k;
}

void rateConfigs(const TargetedProblem& work, const Settings& settings, const Intrinsic* intrinsic,
                 const double& toBeat, const std::function<void(const RatedConfig&)>& visit) {
  ConfigSpace(
      work, settings, intrinsic,
      [&](const Config& config) {
        std::optional<Resources> resources = validate(work, config);
        if (!resources)
          return false;
        double strain = strainOf(work, *resources);
        if (strain <= 1 || toBeat == unbeaten)
          visit({config, estimate(work, config, *resources), strain});
        return strain <= 1;
      },
      toBeat)
      .enumerate();
}

} // namespace

void searchConfigs(const TargetedProblem& work, const Settings& settings,
                   const Intrinsic* intrinsic,
                   const std::function<void(const RatedConfig&)>& visit) {
  rateConfigs(work, settings, intrinsic, unbeaten, visit);
}

std::optional<RatedConfig> bestConfig(const TargetedProblem& work, const Settings& settings,
                                      std::span<const Intrinsic* const> intrinsics) {
  std::optional<RatedConfig> best;
  std::pair<double, double> bestRank;
  double toBeat = unbeaten;
  // An instruction cannot beat one of the same M and N that is faster and pads no more.
  auto isOutdone = [&](const Intrinsic* slow) {
    return slow && !settings.workgroup &&
           std::ranges::any_of(intrinsics, [&](const Intrinsic* fast) {
             return fast->m == slow->m && fast->n == slow->n &&
                    fast->flopsPerClock >= slow->flopsPerClock && fast->k > slow->k &&
                    work.k % fast->k == 0 && work.runs[0].elements > 1 && work.runs[1].elements > 1;
           });
  };
  for (const Intrinsic* intrinsic : intrinsics) {
    if (isOutdone(intrinsic))
      continue;
    double handicap = intrinsic ? handicapOf(work, *intrinsic) : 1;
    rateConfigs(work, settings, intrinsic, toBeat, [&](const RatedConfig& rated) {
      std::pair rank(std::max(1.0, rated.strain), rated.estimate.microseconds * handicap);
      if (!best || rank < bestRank) {
        best = rated;
        bestRank = rank;
        if (rated.strain <= 1)
          toBeat = rank.second;
      }
    });
  }
  return best;
}

std::string whyNoConfig(const TargetedProblem& work, const Settings& settings,
                        const Intrinsic* intrinsic) {
  // The search goes from large to small, so its last config is refused for the user's values alone.
  Config last;
  ConfigSpace(work, settings, intrinsic, [&](const Config& config) {
    last = config;
    return false;
  }).enumerate();
  std::string why;
  validate(work, last, &why);
  return why;
}

} // namespace gs
