#include "import/recognition/product_body.h"

#include "import/mlir_types.h"
#include "import/recognition/scalar_ops.h"

#include <mlir/Support/DebugStringHelper.h>

namespace gs {
namespace {

using namespace mlir;

/// The operands of `op` that a value of its body depends on.
llvm::SmallBitVector operandsBehind(linalg::LinalgOp op, Value value) {
  llvm::SmallBitVector operands(op->getNumOperands());
  llvm::SetVector<Value> reached;
  reached.insert(value);
  for (size_t i = 0; i < reached.size(); ++i) {
    Value next = reached[i];
    if (next.getParentBlock() != op.getBlock())
      continue;
    if (auto argument = dyn_cast<BlockArgument>(next))
      operands.set(argument.getArgNumber());
    else
      reached.insert_range(next.getDefiningOp()->getOperands());
  }
  return operands;
}

bool isUniform(linalg::LinalgOp op, Value value) {
  llvm::SmallBitVector operands = operandsBehind(op, value);
  return llvm::all_of(operands.set_bits(), [&](int i) {
    return op.getMatchingIndexingMap(&op->getOpOperand(i)).isConstant();
  });
}

ProductBody::Factor factorOf(linalg::LinalgOp op, Value value) {
  auto difference = value.getDefiningOp<arith::SubIOp>();
  if (difference && value.getType().getIntOrFloatBitWidth() >= 32 &&
      isUniform(op, difference.getRhs()))
    return {difference.getLhs(), difference.getRhs()};
  return {value, nullptr};
}

/// The body as a formula, to a depth that fits a line.
std::string formula(linalg::LinalgOp op, Value value, int depth) {
  if (value.getParentBlock() != op.getBlock())
    return "s";
  if (auto argument = dyn_cast<BlockArgument>(value))
    return argument.getArgNumber() >= op.getNumDpsInputs()
               ? "acc"
               : std::string(1, static_cast<char>('a' + std::min(argument.getArgNumber(), 25U)));
  Operation* inner = value.getDefiningOp();
  if (isConversion(inner))
    return formula(op, inner->getOperand(0), depth);
  if (depth == 0)
    return "...";
  std::vector<std::string> operands;
  for (Value operand : inner->getOperands())
    operands.push_back(formula(op, operand, depth - 1));
  return fmt::format("{}({})", inner->getName().stripDialect().str(), fmt::join(operands, ", "));
}

std::optional<std::string> findObstacle(linalg::LinalgOp op) {
  if (op.getNumDpsInits() != 1)
    return fmt::format("it has {} results, and a GEMM has one", op.getNumDpsInits());
  if (!op.hasPureTensorSemantics() && !op.hasPureBufferSemantics())
    return "it mixes tensors and memrefs";
  for (Type type : op.getBlock()->getArgumentTypes())
    if (!toElementType(type))
      return fmt::format("the element type {} is not supported", debugString(type));
  if (op.getBlock()->getOperations().size() > maxBodyOps)
    return fmt::format("its body has more than {} ops", maxBodyOps);
  for (Operation& inner : op.getBlock()->without_terminator())
    if (!isFusable(&inner))
      return fmt::format("its body has {}, which the kernels cannot compute",
                         inner.getName().getStringRef().str());
  AffineMap result = op.getMatchingIndexingMap(op.getDpsInitOperand(0));
  for (auto [loop, kind] : llvm::enumerate(op.getIteratorTypesArray()))
    if (!result.isProjectedPermutation(true) ||
        result.isFunctionOfDim(loop) == (kind == utils::IteratorType::reduction))
      return "its result is not indexed by exactly the parallel loops";
  return std::nullopt;
}

} // namespace

bool looksLikeProduct(Operation* op) {
  auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
  if (!linalgOp || linalgOp.getNumReductionLoops() == 0)
    return false;
  return llvm::count_if(linalgOp.getDpsInputOperands(),
                        [&](OpOperand* input) { return linalgOp.getRank(input) > 0; }) >= 2;
}

std::variant<ProductBody, std::string> matchProduct(linalg::LinalgOp op) {
  if (!looksLikeProduct(op))
    return "it does not reduce over two inputs";
  if (auto obstacle = findObstacle(op))
    return *obstacle;

  Value accumulator = op.getBlock()->getArguments().back();
  Value yielded = op.getBlock()->getTerminator()->getOperand(0);
  Operation* sum = yielded.getDefiningOp();
  Operation* product = nullptr;
  if (isa_and_nonnull<math::FmaOp>(sum) && sum->getOperand(2) == accumulator) {
    product = sum;
  } else if (isa_and_nonnull<arith::AddFOp, arith::AddIOp>(sum) &&
             llvm::is_contained(sum->getOperands(), accumulator)) {
    Operation* term = sum->getOperand(sum->getOperand(0) == accumulator ? 1 : 0).getDefiningOp();
    if (isa_and_nonnull<arith::MulFOp, arith::MulIOp>(term))
      product = term;
    else if (isConversion(term) &&
             isa_and_nonnull<arith::MulFOp, arith::MulIOp>(term->getOperand(0).getDefiningOp()))
      return fmt::format("it rounds each product to {} before the sum, which no matrix "
                         "instruction does; convert the operands instead",
                         debugString(term->getOperand(0).getType()));
  }
  if (!product || !accumulator.hasOneUse() || isUniform(op, product->getOperand(0)) ||
      isUniform(op, product->getOperand(1)))
    return fmt::format("the body is {}, not acc + a * b", formula(op, yielded, 3));
  if (accumulator.getType().isInteger(1))
    return "it sums in i1";

  ProductBody body{factorOf(op, product->getOperand(0)), factorOf(op, product->getOperand(1))};
  if (operandsBehind(op, body.b.value).find_first() < operandsBehind(op, body.a.value).find_first())
    std::swap(body.a, body.b);
  return body;
}

bool isProduct(Operation* op) {
  return looksLikeProduct(op) &&
         std::holds_alternative<ProductBody>(matchProduct(cast<linalg::LinalgOp>(op)));
}

} // namespace gs
