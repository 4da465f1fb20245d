#include "import/recognition/epilogue.h"

#include "import/mlir_types.h"
#include "import/recognition/scalar_ops.h"

namespace gs {
namespace {

using namespace mlir;

Value convert(OpBuilder& builder, Location location, Value value, Type type) {
  if (value.getType() == type)
    return value;
  bool widens = value.getType().getIntOrFloatBitWidth() < type.getIntOrFloatBitWidth();
  if (isa<FloatType>(type))
    return widens ? Value(arith::ExtFOp::create(builder, location, type, value))
                  : arith::TruncFOp::create(builder, location, type, value);
  return widens ? Value(arith::ExtSIOp::create(builder, location, type, value))
                : arith::TruncIOp::create(builder, location, type, value);
}

Value resultOf(Operation* op) {
  return op->getNumResults() ? op->getResult(0) : cast<linalg::LinalgOp>(op).getDpsInits()[0];
}

Point resultPoint(linalg::LinalgOp op, const Point& loops, LoopNest& nest) {
  return *applyMap(op.getMatchingIndexingMap(op.getDpsInitOperand(0)), loops, nest);
}

/// Follows the product's element through its consumers. Unset if a reshape scatters it.
std::optional<Element> followConsumers(Element element, ArrayRef<Operation*> consumers,
                                       const FusionScope& scope, CodeBuilder& code) {
  DenseMap<Value, Point> points{{element.value, element.point}};
  for (Operation* op : consumers) {
    auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
    OpOperand& use = *llvm::find_if(op->getOpOperands(), [&](OpOperand& operand) {
      return points.contains(operand.get()) && (!linalgOp || readsEachOnce(linalgOp, operand));
    });
    std::optional<Point> point = points[use.get()];
    if (linalgOp) {
      Point loops = invertMap(linalgOp.getMatchingIndexingMap(&use), *point, scope.nest);
      point = resultPoint(linalgOp, loops, scope.nest);
      // A memref has no producer to trace back to, so its new contents are defined here.
      if (linalgOp.hasPureBufferSemantics()) {
        Value stored =
            code.evaluate(linalgOp, linalgOp.getBlock()->getTerminator()->getOperand(0), loops);
        if (!stored)
          return std::nullopt;
        code.define({resultOf(op), *point}, stored);
      }
    } else if (isReshape(op)) {
      point = pointAfterReshape(op, *point, scope.nest);
    }
    if (!point)
      return std::nullopt;
    element = {resultOf(op), *point};
    points[element.value] = element.point;
  }
  return element;
}

/// Whether the kernel would have to read what it is itself computing.
bool readsOwnResults(const KernelElements& elements, Operation* product,
                     ArrayRef<Operation*> consumers) {
  const Element& result = elements.result;
  auto aliasesResult = [&](const Element& source) {
    return rootOf(source.value) == rootOf(result.value);
  };
  return llvm::any_of(elements.a, aliasesResult) || llvm::any_of(elements.b, aliasesResult) ||
         llvm::any_of(elements.epilogue, [&](const Element& source) {
           Operation* producer = source.value.getDefiningOp();
           return producer == product || llvm::is_contained(consumers, producer) ||
                  (aliasesResult(source) &&
                   (source.value != result.value ||
                    !std::ranges::equal(source.point, result.point, {}, &Coordinate::index,
                                        &Coordinate::index)));
         });
}

/// Whether a value of the epilogue varies over fewer loops than the result does.
bool isBroadcast(Value value, const KernelElements& elements) {
  while (isConversion(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument)
    return false;
  auto loopsUsed = [](const Element& element) {
    int64_t count = 0;
    for (const Coordinate& coordinate : element.point)
      count += llvm::count_if(coordinate.index.coefficients, [](int64_t c) { return c != 0; });
    return count;
  };
  return loopsUsed(elements.epilogue[argument.getArgNumber()]) < loopsUsed(elements.result);
}

} // namespace

bool buildEpilogue(ImplicitGemm& gemm, KernelElements& elements, const FusionScope& scope,
                   const ProductBody& body, ArrayRef<Operation*> consumers) {
  auto op = cast<linalg::LinalgOp>(gemm.op);
  Location location = op.getLoc();
  Type sumType = toMlirType(gemm.problem.accumulator, op.getContext());
  Point loops = scope.nest.originalLoops();
  Element product{resultOf(op), resultPoint(op, loops, scope.nest)};

  CodeBuilder code(scope, elements.epilogue);
  OpBuilder& builder = code.builder();
  // It stands in for the sum until the sources have their arguments.
  Operation* placeholder =
      UnrealizedConversionCastOp::create(builder, location, sumType, ValueRange());
  Value total = placeholder->getResult(0), initial;
  if (Value init = initialValueOf(op); !isZero(init) && !init.getDefiningOp<tensor::EmptyOp>()) {
    initial = code.read({init, isa<ShapedType>(init.getType()) ? product.point : Point()});
    initial = convert(builder, location, initial, sumType);
    total = isa<FloatType>(sumType)
                ? Value(arith::AddFOp::create(builder, location, total, initial))
                : arith::AddIOp::create(builder, location, total, initial);
  }
  code.define(product, convert(builder, location, total,
                               toMlirType(gemm.problem.declaredSum, op.getContext())));
  auto result = followConsumers(product, consumers, scope, code);
  if (!result)
    return false;
  Value stored = code.read(*result);
  elements.result = op.hasPureTensorSemantics() ? *result : scope.beforeViews(*result);

  if (gemm.problem.hasZeroPoints) {
    CodeBuilder a(scope, elements.epilogue), b(scope, elements.epilogue);
    auto zeroPoint = [&](CodeBuilder& own, Value value) -> Value {
      return value
                 ? own.evaluate(op, value, loops)
                 : arith::ConstantOp::create(own.builder(), location, builder.getZeroAttr(sumType));
    };
    Value aValue = zeroPoint(a, body.a.zeroPoint), bValue = zeroPoint(b, body.b.zeroPoint);
    gemm.aZeroPoint = a.finish(aValue);
    gemm.bZeroPoint = b.finish(bValue);
  }
  if (readsOwnResults(elements, op, consumers))
    return false;

  // The consumers may not depend on the sum at all, and then the placeholder is gone.
  gemm.epilogue = code.finish(stored);
  Block& block = *gemm.epilogue.block;
  if (block.empty() || !isa<UnrealizedConversionCastOp>(block.front()))
    return false;
  gemm.problem.epilogue = describeSteps(gemm.epilogue, placeholder->getResult(0), [&](Value side) {
    return isBroadcast(side, elements) ? "bias" : side == initial ? "initial value" : "add";
  });
  Value sum = block.insertArgument(0U, sumType, location);
  if (gemm.epilogue.result == placeholder->getResult(0))
    gemm.epilogue.result = sum;
  placeholder->replaceAllUsesWith(ValueRange(sum));
  placeholder->erase();
  gemm.last = consumers.empty() ? gemm.op : consumers.back();
  return true;
}

} // namespace gs
