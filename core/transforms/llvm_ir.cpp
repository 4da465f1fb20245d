#include "transforms/llvm_ir.h"

#include "dialect/values.h"
#include "support/error.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/MemorySSA.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/Scalar/DCE.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <mlir/Dialect/LLVMIR/Transforms/Passes.h>
#include <mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h>
#include <mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h>
#include <mlir/Target/LLVMIR/Export.h>

using namespace mlir;

namespace gs {
namespace {

/// The kernel arrives unrolled, vectorised and hoisted, so -O2 would only cost time.
void simplify(llvm::Function& kernel) {
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return llvm::TargetLibraryAnalysis(); });
  analyses.registerPass([] { return llvm::TargetIRAnalysis(); });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  analyses.registerPass([] { return llvm::AssumptionAnalysis(); });
  llvm::FunctionPassManager passes;
  passes.addPass(llvm::EarlyCSEPass());
  passes.addPass(llvm::DCEPass());
  passes.run(kernel, analyses);
}

} // namespace

std::unique_ptr<llvm::Module> toLlvmIr(ModuleOp module, const Backend& backend,
                                       const Config& config, llvm::LLVMContext& context,
                                       bool keepLines) {
  registerBuiltinDialectTranslation(*module.getContext());
  registerLLVMDialectTranslation(*module.getContext());
  if (keepLines) {
    PassManager scopes(module.getContext());
    scopes.addPass(LLVM::createDIScopeForLLVMFuncOpPass());
    if (failed(scopes.run(module)))
      internalError("cannot attach debug scopes");
  }
  std::unique_ptr<llvm::Module> translated = translateModuleToLLVMIR(module, context, "gemmscope");
  if (!translated)
    return nullptr;
  backend.retarget(*translated);
  for (llvm::Function& kernel : *translated) {
    if (kernel.isDeclaration())
      continue;
    kernel.setDoesNotThrow();
    backend.finishKernel(kernel, config);
    simplify(kernel);
  }
  return translated;
}

} // namespace gs
