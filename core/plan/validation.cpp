#include "plan/validation.h"

#include "plan/data_tiling.h"
#include "plan/fragments.h"
#include "plan/refusal.h"
#include "plan/team_rules.h"
#include "plan/teams.h"
#include "support/text.h"

#include <bit>

namespace gs {
namespace {

/// The main loop is unrolled; past these LLVM takes many seconds and the instruction cache
/// thrashes.
constexpr int64_t mostMatrixInstructions = 1024, mostFmas = 4096;
constexpr int mostLoads = 256, mostStages = 16;

class Validator {
public:
  Validator(const TargetedProblem& work, const Config& config, std::string* why)
      : work(work), arch(work.arch), config(config), tile(config.workgroup), why(why) {}

  bool shape() {
    auto [m, n] = config.subgroups;
    if (!std::has_single_bit<unsigned>(m) || !std::has_single_bit<unsigned>(n))
      return refuse("subgroups={}x{}: both counts must be powers of two, such as {}x{}", m, n,
                    std::bit_floor<unsigned>(m), std::bit_floor<unsigned>(n));
    if (int most = mostSubgroups(arch, config.subgroupSize); int64_t{m} * n > most)
      return refuse("subgroups={}x{} makes {} threads, and {} allows {}; use at most {} subgroups",
                    m, n, int64_t{m} * n * config.subgroupSize, arch.name,
                    most * config.subgroupSize, most);
    const Intrinsic* intrinsic = config.intrinsic;
    if (!suitsTeams(work, config, why))
      return false;
    TileShape step =
        intrinsic ? TileShape{teamGrid(config).m * intrinsic->m, n * intrinsic->n, intrinsic->k}
                  : TileShape{m, n, 1};
    if (tile.m % step.m || tile.n % step.n || tile.k % step.k)
      return refuse("workgroup={}x{}x{} is not a multiple of {}x{}x{}, which {}x{} subgroups of {} "
                    "cover; workgroup={}x{}x{} would work",
                    tile.m, tile.n, tile.k, step.m, step.n, step.k, m, n,
                    intrinsic ? std::string_view(intrinsic->name) : "plain FMAs",
                    roundUp(tile.m, step.m), roundUp(tile.n, step.n), roundUp(tile.k, step.k));
    if (int lanes = intrinsic ? config.subgroupSize : fmaShape(work, config).laneCount();
        lanes < config.subgroupSize)
      return refuse("workgroup={}x{}x{} with subgroups={}x{} divides among only {} of a subgroup's "
                    "{} lanes; workgroup={}x{}x{} would work",
                    tile.m, tile.n, tile.k, m, n, lanes, config.subgroupSize, tile.m, tile.n,
                    tile.k * config.subgroupSize / lanes);
    // AMD's dispatch packet counts threads, not workgroups, in 32 bits.
    double threads = static_cast<double>(work.batch) * ceilDiv(work.m, tile.m) *
                     ceilDiv(work.n, tile.n) * config.threads();
    if (!work.isDynamic && threads >= 0x1p32)
      return refuse(
          "workgroup={}x{}x{} needs a grid of {:.3g} threads, and the limit is 2^32; use a "
          "larger tile or a smaller problem",
          tile.m, tile.n, tile.k, threads);
    if (config.stages > mostStages)
      return refuse("stages={} is more than the limit of {}", config.stages, mostStages);
    if (config.splitK > 1 && work.staticK && config.splitK > work.k)
      return refuse("split_k={} is more than K, which is {}", config.splitK, work.k);
    return true;
  }

  bool copies() {
    if (!suitsCluster(work, config, why))
      return false;
    if (config.dataTiling)
      return packing();
    if (config.copy == CopyKind::Registers)
      return true;
    if (config.copy == CopyKind::Tma)
      return suitsTileCopies(work, config, why);
    if (arch.directLoads.bits.empty())
      return refuse("copy=direct: {} cannot load from global straight to shared memory; use "
                    "copy=registers",
                    arch.name);
    if (!config.promote[0] && !config.promote[1])
      return refuse("copy=direct copies to shared memory, but neither A nor B is promoted; set "
                    "promote_operands=0,1 or copy=registers");
    if (arch.directLoads.laneLinear && config.swizzle == Swizzle::Pad)
      return refuse("swizzle=pad: {} writes a subgroup's data without gaps; use swizzle=xor or "
                    "copy=registers",
                    arch.directLoads.mnemonic);
    return (!config.promote[0] || directCopy(0)) && (!config.promote[1] || directCopy(1));
  }

  bool fits(const Resources& resources) {
    if (resources.sharedBytes > arch.sharedBytes)
      return why && refuseSharedBytes(resources);
    // The estimate is rough, so only a clear excess is refused; smaller spills are reported.
    if (resources.accumulatorRegisters > resources.registerLimit ||
        resources.registers > resources.registerLimit * 3 / 2)
      return refuse("workgroup={}x{}x{} with subgroups={}x{} needs about {} registers per lane, {} "
                    "of them for sums, and {} allows {}; use a smaller tile or more subgroups",
                    tile.m, tile.n, tile.k, config.subgroups.m, config.subgroups.n,
                    resources.registers, resources.accumulatorRegisters, arch.name,
                    resources.registerLimit);
    int64_t most = config.intrinsic ? mostMatrixInstructions : mostFmas;
    if (resources.multipliesPerTile > most)
      return refuse(
          "workgroup={}x{}x{} puts {} multiplies in the main loop, and the limit is {}; "
          "with {} registers per lane for sums, use more subgroups or a K tile of {} or less",
          tile.m, tile.n, tile.k, resources.multipliesPerTile, most, resources.accumulatorRegisters,
          std::max<int64_t>(1, tile.k * most / resources.multipliesPerTile));
    for (int i = 0; i < 2; ++i)
      if (int loads = resources.loadedElements[i] / resources.loadRun[i]; loads > mostLoads)
        return refuse(
            "workgroup={}x{}x{} takes {} loads of {} per lane, and the limit is {}; use a "
            "smaller K tile or more subgroups",
            tile.m, tile.n, tile.k, loads, operandName(i), mostLoads);
    return true;
  }

private:
  template <typename... Args>
  bool refuse(fmt::format_string<Args...> format, Args&&... args) {
    return gs::refuse(why, format, std::forward<Args>(args)...);
  }

  bool packing() {
    constexpr std::string_view straight =
        "data_tiling=true moves fragments straight between packed tiles and registers";
    if (config.promote != OperandSet{})
      return refuse("{}, so nothing is promoted; use promote_operands=none or data_tiling=false",
                    straight);
    if (config.copy != CopyKind::Registers)
      return refuse("{}, so nothing is copied to shared memory; use copy=registers or "
                    "data_tiling=false",
                    straight);
    for (int i = 0; i < 3 && !work.isDynamic; ++i) {
      Coord side = tileOf(config, i);
      double tiles =
          packedBytes(work, config, i) / bytesOf(packedType(work.problem, i)) / side.row / side.col;
      if (tiles * config.threads() >= 0x1p32)
        return refuse("data_tiling=true: {} has {:.3g} tiles of {} threads, and the limit is 2^32 "
                      "threads; use a larger tile or a smaller problem",
                      operandName(i), tiles, config.threads());
    }
    return true;
  }

  bool directCopy(int operand) {
    StagedTile staged = stagedTile(work, config, operand);
    ElementType stored = work.views[operand].type;
    std::string_view name = operandName(operand);
    if (work.operand(operand).computed || stored != staged.type)
      return refuse(
          "copy=direct moves bytes as they are, but {} is {} on its way from {} to {}; use "
          "copy=registers",
          name, work.operand(operand).computed ? "computed" : "converted", nameOf(stored),
          nameOf(staged.type));
    int narrowest = arch.directLoads.bits.front(),
        aligned = staged.globalRun.elements * bitsOf(stored);
    if (aligned < narrowest)
      return refuse("copy=direct moves at least {} bits per lane, but {} is contiguous and aligned "
                    "for only {}; use copy=registers",
                    narrowest, name, aligned);
    if (directCopyBytes(arch, config, staged) == 0)
      return refuse(
          "copy=direct moves {} bits per lane, which does not divide {}'s {}x{} tile of {} "
          "among {} threads; use a larger tile or copy=registers",
          fmt::join(arch.directLoads.bits, " or "), name, tileOf(config, operand).row, tile.k,
          nameOf(stored), config.threads());
    if (arch.directLoads.laneLinear &&
        !narrowOffsetBias(work.views[operand], tileOf(config, operand)))
      return refuse(
          "copy=direct takes 32-bit offsets, but a tile of {} may span more than 2 GiB; use "
          "copy=registers",
          name);
    return true;
  }

  bool refuseSharedBytes(const Resources& resources) {
    auto [a, b, c] = resources.operandSharedBytes;
    if (c > arch.sharedBytes)
      return refuse("promoting the result takes {} bytes of shared memory ({}x{} of {}), and {} "
                    "allows {}; use a smaller tile, or leave 2 out of promote_operands",
                    c, tile.m, tile.n, nameOf(work.problem.accumulator), arch.name,
                    arch.sharedBytes);
    int stages = sharedStages(config);
    int64_t rest = resources.sharedBytes - a - b; // beside a producer's slots
    int64_t fitting = (arch.sharedBytes - rest) / ((a + b) / stages);
    std::string fix = fitting > 0 ? fmt::format("stages={} or a smaller tile would fit",
                                                fitting + config.stages - stages)
                                  : "use a smaller tile";
    return refuse("workgroup={}x{}x{} {} stages={} takes {} bytes of shared memory (A {} and B {}, "
                  "in {} {}{}), and {} allows {}; {}",
                  tile.m, tile.n, tile.k, config.stages == 1 ? "even with" : "with", config.stages,
                  a + b + rest, a, b, stages, stages == 1 ? "buffer" : "buffers",
                  rest > 0 && c > 0 ? fmt::format(", and the result {}", c) : "", arch.name,
                  arch.sharedBytes, fix);
  }

  const TargetedProblem& work;
  const Architecture& arch;
  const Config& config;
  const TileShape& tile;
  std::string* why;
};

} // namespace

std::optional<Resources> validate(const TargetedProblem& work, const Config& config,
                                  std::string* why) {
  Validator validator(work, config, why);
  if (!validator.shape() || !validator.copies())
    return std::nullopt;
  Resources resources = resourcesOf(work, config);
  if (!validator.fits(resources))
    return std::nullopt;
  return resources;
}

} // namespace gs
