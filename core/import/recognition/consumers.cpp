#include "import/recognition/consumers.h"

#include "import/recognition/product_body.h"
#include "import/recognition/scalar_ops.h"
#include "import/recognition/views.h"

namespace gs {
namespace {

using namespace mlir;

constexpr size_t maxChainOps = 48;

/// Whether the user needs the elements, rather than just the shape.
bool readsElements(OpOperand& use) {
  auto op = dyn_cast<linalg::LinalgOp>(use.getOwner());
  return op ? op.payloadUsesValueFromOperand(&use) : !isa<tensor::DimOp>(use.getOwner());
}

bool canFollow(OpOperand& use) {
  Operation* user = use.getOwner();
  if (auto op = dyn_cast<linalg::LinalgOp>(user))
    return isElementwise(op) && readsEachOnce(op, use);
  return isReshape(user) || isFusable(user);
}

/// A bare conversion on the way into other products belongs to their operands.
bool convertsForProducts(Operation* op) {
  return isConversion(op) && !op->use_empty() && llvm::all_of(op->getUsers(), isProduct);
}

bool leavesMemoryAlone(Operation* op) {
  return isMemoryEffectFree(op) || isa<memref::AllocOp, memref::AllocaOp>(op);
}

/// Whether `memory` is a local buffer that nothing reads after `reader`.
bool isTemporary(Value memory, Operation* reader) {
  Operation* allocation = memory.getDefiningOp();
  return isa_and_nonnull<memref::AllocOp, memref::AllocaOp>(allocation) &&
         allocation->getBlock() == reader->getBlock() &&
         llvm::all_of(memory.getUsers(), [&](Operation* user) {
           return user == reader || isa<memref::DeallocOp, memref::DimOp>(user) ||
                  (isa<linalg::LinalgOp>(user) && user->getBlock() == reader->getBlock() &&
                   user->isBeforeInBlock(reader));
         });
}

bool continuesInMemory(linalg::LinalgOp op, Value memory) {
  if (!op || !op.hasPureBufferSemantics() || !isElementwise(op))
    return false;
  AffineMap map;
  bool reads = false;
  for (OpOperand& operand : op->getOpOperands()) {
    if (rootOf(operand.get()) != rootOf(memory))
      continue;
    AffineMap own = op.getMatchingIndexingMap(&operand);
    if (operand.get() != memory || (map && own != map))
      return false;
    map = own;
    reads |= readsEachOnce(op, operand);
  }
  return reads && (op.getDpsInits()[0] == memory || isTemporary(memory, op));
}

ConsumerChain followMemory(linalg::LinalgOp product) {
  ConsumerChain chain;
  Value memory = product.getDpsInits()[0];
  for (Operation* next = product->getNextNode(); next && chain.ops.size() < maxChainOps;
       next = next->getNextNode()) {
    if (leavesMemoryAlone(next))
      continue;
    auto op = dyn_cast<linalg::LinalgOp>(next);
    if (!continuesInMemory(op, memory))
      break;
    chain.ops.push_back(op);
    chain.ends.push_back(chain.ops.size());
    memory = op.getDpsInits()[0];
  }
  return chain;
}

} // namespace

Consumers::Consumers(Block& block) {
  // An op that joins two products goes to the later one, which can read the earlier one's result.
  for (Operation& op : llvm::reverse(block)) {
    if (!isProduct(&op))
      continue;
    ConsumerChain chain =
        op.getNumResults() ? followTensor(&op) : followMemory(cast<linalg::LinalgOp>(op));
    for (Operation* consumer : chain.ops)
      owners[consumer] = &op;
    chains[&op] = std::move(chain);
  }
}

ConsumerChain Consumers::followTensor(Operation* product) const {
  ConsumerChain chain;
  SmallVector<OpOperand*> open;
  for (Operation* last = product; chain.ops.size() < maxChainOps;) {
    for (OpOperand& use : last->getUses())
      if (readsElements(use))
        open.push_back(&use);
    if (open.empty() || llvm::any_of(open, [&](OpOperand* use) {
          Operation* user = use->getOwner();
          return user->getBlock() != product->getBlock() || ownerOf(user) || !canFollow(*use) ||
                 convertsForProducts(user);
        }))
      break;
    last = (*llvm::min_element(open, [](OpOperand* left, OpOperand* right) {
             return left->getOwner()->isBeforeInBlock(right->getOwner());
           }))->getOwner();
    llvm::erase_if(open, [&](OpOperand* use) { return use->getOwner() == last; });
    chain.ops.push_back(last);
    if (open.empty())
      chain.ends.push_back(chain.ops.size());
  }
  chain.ops.truncate(chain.ends.back());
  return chain;
}

bool readsEachOnce(linalg::LinalgOp op, OpOperand& operand) {
  AffineMap map = op.getMatchingIndexingMap(&operand);
  if (!op.payloadUsesValueFromOperand(&operand) || !map.isProjectedPermutation(true))
    return false;
  for (auto [expr, size] : llvm::zip(map.getResults(), op.getShape(&operand)))
    if (!isa<AffineDimExpr>(expr) && size != 1)
      return false;
  for (auto [loop, size] : llvm::enumerate(op.getStaticLoopRanges()))
    if (size != 1 && !map.isFunctionOfDim(loop))
      return false;
  return true;
}

Value initialValueOf(linalg::LinalgOp op) {
  Value init = op.getDpsInits()[0];
  if (op.hasPureTensorSemantics())
    return init;
  for (Operation* before = op->getPrevNode(); before; before = before->getPrevNode()) {
    if (leavesMemoryAlone(before))
      continue;
    auto writer = dyn_cast<linalg::LinalgOp>(before);
    if (!writer)
      break;
    if (isa<linalg::FillOp>(before) && writer.getDpsInits()[0] == init &&
        before->getOperand(0).getType() == cast<MemRefType>(init.getType()).getElementType())
      return before->getOperand(0);
    if (llvm::any_of(writer.getDpsInits(), [&](Value v) { return rootOf(v) == rootOf(init); }))
      break;
  }
  return init;
}

} // namespace gs
