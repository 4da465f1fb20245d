#pragma once

#include "plan/grid.h"
#include "plan/resources.h"

namespace gs {

/// The one analytical model behind the planner, the roofline and the tuner.
Estimate estimate(const TargetedProblem& work, const Config& config, const Resources& resources);

/// No config with this one's intrinsic, tile and promotion is estimated to take less.
double leastMicroseconds(const TargetedProblem& work, Config config, bool maySplit);

TileOrder tileOrder(const TargetedProblem& work, const Config& config);

/// The share of the products that have no factor from between an operand's stored elements, where
/// the backward pass of a strided convolution has zeros.
double storedShare(const Problem& problem);

/// The share of the instruction's work that is padding; dynamic sizes count as none.
double paddingWaste(const TargetedProblem& work, const Intrinsic& intrinsic);

} // namespace gs
