#pragma once

#include "plan/resources.h"

namespace gs {

struct RatedConfig {
  Config config;
  Estimate estimate;
  /// Above 1, the kernel may spill, or has so many narrow loads that it is slow to compile.
  double strain = 0;
};

/// Calls `visit` with the valid configs that the planner weighs for one instruction (null for plain
/// FMAs). They obey the settings, and vary only in what those leave open.
void searchConfigs(const TargetedProblem& work, const Settings& settings,
                   const Intrinsic* intrinsic,
                   const std::function<void(const RatedConfig&)>& visit);

/// The best of those configs over all of the instructions.
std::optional<RatedConfig> bestConfig(const TargetedProblem& work, const Settings& settings,
                                      std::span<const Intrinsic* const> intrinsics);

/// Why there is none for this instruction: the refusal of the config that comes nearest.
std::string whyNoConfig(const TargetedProblem& work, const Settings& settings,
                        const Intrinsic* intrinsic);

} // namespace gs
