#pragma once

#include "plan/resources.h"

namespace gs {

/// The config's resources, if it can be lowered. If not, `why` (when given) receives the value at
/// fault, the limit and what would work. Planning tries many configs, and words only one refusal.
std::optional<Resources> validate(const TargetedProblem& work, const Config& config,
                                  std::string* why = nullptr);

} // namespace gs
