#include "plan/team_choice.h"

#include <fmt/format.h>

namespace gs {
namespace {

using Intrinsics = std::vector<const Intrinsic*>;

std::string whyTooSmall(const TargetedProblem& work, const Intrinsic& smallest) {
  if (work.m < smallest.m)
    return fmt::format("{} needs {} rows, and M is {}", smallest.family, smallest.m, work.m);
  if (work.n < smallest.n)
    return fmt::format("{} needs {} columns, and N is {}", smallest.family, smallest.n, work.n);
  return {};
}

/// The one setting to change so that teams are used.
std::optional<std::string> findFix(const TargetedProblem& work, const Settings& settings,
                                   const Intrinsics& forTeams) {
  auto works = [&](const std::string& assignment) {
    Settings changed = settings;
    changed.set(assignment);
    std::optional<RatedConfig> best = bestConfig(work, changed, forTeams);
    return best && best->strain <= 1 ? best : std::nullopt;
  };
  if (const std::optional<TileShape>& tile = settings.workgroup) {
    const Intrinsic& step = *forTeams.front();
    std::string nearest = fmt::format("workgroup={}x{}x{}", roundUp(tile->m, step.m),
                                      roundUp(tile->n, step.n), roundUp(tile->k, step.k));
    if (works(nearest))
      return nearest;
  }
  for (const std::string& assignment : settings.assignments()) {
    std::string key = assignment.substr(0, assignment.find('='));
    if (std::optional<RatedConfig> freed = works(key + "=auto"))
      for (const auto& [name, value] : describe(freed->config))
        if (name == key)
          return fmt::format("{}={}", key, value);
  }
  return std::nullopt;
}

} // namespace

std::optional<TeamChoice> preferringTeams(const TargetedProblem& work, const Settings& settings,
                                          std::span<const Intrinsic* const> usable) {
  Intrinsics forTeams, others;
  for (const Intrinsic* intrinsic : usable)
    (intrinsic->isForTeams() ? forTeams : others).push_back(intrinsic);
  std::optional<RatedConfig> team = bestConfig(work, settings, forTeams);
  std::string tooSmall = forTeams.empty() ? "" : whyTooSmall(work, *forTeams.front());
  if (team && team->strain <= 1 && tooSmall.empty())
    return TeamChoice{*team};

  std::optional<RatedConfig> other = bestConfig(work, settings, others);
  if (!other)
    return team ? std::optional(TeamChoice{*team}) : std::nullopt;
  if (forTeams.empty() || !tooSmall.empty())
    return TeamChoice{*other, tooSmall};
  return TeamChoice{
      *other,
      team ? fmt::format("{} would need too many registers or loads", forTeams.front()->family)
           : whyNoConfig(work, settings, forTeams.front()),
      findFix(work, settings, forTeams)};
}

} // namespace gs
