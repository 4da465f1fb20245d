#pragma once

#include "import/workload.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/ImplicitLocOpBuilder.h>

namespace gs {

/// An operand of a linalg op.
struct Mapped {
  mlir::Value value;
  mlir::AffineMap map;
};

/// Builds one function of linalg ops, adding its arguments as they are needed.
class FunctionBuilder : public mlir::ImplicitLocOpBuilder {
public:
  FunctionBuilder(mlir::ModuleOp module, llvm::StringRef name, mlir::Location location);

  mlir::Type typeOf(ElementType type);
  mlir::Value addArgument(mlir::Type type);
  mlir::AffineMap mapOf(unsigned loops, llvm::ArrayRef<mlir::AffineExpr> results);

  /// A tensor or, with `inMemory`, a memref whose contents are undefined.
  mlir::Value allocate(llvm::ArrayRef<mlir::OpFoldResult> shape, ElementType type,
                       bool inMemory = false);
  mlir::Value zeros(llvm::ArrayRef<mlir::OpFoldResult> shape, ElementType type,
                    bool inMemory = false);

  /// A generic that yields `body(one element of each input)`. Returns the tensor or memref written.
  mlir::Value elementwise(llvm::ArrayRef<Mapped> inputs, const Mapped& output,
                          llvm::function_ref<mlir::Value(mlir::ValueRange)> body);
  /// Each element converted. The value itself if it has the type.
  mlir::Value converted(mlir::Value tensor, ElementType type);
  /// A generic that adds a * b to `sums` over the loops that `sums` does not have.
  mlir::Operation* product(const Mapped& a, ElementType aType, const Mapped& b, ElementType bType,
                           const Mapped& sums);

  mlir::Value convert(mlir::Value scalar, mlir::Type type, bool isUnsigned = false);
  mlir::Value constant(mlir::Type type, double value);
  mlir::Value add(mlir::Value left, mlir::Value right);
  mlir::Value multiply(mlir::Value left, mlir::Value right);

  void finish(mlir::ValueRange results);

private:
  mlir::Operation* generic(llvm::ArrayRef<Mapped> inputs, const Mapped& output,
                           llvm::function_ref<mlir::Value(mlir::ValueRange)> body);

  mlir::func::FuncOp function;
};

/// Each builds a valid spec's function and returns its product.
mlir::Operation* buildFunction(FunctionBuilder& builder, const GemmSpec& gemm);
mlir::Operation* buildFunction(FunctionBuilder& builder, const ConvSpec& conv);

} // namespace gs
