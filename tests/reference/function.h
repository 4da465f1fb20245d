#pragma once

#include "harness/tensors.h"
#include "reference/evaluator.h"

#include <mlir/IR/BuiltinOps.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

namespace gs::test {

/// A function in MLIR's text, whose result is the first value it returns, or else its last
/// argument. The op under test is its last linalg op with a reduction, if it has one.
class Function {
public:
  explicit Function(const std::string& text);

  mlir::FunctionOpInterface op() const { return function; }
  /// Random values for every argument, whose shapes must be static.
  std::vector<Tensor> randomArguments(double magnitude = 1) const;

  /// All elements unless `indices` are given.
  Expected evaluate(const std::vector<Tensor>& arguments,
                    const reference::Precision& precision = {}, std::vector<int64_t> indices = {},
                    const std::stop_token& stop = {}) const;
  std::vector<double> operator()(const std::vector<Tensor>& arguments = {}) const {
    return valuesOf(evaluate(arguments).values);
  }

private:
  mlir::OwningOpRef<mlir::ModuleOp> module;
  mlir::FunctionOpInterface function;
};

/// A matmul from zero. `epilogue` is scalar code that makes %y, of type `stored`, from the sum %x.
std::string matmulText(int64_t m, int64_t n, int64_t k, std::string_view operands,
                       std::string_view sum, std::string_view epilogue = "",
                       std::string_view stored = "");

} // namespace gs::test
