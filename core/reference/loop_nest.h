#pragma once

#include "reference/body.h"

#include <mlir/Dialect/Linalg/IR/Linalg.h>

namespace gs::reference {

/// Points of some of the loops.
struct PointList {
  size_t count = 1;
  std::vector<std::vector<int64_t>> coordinates; ///< by loop; empty for a loop that is not listed
};

/// A linalg op's loops, and the element of each operand that a point of them reads.
class LoopNest {
public:
  /// `operands` has a node for each of the op's. Throws if their sizes disagree.
  LoopNest(mlir::linalg::LinalgOp op, std::vector<Node*> operands);

  /// The point of each of an output's elements.
  PointList pointsOf(unsigned output, std::span<const int64_t> indices) const;
  /// Points first to first + count of `loops`, the last loop being the fastest.
  PointList pointsAlong(std::span<const unsigned> loops, int64_t first, int64_t count) const;

  /// The loops that an output's map lacks, over which each of its elements is reduced.
  std::vector<unsigned> loopsMissingFrom(unsigned output) const;
  int64_t tripCount(std::span<const unsigned> loops) const;
  /// By loop: whether the body's values change along it.
  std::vector<bool> loopsUsedBy(const Body& body) const;

  /// An operand at each pair of an outer and an inner point, the inner being the fastest.
  Values read(unsigned operand, const PointList& outer, const PointList& inner,
              const std::stop_token& stop) const;
  /// `body` at the same pairs. `special` may give an argument in place of its operand.
  std::vector<Values> run(const Body& body, const PointList& outer, const PointList& inner,
                          const std::stop_token& stop,
                          llvm::function_ref<const Values*(unsigned)> special = {}) const;

  std::vector<Node*> operands;
  std::vector<mlir::AffineMap> maps;
  Shape ranges;

private:
  /// An element's row-major index: constant + coefficients . loops + the irregular dimensions.
  struct Indexing {
    std::vector<int64_t> coefficients;
    int64_t constant = 0;
    std::vector<unsigned> irregular; ///< dimensions whose expression divides
  };

  Indexing indexingOf(unsigned operand) const;

  std::vector<Indexing> indexings;
};

} // namespace gs::reference
