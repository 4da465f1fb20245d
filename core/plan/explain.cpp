#include "plan/explain.h"

#include "plan/cost_model.h"
#include "plan/data_tiling.h"
#include "plan/eligibility.h"
#include "plan/fragments.h"
#include "plan/kernel_layouts.h"
#include "plan/padding_copy.h"
#include "plan/search.h"
#include "plan/teams.h"
#include "support/plural.h"
#include "support/text.h"

namespace gs {
namespace {

Candidate usableCandidate(const TargetedProblem& work, const Settings& settings, const Plan& plan,
                          const Intrinsic& intrinsic, const std::string& conversions) {
  Settings pinned = settings;
  pinned.intrinsic = intrinsic.name;
  const Intrinsic* only = &intrinsic;
  std::optional<RatedConfig> best = bestConfig(work, pinned, {&only, 1});
  if (!best)
    return {&intrinsic, Candidate::Outcome::Rejected, whyNoConfig(work, pinned, only)};
  std::string facts = fmt::format("{}; {:.3g}% padding; an estimated {:.3g} us",
                                  conversions.empty() ? "takes both types" : conversions,
                                  100 * paddingWaste(work, intrinsic), best->estimate.microseconds);
  if (&intrinsic == plan.config.intrinsic)
    return {&intrinsic, Candidate::Outcome::Chosen, facts};
  return {&intrinsic, Candidate::Outcome::Usable,
          fmt::format("{}, against {:.3g} us as planned", facts, plan.estimate.microseconds),
          "intrinsic=" + intrinsic.name};
}

/// The shared-memory side of a promoted operand.
struct StagedAccesses {
  Staging staging;
  SharedTransfer write, read;
};

StagedAccesses stagedAccesses(const TargetedProblem& work, const Config& config, int operand,
                              const TileLayout& fragment) {
  Staging staging = planStaging(work.arch, config, stagedTile(work, config, operand), fragment);
  const TileLayout& written = operand == 2 ? fragment : staging.copy;
  const TileLayout& read = operand == 2 ? staging.copy : fragment;
  return {staging,
          operand == 2 && config.copy == CopyKind::Tma
              ? planPieceWrite(work.arch, written, staging.shared)
              : planTransfer(work.arch, written, staging.shared, Direction::Write),
          planTransfer(work.arch, read, staging.shared, Direction::Read)};
}

int globalBits(const TargetedProblem& work, int operand, const TileLayout& layout) {
  const Run& run = work.runs[operand];
  return groupContiguous(layout, runSteps(run.alongCols, run.elements)).size() *
         bitsOf(work.views[operand].type);
}

std::string pathOf(const TargetedProblem& work, const Config& config, const Promotion& promotion,
                   const StagedAccesses* staged) {
  int operand = promotion.operand;
  bool alongCols = work.runs[operand].alongCols;
  std::string_view axis = alongCols ? (operand == 2 ? "N" : "K") : (operand == 1 ? "N" : "M");
  std::string global = fmt::format("{}-bit {} along {}", promotion.globalBits,
                                   operand == 2 ? "stores" : "loads", axis);
  if (!staged)
    return operand == 2 ? "fragments > " + global : global + " > fragments";
  std::string write = fmt::format("{}-bit {}writes", promotion.sharedWriteBits,
                                  staged->write.collective ? "collective " : "");
  if (config.copy == CopyKind::Tma) {
    std::string engine = work.arch.tileCopies.mnemonic;
    if (operand == 2)
      return fmt::format("fragments > {} > shared > {} along {}", write, engine, axis);
    if (multicastOf(config, operand) > 1)
      engine += " multicast";
    return fmt::format("{} > shared > {}",
                       needsPaddingCopy(work, config, operand)
                           ? "padding copy > workspace > " + engine
                           : fmt::format("{} along {}", engine, axis),
                       config.intrinsic->family);
  }
  std::string read = staged->read.collective
                         ? staged->read.collective->mnemonic
                         : fmt::format("{}-bit reads", promotion.sharedReadBits);
  if (operand == 2)
    return fmt::format("fragments > {} > shared > {} > {}", write, read, global);
  read = usesTeams(config) ? config.intrinsic->family : read + " > fragments";
  if (config.copy != CopyKind::Registers)
    return fmt::format("{} by {} > shared > {}", global, work.arch.directLoads.mnemonic, read);
  return fmt::format("{} > registers{} > {} > shared > {}", global,
                     staged->staging.shared.colsAreMinor == alongCols ? "" : " (transposed)", write,
                     read);
}

/// What promoting the operand costs and gains, whichever way it went.
std::string promotionReason(const TargetedProblem& work, const Settings& settings,
                            const Config& config, const Promotion& promotion, int fragmentBits) {
  int operand = promotion.operand;
  if (operand < 2 && usesTeams(config))
    return fmt::format("{} reads it from shared memory", config.intrinsic->family);
  Config with = config, without = config;
  with.promote[operand] = true;
  without.promote[operand] = false;
  auto resident = [&](const Config& variant) {
    return estimate(work, variant, resourcesOf(work, variant)).occupancy.workgroupsPerUnit;
  };
  std::string reuse = operand == 2 ? ""
                      : promotion.reuse == 1
                          ? "no other subgroup needs its elements; "
                          : fmt::format("{} subgroups need each element; ", promotion.reuse);
  return fmt::format("{}{}fragments alone would {} {} bits at a time; promotion takes {} and {} {} "
                     "per compute unit, against {} without (estimated)",
                     settings.promote ? "set by promote_operands; " : "", reuse,
                     operand == 2 ? "store" : "load", fragmentBits,
                     formatBytes(resourcesOf(work, with).operandSharedBytes[operand]),
                     promotion.promoted ? "leaves" : "would leave",
                     counted(resident(with), "workgroup"), resident(without));
}

/// `promotion` describes the plain operand's fragments, and is left describing the packed ones.
void describePacked(const TargetedProblem& work, const Config& config, Promotion& promotion) {
  int operand = promotion.operand;
  int plainBits =
      std::exchange(promotion.globalBits,
                    packedRun(work, config, operand) * bitsOf(packedType(work.problem, operand)));
  promotion.path = operand == 2
                       ? fmt::format("fragments > {}-bit stores > packed tiles > unpack kernel",
                                     promotion.globalBits)
                       : fmt::format("pack kernel > packed tiles > {}-bit loads > fragments",
                                     promotion.globalBits);
  promotion.reason =
      fmt::format("data_tiling=true keeps it in the order of its fragments, in {} of workspace, so "
                  "a lane {} {} "
                  "bits at a time, against {} in its plain order, and no shared memory is needed",
                  formatBytes(static_cast<int64_t>(packedBytes(work, config, operand))),
                  operand == 2 ? "stores" : "loads", promotion.globalBits, plainBits);
  if (work.isDynamic)
    promotion.reason +=
        fmt::format(" (with dynamic sizes taken as {})", TargetedProblem::assumedSize);
}

} // namespace

std::vector<Candidate> explainCandidates(const Problem& problem, const Target& target,
                                         const Settings& settings, const Plan& plan) {
  TargetedProblem work(problem, target);
  std::vector<Candidate> candidates;
  for (const Intrinsic& intrinsic : work.arch.intrinsics) {
    Eligibility fit = eligibilityOf(problem, intrinsic, settings);
    std::string rule = describe(fit, problem, intrinsic, settings);
    std::optional<std::string> fix = fit.types == Eligibility::Types::NarrowSum
                                         ? "intrinsic=" + intrinsic.name
                                         : enablingFix(fit, intrinsic);
    candidates.push_back(fit.isUsable() ? usableCandidate(work, settings, plan, intrinsic, rule)
                                        : Candidate{&intrinsic,
                                                    fix ? Candidate::Outcome::NeedsFix
                                                        : Candidate::Outcome::Rejected,
                                                    rule, fix});
  }
  // First those that convert least, and of the rejected ones those that fail at the latest test.
  std::ranges::sort(candidates, {}, [&](const Candidate& c) {
    const Intrinsic& it = *c.intrinsic;
    int types = static_cast<int>(eligibilityOf(problem, it, settings).types);
    return c.outcome == Candidate::Outcome::Rejected
               ? std::tuple(c.outcome, -types, 0, &it)
               : std::tuple(c.outcome, types, bitsOf(it.a) + bitsOf(it.b), &it);
  });
  return candidates;
}

std::vector<Promotion> explainPromotion(const Problem& problem, const Target& target,
                                        const Settings& settings, const Config& config) {
  TargetedProblem work(problem, target);
  Fragments fragments = planFragments(work, config);
  Resources resources = resourcesOf(work, config);
  std::vector<Promotion> promotions;
  for (int operand = 0; operand < 3; ++operand) {
    const TileLayout& fragment = fragments.layouts[operand];
    int fragmentBits = globalBits(work, operand, fragment);
    Promotion promotion{.operand = operand,
                        .promoted = config.promote[operand],
                        .bytes = resources.operandSharedBytes[operand],
                        .reuse = std::array{config.subgroups.n, config.subgroups.m, 1}[operand],
                        .globalBits = fragmentBits};
    std::optional<StagedAccesses> staged;
    if (promotion.promoted) {
      staged = stagedAccesses(work, config, operand, fragment);
      promotion.bytesPerStage = stageBytes(staged->staging.shared);
      promotion.globalBits = globalBits(work, operand, staged->staging.copy);
      promotion.sharedWriteBits = 8 * staged->write.access.bytes;
      promotion.sharedReadBits =
          8 * staged->read.groups.size() * staged->staging.shared.elementBytes;
      if (operand < 2 && config.copy == CopyKind::Direct)
        promotion.globalBits = promotion.sharedWriteBits =
            8 * directCopyBytes(work.arch, config, stagedTile(work, config, operand));
    }
    if (config.dataTiling) {
      describePacked(work, config, promotion);
    } else {
      promotion.path = pathOf(work, config, promotion, staged ? &*staged : nullptr);
      promotion.reason = promotionReason(work, settings, config, promotion, fragmentBits);
    }
    promotions.push_back(std::move(promotion));
  }
  return promotions;
}

std::vector<SharedAccess> explainSharedAccesses(const Problem& problem, const Target& target,
                                                const Config& config) {
  TargetedProblem work(problem, target);
  Fragments fragments = planFragments(work, config);
  std::vector<SharedAccess> accesses;
  for (int operand = 0; operand < 3; ++operand) {
    if (!config.promote[operand])
      continue;
    StagedAccesses staged = stagedAccesses(work, config, operand, fragments.layouts[operand]);
    for (const SharedTransfer* transfer : {&staged.write, &staged.read}) {
      if (!isMovedByLanes(config, operand, transfer->access.direction))
        continue;
      const LaneAccess& access = transfer->access;
      std::vector<int64_t> addresses = laneAddresses(staged.staging.shared, access);
      // A narrow collective read takes addresses from its first lanes only.
      if (transfer->collective)
        std::fill(addresses.begin() + transfer->collective->source.shape().row, addresses.end(),
                  inactiveLane);
      int cycles = conflictCycles(work.arch.banks.rule(access.bytes, access.direction), addresses);
      accesses.push_back({operand, access.direction, access.bytes, std::move(addresses), cycles,
                          static_cast<int>(transfer->groups.firsts.size())});
    }
  }
  return accesses;
}

} // namespace gs
