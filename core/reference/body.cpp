#include "reference/body.h"

#include "reference/scalar_ops.h"
#include "support/error.h"

#include <mlir/Dialect/Linalg/IR/Linalg.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>
#include <mlir/IR/Matchers.h>

namespace gs::reference {

using namespace mlir;

Body::Body(Block& block, ValueRange wanted, const Lookup& outside) {
  llvm::DenseSet<Value> needed(wanted.begin(), wanted.end());
  std::vector<Operation*> ops;
  for (Operation& op : llvm::reverse(block))
    if (llvm::any_of(op.getResults(), [&](Value result) { return needed.contains(result); })) {
      needed.insert_range(op.getOperands());
      ops.push_back(&op);
    }
  for (Operation* op : llvm::reverse(ops)) {
    Step step = compile(op, outside);
    slots[op->getResult(0)] = steps.size();
    steps.push_back(std::move(step));
  }
  for (Value value : wanted)
    results.push_back(slotOf(value, block, outside));
}

size_t Body::slotOf(Value value, Block& block, const Lookup& outside) {
  auto [slot, isNew] = slots.try_emplace(value, steps.size());
  if (!isNew)
    return slot->second;
  if (auto argument = dyn_cast<BlockArgument>(value); argument && argument.getOwner() == &block) {
    unsigned number = usedArguments.emplace_back(argument.getArgNumber());
    steps.emplace_back([number](const Frame& frame, auto&) { return frame.argument(number); });
  } else {
    const Node* scalar = captured.emplace_back(outside(value));
    steps.emplace_back([scalar](const Frame& frame, auto&) {
      return scalar->at({0}, frame.stop).repeated(frame.count);
    });
  }
  return slot->second;
}

Body::Step Body::compile(Operation* op, const Lookup& outside) {
  if (Attribute attribute; matchPattern(op, m_Constant(&attribute)))
    return [value = constantValue(attribute)](const Frame& frame, auto&) {
      return value.repeated(frame.count);
    };
  if (auto index = dyn_cast<linalg::IndexOp>(op))
    return [loop = usedLoops.emplace_back(index.getDim())](const Frame& frame, auto&) {
      return Values{.integers = frame.loopIndex(loop)};
    };

  bool readsElement = isa<tensor::ExtractOp, memref::LoadOp>(op);
  ScalarOp scalarOp = compileScalarOp(op);
  if (!readsElement && (!scalarOp || isa<ShapedType>(op->getResult(0).getType())))
    throw evaluationError(op, "the reference does not know this op within a region");
  std::vector<size_t> operandSlots;
  for (Value operand : op->getOperands().drop_front(readsElement))
    operandSlots.push_back(slotOf(operand, *op->getBlock(), outside));
  const Node* source = readsElement ? captured.emplace_back(outside(op->getOperand(0))) : nullptr;
  return [=](const Frame& frame, const std::vector<Values>& filled) {
    auto operands = llvm::map_to_vector(operandSlots, [&](size_t slot) { return &filled[slot]; });
    return source ? elementsAt(*source, operands, frame.count, frame.stop) : scalarOp(operands);
  };
}

std::vector<Values> Body::run(const Frame& frame) const {
  std::vector<Values> filled, values;
  for (const Step& step : steps)
    filled.push_back(step(frame, filled));
  if (results.size() == 1)
    values.push_back(std::move(filled[results[0]]));
  else
    for (size_t slot : results)
      values.push_back(filled[slot]);
  return values;
}

Values elementsAt(const Node& source, std::span<const Values* const> coordinates, size_t count,
                  const std::stop_token& stop) {
  std::vector<int64_t> indices(count);
  for (auto [size, along] : llvm::zip(source.shape, coordinates))
    for (auto [index, coordinate] : llvm::zip(indices, along->integers)) {
      if (coordinate < 0 || coordinate >= size)
        badInput("the input reads element {} along a dimension of {}", coordinate, size);
      index = index * size + coordinate;
    }
  return source.at(std::move(indices), stop);
}

std::vector<std::vector<int64_t>> coordinatesOfAll(std::span<const int64_t> indices,
                                                   const Shape& shape) {
  std::vector<std::vector<int64_t>> coordinates(shape.size());
  if (shape.empty())
    return coordinates;
  std::vector<int64_t>& rest = coordinates[0];
  rest.assign(indices.begin(), indices.end());
  for (size_t d = shape.size() - 1; d > 0; --d) {
    coordinates[d].resize(rest.size());
    for (size_t i = 0; i < rest.size(); ++i) {
      int64_t quotient = rest[i] / shape[d];
      coordinates[d][i] = rest[i] - quotient * shape[d];
      rest[i] = quotient;
    }
  }
  return coordinates;
}

} // namespace gs::reference
