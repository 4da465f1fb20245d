#include "transforms/lanes/elementwise.h"

#include "import/mlir_types.h"
#include "transforms/lanes/bytes.h"
#include "transforms/lanes/narrow_floats.h"

#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Matchers.h>

#include <numbers>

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

/// Whether the op converts a value that had 8 bits, all of which fit a bf16.
bool widensEightBits(Operation* op) {
  if (!isa<arith::ExtFOp, arith::SIToFPOp, arith::UIToFPOp>(op))
    return false;
  return getElementTypeOrSelf(op->getOperand(0)).getIntOrFloatBitWidth() == 8;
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
    Value value = isCarried(element)
                      ? decodeFloat(emit, lanes.backend, piece, *toElementType(element), computed)
                      : piece;
    operands.map(operand, isCarried(element) && !resizes
                              ? resizeFloat(emit, value, emit.getF32Type())
                              : value);
  }
  Value value;
  if (resizes) {
    value = resizeFloat(emit, operands.lookup(op->getOperand(0)), computed);
  } else if (isa<arith::SIToFPOp, arith::UIToFPOp>(op) &&
             areWidenedAsWords(lanes.backend, pieces[0]) &&
             (computed.isF16() || lanes.backend.convertsIntegersSlowly())) {
    value = resizeFloat(emit, bytesToHalves(emit, pieces[0], isa<arith::SIToFPOp>(op)), computed);
  } else {
    value = emit.clone(*op, operands)->getResult(0);
    value.setType(vectorOf(computed, count));
  }
  if (result.isBF16() && widensEightBits(op))
    return upperHalves(emit, value);
  return isCarried(result) ? encodeFloat(emit, lanes.backend, value, *toElementType(result))
                           : value;
}

/// The x of `1 + tanh(x)` in f32, which is the heart of GELU; null for any other op.
Value argumentOfRaisedTanh(Operation* op) {
  if (!isa<arith::AddFOp>(op) || !getElementTypeOrSelf(op->getResult(0)).isF32())
    return {};
  for (int side = 0; side < 2; ++side)
    if (auto tanh = op->getOperand(side).getDefiningOp<math::TanhOp>();
        tanh && matchPattern(op->getOperand(1 - side), m_OneFloat()))
      return tanh.getOperand();
  return {};
}

/// As 2 / (1 + exp(-2x)): a quarter of the polynomial's instructions, and nothing cancels.
Value raisedTanh(const LaneContext& lanes, Value piece) {
  Emitter& emit = lanes.emit;
  auto real = [&](double value) { return emit.real(emit.getF32Type(), value); };
  auto ofElement = [&](Value x) -> Value {
    Value power =
        lanes.backend.quickExp2(emit, emit.make<arith::MulFOp>(x, real(-2 * std::numbers::log2e)));
    return lanes.backend.quickReciprocal(emit, emit.make<math::FmaOp>(power, real(0.5), real(0.5)));
  };
  if (!isa<VectorType>(piece.getType()))
    return ofElement(piece);
  return emit.make<vector::FromElementsOp>(
      piece.getType(),
      llvm::map_to_vector(llvm::seq(elementCount(piece.getType())), [&](int64_t i) {
        return ofElement(emit.make<vector::ExtractOp>(piece, i));
      }));
}

} // namespace

LaneTilePtr mapElements(const LaneContext& lanes, Operation* op,
                        const llvm::DenseMap<Value, LaneTilePtr>& tiles) {
  Value x = argumentOfRaisedTanh(op);
  auto operands = llvm::map_to_vector(x ? ValueRange(x) : ValueRange(op->getOperands()),
                                      [&](Value tile) { return tiles.at(tile); });
  auto apply = [=, &lanes](LaneTile::Registers registers) {
    SmallVector<Value> pieces;
    for (const LaneTilePtr& operand : operands)
      pieces.push_back(operand->gather(registers));
    EmittingFor scope(lanes.emit, op->getLoc());
    return x ? raisedTanh(lanes, pieces[0]) : applyToPieces(lanes, op, pieces);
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
