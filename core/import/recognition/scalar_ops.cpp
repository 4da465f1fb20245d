#include "import/recognition/scalar_ops.h"

#include "import/mlir_types.h"
#include "import/recognition/views.h"

#include <mlir/IR/Matchers.h>
#include <mlir/IR/TypeUtilities.h>

namespace gs {
namespace {

using namespace mlir;

bool hasKnownElements(Type type) {
  return !isa<VectorType, UnrankedTensorType>(type) &&
         toElementType(getElementTypeOrSelf(type)).has_value();
}

bool hasKnownTypes(Operation* op) {
  return llvm::all_of(op->getOperandTypes(), hasKnownElements) &&
         llvm::all_of(op->getResultTypes(), hasKnownElements);
}

std::string describeStep(ArrayRef<Operation*> ops, Value input,
                         function_ref<std::string(Value)> sideKind) {
  Operation* last = ops.back();
  if (ops.size() == 2 && isa<arith::SelectOp>(last) && last->getOperand(1) == input &&
      isZero(last->getOperand(2))) {
    auto compare = last->getOperand(0).getDefiningOp<arith::CmpFOp>();
    using enum arith::CmpFPredicate;
    if (compare && compare.getLhs() == input && isZero(compare.getRhs()) &&
        llvm::is_contained({OGT, OGE, UGT, UGE}, compare.getPredicate()))
      return "ReLU";
  }
  if (ops.size() > 1) {
    for (Operation* op : ops)
      if (isa<math::ErfOp, math::ErfcOp, math::TanhOp, math::ExpOp>(op))
        return fmt::format("activation with {}", op->getName().stripDialect().str());
    return fmt::format("{} elementwise ops", ops.size());
  }
  Value other = last->getOperand(last->getOperand(0) == input ? last->getNumOperands() - 1 : 0);
  if (isConversion(last))
    return fmt::format("{} to {}",
                       isa<arith::TruncFOp, arith::TruncIOp>(last) ? "truncate" : "convert",
                       nameOf(*toElementType(last->getResult(0).getType())));
  if (isa<arith::AddFOp, arith::AddIOp>(last))
    return sideKind(other);
  if (isa<arith::MulFOp, arith::MulIOp>(last) && other != input)
    return "scale";
  if (isa<arith::MaximumFOp, arith::MaxNumFOp, arith::MaxSIOp>(last) && isZero(other))
    return "ReLU";
  return last->getName().stripDialect().str();
}

} // namespace

bool isFusable(Operation* op) {
  using namespace arith;
  using namespace math;
  if (op->getNumResults() != 1 || !hasKnownTypes(op))
    return false;
  // Masked lanes compute on zeros, where an integer division would trap.
  if (isa<DivSIOp, DivUIOp, RemSIOp, RemUIOp, CeilDivSIOp, CeilDivUIOp, FloorDivSIOp>(op))
    return matchPattern(op->getOperand(1), m_NonZero());
  if (isa_and_nonnull<ArithDialect>(op->getDialect()))
    return !isa<RemFOp, ScalingExtFOp, ScalingTruncFOp>(op);
  if (isa<AbsFOp, AbsIOp, FmaOp, SqrtOp, RsqrtOp, CopySignOp, FloorOp, CeilOp, RoundEvenOp>(op))
    return true;
  // These are approximated in f32.
  return isa<ExpOp, ExpM1Op, TanhOp, ErfOp, ErfcOp, LogOp, Log2Op, Log1pOp>(op) &&
         !getElementTypeOrSelf(op->getResult(0)).isF64();
}

bool isElementwise(linalg::LinalgOp op) {
  return op.getNumDpsInits() == 1 && llvm::hasNItemsOrLess(*op.getBlock(), maxBodyOps) &&
         op.getNumReductionLoops() == 0 &&
         (op.hasPureTensorSemantics() || op.hasPureBufferSemantics()) && hasKnownTypes(op) &&
         op.getMatchingIndexingMap(op.getDpsInitOperand(0)).isPermutation() &&
         llvm::all_of(op.getBlock()->without_terminator(),
                      [](Operation& inner) { return isFusable(&inner); });
}

bool isConversion(Operation* op) {
  using namespace arith;
  return isa_and_nonnull<ExtFOp, ExtSIOp, ExtUIOp, TruncFOp, TruncIOp, SIToFPOp, UIToFPOp, FPToSIOp,
                         FPToUIOp>(op);
}

TypedValue beforeExactWidening(Value value) {
  using namespace arith;
  TypedValue wide{value, *toElementType(value.getType())};
  Operation* op = value.getDefiningOp();
  if (!isa_and_nonnull<ExtFOp, ExtSIOp, ExtUIOp, SIToFPOp, UIToFPOp>(op) ||
      op->getOperand(0).getType().isInteger(1))
    return wide;
  TypedValue narrow = beforeExactWidening(op->getOperand(0));
  if (isa<ExtUIOp, UIToFPOp>(op) && narrow.type != ElementType::U8) {
    if (!op->getOperand(0).getType().isInteger(8))
      return wide;
    narrow = {op->getOperand(0), ElementType::U8};
  }
  return convertsExactly(narrow.type, wide.type) ? narrow : wide;
}

void removeDeadOps(ScalarCode& code) {
  for (Operation& op : llvm::make_early_inc_range(llvm::reverse(*code.block)))
    if (op.use_empty() && &op != code.result.getDefiningOp())
      op.erase();
}

std::vector<std::string> describeSteps(const ScalarCode& code, Value from,
                                       function_ref<std::string(Value)> sideKind) {
  std::vector<std::string> steps;
  DenseSet<Value> dependent{from};
  SmallVector<Operation*> step;
  // A step ends at an op after which nothing earlier is needed.
  int64_t openUses = from.getNumUses();
  for (Operation& op : *code.block) {
    int64_t uses = llvm::count_if(op.getOperands(), [&](Value v) { return dependent.contains(v); });
    if (uses == 0)
      continue;
    step.push_back(&op);
    dependent.insert(op.getResult(0));
    openUses -= uses;
    if (openUses == 0) {
      steps.push_back(describeStep(step, from, sideKind));
      step.clear();
      from = op.getResult(0);
    }
    openUses += op.getResult(0).getNumUses();
  }
  return steps;
}

} // namespace gs
