#include "document/insight.h"

namespace gs::ui {
namespace {

std::vector<std::string> valuesOf(const ConfigKey& key, const Architecture& arch) {
  if (key.name != "intrinsic")
    return {key.values.begin(), key.values.end()};
  std::vector<std::string> names = {"none"};
  for (const Intrinsic& intrinsic : arch.intrinsics)
    names.push_back(intrinsic.name);
  return names;
}

std::vector<Choice> tryValues(const ConfigKey& key, const Insight& insight,
                              const std::stop_token& stop) {
  const Setup& setup = insight.column.setup;
  std::vector<Choice> choices, refused;
  for (const std::string& value : valuesOf(key, insight.arch())) {
    throwIfStopped(stop);
    try {
      Settings settings = setup.settings;
      settings.set(fmt::format("{}={}", key.name, value));
      plan(insight.problem(), setup.target, insight.op().settingsFrom(settings));
      choices.push_back({value});
    } catch (const Error& error) {
      refused.push_back({value, error.what()});
    }
  }
  choices.insert(choices.end(), refused.begin(), refused.end());
  return choices;
}

} // namespace

Insight gatherInsight(std::shared_ptr<const Program> program, int op, Column column, Cell cell,
                      const std::stop_token& stop) {
  Insight insight{std::move(program), op, std::move(column), std::move(cell)};
  for (const ConfigKey& key : configKeys())
    insight.choices[std::string(key.name)] = tryValues(key, insight, stop);
  if (!insight.cell.plan)
    return insight;

  const Problem& problem = insight.problem();
  const Target& target = insight.column.setup.target;
  Settings settings = insight.op().settingsFrom(insight.column.setup.settings);
  Config config = insight.config();
  insight.candidates = explainCandidates(problem, target, settings, *insight.cell.plan);
  insight.promotion = explainPromotion(problem, target, settings, config);
  insight.layouts = kernelLayouts(problem, target, config);
  insight.ireeAttribute = ireeAttribute(problem, target, config);
  for (SwizzleCase& each : insight.swizzles) {
    each = {config.swizzle, explainSharedAccesses(problem, target, config)};
    config.swizzle = config.swizzle == Swizzle::None ? Swizzle::Xor : Swizzle::None;
  }
  return insight;
}

} // namespace gs::ui
