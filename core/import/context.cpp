#include "import/context.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/Bufferization/IR/Bufferization.h>
#include <mlir/Dialect/Complex/IR/Complex.h>
#include <mlir/Dialect/ControlFlow/IR/ControlFlow.h>
#include <mlir/Dialect/Index/IR/IndexDialect.h>
#include <mlir/Dialect/MLProgram/IR/MLProgram.h>
#include <mlir/Dialect/UB/IR/UBOps.h>

namespace gs {

std::unique_ptr<mlir::MLIRContext> makeContext() {
  using namespace mlir;
  DialectRegistry registry;
  registry.insert<affine::AffineDialect, bufferization::BufferizationDialect,
                  cf::ControlFlowDialect, complex::ComplexDialect, gpu::GPUDialect,
                  index::IndexDialect, ml_program::MLProgramDialect, scf::SCFDialect, ub::UBDialect,
                  vector::VectorDialect>();
  auto context = std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->loadDialect<arith::ArithDialect, func::FuncDialect, linalg::LinalgDialect,
                       math::MathDialect, memref::MemRefDialect, tensor::TensorDialect>();
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  return context;
}

} // namespace gs
