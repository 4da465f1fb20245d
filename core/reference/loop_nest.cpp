#include "reference/loop_nest.h"

#include "reference/scalar_ops.h"
#include "support/error.h"

#include <numeric>

namespace gs::reference {
namespace {

using namespace mlir;

/// Adds `factor` times the expression, with the constant last. False if it is not linear.
bool addLinear(AffineExpr expression, int64_t factor, std::vector<int64_t>& terms) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expression)) {
    terms.back() += factor * constant.getValue();
    return true;
  }
  if (auto loop = dyn_cast<AffineDimExpr>(expression)) {
    terms[loop.getPosition()] += factor;
    return true;
  }
  auto binary = cast<AffineBinaryOpExpr>(expression);
  if (binary.getKind() == AffineExprKind::Add)
    return addLinear(binary.getLHS(), factor, terms) && addLinear(binary.getRHS(), factor, terms);
  auto scale = dyn_cast<AffineConstantExpr>(binary.getRHS());
  return binary.getKind() == AffineExprKind::Mul && scale &&
         addLinear(binary.getLHS(), factor * scale.getValue(), terms);
}

std::vector<int64_t> weigh(const PointList& points, std::span<const int64_t> coefficients,
                           int64_t constant) {
  std::vector<int64_t> sums(points.count, constant);
  for (auto [along, coefficient] : llvm::zip(points.coordinates, coefficients))
    if (coefficient != 0)
      for (size_t i = 0; i < along.size(); ++i)
        sums[i] += coefficient * along[i];
  return sums;
}

std::vector<int64_t> weighPairs(const PointList& outer, const PointList& inner,
                                std::span<const int64_t> coefficients, int64_t constant) {
  std::vector<int64_t> innerSums = weigh(inner, coefficients, 0);
  std::vector<int64_t> sums(outer.count * inner.count);
  int64_t* next = sums.data();
  for (int64_t outerSum : weigh(outer, coefficients, constant))
    for (int64_t innerSum : innerSums)
      *next++ = outerSum + innerSum;
  return sums;
}

std::vector<int64_t> coordinatesOfPairs(const PointList& outer, const PointList& inner,
                                        unsigned loop) {
  std::vector<int64_t> unit(loop + 1);
  unit[loop] = 1;
  return weighPairs(outer, inner, unit, 0);
}

} // namespace

LoopNest::LoopNest(linalg::LinalgOp op, std::vector<Node*> nodes)
    : operands(std::move(nodes)), ranges(op.getNumLoops(), -1) {
  llvm::append_range(maps, op.getIndexingMapsArray());
  for (auto [map, operand] : llvm::zip(maps, operands)) {
    if (map.getNumSymbols() != 0)
      badInput("its indexing maps have symbols");
    for (auto [expression, size] : llvm::zip(map.getResults(), operand->shape))
      if (auto loop = dyn_cast<AffineDimExpr>(expression)) {
        int64_t& range = ranges[loop.getPosition()];
        if (range >= 0 && range != size)
          badInput("its operands disagree on the size of loop {}: {} and {}", loop.getPosition(),
                   range, size);
        range = size;
      }
  }
  if (llvm::is_contained(ranges, -1))
    badInput("no operand gives the size of one of its loops");
  for (unsigned operand = 0; operand < operands.size(); ++operand)
    indexings.push_back(indexingOf(operand));
}

LoopNest::Indexing LoopNest::indexingOf(unsigned operand) const {
  const Shape& shape = operands[operand]->shape;
  Indexing indexing{.coefficients = std::vector<int64_t>(ranges.size())};
  for (auto [d, stride] : llvm::enumerate(rowMajorStrides(shape))) {
    std::vector<int64_t> terms(ranges.size() + 1);
    if (!addLinear(maps[operand].getResult(d), 1, terms)) {
      indexing.irregular.push_back(d);
      continue;
    }
    int64_t least = terms.back(), most = terms.back();
    indexing.constant += terms.back() * stride;
    for (auto [loop, range] : llvm::enumerate(ranges)) {
      (terms[loop] < 0 ? least : most) += terms[loop] * (range - 1);
      indexing.coefficients[loop] += terms[loop] * stride;
    }
    if (!llvm::is_contained(ranges, 0) && (least < 0 || most >= shape[d]))
      badInput("it reads elements {} to {} along dimension {} of operand {}, which is {}", least,
               most, d, operand, formatShape(shape));
  }
  return indexing;
}

PointList LoopNest::pointsOf(unsigned output, std::span<const int64_t> indices) const {
  PointList points{indices.size(), std::vector<std::vector<int64_t>>(ranges.size())};
  auto coordinates = coordinatesOfAll(indices, operands[output]->shape);
  for (auto [expression, along] : llvm::zip(maps[output].getResults(), coordinates))
    if (auto loop = dyn_cast<AffineDimExpr>(expression))
      points.coordinates[loop.getPosition()] = std::move(along);
  return points;
}

PointList LoopNest::pointsAlong(std::span<const unsigned> loops, int64_t first,
                                int64_t count) const {
  std::vector<int64_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  Shape sizes;
  for (unsigned loop : loops)
    sizes.push_back(ranges[loop]);
  PointList points{numbers.size(), std::vector<std::vector<int64_t>>(ranges.size())};
  for (auto [loop, along] : llvm::zip(loops, coordinatesOfAll(numbers, sizes)))
    points.coordinates[loop] = std::move(along);
  return points;
}

std::vector<unsigned> LoopNest::loopsMissingFrom(unsigned output) const {
  std::vector<unsigned> loops;
  for (unsigned loop = 0; loop < ranges.size(); ++loop)
    if (!maps[output].isFunctionOfDim(loop))
      loops.push_back(loop);
  return loops;
}

int64_t LoopNest::tripCount(std::span<const unsigned> loops) const {
  return elementCount(llvm::map_to_vector(loops, [&](unsigned loop) { return ranges[loop]; }));
}

std::vector<bool> LoopNest::loopsUsedBy(const Body& body) const {
  std::vector<bool> used(ranges.size());
  for (unsigned loop = 0; loop < ranges.size(); ++loop)
    used[loop] = llvm::is_contained(body.usedLoops, loop) ||
                 llvm::any_of(body.usedArguments, [&](unsigned operand) {
                   return maps[operand].isFunctionOfDim(loop);
                 });
  return used;
}

Values LoopNest::read(unsigned operand, const PointList& outer, const PointList& inner,
                      const std::stop_token& stop) const {
  const Indexing& indexing = indexings[operand];
  const Shape& shape = operands[operand]->shape;
  std::vector<int64_t> indices = weighPairs(outer, inner, indexing.coefficients, indexing.constant);
  for (unsigned d : indexing.irregular) {
    int64_t stride = rowMajorStrides(shape)[d];
    auto along = evaluateAffine(maps[operand].getResult(d), indices.size(), [&](AffineExpr loop) {
      return coordinatesOfPairs(outer, inner, cast<AffineDimExpr>(loop).getPosition());
    });
    for (auto [index, coordinate] : llvm::zip(indices, along)) {
      if (coordinate < 0 || coordinate >= shape[d])
        badInput("an indexing map reads element {} along a dimension of {}", coordinate, shape[d]);
      index += coordinate * stride;
    }
  }
  return operands[operand]->at(std::move(indices), stop);
}

std::vector<Values> LoopNest::run(const Body& body, const PointList& outer, const PointList& inner,
                                  const std::stop_token& stop,
                                  function_ref<const Values*(unsigned)> special) const {
  throwIfStopped(stop);
  auto argument = [&](unsigned operand) {
    const Values* given = special ? special(operand) : nullptr;
    return given ? *given : read(operand, outer, inner, stop);
  };
  auto loopIndex = [&](unsigned loop) { return coordinatesOfPairs(outer, inner, loop); };
  return body.run({outer.count * inner.count, argument, loopIndex, stop});
}

} // namespace gs::reference
