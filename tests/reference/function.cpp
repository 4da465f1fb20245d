#include "function.h"

#include "import/context.h"
#include "reference/values.h"
#include "support/random_tensor.h"

#include <mlir/Dialect/Linalg/IR/LinalgInterfaces.h>
#include <mlir/Parser/Parser.h>

namespace gs::test {

Function::Function(const std::string& text) {
  static mlir::MLIRContext* context = makeContext().release();
  module = mlir::parseSourceString<mlir::ModuleOp>(text, context);
  if (!module)
    throw std::invalid_argument(text);
  function = *module->getOps<mlir::FunctionOpInterface>().begin();
}

std::vector<Tensor> Function::randomArguments(double magnitude) const {
  std::vector<Tensor> tensors;
  for (mlir::Type type : op().getArgumentTypes()) {
    auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
    tensors.emplace_back(reference::storageType(type), shaped ? shaped.getShape().vec() : Shape());
    fillRandom(tensors.back(), {.seed = tensors.size(), .magnitude = magnitude});
  }
  return tensors;
}

Expected Function::evaluate(const std::vector<Tensor>& tensors,
                            const reference::Precision& precision, std::vector<int64_t> indices,
                            const std::stop_token& stop) const {
  mlir::Block& body = op().front();
  mlir::Operation* end = body.getTerminator();
  mlir::Value result = end->getNumOperands() ? end->getOperand(0) : body.getArguments().back();
  reference::Subject subject{end, end, {}, result, precision};
  for (auto structured : body.getOps<mlir::linalg::LinalgOp>())
    if (structured.getNumReductionLoops())
      subject.op = structured;
  std::vector<reference::Argument> arguments;
  for (const Tensor& tensor : tensors)
    arguments.push_back(
        {body.getArgument(arguments.size()), tensor.shape(), [&] { return tensor; }});

  reference::Evaluator evaluator(subject, arguments, stop);
  evaluator.prepareResult();
  if (indices.empty()) {
    for (int64_t block = 0; block < evaluator.blockCount(); ++block)
      llvm::append_range(indices, evaluator.block(block));
    std::ranges::sort(indices);
  }
  return evaluator.expected(indices);
}

std::string matmulText(int64_t m, int64_t n, int64_t k, std::string_view operands,
                       std::string_view sum, std::string_view epilogue, std::string_view stored) {
  std::string text = fmt::format(R"(
    !A = tensor<{0}x{2}x{3}>
    !B = tensor<{2}x{1}x{3}>
    !C = tensor<{0}x{1}x{4}>
    !D = tensor<{0}x{1}x{5}>
    func.func @f(%a: !A, %b: !B) -> !D {{
      %zero = arith.constant dense<{6}> : !C
      %c = linalg.matmul ins(%a, %b : !A, !B) outs(%zero : !C) -> !C)",
                                 m, n, k, operands, sum, epilogue.empty() ? sum : stored,
                                 sum.starts_with('i') ? "0" : "0.0");
  if (epilogue.empty())
    return text + "\nreturn %c : !D }";
  return text + fmt::format(R"(
      %e = tensor.empty() : !D
      %d = linalg.map ins(%c : !C) outs(%e : !D) (%x: {0}, %unused: {1}) {{
        {2}
        linalg.yield %y : {1}
      }}
      return %d : !D
    }})",
                            sum, stored, epilogue);
}

} // namespace gs::test
