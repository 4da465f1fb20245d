#include "plan/team_rules.h"

#include "plan/padding_copy.h"
#include "plan/refusal.h"
#include "plan/teams.h"
#include "plan/tile_addressing.h"

#include <bit>

namespace gs {
namespace {

bool canSendResult(const TargetedProblem& work, const Config& config, std::string* why) {
  const TileCopies& engine = work.arch.tileCopies;
  const View& view = work.views[2];
  if (!why && !work.isAddressable[2])
    return false;
  std::string fault;
  if (config.splitK > 1)
    fault = "K is split";
  else if (view.type == ElementType::I1 || bytesOf(view.type) > 4)
    fault = fmt::format("it is {}", nameOf(view.type));
  else if (!work.isAddressable[2])
    tileAddressing(work.arch, view, &fault);
  else if (work.runs[2].elements * bytesOf(view.type) < engine.alignment)
    fault = "its lines end within a chunk that is written whole";
  return fault.empty() ||
         refuse(why, "{} cannot store the result, as {}; leave 2 out of promote_operands",
                engine.mnemonic, fault);
}

} // namespace

bool suitsTeams(const TargetedProblem& work, const Config& config, std::string* why) {
  if (!usesTeams(config))
    return true;
  const Intrinsic& intrinsic = *config.intrinsic;
  const TileShape& tile = config.workgroup;
  const std::string& name = intrinsic.family;
  const Problem& problem = work.problem;
  if (config.dataTiling)
    return refuse(why, "{} is not used with data_tiling=true", name);
  if (problem.hasZeroPoints || isShifted(problem, config, 0) || isShifted(problem, config, 1))
    return refuse(why, "{} is not used with zero points, which need the sums of rows", name);
  if (tile.m % intrinsic.m != 0)
    return refuse(why, "{} needs {} rows, and the tile has {}; workgroup={}x{}x{} would work", name,
                  intrinsic.m, tile.m, roundUp(tile.m, intrinsic.m), roundUp(tile.n, intrinsic.n),
                  roundUp(tile.k, intrinsic.k));
  if (config.subgroups.m < teamSize(config))
    return refuse(why, "{} needs {} subgroups along M, and subgroups={}x{} has {}", name,
                  teamSize(config), config.subgroups.m, config.subgroups.n, config.subgroups.m);
  if (config.subgroups.n > 1 && !std::has_single_bit<unsigned>(intrinsic.n))
    return refuse(why, "{} is no power of two wide, so it needs subgroups={}x1", intrinsic.name,
                  config.subgroups.m);
  if (!config.promote[0] || !config.promote[1])
    return refuse(why, "{} reads A and B from shared memory, so it needs promote_operands=0,1",
                  name);
  if (config.swizzle != Swizzle::Xor)
    return refuse(why, "{} reads a swizzle of its own, so it needs swizzle=xor", name);
  for (int i = 0; i < 2; ++i)
    if (config.copy == CopyKind::Direct && !work.runs[i].alongCols && !intrinsic.readsTransposed)
      return refuse(why,
                    "{} reads {} only along K, and {} lies along {}; use copy=registers, which "
                    "transposes it",
                    name, nameOf(intrinsic.a), operandName(i), "MN"[i]);
  return true;
}

bool suitsCluster(const TargetedProblem& work, const Config& config, std::string* why) {
  auto [m, n] = config.cluster;
  if (m == 1 && n == 1)
    return true;
  int most = work.arch.tileCopies.largestCluster;
  if (most == 1)
    return refuse(why, "cluster={}x{} is not available on {}; use cluster=1x1", m, n,
                  work.arch.name);
  if (int64_t{m} * n > most)
    return refuse(why,
                  "cluster={}x{}: more than {} workgroups would leave compute units of {} idle", m,
                  n, most, work.arch.name);
  if (config.copy != CopyKind::Tma)
    return refuse(why, "cluster={}x{} shares the fetches of copy=tma; use that or cluster=1x1", m,
                  n);
  for (auto [name, count, isStatic, tiles] :
       {std::tuple{"M", m, work.staticM, ceilDiv(work.m, config.workgroup.m)},
        {"N", n, work.staticN, ceilDiv(work.n, config.workgroup.n)}}) {
    if (count > 1 && !isStatic)
      return refuse(why, "cluster={}x{} needs a static {}; use cluster=1x1", m, n, name);
    if (tiles % count != 0)
      return refuse(
          why,
          "cluster={}x{} needs a multiple of {} tiles along {}, and it has {}; use cluster=1x1", m,
          n, count, name, tiles);
  }
  return true;
}

bool suitsTileCopies(const TargetedProblem& work, const Config& config, std::string* why) {
  const Architecture& arch = work.arch;
  const TileShape& tile = config.workgroup;
  std::string_view other = arch.directLoads.bits.empty() ? "registers" : "direct";
  if (!usesTeams(config)) {
    auto forTeams = std::ranges::find_if(arch.intrinsics, &Intrinsic::isForTeams);
    return forTeams == arch.intrinsics.end()
               ? refuse(why, "copy=tma is not available on {}; use copy={}", arch.name, other)
               : refuse(why, "copy=tma feeds only {}; use copy={}", forTeams->family, other);
  }
  for (int i = 0; i < 2; ++i) {
    if (work.operand(i).computed || work.views[i].type != workingType(work.problem, config, i))
      return refuse(why,
                    "copy=tma moves bytes as they are, but {} is {} on its way; use copy=registers",
                    operandName(i), work.operand(i).computed ? "computed" : "converted");
    if (needsPaddingCopy(work, config, i) && !paddedShape(work, config, i))
      return why && refuse(why,
                           "copy=tma cannot take {}, as {}, and a padding copy needs a matrix with "
                           "lines of a static length; leave copy to the planner",
                           operandName(i), whyPadded(work, config, i));
  }
  if (std::max({tile.m, tile.n, tile.k}) > arch.tileCopies.longestSide)
    return refuse(why, "copy=tma takes tiles with sides of up to {}; use a smaller tile or copy={}",
                  arch.tileCopies.longestSide, other);
  if (launchedThreads(config) > arch.maxWorkgroupThreads)
    return refuse(why, "copy=tma adds {} threads, making {}, and {} allows {}; use fewer subgroups",
                  teamThreads(config), launchedThreads(config), arch.name,
                  arch.maxWorkgroupThreads);
  return !config.promote[2] || canSendResult(work, config, why);
}

} // namespace gs
