#pragma once

#include "reference/precision.h"
#include "support/comparison.h"

#include <mlir/IR/Operation.h>

#include <functional>
#include <stop_token>

namespace gs::reference {

class Blocks;
class Interpreter;
struct Node;

/// One of a function's argumentsOf(). Its elements are asked for at most once, and only if needed.
struct Argument {
  mlir::Value value;
  Shape shape;
  std::function<Tensor()> load; ///< dense, whatever a memref's layout
};

/// The ops of a function that one kernel stands for.
struct Subject {
  mlir::Operation* op = nullptr;   ///< the sum whose rounding errors are tolerated
  mlir::Operation* last = nullptr; ///< `op`, or a later op of its block
  std::vector<mlir::Value> inputs; ///< what the kernel reads; a memref as it is before `op`
  mlir::Value result;              ///< a memref as it is after `last`
  Precision precision;
};

/// Computes values of a function from its ops' own definitions, and only the elements asked for.
/// What it cannot evaluate throws Error (BadInput) once something needs it. The IR must outlive it.
class Evaluator {
public:
  /// Throws if an assertion fails, or if an input or the result has no known shape.
  Evaluator(const Subject& subject, std::span<const Argument> arguments, std::stop_token stop = {});
  ~Evaluator();

  const Shape& inputShape(size_t input) const;
  const Shape& resultShape() const;

  /// The terms of the reductions that input() would have to compute.
  double workFor(size_t input) const;
  /// Dense. The result is from now on computed from exactly these values.
  Tensor input(size_t input);
  void replaceInput(size_t input, Tensor values);

  /// Must come after the last use of the above, and before any of the below.
  void prepareResult();

  /// These are safe to call from several threads.
  Expected expected(std::vector<int64_t> indices) const;
  /// The result's elements, in pieces that are cheap to compute.
  int64_t blockCount() const;
  std::vector<int64_t> block(int64_t number) const;

private:
  std::unique_ptr<Interpreter> interpreter;
  std::vector<Node*> inputs;
  Node* result = nullptr;
  std::unique_ptr<Blocks> blocks;
};

} // namespace gs::reference
