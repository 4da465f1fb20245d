#include "reference/interpreter.h"

#include "import/locations.h"
#include "reference/linalg_ops.h"
#include "reference/scalar_ops.h"

#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
#include <mlir/IR/DialectResourceBlobManager.h>
#include <mlir/IR/Matchers.h>
#include <mlir/Support/DebugStringHelper.h>

#include <cstring>

namespace gs::reference {
namespace {

using namespace mlir;

/// MLIR stores dense constants as we do, but for i1 and integers of odd widths.
Tensor fromRawData(ShapedType type, ArrayRef<char> data) {
  Tensor tensor(storageType(type), Shape(type.getShape().vec()));
  if (data.size() != tensor.bytes().size())
    badInput("it has {} bytes of data for {}", data.size(), debugString(type));
  std::memcpy(tensor.bytes().data(), data.data(), data.size());
  return tensor;
}

Tensor tensorOf(ElementsAttr attribute) {
  ShapedType type = attribute.getShapedType();
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attribute)) {
    if (!resource.getRawHandle().getBlob())
      badInput("its data is left out of the file");
    return fromRawData(type, resource.getData());
  }
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attribute);
  if (!dense)
    badInput("it is not a dense array of numbers");
  if (!type.getElementType().isInteger(1))
    return fromRawData(type, dense.getRawData());
  Tensor tensor(ElementType::I1, Shape(type.getShape().vec()));
  for (auto [i, bit] : llvm::enumerate(dense.getValues<bool>()))
    tensor.bytes()[i] = std::byte{bit};
  return tensor;
}

/// A memref's own layout, or a dense one where its strides are left open.
Strided layoutOf(MemRefType type, const Shape& shape) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (failed(type.getStridesAndOffset(strides, offset)) ||
      llvm::any_of(strides, [](int64_t stride) { return stride < 0; }))
    return Strided::dense(shape);
  return {shape, {strides.begin(), strides.end()}, std::max<int64_t>(offset, 0)};
}

} // namespace

void Interpreter::defineArgument(const Argument& argument) {
  Value value = argument.value;
  try {
    define(value, graph.add({.type = storageType(value.getType()),
                             .shape = argument.shape,
                             .load = argument.load}));
  } catch (const Error& error) {
    defineFailure(value, {error.kind, fmt::format("cannot evaluate an argument: {}", error.what()),
                          placeOf(value.getLoc())});
  }
}

void Interpreter::execute(Operation* op, const Precision* precision) {
  throwIfStopped(graph.stop);
  if (isa<cf::AssertOp>(op))
    return checkAssertion(op);
  if (op->getNumResults() && values.contains(op->getResult(0)))
    return; // it stands for arguments
  try {
    if (!executeLinalgOp(op, precision) && !executeScalarOp(op) && !executeTensorOp(op) &&
        !executeMemoryOp(op))
      badInput("the reference does not know this op");
  } catch (const Error& cause) {
    if (cause.kind != Error::Kind::BadInput)
      throw;
    // A failure that already names an op is the root cause.
    Error error = std::string_view(cause.what()).starts_with("cannot evaluate")
                      ? cause
                      : evaluationError(op, cause.what());
    for (Value result : op->getResults())
      defineFailure(result, error);
    spoilWrittenMemory(op, error);
  }
}

void Interpreter::checkAssertion(Operation* op) {
  auto assertion = cast<cf::AssertOp>(op);
  try {
    if (graph.pendingWork(node(assertion.getArg())) > 0 || integer(assertion.getArg()))
      return;
  } catch (const Error& error) {
    if (error.kind != Error::Kind::BadInput)
      throw;
    return; // no kernel checks it either
  }
  throw Error(Error::Kind::BadInput,
              fmt::format("the inputs fail an assertion: {}", assertion.getMsg().str()),
              placeOf(op->getLoc()));
}

bool Interpreter::executeScalarOp(Operation* op) {
  if (Attribute attribute; matchPattern(op, m_Constant(&attribute))) {
    define(op->getResult(0), constant(attribute));
    return true;
  }
  ScalarOp scalarOp = compileScalarOp(op);
  if (!scalarOp)
    return false;
  std::vector<Node*> operands;
  for (Value operand : op->getOperands())
    operands.push_back(node(operand));
  Shape shape = operands.back()->shape;
  for (Node*& operand : operands) {
    if (operand->shape.empty() && !shape.empty())
      operand = graph.splat(operand, shape);
    if (operand->shape != shape)
      badInput("its operands are {} and {}", formatShape(operand->shape), formatShape(shape));
  }
  auto compute = [=](Request& request) {
    return scalarOp(llvm::map_to_vector(operands, [&](Node* node) { return &request.of(*node); }));
  };
  Value result = op->getResult(0);
  define(result, graph.add({storageType(result.getType()), shape, operands, compute}));
  return true;
}

bool Interpreter::executeLinalgOp(Operation* op, const Precision* precision) {
  std::vector<Node*> outputs;
  auto packingOf = [](auto packOp, const Shape& plain, const Shape& packed) {
    return Packing{plain, packed, packOp.getInnerDimsPos().vec(), packOp.getOuterDimsPerm().vec()};
  };
  if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
    outputs = addStructuredOp(graph, structured, lookup(), precision ? *precision : Precision());
  } else if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op)) {
    outputs = {addSoftmax(graph, node(softmax.getInput()), softmax.getDimension())};
  } else if (auto pack = dyn_cast<linalg::PackOp>(op)) {
    Node* source = node(pack.getSource());
    outputs = {addPack(graph, source, packingOf(pack, source->shape, node(pack.getDest())->shape),
                       pack.getPaddingValue() ? node(pack.getPaddingValue()) : nullptr)};
  } else if (auto unpack = dyn_cast<linalg::UnPackOp>(op)) {
    Node* source = node(unpack.getSource());
    outputs = {
        addUnpack(graph, source, packingOf(unpack, node(unpack.getDest())->shape, source->shape))};
  } else {
    return false;
  }
  unsigned results = 0;
  for (auto [init, output] :
       llvm::zip(cast<DestinationStyleOpInterface>(op).getDpsInits(), outputs)) {
    if (precision)
      output->work = 0;
    if (isa<MemRefType>(init.getType()))
      store(view(init), output);
    else
      define(op->getResult(results++), output);
  }
  return true;
}

void Interpreter::define(Value value, Node* node) {
  checkShape(value, node->shape);
  auto type = dyn_cast<MemRefType>(value.getType());
  if (!type) {
    values[value] = node;
    return;
  }
  View fresh{memories.size(), layoutOf(type, node->shape)};
  memories.push_back({graph.zeros(node->type, {fresh.window.extent()})});
  store(fresh, node);
  values[value] = fresh;
}

Node* Interpreter::failure(ElementType type, Shape shape, const Error& error) {
  return graph.add(
      {.type = type, .shape = std::move(shape), .load = [error]() -> Tensor { throw error; }});
}

void Interpreter::defineFailure(Value value, const Error& error) {
  // With a known shape it can still be replaced by other values.
  try {
    auto shaped = dyn_cast<ShapedType>(value.getType());
    if (shaped && !shaped.hasStaticShape())
      throw error;
    define(value, failure(storageType(value.getType()), shaped ? shaped.getShape().vec() : Shape(),
                          error));
  } catch (const Error&) {
    values[value] = std::make_shared<Error>(error);
  }
}

void Interpreter::spoilWrittenMemory(Operation* op, const Error& error) {
  op->walk([&](Operation* inner) {
    for (Value operand : inner->getOperands()) {
      auto found = values.find(operand);
      const View* target = found == values.end() ? nullptr : std::get_if<View>(&found->second);
      if (!target ||
          (isa<MemoryEffectOpInterface>(inner) && !hasEffect<MemoryEffects::Write>(inner, operand)))
        continue;
      store(*target, failure(memories[target->memory].contents->type, target->window.shape, error));
    }
  });
}

Node* Interpreter::node(Value value) {
  if (!values.contains(value))
    defineFailure(value, evaluationError(value.getParentBlock()->getParentOp(),
                                         "the op depends on the control flow within it"));
  const auto& definition = values.find(value)->second;
  if (const auto* error = std::get_if<std::shared_ptr<Error>>(&definition))
    throw Error(**error);
  const auto* window = std::get_if<View>(&definition);
  if (!window)
    return std::get<Node*>(definition);
  const Memory& memory = memories[window->memory];
  return memory.lastWindow == window->window ? memory.lastWritten
                                             : graph.extract(memory.contents, window->window);
}

Node* Interpreter::pin(Value value) {
  Node* pinned = node(value);
  if (isa<MemRefType>(value.getType()))
    store(view(value), pinned);
  return pinned;
}

Interpreter::View Interpreter::view(Value memref) {
  node(memref);
  const auto* found = std::get_if<View>(&values.find(memref)->second);
  if (!found)
    badInput("it uses a memref without a rank");
  return *found;
}

void Interpreter::store(const View& view, Node* node) {
  Memory& memory = memories[view.memory];
  bool coversAll = view.window.isDense() && view.window.extent() == memory.contents->shape[0];
  memory = {coversAll ? graph.reshape(node, memory.contents->shape)
                      : graph.insert(node, memory.contents, view.window),
            node, view.window};
}

Lookup Interpreter::lookup() {
  return [this](Value value) { return node(value); };
}

Node* Interpreter::constant(Attribute attribute) {
  if (auto splat = dyn_cast<SplatElementsAttr>(attribute))
    return graph.splat(constant(splat.getSplatValue<Attribute>()),
                       splat.getType().getShape().vec());
  if (auto elements = dyn_cast<ElementsAttr>(attribute))
    return graph.constant(tensorOf(elements));
  Values value = constantValue(attribute);
  return graph.uniform(storageType(cast<TypedAttr>(attribute).getType()), {}, std::move(value));
}

Node* Interpreter::integerConstant(int64_t value) {
  return graph.uniform(ElementType::I64, {}, {.integers = {value}});
}

int64_t Interpreter::integer(OpFoldResult value) {
  if (auto attribute = dyn_cast<Attribute>(value))
    return cast<IntegerAttr>(attribute).getInt();
  return graph.integer(node(cast<Value>(value)));
}

Shape Interpreter::integers(ArrayRef<OpFoldResult> all) {
  Shape numbers;
  for (OpFoldResult value : all)
    numbers.push_back(integer(value));
  return numbers;
}

Shape Interpreter::shapeOf(Value value, ValueRange dynamicSizes) {
  return integers(getMixedValues(cast<ShapedType>(value.getType()).getShape(), dynamicSizes,
                                 value.getContext()));
}

void checkShape(Value value, const Shape& shape) {
  auto type = dyn_cast<ShapedType>(value.getType());
  if (type && type.hasRank() && failed(verifyCompatibleShape(type.getShape(), shape)))
    badInput("a value of {} elements does not fit {}", formatShape(shape), debugString(type));
}

} // namespace gs::reference
