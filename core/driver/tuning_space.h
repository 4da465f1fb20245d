#pragma once

#include "plan/search.h"

#include <stop_token>

namespace gs {

struct Shortlist {
  std::vector<RatedConfig> configs; ///< the planner's choice, then the others by the model
  int64_t validConfigs = 0;         ///< of all that were rated
};

/// The `count` most promising configs of a wider space than the planner's: more tiles, subgroup
/// grids, promotions, copies, swizzles and stages. They obey the settings, and never lower the
/// precision unasked. Throws Error (BadInput) if the settings are refused.
Shortlist shortlist(const TargetedProblem& work, const Settings& settings, int count,
                    const std::stop_token& stop = {});

/// Whether the planner could have chosen `config` under these settings.
bool obeys(const TargetedProblem& work, const Config& config, const Settings& settings);

/// Every key as KEY=VALUE, with spaces between.
std::string configText(const Config& config);

} // namespace gs
