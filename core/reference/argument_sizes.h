#pragma once

#include "support/tensor.h"

#include <mlir/Interfaces/FunctionInterfaces.h>

namespace gs::reference {

/// What a function's result depends on: its own arguments, then the tensors and then the scalars
/// that ops of unknown dialects make out of nothing, such as the loads of an IREE dispatch.
std::vector<mlir::Value> argumentsOf(mlir::FunctionOpInterface function);

struct ArgumentSizes {
  /// A size that the function leaves open.
  struct Free {
    std::string name;
    int64_t value = 0;
  };

  std::vector<Shape> shapes;                    ///< by argument
  std::vector<std::optional<int64_t>> integers; ///< by argument: its value, if it is used as a size
  std::vector<Free> free;
};

/// Gives each of argumentsOf() a shape such that sizes which the ops tie together are equal. The
/// first arguments have the values `given`, of the right ranks; the sizes still open are `chosen`,
/// and then ragged defaults. Throws if that cannot be.
ArgumentSizes chooseArgumentSizes(mlir::FunctionOpInterface function, std::span<const Tensor> given,
                                  std::span<const int64_t> chosen);

} // namespace gs::reference
