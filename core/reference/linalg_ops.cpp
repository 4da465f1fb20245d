#include "reference/linalg_ops.h"

#include "reference/sum.h"
#include "support/error.h"

#include <numeric>

namespace gs::reference {
namespace {

using namespace mlir;

/// Runs the body once for each point of the reduction, in order.
Values iterate(const LoopNest& nest, const Body& body, unsigned firstOutput, unsigned output,
               Request& request) {
  PointList points = nest.pointsOf(output, request.indices);
  std::vector<unsigned> reduced = nest.loopsMissingFrom(output);
  int64_t trips = nest.tripCount(reduced);
  if (trips == 0)
    return request.of(*nest.operands[output]);
  std::vector<Values> carried;
  auto special = [&](unsigned operand) -> const Values* {
    if (operand >= firstOutput && !carried.empty())
      return &carried[operand - firstOutput];
    return nest.maps[operand] == nest.maps[output] ? &request.of(*nest.operands[operand]) : nullptr;
  };
  for (int64_t trip = 0; trip < trips; ++trip)
    carried = nest.run(body, points, nest.pointsAlong(reduced, trip, 1), request.stop, special);
  return std::move(carried[output - firstOutput]);
}

/// Each element must be written by its own points of the loops.
bool writesEachElement(AffineMap map, const Shape& shape) {
  return map.isProjectedPermutation(/*allowZeroInResults=*/true) &&
         llvm::all_of(llvm::zip(map.getResults(), shape), [](auto dimension) {
           return isa<AffineDimExpr>(std::get<0>(dimension)) || std::get<1>(dimension) == 1;
         });
}

/// For each dimension of the plain array: which one of the packed array counts its tiles, and which
/// one (or -1) counts within a tile.
struct PackedDimensions {
  explicit PackedDimensions(const Packing& packing)
      : outer(packing.plain.size()), inner(outer.size(), -1), tile(outer.size(), 1) {
    for (size_t d = 0; d < outer.size(); ++d)
      outer[packing.outerPermutation.empty() ? d : packing.outerPermutation[d]] = d;
    for (auto [i, d] : llvm::enumerate(packing.tiledDimensions)) {
      inner[d] = outer.size() + i;
      tile[d] = packing.packed[inner[d]];
    }
    for (size_t d = 0; d < outer.size(); ++d)
      if (tile[d] * packing.packed[outer[d]] < packing.plain[d])
        badInput("{} does not hold {}", formatShape(packing.packed), formatShape(packing.plain));
  }
  std::vector<int64_t> outer, inner, tile;
};

} // namespace

std::vector<Node*> addStructuredOp(Graph& graph, linalg::LinalgOp op, const Lookup& lookup,
                                   const Precision& precision) {
  std::vector<Node*> operands;
  for (Value operand : op->getOperands())
    operands.push_back(lookup(operand));
  LoopNest nest(op, operands);
  auto firstOutput = static_cast<unsigned>(op.getNumDpsInputs());
  if (firstOutput == operands.size())
    return {};
  std::vector<unsigned> reduced = nest.loopsMissingFrom(firstOutput);
  for (unsigned output = firstOutput; output < operands.size(); ++output)
    if (!writesEachElement(nest.maps[output], operands[output]->shape) ||
        nest.loopsMissingFrom(output) != reduced)
      badInput("the map of an output is not a permutation of the parallel loops");

  std::vector<Node*> results;
  if (Node* sum = reduced.empty() ? nullptr : addSum(graph, op, nest, lookup, precision)) {
    results = {sum};
  } else {
    Body body(*op.getBlock(), op.getBlock()->getTerminator()->getOperands(), lookup);
    for (unsigned output = firstOutput; output < operands.size(); ++output) {
      std::vector<Node*> inputs = body.captured;
      for (unsigned operand = 0; operand < operands.size(); ++operand)
        if (!reduced.empty() || llvm::is_contained(body.usedArguments, operand))
          inputs.push_back(operands[operand]);
      results.push_back(graph.add({operands[output]->type, operands[output]->shape, inputs,
                                   std::bind_front(iterate, nest, body, firstOutput, output)}));
    }
  }
  if (!reduced.empty())
    for (Node* result : results)
      result->work = static_cast<double>(elementCount(result->shape)) *
                     static_cast<double>(nest.tripCount(reduced));
  return results;
}

Node* addSoftmax(Graph& graph, Node* input, int dimension) {
  int64_t length = input->shape[dimension], stride = rowMajorStrides(input->shape)[dimension];
  auto compute = [=](Request& request) {
    struct Row {
      double largest = 0, sum = 0;
    };
    llvm::DenseMap<int64_t, Row> rows;
    Values result{.reals = request.of(*input).reals};
    for (auto [index, value] : llvm::zip(request.indices, result.reals)) {
      auto [entry, isNew] = rows.try_emplace(index - index / stride % length * stride);
      Row& row = entry->second;
      if (isNew) {
        std::vector<int64_t> along(length);
        for (int64_t i = 0; i < length; ++i)
          along[i] = entry->first + i * stride;
        std::vector<double> all = input->at(std::move(along), request.stop).reals;
        row.largest = std::ranges::max(all);
        for (double other : all)
          row.sum += std::exp(other - row.largest);
      }
      value = std::exp(value - row.largest) / row.sum;
    }
    return result;
  };
  if (!isFloat(input->type))
    badInput("its elements are not floats");
  Shape block(input->shape.size(), 1);
  block[dimension] = std::max<int64_t>(length, 1);
  constexpr double termsPerElement = 100; // what two exponentials cost
  return graph.add({input->type,
                    input->shape,
                    {input},
                    compute,
                    block,
                    termsPerElement * static_cast<double>(elementCount(input->shape))});
}

Node* addPack(Graph& graph, Node* source, const Packing& packing, Node* padding) {
  auto locator = [packing, dimensions = PackedDimensions(packing)](std::span<const int64_t> indices,
                                                                   std::span<int64_t> located) {
    auto packed = coordinatesOfAll(indices, packing.packed);
    for (auto [i, index] : llvm::enumerate(located)) {
      index = 0;
      for (size_t d = 0; d < packing.plain.size() && index >= 0; ++d) {
        int64_t coordinate = packed[dimensions.outer[d]][i] * dimensions.tile[d] +
                             (dimensions.inner[d] < 0 ? 0 : packed[dimensions.inner[d]][i]);
        index = coordinate < packing.plain[d] ? index * packing.plain[d] + coordinate : -1;
      }
    }
  };
  return graph.gather(source, packing.packed, locator,
                      padding ? graph.splat(padding, packing.packed)
                              : graph.zeros(source->type, packing.packed));
}

Node* addUnpack(Graph& graph, Node* source, const Packing& packing) {
  auto locator = [packing, dimensions = PackedDimensions(packing)](std::span<const int64_t> indices,
                                                                   std::span<int64_t> located) {
    std::vector<int64_t> strides = rowMajorStrides(packing.packed);
    std::ranges::fill(located, 0);
    for (auto [d, along] : llvm::enumerate(coordinatesOfAll(indices, packing.plain))) {
      int64_t tile = dimensions.tile[d], inner = dimensions.inner[d];
      for (auto [index, coordinate] : llvm::zip(located, along))
        index += coordinate / tile * strides[dimensions.outer[d]] +
                 (inner < 0 ? 0 : coordinate % tile * strides[inner]);
    }
  };
  return graph.gather(source, packing.plain, locator);
}

} // namespace gs::reference
