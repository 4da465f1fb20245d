#include "transforms/passes.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Tools/mlir-opt/MlirOptMain.h>

int main(int argc, char** argv) {
  mlir::DialectRegistry registry;
  registry.insert<mlir::affine::AffineDialect, mlir::linalg::LinalgDialect,
                  mlir::memref::MemRefDialect>();
  gs::registerKernelDialects(registry);
  gs::registerPasses();
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv,
                        "gemmscope's passes\n\nExample:\n  gemmscope-opt in.mlir "
                        "--gs-configure='arch=gfx942 set=stages=3' --gs-tile --gs-promote\n",
                        registry));
}
