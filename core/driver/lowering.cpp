#include "driver/lowering.h"

#include "driver/listings.h"
#include "driver/packing.h"
#include "driver/program_module.h"
#include "plan/cost_model.h"
#include "support/text.h"
#include "transforms/kernels.h"
#include "transforms/llvm_ir.h"
#include "transforms/passes.h"
#include "transforms/schedule.h"

#include <chrono>

namespace gs {
namespace {

constexpr std::array stages{Stage::Input,    Stage::Configured, Stage::Tiled,
                            Stage::Promoted, Stage::Pipelined,  Stage::Distributed,
                            Stage::Llvm,     Stage::Isa,        Stage::Binary};
constexpr std::array<std::string_view, stages.size()> stageNames{
    "input",       "configured", "tiled", "promoted", "pipelined",
    "distributed", "llvm",       "isa",   "binary"};

/// The whole pipeline, from linalg to the binary.
class Compilation {
public:
  Compilation(Lowering& result, const std::stop_token& stop)
      : result(result), request(result.request), target(request.setup.target), stop(stop),
        op(result.program->ops.at(request.op)), backend(makeBackend(*target.arch)) {}

  void run() {
    const Problem& problem = op.problemFor(*target.arch);
    Settings settings = withPacking(
        result.program->settingsFor(request.op, target, request.setup.settings), request.packed);
    result.plan = plan(problem, target, settings);
    const Config& config = result.plan.config;
    result.promotion = explainPromotion(problem, target, settings, config);

    std::unique_ptr<mlir::MLIRContext> context = makeContext();
    OpModule input = moduleOf(*result.program, request.op, *target.arch, *context);
    module = *input.module;
    TargetedProblem work(problem, target);
    result.launch = launchPlanOf(work, config, kernelNameOf(input.op));
    for (const Packer& packer : packersOf(result))
      packer.replaceIn(result.launch);
    result.order = tileOrder(work, config);
    mlir::ScopedDiagnosticHandler collector(context.get(), [&](mlir::Diagnostic& diagnostic) {
      if (diagnostics.empty() && diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error)
        diagnostics = diagnostic.str();
    });

    if (reach(Stage::Input, nullptr) &&
        reach(Stage::Configured,
              createConfigurePass(target, Settings::pinning(config), input.op)) &&
        reach(Stage::Tiled, createTilePass()) && reach(Stage::Promoted, createPromotePass()) &&
        reach(Stage::Pipelined, createPipelinePass()) &&
        reach(Stage::Distributed, createDistributePass()))
      generateCode();
  }

private:
  bool keeps(Stage stage) const {
    return request.traceLines || llvm::is_contained(request.listings, stage);
  }

  void apply(std::unique_ptr<mlir::Pass> pass, Stage stage) {
    throwIfStopped(stop);
    mlir::PassManager passes(module.getContext());
    // The translation to LLVM IR verifies what it makes.
    passes.enableVerifier(stage != Stage::Llvm);
    passes.addPass(std::move(pass));
    if (stage == Stage::Configured && result.plan.config.dataTiling)
      passes.addPass(createMaterializeEncodingPass());
    if (mlir::failed(passes.run(module)))
      fail(stage);
  }

  [[noreturn]] void fail(Stage stage) const {
    throw Error(Error::Kind::Internal,
                fmt::format("the {} stage failed: {}", nameOf(stage), diagnostics), op.place);
  }

  /// Whether the request goes further.
  bool reach(Stage stage, std::unique_ptr<mlir::Pass> pass) {
    if (pass)
      apply(std::move(pass), stage);
    if (keeps(stage))
      result.listings.push_back(listMlir(stage, module, *backend, request.traceLines));
    return request.last > stage;
  }

  void generateCode() {
    apply(createLowerToLlvmPass(), Stage::Llvm);
    auto context = std::make_unique<llvm::LLVMContext>();
    // The context owns the module.
    llvm::Module* ir =
        toLlvmIr(module, *backend, result.plan.config, *context, request.traceLines).release();
    if (!ir)
      fail(Stage::Llvm);
    if (keeps(Stage::Llvm))
      result.listings.push_back(listLlvm(*ir, *backend, request.traceLines));
    if (request.last == Stage::Llvm)
      return;

    throwIfStopped(stop);
    // After a crash in LLVM the context is not safe to destroy.
    llvm::LLVMContext* abandoned = context.release();
    MachineCode code = backend->generate(*ir);
    context.reset(abandoned);
    Listing assembly = listAssembly(code, *backend, request.traceLines);
    std::optional<LoopMix> mix = mainLoopMix(assembly, *backend);
    // The listing has no line table, so tracing cannot change the binary.
    code.assembly = assembly.text;
    if (request.last == Stage::Binary)
      backend->assemble(code);
    if (keeps(Stage::Isa))
      result.listings.push_back(std::move(assembly));
    result.notes = std::move(code.notes);
    if (request.last == Stage::Isa)
      return;

    result.binary = std::move(code.binary);
    result.binaryFormat = std::move(code.format);
    result.portableBinary = std::move(code.portableBinary);
    for (const KernelLaunch& kernel : result.launch.kernels) {
      result.resources.push_back(resourcesOf(kernel, code));
      if (kernel.job == KernelLaunch::Job::Gemm)
        result.resources.back().mainLoop = mix;
    }
    if (keeps(Stage::Binary))
      result.listings.push_back(listBinary(result));
  }

  KernelResources resourcesOf(const KernelLaunch& kernel, const MachineCode& code) const {
    KernelResources resources{.sharedBytes = kernel.sharedBytes};
    auto compiled = std::ranges::find(code.kernels, kernel.symbol, &MachineCode::Kernel::symbol);
    if (compiled != code.kernels.end())
      resources = {compiled->registers, compiled->spills,
                   *compiled->staticSharedBytes + kernel.dynamicSharedBytes};
    resources.occupancy = occupancyOf(
        *target.arch, result.plan.config,
        resources.registers.value_or(result.plan.estimate.registersPerLane), resources.sharedBytes);
    return resources;
  }

  Lowering& result;
  const LowerRequest& request;
  const Target& target;
  const std::stop_token& stop;
  const Op& op;
  std::unique_ptr<Backend> backend;
  mlir::ModuleOp module;
  std::string diagnostics;
};

} // namespace

std::span<const Stage> allStages() {
  return stages;
}

std::string_view nameOf(Stage stage) {
  return stageNames[static_cast<size_t>(stage)];
}

Stage parseStage(std::string_view name) {
  auto found = std::ranges::find(stageNames, lowerCase(name));
  if (found == stageNames.end())
    badInput("unknown stage '{}'; the stages are {}", name, fmt::join(stageNames, ", "));
  return stages[found - stageNames.begin()];
}

const Listing* Lowering::listing(Stage stage) const {
  auto found = std::ranges::find(listings, stage, &Listing::stage);
  return found == listings.end() ? nullptr : &*found;
}

Lowering lower(std::shared_ptr<const Program> program, const LowerRequest& request,
               const std::stop_token& stop) {
  auto start = std::chrono::steady_clock::now();
  Lowering result{.program = std::move(program), .request = request};
  Compilation(result, stop).run();
  result.milliseconds =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  return result;
}

} // namespace gs
