#include "import/building/function_builder.h"

#include "import/mlir_types.h"

#include <mlir/Dialect/Arith/Utils/Utils.h>
#include <mlir/IR/TypeUtilities.h>

namespace gs {

using namespace mlir;

FunctionBuilder::FunctionBuilder(ModuleOp module, StringRef name, Location location)
    : ImplicitLocOpBuilder(location, module.getContext()) {
  setInsertionPointToEnd(module.getBody());
  function = func::FuncOp::create(*this, name, getFunctionType({}, {}));
  setInsertionPointToEnd(function.addEntryBlock());
}

Type FunctionBuilder::typeOf(ElementType type) {
  return toMlirType(type, getContext());
}

Value FunctionBuilder::addArgument(Type type) {
  return function.front().addArgument(type, getLoc());
}

AffineMap FunctionBuilder::mapOf(unsigned loops, ArrayRef<AffineExpr> results) {
  return AffineMap::get(loops, 0, results, getContext());
}

Value FunctionBuilder::allocate(ArrayRef<OpFoldResult> shape, ElementType type, bool inMemory) {
  if (inMemory)
    return memref::AllocOp::create(*this, shape, typeOf(type));
  return tensor::EmptyOp::create(*this, shape, typeOf(type));
}

Value FunctionBuilder::zeros(ArrayRef<OpFoldResult> shape, ElementType type, bool inMemory) {
  Value zero = constant(typeOf(type), 0);
  Value storage = allocate(shape, type, inMemory);
  auto fill = linalg::FillOp::create(*this, zero, storage);
  return inMemory ? storage : fill.getResult(0);
}

Operation* FunctionBuilder::generic(ArrayRef<Mapped> inputs, const Mapped& output,
                                    function_ref<Value(ValueRange)> body) {
  SmallVector<Value> values;
  SmallVector<AffineMap> maps;
  for (const Mapped& input : inputs) {
    values.push_back(input.value);
    maps.push_back(input.map);
  }
  maps.push_back(output.map);
  SmallVector<utils::IteratorType> iterators;
  for (unsigned loop = 0; loop < output.map.getNumDims(); ++loop)
    iterators.push_back(output.map.isFunctionOfDim(loop) ? utils::IteratorType::parallel
                                                         : utils::IteratorType::reduction);
  SmallVector<Type> results;
  if (isa<TensorType>(output.value.getType()))
    results.push_back(output.value.getType());
  auto op = linalg::GenericOp::create(*this, results, values, output.value, maps, iterators);

  InsertionGuard guard(*this);
  Block* block = createBlock(&op.getRegion());
  for (Value operand : op->getOperands())
    block->addArgument(getElementTypeOrSelf(operand), getLoc());
  linalg::YieldOp::create(*this, body(block->getArguments()));
  return op;
}

Value FunctionBuilder::elementwise(ArrayRef<Mapped> inputs, const Mapped& output,
                                   function_ref<Value(ValueRange)> body) {
  Operation* op = generic(inputs, output, body);
  return op->getNumResults() ? op->getResult(0) : output.value;
}

Value FunctionBuilder::converted(Value tensor, ElementType type) {
  if (getElementTypeOrSelf(tensor) == typeOf(type))
    return tensor;
  auto shape = tensor::getMixedSizes(*this, getLoc(), tensor);
  AffineMap identity = getMultiDimIdentityMap(shape.size());
  return elementwise({{tensor, identity}}, {allocate(shape, type), identity},
                     [&](ValueRange elements) { return convert(elements[0], typeOf(type)); });
}

Operation* FunctionBuilder::product(const Mapped& a, ElementType aType, const Mapped& b,
                                    ElementType bType, const Mapped& sums) {
  return generic({a, b}, sums, [&](ValueRange elements) {
    auto widened = [&](Value element, ElementType type) {
      return convert(convert(element, typeOf(type)), elements[2].getType(),
                     type == ElementType::U8);
    };
    Value left = widened(elements[0], aType), right = widened(elements[1], bType);
    return add(elements[2], multiply(left, right));
  });
}

Value FunctionBuilder::convert(Value scalar, Type type, bool isUnsigned) {
  Type from = scalar.getType();
  if (from != type && isa<FloatType>(from) && isa<FloatType>(type) &&
      from.getIntOrFloatBitWidth() == type.getIntOrFloatBitWidth())
    scalar = convert(scalar, getF32Type());
  return convertScalarToDtype(*this, getLoc(), scalar, type, isUnsigned);
}

Value FunctionBuilder::constant(Type type, double value) {
  if (isa<FloatType>(type))
    return arith::ConstantOp::create(*this, getFloatAttr(type, value));
  return arith::ConstantOp::create(*this, getIntegerAttr(type, static_cast<int64_t>(value)));
}

Value FunctionBuilder::add(Value left, Value right) {
  return ArithBuilder(*this, getLoc()).add(left, right);
}

Value FunctionBuilder::multiply(Value left, Value right) {
  return ArithBuilder(*this, getLoc()).mul(left, right);
}

void FunctionBuilder::finish(ValueRange results) {
  func::ReturnOp::create(*this, results);
  function.setType(getFunctionType(function.front().getArgumentTypes(), results.getTypes()));
}

} // namespace gs
