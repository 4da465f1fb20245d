#include "import/unknown_ops.h"

namespace gs {
namespace {

using namespace mlir;

bool isData(Type type) {
  return isa<RankedTensorType, FloatType>(type);
}

void inlineRegion(Operation* op) {
  if (op->getNumRegions() == 0 || !op->getRegion(0).hasOneBlock())
    return;
  Block& body = op->getRegion(0).front();
  if (body.getOps<linalg::LinalgOp>().empty() || body.back().isRegistered())
    return;
  OpBuilder builder(op);
  OperationState state(op->getLoc(), "unknown.arguments");
  state.addTypes(body.getArgumentTypes());
  for (auto [argument, result] :
       llvm::zip(body.getArguments(), builder.create(state)->getResults()))
    argument.replaceAllUsesWith(result);
  op->getBlock()->getOperations().splice(op->getIterator(), body.getOperations());
  op->getRegion(0).getBlocks().clear();
}

/// An empty result's dynamic sizes come from unknown ops too, and must agree with the operands'.
void takeSizesFromArguments(linalg::LinalgOp op, Block& entry) {
  for (OpOperand& init : op.getDpsInitsMutable()) {
    Value value = init.get();
    if (auto fill = value.getDefiningOp<linalg::FillOp>())
      value = fill.getDpsInits()[0];
    auto empty = value.getDefiningOp<tensor::EmptyOp>();
    if (!empty)
      continue;
    for (auto [loop, size] :
         llvm::zip(op.getMatchingIndexingMap(&init).getResults(), empty.getMixedSizes())) {
      auto unknown = dyn_cast<Value>(size);
      if (!unknown || !unknown.getDefiningOp() || unknown.getDefiningOp()->isRegistered())
        continue;
      for (OpOperand* input : op.getDpsInputOperands()) {
        auto position = op.getMatchingIndexingMap(input).getResultPosition(loop);
        if (!position || !llvm::is_contained(entry.getArguments(), input->get()))
          continue;
        OpBuilder builder = OpBuilder::atBlockBegin(&entry);
        unknown.replaceAllUsesWith(
            tensor::DimOp::create(builder, op.getLoc(), input->get(), *position));
        break;
      }
    }
  }
}

void expose(func::FuncOp function) {
  Block& entry = function.front();
  auto unknownOps = [&] {
    SmallVector<Operation*> ops;
    for (Operation& op : entry)
      if (!op.isRegistered() && &op != &entry.back())
        ops.push_back(&op);
    return ops;
  };
  if (unknownOps().empty())
    return;
  llvm::for_each(unknownOps(), inlineRegion);
  for (Operation* op : unknownOps())
    for (Value result : op->getResults())
      if (isData(result.getType()) && !result.use_empty())
        result.replaceAllUsesWith(entry.addArgument(result.getType(), op->getLoc()));
  for (auto op : entry.getOps<linalg::LinalgOp>())
    takeSizesFromArguments(op, entry);
  // One that takes data keeps that data from being fused away.
  SmallVector<Operation*> remaining = unknownOps();
  for (Operation* op : llvm::reverse(remaining))
    if (op->use_empty() && llvm::all_of(op->getRegions(), [](Region& r) { return r.empty(); }) &&
        llvm::none_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>))
      op->erase();
  entry.eraseArguments([](BlockArgument argument) {
    return argument.use_empty() && isa<OpaqueType>(argument.getType());
  });
  function.removeArgAttrsAttr();
  function.setType(FunctionType::get(function.getContext(), entry.getArgumentTypes(),
                                     function.getResultTypes()));
}

} // namespace

void exposeUnknownInputs(ModuleOp module) {
  DenseSet<StringRef> called;
  module.walk([&](Operation* op) {
    if (isa<func::CallOp, func::ConstantOp>(op))
      called.insert(op->getAttrOfType<FlatSymbolRefAttr>(isa<func::CallOp>(op) ? "callee" : "value")
                        .getValue());
  });
  module.walk([&](func::FuncOp function) {
    if (!function.isExternal() && !called.contains(function.getName()))
      expose(function);
  });
}

} // namespace gs
