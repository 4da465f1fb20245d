#include "transforms/lanes/elementwise.h"

#include "import/mlir_types.h"
#include "transforms/lanes/narrow_floats.h"

#include <mlir/IR/IRMapping.h>

using namespace mlir;

namespace gs {
namespace {

bool isCarried(Type element) {
  return carrierOf(element) != element;
}

Value resizeFloat(Emitter& emit, Value value, Type element) {
  Type type = vectorOf(element, elementCount(value.getType()));
  if (type == value.getType())
    return value;
  if (bitsIn(type) > bitsIn(value.getType()))
    return emit.make<arith::ExtFOp>(type, value);
  return emit.make<arith::TruncFOp>(type, value);
}

/// A carried float is decoded before the op and encoded after it, and the op works in f32.
Value applyToPieces(const LaneContext& lanes, Operation* op, ArrayRef<Value> pieces) {
  Emitter& emit = lanes.emit;
  Type result = getElementTypeOrSelf(op->getResult(0));
  int64_t count = elementCount(pieces[0].getType());
  if (isa<arith::BitcastOp>(op))
    return emit.bitcast(pieces[0], vectorOf(carrierOf(result), count));
  if (isa<arith::SelectOp>(op))
    return emit.make<arith::SelectOp>(pieces[0], pieces[1], pieces[2]);

  bool resizes = isa<arith::ExtFOp, arith::TruncFOp>(op);
  Type computed = isCarried(result) ? emit.getF32Type() : result;
  IRMapping operands;
  for (auto [operand, piece] : llvm::zip(op->getOperands(), pieces)) {
    Type element = getElementTypeOrSelf(operand);
    Value value = isCarried(element) ? decodeFloat(emit, piece, *toElementType(element)) : piece;
    operands.map(operand, isCarried(element) && !resizes
                              ? resizeFloat(emit, value, emit.getF32Type())
                              : value);
  }
  Value value;
  if (resizes) {
    value = resizeFloat(emit, operands.lookup(op->getOperand(0)), computed);
  } else {
    value = emit.clone(*op, operands)->getResult(0);
    value.setType(vectorOf(computed, count));
  }
  return isCarried(result) ? encodeFloat(emit, lanes.backend, value, *toElementType(result))
                           : value;
}

} // namespace

LaneTilePtr mapElements(const LaneContext& lanes, Operation* op,
                        std::vector<LaneTilePtr> operands) {
  auto apply = [=, &lanes](LaneTile::Registers registers) {
    SmallVector<Value> pieces;
    for (const LaneTilePtr& operand : operands)
      pieces.push_back(operand->gather(registers));
    EmittingFor scope(lanes.emit, op->getLoc());
    return applyToPieces(lanes, op, pieces);
  };
  const LaneTile& widest = **llvm::max_element(operands, [](auto& left, auto& right) {
    return left->groups().size() < right->groups().size();
  });
  if (widest.isSplat())
    return std::make_shared<LaneTile>(lanes.emit, apply(0));
  const RegisterGroups& groups = widest.groups();
  return std::make_shared<LaneTile>(
      lanes.emit, carrierOf(getElementTypeOrSelf(op->getResult(0))), groups,
      [=](int group) { return apply(groups.group(groups.firsts[group])); });
}

Value carrierConstant(Emitter& emit, TypedAttr value) {
  if (!isCarried(value.getType()))
    return emit.constant(value);
  return emit.constant(emit.getIntegerAttr(carrierOf(value.getType()),
                                           cast<FloatAttr>(value).getValue().bitcastToAPInt()));
}

} // namespace gs
