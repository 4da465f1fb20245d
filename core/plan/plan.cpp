#include "plan/plan.h"

#include "plan/cost_model.h"
#include "plan/eligibility.h"
#include "plan/padding_copy.h"
#include "plan/search.h"
#include "plan/team_choice.h"
#include "support/error.h"
#include "support/text.h"

namespace gs {
namespace {

constexpr std::array<std::string_view, 5> verdictNames{"native", "padded", "widened", "maybe",
                                                       "none"};
constexpr std::array<const Intrinsic*, 1> plainFmas{nullptr};

std::string typesOf(const Problem& problem) {
  return fmt::format("{} x {}", nameOf(problem.a.type), nameOf(problem.b.type));
}

void checkTargetAllows(const TargetedProblem& work, const Settings& settings) {
  const Architecture& arch = work.arch;
  if (settings.subgroupSize && !std::ranges::count(arch.subgroupSizes, *settings.subgroupSize))
    badInput("subgroup_size={}: {} has subgroups of {} lanes", *settings.subgroupSize, arch.name,
             fmt::join(arch.subgroupSizes, " or "));
  if (work.problem.accumulator == ElementType::F64 && arch.f64FlopsPerClock == 0)
    badInput("{} has no f64 arithmetic; use f32 or another target", arch.name);
}

/// Which sizes the instruction's shape does not divide, in words; empty if it divides all.
std::string paddedSizes(const TargetedProblem& work, const Intrinsic& intrinsic) {
  std::vector<std::string> parts;
  for (auto [role, name, step] : {std::tuple{Role::M, "M", intrinsic.m},
                                  {Role::N, "N", intrinsic.n},
                                  {Role::K, "K", intrinsic.k}}) {
    Size size = work.problem.size(role);
    if (!size.isStatic())
      parts.push_back(fmt::format("dynamic {} to a multiple of {}", name, step));
    else if (size.factor % step != 0)
      parts.push_back(
          fmt::format("{} from {} to {}", name, size.factor, roundUp(size.factor, step)));
  }
  if (parts.empty())
    return {};
  std::string text = fmt::format("zeros pad {}", fmt::join(parts, ", "));
  if (double waste = paddingWaste(work, intrinsic); waste > 0)
    text += fmt::format(" ({:.3g}% of the work is padding)", 100 * waste);
  return text;
}

Plan planWith(const RatedConfig& rated, Verdict verdict, std::string reason,
              std::optional<std::string> fix = {}) {
  return {.verdict = verdict,
          .reason = std::move(reason),
          .fix = std::move(fix),
          .config = rated.config,
          .estimate = rated.estimate};
}

Plan matrixPlan(const TargetedProblem& work, const Settings& settings, const RatedConfig& rated) {
  const Intrinsic& intrinsic = *rated.config.intrinsic;
  Eligibility eligibility = eligibilityOf(work.problem, intrinsic, settings);
  std::string padding = paddedSizes(work, intrinsic);
  std::string shape =
      fmt::format("{} {}x{}x{}", intrinsic.family, intrinsic.m, intrinsic.n, intrinsic.k);
  if (intrinsic.a == ElementType::TF32 &&
      (work.problem.a.type == ElementType::F32 || work.problem.b.type == ElementType::F32))
    shape += " (at tf32 precision, as asked)";
  Plan plan;
  if (eligibility.types == Eligibility::Types::Widen)
    plan = planWith(rated, Verdict::Widened,
                    fmt::format("{} does not take {}, so {}, exactly, in the kernel{}{}", shape,
                                typesOf(work.problem),
                                describe(eligibility, work.problem, intrinsic, settings),
                                padding.empty() ? "" : "; ", padding));
  else if (padding.empty())
    plan =
        planWith(rated, Verdict::Native,
                 fmt::format("{} takes {} and divides M, N and K", shape, typesOf(work.problem)));
  else
    plan = planWith(rated, Verdict::Padded,
                    fmt::format("{} takes {}; {}", shape, typesOf(work.problem), padding));
  plan.paddingWaste = paddingWaste(work, intrinsic);
  return plan;
}

RatedConfig bestOrRefuse(const TargetedProblem& work, const Settings& settings,
                         std::span<const Intrinsic* const> intrinsics) {
  if (std::optional<RatedConfig> best = bestConfig(work, settings, intrinsics))
    return *best;
  badInput("{}", whyNoConfig(work, settings, intrinsics.front()));
}

Plan pinnedPlan(const TargetedProblem& work, const Settings& settings) {
  if (*settings.intrinsic == "none")
    return planWith(bestOrRefuse(work, settings, plainFmas), Verdict::None,
                    "intrinsic=none asks for plain FMAs");
  const Intrinsic* intrinsic = &work.arch.intrinsic(*settings.intrinsic);
  Eligibility eligibility = eligibilityOf(work.problem, *intrinsic, settings);
  if (!eligibility.isUsable()) {
    std::vector<const Intrinsic*> usable = usableIntrinsics(work, settings);
    badInput("intrinsic={}: {}; intrinsic={} would work", intrinsic->name,
             describe(eligibility, work.problem, *intrinsic, settings),
             usable.empty() ? "none" : usable.front()->name);
  }
  return matrixPlan(work, settings, bestOrRefuse(work, settings, {&intrinsic, 1}));
}

Plan planWithoutUsableIntrinsic(const TargetedProblem& work, const Settings& settings) {
  const Problem& problem = work.problem;
  RatedConfig plain = bestOrRefuse(work, settings, plainFmas);
  const Intrinsic* nearest = nullptr;
  Eligibility nearestFit;
  auto rank = [](const Eligibility& fit) {
    return std::pair(fit.needsTf32 + fit.needsSubgroupSize, fit.types);
  };
  for (const Intrinsic& intrinsic : work.arch.intrinsics)
    if (Eligibility fit = eligibilityOf(problem, intrinsic, settings);
        fit.takesTypes() && (!nearest || rank(fit) < rank(nearestFit))) {
      nearest = &intrinsic;
      nearestFit = fit;
    }
  if (!nearest)
    return planWith(plain, Verdict::None,
                    work.arch.intrinsics.empty()
                        ? fmt::format("{} has no matrix instructions", work.arch.name)
                        : fmt::format("no matrix instruction of {} takes {} into {}, even widened",
                                      work.arch.name, typesOf(problem),
                                      nameOf(problem.accumulator)));
  std::optional<std::string> fix = enablingFix(nearestFit, *nearest);
  // The fix would not be taken up: such a shape gets plain FMAs anyway.
  if (work.isSkinny())
    fix.reset();
  return planWith(
      plain, fix ? Verdict::Maybe : Verdict::None,
      fmt::format("{}{} could take {}, but {}",
                  work.isSkinny() ? "this shape is bandwidth-bound, so plain FMAs serve; " : "",
                  nearest->name, typesOf(problem),
                  describe(nearestFit, problem, *nearest, settings)),
      fix);
}

Plan skinnyPlan(const TargetedProblem& work, const RatedConfig& plain, const Intrinsic& nearest) {
  double waste = paddingWaste(work, nearest);
  Plan plan = planWith(plain, Verdict::None,
                       fmt::format("{} is {}, so the op is bandwidth-bound and plain FMAs are the "
                                   "better plan; {:.3g}% of the work of {} would be padding",
                                   work.m <= work.n ? "M" : "N", std::min(work.m, work.n),
                                   100 * waste, nearest.name));
  plan.paddingWaste = waste;
  return plan;
}

Plan openPlan(const TargetedProblem& work, const Settings& settings) {
  std::vector<const Intrinsic*> usable = usableIntrinsics(work, settings);
  if (usable.empty())
    return planWithoutUsableIntrinsic(work, settings);
  // The smallest shape is the one that most tiles suit, so its refusal is the one to give.
  std::ranges::sort(usable, {},
                    [](const Intrinsic* i) { return std::pair(i->m * i->n * i->k, i); });
  bool hasThinTile =
      !settings.workgroup || std::min(settings.workgroup->m, settings.workgroup->n) <= 4;
  if (work.isSkinny() && hasThinTile)
    if (std::optional<RatedConfig> plain = bestConfig(work, settings, plainFmas))
      return skinnyPlan(work, *plain, *usable.front());
  if (std::optional<TeamChoice> best = preferringTeams(work, settings, usable)) {
    Plan plan = matrixPlan(work, settings, best->rated);
    if (!best->whyNoTeams.empty())
      plan.reason += "; " + best->whyNoTeams;
    plan.fix = best->fix;
    return plan;
  }

  // A tile that no instruction divides can still be obeyed, with plain FMAs.
  auto forTeams = std::ranges::find_if(usable, &Intrinsic::isForTeams);
  bool needsTeams = settings.copy == CopyKind::Tma && forTeams != usable.end();
  std::string why = whyNoConfig(work, settings, needsTeams ? *forTeams : usable.front());
  Settings freer = settings;
  freer.workgroup.reset();
  std::optional<RatedConfig> plain = bestConfig(work, settings, plainFmas);
  std::optional<RatedConfig> fixed = bestConfig(work, freer, usable);
  if (!plain || !fixed)
    badInput("{}", why);
  const TileShape& tile = fixed->config.workgroup;
  return planWith(*plain, Verdict::Maybe, why,
                  fmt::format("workgroup={}x{}x{}", tile.m, tile.n, tile.k));
}

/// What a person should know about the launch, beyond the verdict.
std::string launchRemark(const TargetedProblem& work, const Plan& plan) {
  int parts = plan.config.splitK;
  if (plan.config.dataTiling)
    return fmt::format("; data tiling takes 4 kernels: pack A, pack B, multiply and unpack{}",
                       parts > 1 ? fmt::format(", which adds the {} parts of K", parts) : "");
  bool countsKernels = work.problem.kind == Problem::Kind::ConvBackwardWeights;
  if (parts > 1 && work.splitsAtomically())
    return fmt::format(
        "; K is split in {} parts, with 1 kernel that adds atomically to a cleared result", parts);
  if (parts > 1) {
    ElementType result = work.views[2].type;
    return fmt::format(
        "; K is split in {} parts, with 2 kernels and a workspace because {}", parts,
        result != work.problem.accumulator
            ? fmt::format("sums stay in {}", nameOf(work.problem.accumulator))
        : !work.problem.epilogue.empty() ? "the epilogue must run once"
        : work.arch.hasAtomicAdd(result)
            ? "the result cannot be cleared whole"
            : fmt::format("{} has no atomic add for {}", work.arch.name, nameOf(result)));
  }
  std::string remark = countsKernels ? "; 1 kernel, as K is not split" : "";
  constexpr int64_t longK = 4096;
  if (plan.estimate.busyFraction < 0.25 && work.k >= longK && !work.isDynamic)
    remark +=
        fmt::format("; {:.0f}% of the device is idle", 100 * (1 - plan.estimate.busyFraction));
  return remark;
}

} // namespace

std::string_view nameOf(Verdict verdict) {
  return verdictNames[static_cast<int>(verdict)];
}

Verdict parseVerdict(std::string_view name) {
  auto found = std::ranges::find(verdictNames, lowerCase(name));
  if (found == verdictNames.end())
    badInput("unknown verdict '{}'; the verdicts are {}", name, fmt::join(verdictNames, ", "));
  return static_cast<Verdict>(found - verdictNames.begin());
}

Plan plan(const Problem& problem, const Target& target, const Settings& settings) {
  if (settings.cluster && settings.cluster->count() > 1 && !settings.copy) {
    Settings implied = settings;
    implied.copy = CopyKind::Tma;
    return plan(problem, target, implied);
  }
  TargetedProblem work(problem, target);
  checkTargetAllows(work, settings);
  Plan result = settings.intrinsic ? pinnedPlan(work, settings) : openPlan(work, settings);
  result.reason += launchRemark(work, result) + paddingRemark(work, result.config);
  if (double share = storedShare(problem); share < 1)
    result.reason += fmt::format("; {:.3g}% of the products are with the zeros that the stride "
                                 "puts between an operand's elements",
                                 100 * (1 - share));
  if (result.config.intrinsic && !work.arch.unusedMatrixUnit.empty())
    result.reason += "; " + work.arch.unusedMatrixUnit;
  return result;
}

} // namespace gs
