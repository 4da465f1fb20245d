#pragma once

#include "plan/targeted_problem.h"
#include "runtime/launch_plan.h"

namespace gs {

/// The kernels that a config makes of a problem, with their buffers and grids. Their symbols start
/// with `name`.
LaunchPlan launchPlanOf(const TargetedProblem& work, const Config& config, std::string_view name);

/// `name`, changed as needed to differ from those of the problem's buffers.
std::string unusedName(const Problem& problem, std::string name);
/// Of a dense buffer of three dimensions, whose last one is the view's columns or else its rows.
View matricesView(const Buffer& buffer, bool alongCols);

/// The workspace of a split K, in which part `p` of batch `b` is the batch `p * batches + b`.
View partialSumsView(const TargetedProblem& work, const Config& config);

/// The workspace that holds an operand's packed tiles: batch by batch and row by row, and for the
/// result part by part before that. It is a single tile where sizes are dynamic.
Buffer packedBuffer(const TargetedProblem& work, const Config& config, int operand);
/// The same with each tile as one batch.
View packedView(const TargetedProblem& work, const Config& config, int operand);

} // namespace gs
