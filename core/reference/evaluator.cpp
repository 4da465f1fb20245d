#include "reference/evaluator.h"

#include "reference/interpreter.h"
#include "support/error.h"

#include <numeric>

namespace gs::reference {
namespace {

using namespace mlir;

/// Executes all that comes before `op` in its block and in the blocks around it.
void executeUpTo(Interpreter& interpreter, Operation* op) {
  if (Operation* parent = op->getParentOp(); parent && !isa<FunctionOpInterface>(parent))
    executeUpTo(interpreter, parent);
  for (Operation& earlier : llvm::make_range(op->getBlock()->begin(), op->getIterator()))
    interpreter.execute(&earlier);
}

} // namespace

Evaluator::Evaluator(const Subject& subject, std::span<const Argument> arguments,
                     std::stop_token stop)
    : interpreter(std::make_unique<Interpreter>(std::move(stop))) {
  for (const Argument& argument : arguments)
    interpreter->defineArgument(argument);
  executeUpTo(*interpreter, subject.op);

  // An input of a fused consumer may be defined only after the op.
  inputs.resize(subject.inputs.size());
  for (Operation* op = subject.op;; op = op->getNextNode()) {
    for (auto [value, node] : llvm::zip(subject.inputs, inputs)) {
      Operation* definition = value.getDefiningOp();
      if (!node && !(definition && definition->getBlock() == op->getBlock() &&
                     !definition->isBeforeInBlock(op)))
        node = interpreter->pin(value);
    }
    interpreter->execute(op, op == subject.op ? &subject.precision : nullptr);
    if (op == subject.last)
      break;
  }
  result = interpreter->node(subject.result);
  blocks = std::make_unique<Blocks>(*result);
}

Evaluator::~Evaluator() = default;

const Shape& Evaluator::inputShape(size_t input) const {
  return inputs[input]->shape;
}

const Shape& Evaluator::resultShape() const {
  return result->shape;
}

double Evaluator::workFor(size_t input) const {
  return interpreter->graph.pendingWork(inputs[input]);
}

Tensor Evaluator::input(size_t input) {
  return *(inputs[input]->stored = interpreter->graph.store(inputs[input]));
}

void Evaluator::replaceInput(size_t input, Tensor values) {
  inputs[input]->stored = std::move(values);
}

void Evaluator::prepareResult() {
  interpreter->graph.prepare(result);
}

Expected Evaluator::expected(std::vector<int64_t> indices) const {
  Tensor tensor(result->type, Shape{static_cast<int64_t>(indices.size())});
  if (indices.empty())
    return {.values = tensor};
  Values values = result->at(indices, interpreter->graph.stop);
  std::vector<int64_t> inOrder(indices.size());
  std::iota(inOrder.begin(), inOrder.end(), 0);
  write(tensor, inOrder, values);
  return {std::move(indices), tensor, std::move(values.errors)};
}

int64_t Evaluator::blockCount() const {
  return blocks->count();
}

std::vector<int64_t> Evaluator::block(int64_t number) const {
  return blocks->indices(number);
}

} // namespace gs::reference
