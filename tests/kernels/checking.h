#pragma once

#include "driver/run.h"

#include <gtest/gtest.h>

namespace gs::test {

std::shared_ptr<const Program> programOf(const Workload& workload);
std::shared_ptr<const Program> gemmProgram(std::string_view sizes, std::string_view types,
                                           std::string_view trans = "nn",
                                           std::string_view batch = "1");
/// `settings` are KEY=VALUE, with spaces between.
gs::Setup setupOf(std::string_view arch, std::string_view settings = {});

/// From a tensor of f32.
inline RunInput inputOf(const Tensor& tensor) {
  return {"input", {.shape = tensor.shape(), .data = tensor}};
}

/// Through to the binary, keeping the `llvm` and `isa` stages.
Lowering compile(const std::shared_ptr<const Program>& program, const gs::Setup& setup, int op = 0);

/// Whether the simulated result is right, with no findings.
testing::AssertionResult runsRight(const Lowering& lowering, const RunOptions& options = {});
testing::AssertionResult runsRight(const std::shared_ptr<const Program>& program,
                                   const gs::Setup& setup, const RunOptions& options = {});

/// The reason for which the settings are refused; empty if they are not.
std::string refusalOf(const std::shared_ptr<const Program>& program, const gs::Setup& setup);
Plan planOf(const std::shared_ptr<const Program>& program, const gs::Setup& setup);

} // namespace gs::test
