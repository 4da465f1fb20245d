#pragma once

#include "plan/config.h"

#include <mlir/IR/BuiltinOps.h>
#include <mlir/Pass/Pass.h>

namespace gs {

/// Attaches the target to the module, and the planner's config to `op`.
std::unique_ptr<mlir::Pass> createConfigurePass(const Target& target, const Settings& settings,
                                                mlir::Operation* op);
/// The same for gemmscope-opt, with the options `arch`, `op` and `set`.
std::unique_ptr<mlir::Pass> createConfigurePass();
std::unique_ptr<mlir::Pass> createMaterializeEncodingPass();
std::unique_ptr<mlir::Pass> createTilePass();
std::unique_ptr<mlir::Pass> createPromotePass();
std::unique_ptr<mlir::Pass> createPipelinePass();
std::unique_ptr<mlir::Pass> createDistributePass();
std::unique_ptr<mlir::Pass> createLowerToLlvmPass();

void registerPasses();
/// The dialects that the passes produce.
void registerKernelDialects(mlir::DialectRegistry& registry);

/// Turns what `transform` throws into an error at `location`.
mlir::LogicalResult reportingErrors(mlir::Location location, llvm::function_ref<void()> transform);

/// A pass over the module that may throw Error. `Derived` has `argument`, `description` and
/// `void transform(mlir::ModuleOp)`.
template <typename Derived>
struct ModulePass : mlir::PassWrapper<Derived, mlir::OperationPass<mlir::ModuleOp>> {
  llvm::StringRef getArgument() const override { return Derived::argument; }
  llvm::StringRef getDescription() const override { return Derived::description; }
  void getDependentDialects(mlir::DialectRegistry& registry) const override {
    registerKernelDialects(registry);
  }
  void runOnOperation() override {
    mlir::ModuleOp module = this->getOperation();
    if (mlir::failed(reportingErrors(module.getLoc(),
                                     [&] { static_cast<Derived*>(this)->transform(module); })))
      this->signalPassFailure();
  }
};

} // namespace gs
