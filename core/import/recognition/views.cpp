#include "import/recognition/views.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/IR/Matchers.h>

namespace gs {
namespace {

using namespace mlir;

ArrayRef<int64_t> shapeOf(Value value) {
  return cast<ShapedType>(value.getType()).getShape();
}

std::optional<LoopIndex> evaluate(AffineExpr expr, const Point& loops, LoopNest& nest) {
  if (auto dimension = dyn_cast<AffineDimExpr>(expr))
    return loops[dimension.getPosition()].index;
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return nest.constant(0).plus(constant.getValue());
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  auto left = binary ? evaluate(binary.getLHS(), loops, nest) : std::nullopt;
  if (!left)
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Add) {
    auto right = evaluate(binary.getRHS(), loops, nest);
    return right ? std::optional(left->plus(*right)) : std::nullopt;
  }
  auto right = dyn_cast<AffineConstantExpr>(binary.getRHS());
  if (!right || expr.getKind() == AffineExprKind::CeilDiv)
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Mul)
    return left->times(right.getValue());
  auto parts = nest.divide({*left, Size()}, right.getValue(), false);
  if (!parts)
    return std::nullopt;
  return expr.getKind() == AffineExprKind::Mod ? parts->remainder : parts->quotient;
}

std::optional<Point> collapse(const Point& point, ArrayRef<ReassociationIndices> groups,
                              const LoopNest& nest) {
  Point collapsed;
  for (const ReassociationIndices& group : groups) {
    Coordinate whole{nest.constant(0), Size()};
    for (int64_t dimension : group) {
      const Coordinate& part = point[dimension];
      // A dynamic size cannot be a coefficient, unless all before it are units.
      if (!part.extent.isStatic() && whole.extent != Size())
        return std::nullopt;
      whole = {whole.index.times(part.extent.factor).plus(part.index), whole.extent * part.extent};
    }
    collapsed.push_back(std::move(whole));
  }
  return collapsed;
}

std::optional<Point> expand(const Point& point, ArrayRef<ReassociationIndices> groups,
                            ArrayRef<int64_t> shape, LoopNest& nest) {
  Point expanded;
  for (int64_t size : shape)
    expanded.push_back({nest.constant(0), nest.sizeOrSymbol(size)});
  for (auto [group, whole] : llvm::zip(groups, point)) {
    auto outermost = llvm::find_if(group, [&](int64_t i) { return shape[i] != 1; });
    if (outermost == group.end())
      continue;
    Coordinate rest = whole;
    int64_t innerSize = 1;
    for (auto dimension = group.end() - 1; dimension != outermost; --dimension) {
      int64_t size = shape[*dimension];
      auto parts = nest.divide(rest, size, true);
      if (!parts)
        return std::nullopt;
      expanded[*dimension].index = parts->remainder;
      rest.index = parts->quotient;
      if (rest.extent.factor % size == 0)
        rest.extent.factor /= size;
      else
        rest.extent = nest.sizeOrSymbol(ShapedType::kDynamic);
      innerSize *= size;
    }
    expanded[*outermost].index = rest.index;
    nest.equate(expanded[*outermost].extent * innerSize, whole.extent);
  }
  return expanded;
}

bool hasStaticSteps(OffsetSizeAndStrideOpInterface slice) {
  return llvm::none_of(slice.getStaticOffsets(), ShapedType::isDynamic) &&
         llvm::all_of(slice.getStaticStrides(), [](int64_t stride) { return stride > 0; });
}

template <typename SliceOp>
std::optional<Point> pointBeforeSlice(SliceOp slice, const Point& point, LoopNest& nest) {
  if (!hasStaticSteps(slice))
    return std::nullopt;
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  Point source;
  auto kept = point.begin();
  for (auto [i, size] : llvm::enumerate(shapeOf(slice.getSource()))) {
    LoopIndex index = dropped[i] ? nest.constant(0) : (kept++)->index;
    source.push_back({index.times(slice.getStaticStrides()[i]).plus(slice.getStaticOffsets()[i]),
                      nest.sizeOrSymbol(size)});
  }
  return source;
}

/// `inner` lies within `outer`, so its guard replaces any on that.
void tightenGuard(Point& guards, const Coordinate& outer, const Coordinate& inner) {
  std::erase(guards, outer);
  guards.push_back(inner);
}

std::optional<Point> pointBeforePad(tensor::PadOp pad, Element& element, LoopNest& nest) {
  Value padding = pad.getConstantPaddingValue();
  if (!element.mayGuard || !padding || !isZero(padding))
    return std::nullopt;
  Point source = element.point;
  for (auto [coordinate, lowPad, highPad, size] :
       llvm::zip(source, pad.getMixedLowPad(), pad.getMixedHighPad(), shapeOf(pad.getSource()))) {
    auto low = getConstantIntValue(lowPad), high = getConstantIntValue(highPad);
    if (!low || *low < 0 || high.value_or(0) < 0)
      return std::nullopt;
    if (low == 0 && high == 0)
      continue;
    Coordinate inner{coordinate.index.plus(-*low), nest.sizeOrSymbol(size)};
    tightenGuard(element.guards, coordinate, inner);
    coordinate = inner;
  }
  return source;
}

std::optional<Point> pointBeforeInsert(tensor::InsertSliceOp insert, Element& element,
                                       LoopNest& nest) {
  if (!element.mayGuard || !hasStaticSteps(insert) || !isZero(insert.getDest()))
    return std::nullopt;
  llvm::SmallBitVector dropped = insert.getDroppedDims();
  Point source;
  for (auto [i, outer] : llvm::enumerate(element.point)) {
    Coordinate inner{
        outer.index.plus(-insert.getStaticOffsets()[i]).over(insert.getStaticStrides()[i]),
        nest.sizeOrSymbol(insert.getStaticSizes()[i])};
    tightenGuard(element.guards, outer, inner);
    if (!dropped[i])
      source.push_back(std::move(inner));
  }
  return source;
}

} // namespace

std::optional<Point> applyMap(AffineMap map, const Point& loops, LoopNest& nest) {
  Point point;
  for (AffineExpr expr : map.getResults()) {
    if (auto dimension = dyn_cast<AffineDimExpr>(expr))
      point.push_back(loops[dimension.getPosition()]);
    else if (auto index = evaluate(expr, loops, nest))
      point.push_back({*index, nest.sizeOrSymbol(ShapedType::kDynamic)});
    else
      return std::nullopt;
  }
  return point;
}

Point invertMap(AffineMap map, const Point& point, const LoopNest& nest) {
  Point loops(map.getNumDims(), {nest.constant(0), Size()});
  for (auto [expr, coordinate] : llvm::zip(map.getResults(), point))
    if (auto dimension = dyn_cast<AffineDimExpr>(expr))
      loops[dimension.getPosition()] = coordinate;
  return loops;
}

std::optional<Element> elementOfSource(const Element& element, LoopNest& nest) {
  Operation* op = element.value.getDefiningOp();
  if (!op || op->getNumOperands() == 0)
    return std::nullopt;
  Element source = element;
  source.value = op->getOperand(0);
  if (!isa<RankedTensorType, MemRefType>(source.value.getType()))
    return std::nullopt;
  const Point& point = element.point;
  auto found =
      llvm::TypeSwitch<Operation*, std::optional<Point>>(op)
          .Case<tensor::CastOp, memref::CastOp, memref::AssumeAlignmentOp>(
              [&](auto) { return point; })
          .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>([&](auto reshape) {
            return collapse(point, reshape.getReassociationIndices(), nest);
          })
          .Case<tensor::CollapseShapeOp, memref::CollapseShapeOp>([&](auto reshape) {
            return expand(point, reshape.getReassociationIndices(), shapeOf(source.value), nest);
          })
          .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
              [&](auto slice) { return pointBeforeSlice(slice, point, nest); })
          .Case([&](memref::TransposeOp transpose) {
            return invertMap(transpose.getPermutation(), point, nest);
          })
          .Case([&](tensor::PadOp pad) { return pointBeforePad(pad, source, nest); })
          .Case(
              [&](tensor::InsertSliceOp insert) { return pointBeforeInsert(insert, source, nest); })
          .Default([](auto) { return std::nullopt; });
  if (!found)
    return std::nullopt;
  source.point = std::move(*found);
  return source;
}

bool isReshape(Operation* op) {
  return isa<tensor::CastOp, tensor::ExpandShapeOp, tensor::CollapseShapeOp>(op) &&
         isa<RankedTensorType>(op->getResult(0).getType());
}

std::optional<Point> pointAfterReshape(Operation* op, const Point& point, LoopNest& nest) {
  if (auto reshape = dyn_cast<tensor::ExpandShapeOp>(op))
    return expand(point, reshape.getReassociationIndices(), shapeOf(reshape.getResult()), nest);
  if (auto reshape = dyn_cast<tensor::CollapseShapeOp>(op))
    return collapse(point, reshape.getReassociationIndices(), nest);
  return point;
}

Value rootOf(Value value) {
  while (auto view = value.getDefiningOp<ViewLikeOpInterface>())
    value = view.getViewSource();
  return value;
}

bool isZero(Value value) {
  if (isa_and_nonnull<linalg::FillOp, tensor::SplatOp>(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  return matchPattern(value, m_Zero()) || matchPattern(value, m_AnyZeroFloat());
}

} // namespace gs
