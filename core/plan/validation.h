#pragma once

#include "plan/resources.h"

namespace gs {

/// A workgroup has a limit of threads, and all of its subgroups must be resident on one unit.
inline int mostSubgroups(const Architecture& arch, int subgroupSize) {
  return std::min(arch.maxWorkgroupThreads / subgroupSize,
                  arch.simdsPerUnit * arch.maxSubgroupsPerSimd);
}

/// The config's resources, if it can be lowered. If not, `why` (when given) receives the value at
/// fault, the limit and what would work. Planning tries many configs, and words only one refusal.
std::optional<Resources> validate(const TargetedProblem& work, const Config& config,
                                  std::string* why = nullptr);

} // namespace gs
