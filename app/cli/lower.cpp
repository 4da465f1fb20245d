#include "input_options.h"
#include "optional_json.h"

#include "driver/analysis_json.h"
#include "driver/lowering.h"
#include "plan/kernel_layouts.h"
#include "support/files.h"
#include "support/plural.h"
#include "support/text.h"

#include <unistd.h>

namespace gs::cli {
namespace {

using Json = nlohmann::ordered_json;

/// Null for an extent that depends on a dynamic size.
Json gridOf(const KernelLaunch& kernel) {
  Json grid = Json::array();
  for (const GridExtent& extent : kernel.grid) {
    bool isStatic =
        std::ranges::all_of(extent.factors, [](auto& factor) { return factor.size.isStatic(); });
    grid.push_back(isStatic ? Json(extent.evaluate({})) : Json());
  }
  return grid;
}

Json toJson(const KernelLaunch& kernel, const KernelResources& resources) {
  Json json = {{"symbol", kernel.symbol},
               {"grid", gridOf(kernel)},
               {"block", {kernel.threads, 1, 1}},
               {"shared_bytes", resources.sharedBytes},
               {"dynamic_shared_bytes", kernel.dynamicSharedBytes},
               {"registers", orNull(resources.registers)},
               {"spills", orNull(resources.spills)},
               {"occupancy", resources.occupancy.subgroupsPerSimd},
               {"occupancy_limiter", resources.occupancy.limiter},
               {"workgroups_per_unit", resources.occupancy.workgroupsPerUnit}};
  if (const std::optional<LoopMix>& mix = resources.mainLoop)
    json["main_loop"] = {{"matrix", mix->matrix},
                         {"shared_reads", mix->sharedReads},
                         {"shared_writes", mix->sharedWrites},
                         {"global_loads", mix->globalLoads},
                         {"barriers", mix->barriers},
                         {"waits", mix->waits},
                         {"other", mix->other},
                         {"accumulator_moves", mix->accumulatorMoves},
                         {"spill_accesses", mix->spillAccesses}};
  return json;
}

std::optional<std::string> ireeConfigOf(const Lowering& lowering) {
  const Target& target = lowering.request.setup.target;
  return ireeAttribute(lowering.program->ops[lowering.request.op].problemFor(*target.arch), target,
                       lowering.plan.config);
}

Json toJson(const Lowering& lowering) {
  Json json = {{"arch", lowering.request.setup.target.arch->name}};
  json.update(gs::toJson(lowering.plan));
  json["iree_config"] = orNull(ireeConfigOf(lowering));
  for (Stage stage : allStages())
    json["stages"].push_back(nameOf(stage));
  for (const Promotion& promotion : lowering.promotion)
    json["promotion"].push_back({{"operand", promotion.operand},
                                 {"promoted", promotion.promoted},
                                 {"bytes", promotion.bytes},
                                 {"reason", promotion.reason},
                                 {"path", promotion.path},
                                 {"load_bits", promotion.globalBits},
                                 {"reuse", promotion.reuse}});
  for (size_t i = 0; i < lowering.resources.size(); ++i)
    json["kernels"].push_back(toJson(lowering.launch.kernels[i], lowering.resources[i]));
  json["binary_format"] = lowering.binaryFormat;
  json["compile_ms"] = lowering.milliseconds;
  return json;
}

void printSummary(const Lowering& lowering) {
  const Plan& plan = lowering.plan;
  auto row = [](std::string_view label, std::string_view text) {
    fmt::print("{:<11}{}\n", label, text);
  };
  row("verdict", fmt::format("{}: {}", nameOf(plan.verdict), plan.reason));
  if (plan.fix)
    row("fix", "--set " + *plan.fix);
  row("config", fmt::format("{}", fmt::join(Settings::pinning(plan.config).assignments(), " ")));
  if (std::optional<std::string> iree = ireeConfigOf(lowering))
    row("as IREE's", *iree);
  row("estimate", fmt::format("{:.3g} us on {}, bound by {}{}", plan.estimate.microseconds,
                              lowering.request.setup.target.device->label, plan.estimate.bottleneck,
                              plan.estimate.assumesSizes ? ", if dynamic sizes are large" : ""));
  for (const Promotion& promotion : lowering.promotion) {
    row(std::array{"A", "B", "result"}[promotion.operand], promotion.path);
    row("",
        fmt::format("{}: {}", promotion.promoted ? "promoted" : "not promoted", promotion.reason));
  }
  for (size_t i = 0; i < lowering.resources.size(); ++i) {
    const KernelLaunch& kernel = lowering.launch.kernels[i];
    const KernelResources& resources = lowering.resources[i];
    Json grid = gridOf(kernel);
    row("kernel",
        fmt::format("{}: grid {}x{}, {} threads, {} shared, {}", kernel.symbol,
                    grid[0].is_null() ? "?" : grid[0].dump(), grid[1].dump(), kernel.threads,
                    formatBytes(resources.sharedBytes),
                    resources.registers ? fmt::format("{} registers, {}", *resources.registers,
                                                      counted(*resources.spills, "spill"))
                                        : "registers unknown"));
    row("", fmt::format("subgroups per SIMD: {:g}, limited by {}",
                        resources.occupancy.subgroupsPerSimd, resources.occupancy.limiter));
    if (const std::optional<LoopMix>& mix = resources.mainLoop)
      row("main loop", fmt::format("{} matrix, {}, {}, {}, {}, {}, {}, {} for spills, {} other",
                                   mix->matrix, counted(mix->globalLoads, "global load"),
                                   counted(mix->sharedWrites, "shared write"),
                                   counted(mix->sharedReads, "shared read"),
                                   counted(mix->barriers, "barrier"), counted(mix->waits, "wait"),
                                   counted(mix->accumulatorMoves, "accumulator move"),
                                   mix->spillAccesses, mix->other));
  }
  row("binary", fmt::format("{}, {}, compiled in {:.0f} ms", lowering.binaryFormat,
                            formatBytes(static_cast<int64_t>(lowering.binary.size())),
                            lowering.milliseconds));
}

class Lower : public Command {
public:
  std::vector<Option> options() override {
    std::vector<Option> all = input.optionsForOneOp();
    all.push_back(
        {"--stage", &stageName,
         "Print a stage: input, configured, tiled, promoted, pipelined, distributed, llvm, "
         "isa or binary",
         "STAGE"});
    all.push_back(
        {"-o,--output", &output, "Write the stage, or else the binary, to a file", "FILE"});
    return all;
  }

  ExitStatus run(Invocation& invocation) override {
    Stage stage = stageName ? parseStage(*stageName) : Stage::Binary;
    Setup setup = input.onlySetup();
    std::shared_ptr<const Program> program = input.program(invocation);
    Lowering lowering = lower(program,
                              {.op = input.op(*program),
                               .setup = setup,
                               .last = invocation.json ? Stage::Binary : stage,
                               .listings = {stage}},
                              invocation.stop);
    printNotes(lowering.notes);

    const std::string& content =
        stage == Stage::Binary ? lowering.binary : lowering.listing(stage)->text;
    if (output)
      writeFile(*output, content);
    if (invocation.json) {
      Json json = toJson(lowering);
      if (stage != Stage::Binary && !output)
        json["text"] = content;
      printJson(std::move(json));
    } else if (stage == Stage::Binary && (output || !stageName || isatty(STDOUT_FILENO))) {
      printSummary(lowering);
    } else if (!output) {
      fmt::print("{}", content);
    }
    return Fine;
  }

private:
  InputOptions input;
  std::optional<std::string> stageName, output;
};

const Registration<Lower> registration(
    40, "lower", "Compile one op, and show its resources or any stage of its IR",
    "gemmscope lower --gemm 4096x4096x4096 --types f16,f16,f32 --arch mi300x --stage pipelined");

} // namespace
} // namespace gs::cli
