#pragma once

#include "plan/search.h"

namespace gs {

struct TeamChoice {
  RatedConfig rated;
  /// Set where an instruction for teams takes the types and is not the one chosen.
  std::string whyNoTeams;
  std::optional<std::string> fix; ///< KEY=VALUE
};

/// The best config of the instructions for teams, which are the fastest of a chip that has them, or
/// else of the others. `usable` begins with the smallest shape.
std::optional<TeamChoice> preferringTeams(const TargetedProblem& work, const Settings& settings,
                                          std::span<const Intrinsic* const> usable);

} // namespace gs
