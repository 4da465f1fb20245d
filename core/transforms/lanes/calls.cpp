#include "transforms/lanes/calls.h"

#include "import/mlir_types.h"

using namespace mlir;

namespace gs {
namespace {

Type typeOf(CallType type, MLIRContext* context) {
  return vectorOf(toMlirType(type.element, context), type.count);
}

/// What the fields of a split fragment are cut from: a vector of them, or of their words.
Type partOf(Type field) {
  return isa<VectorType>(field) ? IntegerType::get(field.getContext(), bitsIn(field)) : field;
}

void appendFragment(Emitter& emit, Value fragment, Type field, SmallVectorImpl<Value>& arguments) {
  int count = bitsIn(fragment.getType()) / bitsIn(field);
  if (count == 0) {
    SmallVector<int64_t> doubled;
    for (int64_t i = 0; i < elementCount(field); ++i)
      doubled.push_back(i / 2);
    fragment = emit.make<vector::ShuffleOp>(fragment, fragment, doubled);
  }
  if (count <= 1) {
    arguments.push_back(emit.bitcast(fragment, field));
    return;
  }
  Value parts = emit.bitcast(fragment, vectorOf(partOf(field), count));
  for (int i = 0; i < count; ++i)
    arguments.push_back(emit.bitcast(emit.createOrFold<vector::ExtractOp>(parts, i), field));
}

} // namespace

Value callForBits(const LaneContext& lanes, StringRef callee, ValueRange arguments,
                  CallType fieldType, Type type) {
  Emitter& emit = lanes.emit;
  Type field = typeOf(fieldType, emit.getContext());
  int count = bitsIn(type) / bitsIn(field);
  if (count == 1)
    return emit.bitcast(lanes.backend.call(emit, callee, field, arguments), type);
  if (count == 0) {
    Value wide = emit.bitcast(lanes.backend.call(emit, callee, field, arguments),
                              vectorOf(getElementTypeOrSelf(type), 2 * elementCount(type)));
    SmallVector<int64_t> even;
    for (int64_t i = 0; i < elementCount(type); ++i)
      even.push_back(2 * i);
    return emit.make<vector::ShuffleOp>(wide, wide, even);
  }
  auto fields =
      LLVM::LLVMStructType::getLiteral(emit.getContext(), SmallVector<Type>(count, field));
  Value result = lanes.backend.call(emit, callee, fields, arguments);
  SmallVector<Value> parts;
  for (int64_t i = 0; i < count; ++i)
    parts.push_back(
        emit.bitcast(emit.make<LLVM::ExtractValueOp>(result, ArrayRef(i)), partOf(field)));
  return emit.bitcast(emit.make<vector::FromElementsOp>(vectorOf(partOf(field), count), parts),
                      type);
}

Value callMatrixInstruction(const LaneContext& lanes, const Intrinsic& intrinsic, Value a, Value b,
                            Value sums) {
  using Kind = CallArgument::Kind;
  Emitter& emit = lanes.emit;
  SmallVector<Value> arguments;
  CallType result;
  for (const CallArgument& argument : intrinsic.arguments) {
    Type type = typeOf(argument.type, emit.getContext());
    if (argument.kind == Kind::Constant)
      arguments.push_back(emit.integer(type, argument.value));
    else
      appendFragment(emit,
                     argument.kind == Kind::A   ? a
                     : argument.kind == Kind::B ? b
                                                : sums,
                     type, arguments);
    if (argument.kind == Kind::C)
      result = argument.type;
  }
  return callForBits(lanes, intrinsic.callee, arguments, result, sums.getType());
}

} // namespace gs
