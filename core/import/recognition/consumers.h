#pragma once

#include <mlir/Dialect/Linalg/IR/Linalg.h>

namespace gs {

/// The elementwise ops and reshapes that follow a product, in program order.
struct ConsumerChain {
  llvm::SmallVector<mlir::Operation*> ops;
  /// Each count of leading ops after which only the last one's result is needed; ascending from 0.
  llvm::SmallVector<size_t> ends{0};
};

/// Shares out the ops of a block among its products, so that none is computed by two epilogues.
class Consumers {
public:
  explicit Consumers(mlir::Block& block);

  const ConsumerChain& of(mlir::Operation* product) const { return chains.at(product); }
  /// The product whose chain has this op, or null.
  mlir::Operation* ownerOf(mlir::Operation* op) const { return owners.lookup(op); }

private:
  ConsumerChain followTensor(mlir::Operation* product) const;

  llvm::DenseMap<mlir::Operation*, ConsumerChain> chains;
  llvm::DenseMap<mlir::Operation*, mlir::Operation*> owners;
};

/// Whether the op reads each element of this operand exactly once.
bool readsEachOnce(mlir::linalg::LinalgOp op, mlir::OpOperand& operand);

/// What a product's result starts from: its init, or the scalar that a memref was just filled with.
mlir::Value initialValueOf(mlir::linalg::LinalgOp op);

} // namespace gs
