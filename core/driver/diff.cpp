#include "driver/diff.h"

#include "driver/analysis_summary.h"
#include "support/text.h"

#include <fmt/ranges.h>

#include <future>

namespace gs {
namespace {

constexpr std::string_view unknown = "-";

/// A hardware fact that can explain a difference.
struct Capability {
  std::string name;
  std::function<std::string(const Target&)> of;
};

/// How to read an aspect, and where to look for the cause when it differs.
struct Rule {
  std::string name;
  std::function<std::optional<std::string>(const Side&)> read;
  std::vector<Capability> capabilities;
  std::vector<std::string> follows; ///< earlier aspects
  bool estimated = false;
};

template <typename Range>
std::string listOrNone(const Range& items) {
  return items.empty() ? "none" : fmt::to_string(fmt::join(items, " or "));
}

template <typename Read>
auto fromPlan(const Read& read) {
  return [read](const Side& side) -> std::optional<std::string> {
    return side.plan ? std::optional<std::string>(read(*side.plan)) : std::nullopt;
  };
}

auto fromConfig(const std::string& key) {
  return fromPlan([key](const Plan& plan) {
    auto entries = describe(plan.config);
    return std::ranges::find(entries, key, &decltype(entries)::value_type::first)->second;
  });
}

template <typename Read>
auto fromKernel(Read read) {
  return [read](const Side& side) -> std::optional<std::string> {
    const KernelResources* kernel = side.lowering ? gemmResources(*side.lowering) : nullptr;
    return kernel ? std::optional<std::string>(read(*kernel)) : std::nullopt;
  };
}

auto fromMainLoop(int LoopMix::* count) {
  return fromKernel([count](const KernelResources& kernel) {
    return kernel.mainLoop ? std::optional(std::to_string((*kernel.mainLoop).*count))
                           : std::nullopt;
  });
}

auto fromCount(std::optional<int> KernelResources::* count) {
  return fromKernel([count](const KernelResources& kernel) {
    return kernel.*count ? std::optional(std::to_string(*(kernel.*count))) : std::nullopt;
  });
}

auto pathOf(size_t operand) {
  return [operand](const Side& side) -> std::optional<std::string> {
    if (!side.lowering || operand >= side.lowering->promotion.size())
      return std::nullopt;
    return side.lowering->promotion[operand].path;
  };
}

std::string instructionShapes(const Target& target, const Op& op) {
  const Problem& problem = op.problemFor(*target.arch);
  std::vector<std::string> shapes;
  for (const Intrinsic* intrinsic :
       target.arch->intrinsicsFor(problem.a.type, problem.b.type, problem.accumulator)) {
    std::string shape = fmt::format("{}x{}x{}", intrinsic->m, intrinsic->n, intrinsic->k);
    if (std::ranges::find(shapes, shape) == shapes.end())
      shapes.push_back(shape);
  }
  return listOrNone(shapes);
}

std::string directLoads(const Target& target) {
  const std::vector<int>& bits = target.arch->directLoads.bits;
  return bits.empty() ? "none" : fmt::format("up to {} bits", bits.back());
}

std::string collectiveReads(const Target& target) {
  const std::vector<CollectiveRead>& reads = target.arch->collectiveReads;
  return reads.empty() ? "none" : reads.front().mnemonic;
}

std::vector<Rule> rulesFor(const Op& op) {
  const Problem& problem = op.problem;
  Capability instructions{
      fmt::format("instructions for {} x {}", nameOf(problem.a.type), nameOf(problem.b.type)),
      [&op](const Target& t) { return instructionShapes(t, op); }};
  Capability atomics{fmt::format("atomic add of {}", nameOf(problem.accumulator)),
                     [&problem](const Target& t) {
                       return t.arch->hasAtomicAdd(problem.accumulator) ? "yes" : "no";
                     }};
  Capability sizes{"subgroup sizes",
                   [](const Target& t) { return listOrNone(t.arch->subgroupSizes); }};
  Capability shared{"shared memory",
                    [](const Target& t) { return formatBytes(t.arch->sharedBytes); }};
  Capability registers{"registers per lane",
                       [](const Target& t) { return std::to_string(t.arch->registers.perLane); }};
  Capability units{"compute units",
                   [](const Target& t) { return std::to_string(t.device->computeUnits); }};
  Capability bandwidth{"GB/s",
                       [](const Target& t) { return fmt::to_string(t.device->bandwidthGbPerS); }};
  Capability slots{"subgroups per SIMD",
                   [](const Target& t) { return std::to_string(t.arch->maxSubgroupsPerSimd); }};
  Capability direct{"direct loads", directLoads};
  Capability collective{"collective reads", collectiveReads};

  auto key = [](const std::string& name, std::vector<Capability> capabilities = {},
                std::vector<std::string> follows = {}) {
    return Rule{name, fromConfig(name), std::move(capabilities), std::move(follows)};
  };
  std::vector<std::string> tiling = {"intrinsic", "workgroup", "subgroups"};
  std::vector<std::string> staging = {"workgroup", "promote_operands", "copy", "data_tiling"};
  std::vector<std::string> everything = {"intrinsic",        "workgroup", "subgroups",
                                         "promote_operands", "copy",      "swizzle",
                                         "stages",           "split_k",   "data_tiling"};
  auto verdict = [](const Side& side) {
    return std::string(side.plan ? nameOf(side.plan->verdict) : "refused");
  };
  auto kernelCount = [](const Side& side) {
    return side.lowering ? std::optional(std::to_string(side.lowering->launch.kernels.size()))
                         : std::nullopt;
  };
  auto waste = [](const Plan& plan) { return fmt::format("{:.0f}%", 100 * plan.paddingWaste); };
  auto occupancy = [](const KernelResources& kernel) {
    return fmt::format("{:.0f}% ({})", 100 * kernel.occupancy.fraction, kernel.occupancy.limiter);
  };
  return {
      key("tf32"),
      key("data_tiling"),
      {"verdict", verdict, {instructions}, {"tf32"}},
      key("intrinsic", {instructions}, {"tf32"}),
      {"padding waste", fromPlan(waste), {}, {"intrinsic"}},
      key("subgroup_size", {sizes}, {"intrinsic"}),
      key("workgroup", {units, shared, registers}, {"intrinsic"}),
      key("subgroups", {}, {"workgroup", "subgroup_size", "intrinsic"}),
      key("promote_operands", {}, {"subgroups", "intrinsic", "data_tiling"}),
      key("copy", {direct}, {"promote_operands"}),
      key("swizzle", {}, {"copy", "promote_operands"}),
      key("stages", {shared}, {"workgroup", "copy"}),
      key("split_k", {units}, {"workgroup"}),
      key("cluster", {}, {"copy", "workgroup"}),
      {"kernels", kernelCount, {atomics}, {"split_k", "data_tiling"}},
      {"path of A", pathOf(0), {direct, collective}, staging},
      {"path of B", pathOf(1), {direct, collective}, staging},
      {"path of C", pathOf(2), {}, {"intrinsic", "promote_operands", "split_k"}},
      {"shared memory",
       fromKernel([](const KernelResources& kernel) { return formatBytes(kernel.sharedBytes); }),
       {},
       {"workgroup", "promote_operands", "copy", "stages", "swizzle"}},
      {"registers", fromCount(&KernelResources::registers), {}, everything},
      {"spills", fromCount(&KernelResources::spills), {registers}, everything},
      {"occupancy", fromKernel(occupancy), {slots}, {"shared memory", "registers"}},
      {"loop: matrix instructions", fromMainLoop(&LoopMix::matrix), {}, tiling},
      {"loop: shared reads", fromMainLoop(&LoopMix::sharedReads), {collective}, everything},
      {"loop: global loads", fromMainLoop(&LoopMix::globalLoads), {}, everything},
      {"loop: barriers", fromMainLoop(&LoopMix::barriers), {}, {"promote_operands", "stages"}},
      {"peak TFLOP/s",
       fromPlan([](const Plan& plan) { return fmt::format("{:.0f}", plan.estimate.peakTflops); }),
       {units},
       {"intrinsic"}},
      {"bound by",
       fromPlan([](const Plan& plan) { return std::string(plan.estimate.bottleneck); }),
       {bandwidth},
       everything,
       true},
      {"time",
       fromPlan([](const Plan& plan) { return describeTime(plan.estimate.microseconds); }),
       {units, bandwidth},
       everything,
       true},
  };
}

template <typename Range>
bool varies(const Range& values) {
  return std::ranges::adjacent_find(values, std::not_equal_to{}) != values.end();
}

/// The sides on which the user has set the key.
std::vector<std::string> sidesSetting(const std::string& key, std::span<const Side> sides) {
  std::vector<std::string> labels;
  for (const Side& side : sides)
    for (const std::string& assignment : side.setup.settings.assignments())
      if (assignment.starts_with(key + "="))
        labels.push_back(side.label);
  return labels;
}

std::string causeOf(const Rule& rule, std::span<const Side> sides,
                    std::span<const Aspect> differing) {
  if (std::vector<std::string> setters = sidesSetting(rule.name, sides); !setters.empty())
    return fmt::format("set for {}", fmt::join(setters, ", "));

  std::vector<std::string> causes;
  for (const Capability& capability : rule.capabilities) {
    std::vector<std::string> facts;
    for (const Side& side : sides)
      facts.push_back(capability.of(side.setup.target));
    if (varies(facts))
      causes.push_back(fmt::format("{}: {}", capability.name, fmt::join(facts, " / ")));
  }
  std::vector<std::string> followed;
  for (const Aspect& aspect : differing)
    if (std::ranges::find(rule.follows, aspect.name) != rule.follows.end())
      followed.push_back(aspect.name);
  if (!followed.empty())
    causes.push_back(fmt::format("follows from {}", fmt::join(followed, ", ")));
  if (!causes.empty())
    return fmt::to_string(fmt::join(causes, "; "));

  std::vector<Settings> settings;
  for (const Side& side : sides)
    settings.push_back(side.setup.settings);
  return varies(settings) ? "follows from what is set" : "no single capability accounts for it";
}

Side compileSide(const std::shared_ptr<const Program>& program, const LowerRequest& request,
                 const std::stop_token& stop) {
  Side side{.label = request.setup.target.label(), .setup = request.setup};
  try {
    const Op& op = program->ops[request.op];
    const auto& [target, settings] = side.setup;
    side.plan = plan(op.problemFor(*target.arch), target,
                     program->settingsFor(request.op, target, settings));
    side.lowering = std::make_shared<Lowering>(lower(program, request, stop));
  } catch (const Error& error) {
    if (error.kind == Error::Kind::Cancelled)
      throw;
    side.failure = error.what();
    side.failureKind = error.kind;
  }
  return side;
}

/// Sides of one target are told apart by the settings that not all sides have.
void distinguishLabels(std::vector<Side>& sides) {
  for (Side& side : sides) {
    auto sameTarget = [&](const Side& other) { return other.setup.target == side.setup.target; };
    if (std::ranges::count_if(sides, sameTarget) == 1)
      continue;
    for (const std::string& assignment : side.setup.settings.assignments())
      if (std::ranges::any_of(sides, [&](const Side& other) {
            return std::ranges::count(other.setup.settings.assignments(), assignment) == 0;
          }))
        side.label += " " + assignment;
  }
}

} // namespace

const KernelResources* gemmResources(const Lowering& lowering) {
  for (size_t i = 0; i < lowering.resources.size(); ++i)
    if (lowering.launch.kernels[i].job == KernelLaunch::Job::Gemm)
      return &lowering.resources[i];
  return nullptr;
}

std::vector<Side> compileSides(const std::shared_ptr<const Program>& program, int op,
                               std::span<const Setup> setups, std::optional<Stage> listing,
                               const std::stop_token& stop) {
  std::vector<std::future<Side>> compiling;
  for (const Setup& setup : setups) {
    LowerRequest request{.op = op, .setup = setup};
    if (listing)
      request.listings = {*listing};
    compiling.push_back(std::async(std::launch::async, compileSide, program, request, stop));
  }
  std::vector<Side> sides;
  for (std::future<Side>& side : compiling)
    sides.push_back(side.get());
  distinguishLabels(sides);
  return sides;
}

std::vector<Aspect> compare(const Op& op, std::span<const Side> sides) {
  std::vector<Aspect> differing, same;
  for (const Rule& rule : rulesFor(op)) {
    Aspect aspect{.name = rule.name, .estimated = rule.estimated};
    std::vector<std::string> known;
    for (const Side& side : sides) {
      std::optional<std::string> value = rule.read(side);
      aspect.values.emplace_back(value ? *value : unknown);
      if (value)
        known.push_back(*value);
    }
    if (known.empty() || (rule.estimated && op.tile))
      continue;
    aspect.differs = varies(known);
    if (aspect.differs)
      aspect.cause = causeOf(rule, sides, differing);
    (aspect.differs ? differing : same).push_back(std::move(aspect));
  }
  differing.insert(differing.end(), same.begin(), same.end());
  return differing;
}

} // namespace gs
