#pragma once

#include "reference/body.h"
#include "reference/evaluator.h"
#include "support/error.h"

#include <mlir/Interfaces/ViewLikeInterface.h>

namespace gs::reference {

/// Walks a function's ops in order, and gives each value a node. Only sizes and offsets are
/// computed on the way.
class Interpreter {
public:
  explicit Interpreter(std::stop_token stop) : graph(std::move(stop)) {}

  void defineArgument(const Argument& argument);
  /// `precision` marks the op under test. Throws only for a failed assertion: what an op that
  /// cannot be evaluated yields or writes fails when it is used.
  void execute(mlir::Operation* op, const Precision* precision = nullptr);

  /// For a memref, what it holds now.
  Node* node(mlir::Value value);
  /// node(), through which later reads of a memref will go too.
  Node* pin(mlir::Value value);

  Graph graph;

private:
  /// A memref: a window on one of the `memories`.
  struct View {
    size_t memory = 0;
    Strided window;
  };
  struct Memory {
    Node* contents = nullptr; ///< one-dimensional
    Node* lastWritten = nullptr;
    Strided lastWindow;
  };

  /// Each is false if the op is not of its kind.
  bool executeScalarOp(mlir::Operation* op);
  bool executeLinalgOp(mlir::Operation* op, const Precision* precision);
  bool executeTensorOp(mlir::Operation* op);
  bool executeMemoryOp(mlir::Operation* op);
  void checkAssertion(mlir::Operation* op);

  /// For a memref, a new memory with these contents.
  void define(mlir::Value value, Node* node);
  void defineFailure(mlir::Value value, const Error& error);
  Node* failure(ElementType type, Shape shape, const Error& error);
  void spoilWrittenMemory(mlir::Operation* op, const Error& error);
  void store(const View& view, Node* node);
  View view(mlir::Value memref);

  Lookup lookup();
  Node* constant(mlir::Attribute attribute);
  Node* integerConstant(int64_t value);
  int64_t integer(mlir::OpFoldResult value);
  Shape integers(mlir::ArrayRef<mlir::OpFoldResult> values);
  /// The type's shape, with its dynamic sizes taken from `dynamicSizes`.
  Shape shapeOf(mlir::Value value, mlir::ValueRange dynamicSizes);
  /// The part of `whole` that a slicing op names, without the dimensions that the op drops.
  Strided slice(const Strided& whole, mlir::OffsetSizeAndStrideOpInterface op,
                const llvm::SmallBitVector& dropped);
  Strided element(const Strided& whole, mlir::ValueRange coordinates);
  Node* generate(mlir::Region& region, ElementType type, const Shape& shape);

  llvm::DenseMap<mlir::Value, std::variant<Node*, View, std::shared_ptr<Error>>> values;
  std::vector<Memory> memories;
};

/// Throws unless `shape` has the static sizes of the value's type.
void checkShape(mlir::Value value, const Shape& shape);

} // namespace gs::reference
