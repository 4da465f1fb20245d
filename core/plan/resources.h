#pragma once

#include "plan/plan.h"
#include "plan/staging.h"
#include "plan/targeted_problem.h"

namespace gs {

StagedTile stagedTile(const TargetedProblem& work, const Config& config, int operand);

/// What one workgroup takes of its chip. Known without lowering.
struct Resources {
  std::array<int64_t, 3> operandSharedBytes{}; ///< over all stages
  int64_t sharedBytes = 0;                     ///< the result reuses the space of A and B
  int accumulatorRegisters = 0;                ///< per lane
  int registers = 0;                           ///< per lane, estimated
  int registerLimit = 0;
  /// Elements per lane and K tile that come from global memory, and that are multiplied.
  std::array<int, 2> loadedElements{}, fragmentElements{};
  std::array<int, 2> loadRun{};  ///< elements per global load
  int64_t multipliesPerTile = 0; ///< matrix instructions of a subgroup, or FMAs of a lane
};
Resources resourcesOf(const TargetedProblem& work, const Config& config);

/// The registers per lane that a workgroup of this size can have.
int registerLimit(const Architecture& arch, const Config& config);

} // namespace gs
