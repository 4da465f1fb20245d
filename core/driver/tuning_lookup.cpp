#include "driver/tuning_lookup.h"

#include "driver/analysis_summary.h"
#include "driver/tuning_space.h"

namespace gs {

std::optional<StoredCandidate> bestStored(TuningStore& store, const Op& op, const Setup& setup) {
  TargetedProblem work(op.problemFor(*setup.target.arch), setup.target);
  Settings settings = op.settingsFrom(setup.settings);
  std::vector<StoredCandidate> stored = store.find(work.problem, setup.target);
  std::vector<Config> failed;
  for (const auto& [conditions, one] : stored)
    if (!one.failure.empty() && conditions.compiler == TuningConditions::thisCompiler())
      failed.push_back(one.config);
  std::erase_if(stored, [&](const StoredCandidate& one) {
    const Config& config = one.candidate.config;
    return !one.candidate.failure.empty() || std::ranges::count(failed, config) ||
           !obeys(work, config, settings);
  });
  if (stored.empty())
    return std::nullopt;

  auto measured =
      std::ranges::find_if(stored, [](auto& one) { return !!one.candidate.measuredUs; });
  const TuningConditions& run = (measured == stored.end() ? stored.front() : *measured).conditions;
  std::vector<TunedCandidate> comparable;
  for (const auto& [conditions, one] : stored)
    if (conditions == run)
      comparable.push_back(one);
  sortBestFirst(comparable);
  return StoredCandidate{run, comparable.front()};
}

std::string describeTime(const StoredCandidate& stored) {
  const auto& [conditions, one] = stored;
  std::string text =
      one.measuredUs
          ? fmt::format("{}, measured on {}", describeTime(*one.measuredUs), conditions.gpu)
          : fmt::format("about {} by estimate, not measured", describeTime(one.estimatedUs));
  if (!conditions.sizes.empty())
    text += ", at the sizes " + conditions.sizes;
  if (conditions.compiler != TuningConditions::thisCompiler())
    text += ", with the kernel of " + conditions.compiler;
  return text;
}

TunedProgram withTunedConfigs(const Program& program, std::optional<int> onlyOp,
                              std::span<const Setup> setups, const std::filesystem::path& file) {
  TuningStore store(file, TuningStore::Mode::Existing);
  auto tuned = std::make_shared<Program>(program);
  int first = onlyOp.value_or(0), count = onlyOp ? 1 : static_cast<int>(program.ops.size());
  std::vector<std::string> notes;
  for (const Setup& setup : setups) {
    int measured = 0, estimated = 0;
    std::optional<StoredCandidate> found;
    for (int op = first; op < first + count; ++op) {
      found = bestStored(store, program.ops[op], setup);
      if (!found)
        continue;
      tuned->tuned[{op, setup.target.device}] = found->candidate.config;
      ++(found->candidate.measuredUs ? measured : estimated);
    }
    std::string note =
        count != 1 ? fmt::format("of {} ops, {} take a measured config, {} one that was ranked by "
                                 "estimate, and {} the planner's",
                                 count, measured, estimated, count - measured - estimated)
        : found    ? "the tuned config: " + describeTime(*found)
                   : fmt::format("{} has no config for this op and these settings, so the planner "
                                 "chooses",
                                 file.string());
    notes.push_back(fmt::format("{}: {}", setup.target.label(), note));
  }
  return {std::move(tuned), std::move(notes)};
}

} // namespace gs
