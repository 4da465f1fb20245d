// The part of a launch plan that copy=tma adds: tensor maps, and the kernels that pad operands.
#pragma once

#include "plan/targeted_problem.h"
#include "runtime/launch_plan.h"

#include <mlir/IR/Builders.h>

namespace gs {

/// `launch` begins with its GEMM kernel, and gets its last buffers here. Symbols start with `stem`.
void addTileCopies(LaunchPlan& launch, const TargetedProblem& work, const Config& config,
                   const std::string& stem);

/// Where the GEMM kernel finds an operand that needsPaddingCopy().
struct PaddedOperand {
  int buffer = 0;
  View view;
};
PaddedOperand paddedOperand(const LaunchPlan& launch, const TargetedProblem& work,
                            const Config& config, int operand);

void buildPaddingKernel(mlir::OpBuilder& module, mlir::Location location,
                        const TargetedProblem& work, const Config& config, const LaunchPlan& launch,
                        const KernelLaunch& kernel);

} // namespace gs
