#include "import/recognition/code_builder.h"

#include "import/recognition/scalar_ops.h"

#include <mlir/IR/TypeUtilities.h>

namespace gs {
namespace {

using namespace mlir;

constexpr int maxProducers = 96;

/// Lets the extents of the point and the sizes in the value's type complete each other.
void meetType(Element& element, LoopNest& nest) {
  auto type = dyn_cast<ShapedType>(element.value.getType());
  if (!type)
    return;
  for (auto [coordinate, size] : llvm::zip(element.point, type.getShape())) {
    if (ShapedType::isDynamic(size) || coordinate.extent == Size(size))
      continue;
    nest.equate(coordinate.extent, size);
    coordinate.extent = size;
  }
}

bool isSameElement(const Element& left, const Element& right) {
  return left.value == right.value && left.guards == right.guards &&
         left.mayGuard == right.mayGuard &&
         std::ranges::equal(left.point, right.point, {}, &Coordinate::index, &Coordinate::index);
}

TypedAttr uniformValueOf(arith::ConstantOp constant) {
  if (!isa<ShapedType>(constant.getType()))
    return constant.getValue();
  auto splat = dyn_cast<SplatElementsAttr>(constant.getValue());
  return splat ? splat.getSplatValue<TypedAttr>() : nullptr;
}

} // namespace

bool FusionScope::mayFold(Operation* op) const {
  auto isDynamic = [](Type type) {
    return isa<ShapedType>(type) && !cast<ShapedType>(type).hasStaticShape();
  };
  Operation* owner = consumers.ownerOf(op);
  return (!owner || owner == product) &&
         (foldsDynamicShapes || (llvm::none_of(op->getOperandTypes(), isDynamic) &&
                                 llvm::none_of(op->getResultTypes(), isDynamic)));
}

Element FusionScope::beforeViews(Element element) const {
  while (true) {
    meetType(element, nest);
    Operation* op = element.value.getDefiningOp();
    auto source = op && mayFold(op) ? elementOfSource(element, nest) : std::nullopt;
    if (!source)
      return element;
    element = std::move(*source);
  }
}

CodeBuilder::CodeBuilder(const FusionScope& scope, std::vector<Element>& sources,
                         bool fusesProducers)
    : scope(scope), sources(sources), ops(scope.product->getContext()),
      producersLeft(fusesProducers ? maxProducers : 0) {
  ops.setInsertionPointToEnd(block.get());
}

Value CodeBuilder::read(Element element) {
  element = scope.beforeViews(std::move(element));
  for (const auto& [other, code] : llvm::reverse(known))
    if (isSameElement(element, other))
      return code;
  Value code = fuse(element);
  if (!code)
    code = load(element);
  known.emplace_back(std::move(element), code);
  return code;
}

void CodeBuilder::define(Element element, Value code) {
  known.emplace_back(scope.beforeViews(std::move(element)), code);
}

Value CodeBuilder::fuse(const Element& element) {
  Operation* op = element.value.getDefiningOp();
  if (!op || producersLeft == 0)
    return nullptr;
  --producersLeft;
  if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
    TypedAttr value = uniformValueOf(constant);
    return value ? arith::ConstantOp::create(ops, op->getLoc(), value) : Value();
  }
  if (isa<tensor::SplatOp>(op))
    return read({op->getOperand(0), {}, element.guards});
  if (!scope.mayFold(op))
    return nullptr;
  if (isFusable(op))
    return copyScalar(op, [&](Value operand) {
      return read({operand, isa<ShapedType>(operand.getType()) ? element.point : Point(),
                   element.guards, element.mayGuard && isConversion(op)});
    });
  auto producer = dyn_cast<linalg::LinalgOp>(op);
  if (!producer || !isElementwise(producer))
    return nullptr;
  AffineMap map = producer.getMatchingIndexingMap(producer.getDpsInitOperand(0));
  return evaluate(producer, producer.getBlock()->getTerminator()->getOperand(0),
                  invertMap(map, element.point, scope.nest), element.guards, element.mayGuard);
}

Value CodeBuilder::evaluate(linalg::LinalgOp op, Value value, const Point& loops,
                            const Point& guards, bool mayGuard) {
  Body body{op, {}, guards, DenseMap<Value, Value>()};
  for (AffineMap map : op.getIndexingMapsArray()) {
    auto point = applyMap(map, loops, scope.nest);
    if (!point)
      return nullptr;
    body.points.push_back(std::move(*point));
  }
  return evaluate(body, value, mayGuard);
}

Value CodeBuilder::evaluate(Body& body, Value value, bool mayGuard) {
  if (Value done = body.done.lookup(value))
    return done;
  Value code;
  if (value.getParentBlock() != body.op.getBlock()) {
    code = read({value, {}, body.guards});
  } else if (auto argument = dyn_cast<BlockArgument>(value)) {
    unsigned i = argument.getArgNumber();
    code = read({body.op->getOperand(i), body.points[i], body.guards, mayGuard});
  } else {
    Operation* op = value.getDefiningOp();
    code = copyScalar(
        op, [&](Value operand) { return evaluate(body, operand, mayGuard && isConversion(op)); });
  }
  body.done[value] = code;
  return code;
}

Value CodeBuilder::copyScalar(Operation* op, function_ref<Value(Value)> operand) {
  SmallVector<Value> operands = llvm::map_to_vector(op->getOperands(), operand);
  Operation* copy = ops.clone(*op);
  copy->setOperands(operands);
  copy->getResult(0).setType(getElementTypeOrSelf(op->getResult(0)));
  return copy->getResult(0);
}

Value CodeBuilder::load(Element element) {
  element.mayGuard = false;
  size_t index =
      llvm::find_if(sources, [&](const Element& other) { return isSameElement(element, other); }) -
      sources.begin();
  if (index == sources.size())
    sources.push_back(std::move(element));
  addArguments();
  return block->getArgument(index);
}

void CodeBuilder::addArguments() {
  for (const Element& source : llvm::drop_begin(sources, block->getNumArguments()))
    block->addArgument(getElementTypeOrSelf(source.value), scope.product->getLoc());
}

ScalarCode CodeBuilder::finish(Value result) {
  addArguments();
  ScalarCode code{std::move(block), result};
  removeDeadOps(code);
  return code;
}

} // namespace gs
