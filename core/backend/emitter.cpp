#include "backend/emitter.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/IR/Matchers.h>
#include <mlir/IR/TypeUtilities.h>

#include <bit>

using namespace mlir;

namespace gs {
namespace {

std::optional<int> exactLog2(const Index& index) {
  if (!index.known() || *index.known() <= 0 || !std::has_single_bit<uint64_t>(*index.known()))
    return std::nullopt;
  return std::countr_zero<uint64_t>(*index.known());
}

} // namespace

Index::Index(Emitter& emitter, int64_t constant, int bits)
    : emitter(&emitter), constant(constant), width(bits) {}

Index::Index(Emitter& emitter, Value value)
    : emitter(&emitter), width(static_cast<int>(value.getType().getIntOrFloatBitWidth())) {
  if (APInt number; matchPattern(value, m_ConstantInt(&number)))
    constant = number.getSExtValue();
  else
    computed = value;
}

Value Index::value() const {
  return computed ? computed : emitter->integer(emitter->getIntegerType(width), constant);
}

Index Index::as(int bits) const {
  if (!computed)
    return {*emitter, constant, bits};
  if (bits == width)
    return *this;
  Type type = emitter->getIntegerType(bits);
  return {*emitter, bits > width ? Value(emitter->make<arith::ExtUIOp>(type, computed))
                                 : Value(emitter->make<arith::TruncIOp>(type, computed))};
}

Value Index::isBelow(Index limit) const {
  return emitter->make<arith::CmpIOp>(arith::CmpIPredicate::ult, value(), limit.value());
}

Value Index::isZero() const {
  return emitter->make<arith::CmpIOp>(arith::CmpIPredicate::eq, value(), like(0).value());
}

template <typename Op>
Index Index::apply(Index right) const {
  return {*emitter, Value(emitter->make<Op>(value(), right.value()))};
}

Index operator+(Index left, Index right) {
  if (left.known())
    std::swap(left, right);
  if (left.known())
    return left.like(left.constant + right.constant);
  return right.known() == 0 ? left : left.apply<arith::AddIOp>(right);
}

Index operator-(Index left, Index right) {
  return right.known() ? left - right.constant : left.apply<arith::SubIOp>(right);
}

Index operator*(Index left, Index right) {
  if (left.known())
    std::swap(left, right);
  if (left.known() || right.known() == 0)
    return left.like(left.constant * right.constant);
  if (std::optional<int> shift = exactLog2(right))
    return *shift == 0 ? left : left.apply<arith::ShLIOp>(left.like(*shift));
  return left.apply<arith::MulIOp>(right);
}

Index operator/(Index left, Index right) {
  if (left.known() == 0)
    return left;
  if (left.known() && right.known())
    return left.like(left.constant / right.constant);
  if (std::optional<int> shift = exactLog2(right))
    return *shift == 0 ? left : left.apply<arith::ShRUIOp>(left.like(*shift));
  return left.apply<arith::DivUIOp>(right);
}

Index operator%(Index left, Index right) {
  if (exactLog2(right))
    return left & (right.constant - 1);
  return left - left / right * right;
}

Index operator&(Index left, Index right) {
  if (left.known())
    std::swap(left, right);
  if (left.known() || right.known() == 0)
    return left.like(left.constant & right.constant);
  return left.apply<arith::AndIOp>(right);
}

Index operator^(Index left, Index right) {
  if (left.known())
    std::swap(left, right);
  if (left.known())
    return left.like(left.constant ^ right.constant);
  return right.known() == 0 ? left : left.apply<arith::XOrIOp>(right);
}

Index min(Index left, Index right) {
  if (left.known() == 0 || right.known() == 0)
    return left.like(0);
  if (left.known() && right.known())
    return left.like(std::min(left.constant, right.constant));
  return left.apply<arith::MinUIOp>(right);
}

Emitter::Emitter(Location location, Block* entry)
    : ImplicitLocOpBuilder(location, location.getContext()), entry(entry) {
  setInsertionPointToEnd(entry);
}

Index Emitter::size(const Size& size, ValueRange symbols, int bits) {
  Index product = index(size.factor, bits);
  for (int symbol : size.symbols)
    product = product * index(symbols[symbol]).as(bits);
  return product;
}

Value Emitter::constant(TypedAttr value) {
  Value& cached = constants[value];
  if (!cached) {
    InsertionGuard guard(*this);
    if (lastConstant)
      setInsertionPointAfter(lastConstant);
    else
      setInsertionPointToStart(entry);
    lastConstant = make<arith::ConstantOp>(value);
    cached = lastConstant->getResult(0);
  }
  return cached;
}

Value Emitter::splat(Type type, TypedAttr scalar) {
  if (auto shaped = dyn_cast<ShapedType>(type))
    return constant(DenseElementsAttr::get(shaped, scalar));
  return constant(scalar);
}

Value Emitter::integer(Type type, int64_t value) {
  Type element = getElementTypeOrSelf(type);
  APInt bits = APInt(64, value, true).trunc(element.getIntOrFloatBitWidth());
  return splat(type, getIntegerAttr(element, bits));
}

Value Emitter::real(Type type, double value) {
  return splat(type, getFloatAttr(getElementTypeOrSelf(type), value));
}

Value Emitter::bitcast(Value value, Type type) {
  if (auto earlier = value.getDefiningOp<LLVM::BitcastOp>(); earlier && value.getType() != type)
    value = earlier.getArg();
  return value.getType() == type ? value : Value(make<LLVM::BitcastOp>(type, value));
}

Value Emitter::both(Value left, Value right) {
  if (!left || !right)
    return left ? left : right;
  return make<arith::AndIOp>(left, right);
}

Index Emitter::select(Value condition, Index ifTrue, Index ifFalse) {
  if (!condition)
    return ifTrue;
  return index(make<arith::SelectOp>(condition, ifTrue.value(), ifFalse.value()).getResult());
}

Value Emitter::offsetPointer(Value pointer, Index bytes) {
  if (bytes.known() == 0)
    return pointer;
  return make<LLVM::GEPOp>(pointer.getType(), getI8Type(), pointer, ValueRange{bytes.value()});
}

Value Emitter::intrinsic(StringRef name, Type result, ValueRange arguments) {
  if (result)
    return make<LLVM::CallIntrinsicOp>(result, getStringAttr(name), arguments).getResult(0);
  make<LLVM::CallIntrinsicOp>(getStringAttr(name), arguments);
  return {};
}

void Emitter::when(Value condition, function_ref<void()> body) {
  if (!condition) {
    body();
    return;
  }
  auto branch = make<scf::IfOp>(condition, false);
  InsertionGuard guard(*this);
  setInsertionPointToStart(branch.thenBlock());
  body();
}

Value Emitter::orZero(Value condition, Type type, function_ref<Value()> body) {
  if (!condition)
    return body();
  auto branch = make<scf::IfOp>(type, condition, true);
  InsertionGuard guard(*this);
  setInsertionPointToStart(branch.thenBlock());
  make<scf::YieldOp>(body());
  setInsertionPointToStart(branch.elseBlock());
  make<scf::YieldOp>(zero(type));
  return branch.getResult(0);
}

Emitter::Values Emitter::loop(Index first, Index end, Index step, ValueRange carried,
                              function_ref<Values(Index, ValueRange)> body) {
  Location location = getLoc();
  auto op = make<scf::ForOp>(first.value(), end.value(), step.value(), carried,
                             [](OpBuilder&, Location, Value, ValueRange) {});
  InsertionGuard guard(*this);
  setInsertionPointToStart(op.getBody());
  Values next = body(index(op.getInductionVar()), op.getRegionIterArgs());
  setLoc(location);
  make<scf::YieldOp>(next);
  return {op.result_begin(), op.result_end()};
}

Type vectorOf(Type element, int64_t count) {
  return count == 1 ? element : VectorType::get(count, element);
}

int64_t elementCount(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getNumElements() : 1;
}

int bitsIn(Type type) {
  return static_cast<int>(elementCount(type) * getElementTypeOrSelf(type).getIntOrFloatBitWidth());
}

Type wordsOf(MLIRContext* context, int bits) {
  return vectorOf(IntegerType::get(context, std::min(bits, 32)), std::max(1, bits / 32));
}

} // namespace gs
