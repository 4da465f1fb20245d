#pragma once

#include "sim/simulator.h"
#include "support/tensor.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace gs::test {

/// A GEMM kernel by Triton, with small whole numbers as its operands.
class ForeignGemm {
public:
  /// The kernels that a folder's index.json lists.
  static std::vector<ForeignGemm> allIn(const std::filesystem::path& folder);
  /// The one whose name begins so.
  static ForeignGemm named(const std::filesystem::path& folder, std::string_view prefix);

  /// Runs the kernel or a variant of it.
  sim::Result run(const std::string& text);
  /// Of the latest run.
  int64_t wrongElements() const;

  std::string name;
  std::string ir;
  int64_t m = 0, n = 0, k = 0;

private:
  nlohmann::json entry;
  Tensor a, b, c;
};

} // namespace gs::test
