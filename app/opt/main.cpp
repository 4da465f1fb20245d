#include "transforms/passes.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Tools/mlir-opt/MlirOptMain.h>

int main(int argc, char** argv) {
  mlir::DialectRegistry registry;
  registry.insert<mlir::affine::AffineDialect, mlir::linalg::LinalgDialect,
                  mlir::memref::MemRefDialect>();
  gs::registerKernelDialects(registry);
  gs::registerPasses();
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, "gemmscope's passes\n", registry));
}
