#include "transforms/llvm_ir.h"

#include "dialect/values.h"
#include "support/error.h"

#include <llvm/Passes/PassBuilder.h>
#include <mlir/Dialect/LLVMIR/Transforms/Passes.h>
#include <mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h>
#include <mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h>
#include <mlir/Target/LLVMIR/Export.h>

using namespace mlir;

namespace gs {
namespace {

/// The kernel arrives unrolled, vectorised and hoisted, so -O2 would only cost time.
void simplify(llvm::Function& kernel) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager analyses;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder;
  builder.registerLoopAnalyses(loops);
  builder.registerFunctionAnalyses(analyses);
  builder.registerModuleAnalyses(modules);
  builder.crossRegisterProxies(loops, analyses, callGraph, modules);
  llvm::FunctionPassManager passes;
  // With its test at the bottom, the main loop updates the sums in place.
  llvm::cantFail(builder.parsePassPipeline(
      passes, "early-cse,loop(loop-rotate),simplifycfg,instsimplify,adce"));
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
