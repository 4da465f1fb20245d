#include "reference/argument_sizes.h"

#include "support/error.h"

#include <llvm/ADT/EquivalenceClasses.h>
#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
#include <mlir/Dialect/Linalg/IR/Linalg.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>

namespace gs::reference {
namespace {

using namespace mlir;

/// Unlike each other, a multiple of no tile, and at first larger than any.
constexpr auto raggedSizes = std::to_array<int64_t>({293, 157, 75, 37, 19, 11, 7, 5, 3});
/// Defaults shrink until no argument with a dynamic size is larger.
constexpr double comfortableElements = 1 << 23;

/// A dimension of a value, or with `itself` the value of an integer.
using Variable = std::pair<Value, int64_t>;
constexpr int64_t itself = -1;

ArrayRef<int64_t> sizesOf(Value value) {
  auto type = dyn_cast<ShapedType>(value.getType());
  return type && type.hasRank() ? type.getShape() : ArrayRef<int64_t>();
}

/// The sizes of a function that must be equal.
class Ties {
public:
  explicit Ties(FunctionOpInterface function) {
    function->walk([&](Operation* op) { learn(op); });
  }

  Variable leader(Variable variable) { return classes.getOrInsertLeaderValue(variable); }
  auto equalTo(Variable variable) { return classes.members(leader(variable)); }

  std::optional<int64_t> fixedValue(Variable variable) {
    auto known = [](Variable one) -> std::optional<int64_t> {
      if (one.second == itself)
        return getConstantIntValue(one.first);
      int64_t size = sizesOf(one.first)[one.second];
      return ShapedType::isStatic(size) ? std::optional(size) : std::nullopt;
    };
    if (auto own = known(variable))
      return own;
    auto [entry, isNew] = fixed.try_emplace(leader(variable));
    if (isNew)
      for (Variable other : equalTo(variable))
        if (!entry->second)
          entry->second = known(other);
    return entry->second;
  }

private:
  void tieShapes(Value left, Value right) {
    if (sizesOf(left).size() == sizesOf(right).size())
      for (size_t d = 0; d < sizesOf(left).size(); ++d)
        classes.unionSets({left, d}, {right, d});
  }

  void tieLoops(linalg::LinalgOp op) {
    std::vector<std::optional<Variable>> loops(op.getNumLoops());
    for (auto [operand, map] : llvm::zip(op->getOperands(), op.getIndexingMapsArray()))
      for (auto [d, expression] : llvm::enumerate(map.getResults()))
        if (auto loop = dyn_cast<AffineDimExpr>(expression); loop && d < sizesOf(operand).size()) {
          std::optional<Variable>& first = loops[loop.getPosition()];
          classes.unionSets({operand, d}, first.value_or(Variable(operand, d)));
          first.emplace(operand, d);
        }
  }

  void tieCondition(Value condition) {
    if (auto both = condition.getDefiningOp<arith::AndIOp>())
      for (Value part : both->getOperands())
        if (part.hasOneUse())
          tieCondition(part);
    auto comparison = condition.getDefiningOp<arith::CmpIOp>();
    if (comparison && comparison.getPredicate() == arith::CmpIPredicate::eq)
      classes.unionSets({comparison.getLhs(), itself}, {comparison.getRhs(), itself});
  }

  void learn(Operation* op) {
    if (auto structured = dyn_cast<linalg::LinalgOp>(op))
      tieLoops(structured);
    if (auto styled = dyn_cast<DestinationStyleOpInterface>(op))
      for (auto [init, result] : llvm::zip(styled.getDpsInits(), op->getResults()))
        tieShapes(init, result);
    if (auto assertion = dyn_cast<cf::AssertOp>(op))
      tieCondition(assertion.getArg());
    if (isa<memref::CopyOp, linalg::SoftmaxOp>(op))
      tieShapes(op->getOperand(0), op->getOperand(1));
    if (op->getNumResults() != 1)
      return;

    Value result = op->getResult(0);
    if (op->hasTrait<OpTrait::Elementwise>() || isa<tensor::CastOp, memref::CastOp>(op))
      for (Value operand : op->getOperands())
        tieShapes(operand, result);
    if (isa<arith::IndexCastOp, arith::IndexCastUIOp>(op))
      classes.unionSets({result, itself}, {op->getOperand(0), itself});
    if (isa<tensor::DimOp, memref::DimOp>(op))
      if (auto d = getConstantIntValue(op->getOperand(1));
          d && *d >= 0 && *d < sizesOf(op->getOperand(0)).size())
        classes.unionSets({result, itself}, {op->getOperand(0), *d});
    if (isa<tensor::EmptyOp, memref::AllocOp, memref::AllocaOp>(op))
      for (unsigned next = 0; auto [d, size] : llvm::enumerate(sizesOf(result)))
        if (ShapedType::isDynamic(size))
          classes.unionSets({result, d}, {op->getOperand(next++), itself});
    if (auto pad = dyn_cast<tensor::PadOp>(op))
      for (auto [d, low, high] : llvm::enumerate(pad.getMixedLowPad(), pad.getMixedHighPad()))
        if (isZeroInteger(low) && isZeroInteger(high))
          classes.unionSets({result, d}, {pad.getSource(), d});
  }

  llvm::EquivalenceClasses<Variable> classes;
  DenseMap<Variable, std::optional<int64_t>> fixed;
};

/// An argument's dimensions, or itself if it is an integer that sizes something.
std::vector<Variable> variablesOf(Value argument, Ties& ties) {
  std::vector<Variable> variables;
  for (size_t d = 0; d < sizesOf(argument).size(); ++d)
    variables.emplace_back(argument, d);
  if (argument.getType().isIntOrIndex() &&
      llvm::any_of(ties.equalTo({argument, itself}),
                   [](Variable other) { return other.second != itself; }))
    variables.emplace_back(argument, itself);
  return variables;
}

class Chooser {
public:
  explicit Chooser(FunctionOpInterface function)
      : ties(function), arguments(argumentsOf(function)) {
    for (Value argument : arguments)
      for (Variable variable : variables.emplace_back(variablesOf(argument, ties)))
        if (!ties.fixedValue(variable) &&
            places.try_emplace(ties.leader(variable), open.size()).second)
          open.push_back({nameOf(variable), unset});
  }

  void take(size_t argument, const Tensor& tensor) {
    for (Variable variable : variables[argument]) {
      int64_t size = variable.second == itself ? static_cast<int64_t>(tensor.at(0))
                                               : tensor.shape()[variable.second];
      if (size < 1)
        badInput("{} is {}; a size must be at least 1", nameOf(variable), size);
      if (valueOf(variable) == unset)
        open[places[ties.leader(variable)]].value = size;
      if (valueOf(variable) != size)
        badInput("{} is {}, but the ops need it to be {}", nameOf(variable), size,
                 valueOf(variable));
    }
  }

  void choose(std::span<const int64_t> chosen) {
    std::vector<int64_t*> left;
    for (ArgumentSizes::Free& size : open)
      if (size.value == unset)
        left.push_back(&size.value);
    if (chosen.size() > left.size())
      badInput("{} sizes are given, but {} open", chosen.size(),
               left.size() == 1 ? "1 is" : fmt::format("{} are", left.size()));
    for (int64_t size : chosen)
      if (size < 1 || size > std::numeric_limits<int32_t>::max())
        badInput("a size must be from 1 to {}, not {}", std::numeric_limits<int32_t>::max(), size);
    for (size_t first = 0; first < raggedSizes.size(); ++first) {
      for (auto [i, value] : llvm::enumerate(left))
        *value = i < chosen.size()
                     ? chosen[i]
                     : raggedSizes[std::min(first + i - chosen.size(), raggedSizes.size() - 1)];
      if (llvm::all_of(variables, [&](const auto& own) { return isComfortable(own); }))
        break;
    }
  }

  ArgumentSizes result() {
    ArgumentSizes sizes{.free = open};
    for (const std::vector<Variable>& own : variables) {
      Shape& shape = sizes.shapes.emplace_back();
      std::optional<int64_t>& integer = sizes.integers.emplace_back();
      for (Variable variable : own)
        if (variable.second == itself)
          integer = valueOf(variable);
        else
          shape.push_back(valueOf(variable));
    }
    return sizes;
  }

private:
  static constexpr int64_t unset = -1;

  std::string nameOf(Variable variable) const {
    auto number = llvm::find(arguments, variable.first) - arguments.begin();
    return variable.second == itself
               ? fmt::format("argument {}", number)
               : fmt::format("dimension {} of argument {}", variable.second, number);
  }

  int64_t valueOf(Variable variable) {
    auto fixed = ties.fixedValue(variable);
    return fixed ? *fixed : open[places[ties.leader(variable)]].value;
  }

  bool isComfortable(const std::vector<Variable>& own) {
    double elements = 1;
    for (Variable variable : own)
      elements *= static_cast<double>(valueOf(variable));
    return elements <= comfortableElements ||
           llvm::all_of(own, [&](Variable one) { return ties.fixedValue(one).has_value(); });
  }

  Ties ties;
  std::vector<Value> arguments;
  std::vector<std::vector<Variable>> variables; ///< by argument
  std::vector<ArgumentSizes::Free> open;
  DenseMap<Variable, size_t> places; ///< of each leader in `open`
};

} // namespace

std::vector<Value> argumentsOf(FunctionOpInterface function) {
  std::vector<Value> arguments(function.getArguments().begin(), function.getArguments().end());
  std::vector<Value> scalars;
  function->walk([&](Operation* op) {
    if (op->isRegistered() || op->getNumOperands() || op->getNumRegions() ||
        !llvm::all_of(op->getResultTypes(),
                      [](Type type) { return getElementTypeOrSelf(type).isIntOrIndexOrFloat(); }))
      return;
    for (Value result : op->getResults())
      (isa<ShapedType>(result.getType()) ? arguments : scalars).push_back(result);
  });
  llvm::append_range(arguments, scalars);
  return arguments;
}

ArgumentSizes chooseArgumentSizes(FunctionOpInterface function, std::span<const Tensor> given,
                                  std::span<const int64_t> chosen) {
  Chooser chooser(function);
  for (auto [argument, tensor] : llvm::enumerate(given))
    chooser.take(argument, tensor);
  chooser.choose(chosen);
  return chooser.result();
}

} // namespace gs::reference
