#pragma once

#include "reference/body.h"
#include "reference/precision.h"

#include <mlir/Dialect/Linalg/IR/Linalg.h>

namespace gs::reference {

/// What each output of a structured op holds afterwards, by its indexing maps and its region.
std::vector<Node*> addStructuredOp(Graph& graph, mlir::linalg::LinalgOp op, const Lookup& lookup,
                                   const Precision& precision);

Node* addSoftmax(Graph& graph, Node* input, int dimension);

/// Where linalg.pack puts each element.
struct Packing {
  Shape plain, packed;
  std::vector<int64_t> tiledDimensions;  ///< inner_dims_pos
  std::vector<int64_t> outerPermutation; ///< empty for none
};
Node* addPack(Graph& graph, Node* source, const Packing& packing, Node* padding);
Node* addUnpack(Graph& graph, Node* source, const Packing& packing);

} // namespace gs::reference
