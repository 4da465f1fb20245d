#include "import/workload_module.h"

#include "import/building/function_builder.h"
#include "import/implicit_gemm.h"

namespace gs {

OpModule buildWorkload(const Workload& workload, std::string_view function,
                       mlir::Location location) {
  OpModule result{mlir::ModuleOp::create(location)};
  FunctionBuilder builder(*result.module, function, location);
  result.op = std::visit([&](const auto& spec) { return buildFunction(builder, spec); }, workload);
  return result;
}

Problem problemOf(const Workload& workload, mlir::MLIRContext& context) {
  validate(workload);
  OpModule built = buildWorkload(workload, "workload", mlir::UnknownLoc::get(&context));
  return recognize(built.op).problem;
}

} // namespace gs
