#pragma once

#include "reference/node.h"

namespace gs::reference {

/// The node of a value, or of what a memref holds now. Throws if it cannot be evaluated.
using Lookup = std::function<Node*(mlir::Value)>;

/// The part of a region's block that computes some of its values, run on many points at once.
class Body {
public:
  /// Where the points' inputs come from.
  struct Frame {
    size_t count = 0;
    llvm::function_ref<Values(unsigned)> argument;
    llvm::function_ref<std::vector<int64_t>(unsigned)> loopIndex; ///< for linalg.index
    std::stop_token stop;
  };

  Body(mlir::Block& block, mlir::ValueRange wanted, const Lookup& outside);

  /// One Values for each of `wanted`.
  std::vector<Values> run(const Frame& frame) const;

  std::vector<unsigned> usedArguments, usedLoops;
  std::vector<Node*> captured; ///< from outside the block

private:
  using Step = std::function<Values(const Frame&, const std::vector<Values>& slots)>;

  size_t slotOf(mlir::Value value, mlir::Block& block, const Lookup& outside);
  Step compile(mlir::Operation* op, const Lookup& outside);

  llvm::DenseMap<mlir::Value, size_t> slots;
  std::vector<Step> steps; ///< each fills the slot of its own number
  std::vector<size_t> results;
};

/// The elements of `source` at the points whose coordinates are given. Throws beyond its edges.
Values elementsAt(const Node& source, std::span<const Values* const> coordinates, size_t count,
                  const std::stop_token& stop);

/// For each dimension, the coordinate of each of the row-major indices.
std::vector<std::vector<int64_t>> coordinatesOfAll(std::span<const int64_t> indices,
                                                   const Shape& shape);

} // namespace gs::reference
