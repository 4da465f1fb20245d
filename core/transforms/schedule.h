#pragma once

#include "plan/targeted_problem.h"
#include "runtime/launch_plan.h"

namespace gs {

/// The kernels that a config makes of a problem, with their buffers and grids. Their symbols start
/// with `name`.
LaunchPlan launchPlanOf(const TargetedProblem& work, const Config& config, std::string_view name);

/// The workspace of a split K, in which part `p` of batch `b` is the batch `p * batches + b`.
View partialSumsView(const TargetedProblem& work, const Config& config);

} // namespace gs
