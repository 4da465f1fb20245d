// linalg.matmul ins(...)   =>   module attributes {gs.target = #gs.target<"gfx942">}
//                                 linalg.matmul {gs.lowering_config = #config} ins(...)
//
// The only pass that decides anything. It guarantees a config that the later ones can obey.

#include "dialect/values.h"
#include "import/implicit_gemm.h"
#include "plan/plan.h"
#include "transforms/encoding.h"
#include "transforms/passes.h"

using namespace mlir;

namespace gs {
namespace {

struct ConfigurePass : ModulePass<ConfigurePass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConfigurePass)
  static constexpr StringRef argument = "gs-configure";
  static constexpr StringRef description = "Attach the target, and the planner's config for one op";

  ConfigurePass() = default;
  ConfigurePass(const ConfigurePass& other) : ModulePass(other), op(other.op) {}

  Option<std::string> arch{*this, "arch", llvm::cl::desc("Architecture, family or product")};
  Option<unsigned> ordinal{*this, "op", llvm::cl::desc("Which op, counted from 0")};
  ListOption<std::string> assignments{*this, "set", llvm::cl::desc("KEY=VALUE, as for --set")};
  Operation* op = nullptr; ///< in place of `ordinal`

  void transform(ModuleOp module) {
    if (arch.empty())
      badInput("no target: give the option arch, as there is no default");
    Target target = findTarget(arch.getValue());
    ImplicitGemm gemm = op ? recognize(op) : numbered(module);
    Settings settings = Settings::parse(*assignments);
    auto attach = [&] {
      Config config = plan(gemm.problem, target, settings).config;
      module->setAttr(ir::targetAttrName, ir::TargetAttr::get(&getContext(), target.name()));
      gemm.op->setAttr(ir::configAttrName, ir::toAttr(config, &getContext()));
      if (ArrayAttr encodings = encodingsOf({gemm.problem, target}, config, &getContext()))
        gemm.op->setAttr(encodingsAttrName, encodings);
    };
    // A config that the input brings along must not make a second kernel.
    module.walk([](Operation* other) {
      other->removeDiscardableAttr(ir::configAttrName);
      other->removeDiscardableAttr(encodingsAttrName);
    });
    if (failed(reportingErrors(gemm.op->getLoc(), attach)))
      signalPassFailure();
  }

  ImplicitGemm numbered(ModuleOp module) {
    Recognition found = recognizeAll(module);
    if (ordinal >= found.gemms.size())
      badInput("there is no op {}: the module has {} GEMMs or convolutions", ordinal.getValue(),
               found.gemms.size());
    return std::move(found.gemms[ordinal]);
  }
};

} // namespace

std::unique_ptr<Pass> createConfigurePass() {
  return std::make_unique<ConfigurePass>();
}

std::unique_ptr<Pass> createConfigurePass(const Target& target, const Settings& settings,
                                          Operation* op) {
  auto pass = std::make_unique<ConfigurePass>();
  pass->arch = target.name();
  pass->assignments = settings.assignments();
  pass->op = op;
  return pass;
}

} // namespace gs
