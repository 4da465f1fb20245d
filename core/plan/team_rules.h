// The parts of validate() that concern teams, clusters and copy=tma.
#pragma once

#include "plan/targeted_problem.h"

namespace gs {

bool suitsTeams(const TargetedProblem& work, const Config& config, std::string* why);
bool suitsCluster(const TargetedProblem& work, const Config& config, std::string* why);
bool suitsTileCopies(const TargetedProblem& work, const Config& config, std::string* why);

} // namespace gs
