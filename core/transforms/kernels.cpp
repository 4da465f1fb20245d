#include "transforms/kernels.h"

#include "dialect/gs.h"

#include <mlir/IR/Dominance.h>
#include <mlir/IR/Iterators.h>
#include <mlir/Transforms/CSE.h>

using namespace mlir;

namespace gs {

void forEachMainLoop(ModuleOp module, function_ref<void(func::FuncOp, scf::ForOp)> rewrite) {
  for (func::FuncOp kernel : module.getOps<func::FuncOp>()) {
    auto loops = kernel.getOps<scf::ForOp>();
    auto main = llvm::find_if(loops, [](scf::ForOp loop) {
      return !loop.getOps<ir::DotOp>().empty() || !loop.getOps<ir::StartDotOp>().empty();
    });
    if (main == loops.end())
      continue;
    rewrite(kernel, *main);
    tidy(kernel);
  }
}

void tidy(Operation* kernel) {
  kernel->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation* op) {
    if (op != kernel && isOpTriviallyDead(op))
      op->erase();
  });
  IRRewriter rewriter(kernel->getContext());
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, kernel);
}

std::string kernelNameOf(Operation* op) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  return function ? function.getName().str() : "gemm";
}

} // namespace gs
