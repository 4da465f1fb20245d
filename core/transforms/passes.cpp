#include "transforms/passes.h"

#include "dialect/gs.h"
#include "support/error.h"

#include <mlir/Dialect/ControlFlow/IR/ControlFlow.h>
#include <mlir/Pass/PassRegistry.h>

using namespace mlir;

namespace gs {

void registerPasses() {
  registerPass([] { return createConfigurePass(); });
  for (auto create : {createMaterializeEncodingPass, createTilePass, createPromotePass,
                      createPipelinePass, createDistributePass, createLowerToLlvmPass})
    registerPass(create);
}

void registerKernelDialects(DialectRegistry& registry) {
  registry.insert<ir::GsDialect, arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect,
                  LLVM::LLVMDialect, math::MathDialect, scf::SCFDialect, tensor::TensorDialect,
                  vector::VectorDialect>();
}

LogicalResult reportingErrors(Location location, function_ref<void()> transform) {
  try {
    transform();
    return success();
  } catch (const Error& error) {
    return emitError(location, error.what());
  }
}

} // namespace gs
