#include "import/implicit_gemm.h"

#include "import/limits.h"
#include "import/locations.h"
#include "import/mlir_types.h"
#include "import/recognition/epilogue.h"
#include "import/recognition/loop_order.h"
#include "import/recognition/scalar_ops.h"

namespace gs {
namespace {

using namespace mlir;

LoopNest loopNestOf(linalg::LinalgOp op) {
  SmallVector<int64_t> sizes(op.getNumLoops(), ShapedType::kDynamic);
  for (OpOperand& operand : op->getOpOperands()) {
    if (auto type = dyn_cast<ShapedType>(operand.get().getType()))
      checkSize(type);
    for (auto [expr, size] :
         llvm::zip(op.getMatchingIndexingMap(&operand).getResults(), op.getShape(&operand)))
      if (auto loop = dyn_cast<AffineDimExpr>(expr); loop && ShapedType::isStatic(size))
        sizes[loop.getPosition()] = size;
  }
  LoopNest nest;
  for (auto [size, kind] : llvm::zip(sizes, op.getIteratorTypesArray()))
    nest.addLoop(size, kind == utils::IteratorType::reduction);
  return nest;
}

void putLargestFirst(std::vector<Element>& sources, ScalarCode& code) {
  auto largest = std::ranges::max_element(sources, {}, [](const Element& source) {
    double elements = 1;
    for (const Coordinate& coordinate : source.point)
      elements *= roughly(coordinate.extent);
    return elements;
  });
  auto index = static_cast<unsigned>(largest - sources.begin());
  if (index == 0)
    return;
  std::rotate(sources.begin(), largest, largest + 1);
  BlockArgument old = code.block->getArgument(index);
  old.replaceAllUsesWith(code.block->insertArgument(0U, old.getType(), old.getLoc()));
  code.block->eraseArgument(index + 1);
}

/// False if a map of the op is not linear.
bool buildOperand(Operand& operand, ScalarCode& code, std::vector<Element>& sources,
                  const FusionScope& scope, Value factor) {
  // An operand that is one constant throughout stays a buffer.
  for (bool fusesProducers : {true, false}) {
    CodeBuilder builder(scope, sources, fusesProducers);
    Value wide = builder.evaluate(cast<linalg::LinalgOp>(scope.product), factor,
                                  scope.nest.originalLoops(), {}, true);
    if (!wide)
      return false;
    if (llvm::all_of(sources, [](const Element& source) { return source.point.empty(); }) &&
        fusesProducers) {
      sources.clear();
      continue;
    }
    TypedValue narrow = beforeExactWidening(wide);
    code = builder.finish(narrow.value);
    operand.type = narrow.type;
    operand.computed = !isa<BlockArgument>(narrow.value);
    break;
  }
  putLargestFirst(sources, code);
  return true;
}

void markUnsignedBuffers(Problem& problem, const Operand& operand, const ScalarCode& code) {
  for (auto [access, argument] : llvm::zip(operand.sources, code.block->getArguments())) {
    ElementType& type = problem.buffers[access.buffer].type;
    bool isUnsigned =
        argument == code.result
            ? operand.type == ElementType::U8
            : llvm::all_of(argument.getUsers(), llvm::IsaPred<arith::ExtUIOp, arith::UIToFPOp>);
    if (type == ElementType::I8 && isUnsigned)
      type = ElementType::U8;
  }
}

Problem::Kind kindOf(linalg::LinalgOp op, const Problem& problem) {
  using enum Problem::Kind;
  if (auto stated = op->getAttrOfType<StringAttr>(convolutionAttribute))
    for (Problem::Kind kind : {ConvForward, ConvBackwardData, ConvBackwardWeights})
      if (stated.getValue() == StringRef(directionName(kind)))
        return kind;
  bool isNamed = isa<linalg::ConvolutionOpInterface>(op.getOperation());
  Problem::Kind kind = isNamed ? ConvForward : Matmul;
  for (const Operand* operand : {&problem.a, &problem.b}) {
    for (const IndexedDimension& dimension : operand->sources.front().dimensions) {
      // A window is a dimension that both a parallel loop and a reduction move along.
      int64_t parallel = 0, reduction = 0;
      for (auto [loop, coefficient] : llvm::zip(problem.loops, dimension.coefficients))
        if (coefficient != 0)
          (loop.role == Role::K ? reduction : parallel) = loop.size.known().value_or(limits::size);
      if (!parallel || !reduction)
        continue;
      if (dimension.divisor > 1 || *std::ranges::min_element(dimension.coefficients) < 0)
        return ConvBackwardData;
      kind = !isNamed && reduction > parallel ? ConvBackwardWeights : ConvForward;
    }
  }
  return kind;
}

void checkSizes(const Problem& problem) {
  for (auto [role, name] : {std::pair(Role::Batch, "the batch"), std::pair(Role::M, "M"),
                            std::pair(Role::N, "N"), std::pair(Role::K, "K")}) {
    double size = 1;
    for (const Loop& loop : problem.loops)
      size *= loop.role == role ? static_cast<double>(loop.size.factor) : 1;
    if (size > limits::size)
      badInput("{} is {:.0f}; the limit is {}", name, size, limits::size);
  }
}

std::optional<ImplicitGemm> tryFusing(const FusionScope& scope, const ProductBody& body,
                                      ArrayRef<Operation*> consumers) {
  auto op = cast<linalg::LinalgOp>(scope.product);
  ImplicitGemm gemm{.op = op};
  Problem& problem = gemm.problem;
  problem.declaredSum = *toElementType(op.getBlock()->getArguments().back().getType());
  problem.accumulator = bitsOf(problem.declaredSum) == 64 ? problem.declaredSum
                        : isFloat(problem.declaredSum)    ? ElementType::F32
                                                          : ElementType::I32;
  problem.hasZeroPoints = body.a.zeroPoint || body.b.zeroPoint;
  KernelElements elements;
  if (!buildOperand(problem.a, gemm.a, elements.a, scope, body.a.value) ||
      !buildOperand(problem.b, gemm.b, elements.b, scope, body.b.value) ||
      !buildEpilogue(gemm, elements, scope, body, consumers) ||
      !describeMemory(gemm, elements, scope.nest))
    return std::nullopt;
  return gemm;
}

ImplicitGemm recognizeProduct(linalg::LinalgOp op, const ProductBody& body,
                              const Consumers& consumers) {
  const LoopNest original = loopNestOf(op);
  const ConsumerChain& chain = consumers.of(op);
  for (bool foldsDynamicShapes : {true, false}) {
    for (size_t end : llvm::reverse(chain.ends)) {
      LoopNest nest = original;
      FusionScope scope{op, consumers, nest, foldsDynamicShapes};
      std::optional<ImplicitGemm> gemm;
      do
        gemm = tryFusing(scope, body, ArrayRef(chain.ops).take_front(end));
      while (nest.applyPendingSplit());
      if (!gemm)
        continue;
      Problem& problem = gemm->problem;
      markUnsignedBuffers(problem, problem.a, gemm->a);
      markUnsignedBuffers(problem, problem.b, gemm->b);
      problem.kind = kindOf(op, problem);
      arrangeLoops(problem);
      checkSizes(problem);
      return std::move(*gemm);
    }
  }
  if (llvm::any_of(op.getDpsInputs(),
                   [&](Value input) { return rootOf(input) == rootOf(op.getDpsInits()[0]); }))
    badInput("it writes to the memory of one of its operands");
  badInput("an index is not linear in the loops");
}

} // namespace

ImplicitGemm recognize(Operation* op) {
  auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
  if (!linalgOp)
    badInput("{} is not a linalg op", op->getName().getStringRef().str());
  auto match = matchProduct(linalgOp);
  if (auto* reason = std::get_if<std::string>(&match))
    throw Error(Error::Kind::BadInput, *reason, placeOf(op->getLoc()));
  return recognizeProduct(linalgOp, std::get<ProductBody>(match), Consumers(*op->getBlock()));
}

Recognition recognizeAll(ModuleOp module, const std::stop_token& stop) {
  SmallVector<linalg::LinalgOp> candidates;
  module.walk<WalkOrder::PreOrder>([&](linalg::LinalgOp op) {
    if (looksLikeProduct(op))
      candidates.push_back(op);
  });
  Recognition found;
  std::map<Block*, Consumers> consumers;
  for (linalg::LinalgOp op : candidates) {
    throwIfStopped(stop);
    auto match = matchProduct(op);
    if (auto* reason = std::get_if<std::string>(&match)) {
      found.skipped.push_back({op, *reason});
      continue;
    }
    const Consumers& inBlock = consumers.try_emplace(op->getBlock(), *op->getBlock()).first->second;
    try {
      found.gemms.push_back(recognizeProduct(op, std::get<ProductBody>(match), inBlock));
    } catch (const Error& error) {
      found.skipped.push_back({op, error.what(), true});
    }
  }
  return found;
}

} // namespace gs
