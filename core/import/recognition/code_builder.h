#pragma once

#include "import/implicit_gemm.h"
#include "import/recognition/consumers.h"
#include "import/recognition/views.h"

namespace gs {

/// What the builders of one op's code share.
struct FusionScope {
  mlir::Operation* product = nullptr;
  const Consumers& consumers;
  LoopNest& nest;
  bool foldsDynamicShapes = true;

  /// Follows views back as far as they can be folded into the indices.
  Element beforeViews(Element element) const;
  bool mayFold(mlir::Operation* op) const;
};

/// Builds the scalar code for elements of the function's values, fusing their producers. What it
/// cannot see through is added to `sources`, with an argument of the block for each.
class CodeBuilder {
public:
  CodeBuilder(const FusionScope& scope, std::vector<Element>& sources, bool fusesProducers = true);

  mlir::Value read(Element element);
  /// A value of the body of `op` at these loops. Null if a map is not linear in them.
  mlir::Value evaluate(mlir::linalg::LinalgOp op, mlir::Value value, const Point& loops,
                       const Point& guards = {}, bool mayGuard = false);
  /// From now on, this element is `code`.
  void define(Element element, mlir::Value code);

  mlir::OpBuilder& builder() { return ops; }
  ScalarCode finish(mlir::Value result);

private:
  struct Body {
    mlir::linalg::LinalgOp op;
    std::vector<Point> points; ///< by operand
    const Point& guards;
    llvm::DenseMap<mlir::Value, mlir::Value> done;
  };

  mlir::Value fuse(const Element& element);
  mlir::Value evaluate(Body& body, mlir::Value value, bool mayGuard);
  mlir::Value copyScalar(mlir::Operation* op, llvm::function_ref<mlir::Value(mlir::Value)> operand);
  mlir::Value load(Element element);
  void addArguments();

  const FusionScope& scope;
  std::vector<Element>& sources;
  std::unique_ptr<mlir::Block> block = std::make_unique<mlir::Block>();
  mlir::OpBuilder ops;
  std::vector<std::pair<Element, mlir::Value>> known;
  int producersLeft;
};

} // namespace gs
