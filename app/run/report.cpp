#include "report.h"

#include "support/plural.h"

#include <fmt/ranges.h>

#include <cmath>

namespace gs {
namespace {

using Json = nlohmann::ordered_json;

double tflops(const FolderRun& run) {
  return run.outcome->flops / run.outcome->timing->medianUs / 1e6;
}

double gbPerS(const FolderRun& run) {
  return run.outcome->bytes / run.outcome->timing->medianUs / 1e3;
}

double geometricMean(std::span<const double> values) {
  double logs = 0;
  for (double value : values)
    logs += std::log(value);
  return std::exp(logs / values.size());
}

/// The exports that share a parent folder.
struct Group {
  int count = 0;
  std::string library;
  std::vector<double> ratios, bandwidthShares; ///< of those that passed and were timed
};

std::map<std::string, Group> groupsOf(const Report& report) {
  std::map<std::string, Group> groups;
  for (const FolderRun& run : report.runs) {
    Group& group = groups[run.folder.has_parent_path() ? run.folder.parent_path() : "."];
    ++group.count;
    if (!run.passed() || !run.outcome->timing)
      continue;
    if (const auto& library = run.outcome->library) {
      group.library = library->name;
      group.ratios.push_back(library->timing.medianUs / run.outcome->timing->medianUs);
    }
    if (report.copyGbPerS)
      group.bandwidthShares.push_back(gbPerS(run) / *report.copyGbPerS);
  }
  return groups;
}

std::string describeCheck(const Comparison& comparison) {
  if (comparison.wrong == 0)
    return counted(comparison.checked, "value") + " checked";
  const Deviation& worst = comparison.worst.front();
  return fmt::format("{} of {} checked values differ ({} never written); [{}] is {:g}, not {:g}",
                     comparison.wrong, comparison.checked, comparison.unwritten,
                     fmt::join(worst.coordinates, ", "), worst.actual, worst.expected);
}

Json runJson(const FolderRun& run) {
  Json json = {{"folder", run.folder.string()}, {"correct", run.passed()}};
  if (run.error) {
    json["error"] = {{"message", run.error->what()}};
    return json;
  }
  const Outcome& outcome = *run.outcome;
  json["gpu"] = toJson(outcome.gpu);
  json["checked_values"] = outcome.comparison ? outcome.comparison->checked : 0;
  json["wrong_values"] = outcome.comparison ? outcome.comparison->wrong : 0;
  json["stray_writes"] = outcome.strayWrites;
  json["time_us"] = outcome.timing ? Json(outcome.timing->medianUs) : Json();
  if (outcome.timing)
    json.update(
        {{"timing", toJson(*outcome.timing)}, {"tflops", tflops(run)}, {"gb_per_s", gbPerS(run)}});
  json["library"] = outcome.library ? toJson(*outcome.library) : Json();
  json["notes"] = outcome.notes;
  return json;
}

} // namespace

std::string describe(const FolderRun& run) {
  if (run.error)
    return fmt::format("{}: FAILED: {}\n", run.folder.string(), run.error->what());
  const Outcome& outcome = *run.outcome;
  std::string text =
      fmt::format("{}: {} on {} ({}), {}\n", run.folder.string(),
                  run.passed() ? "correct" : "WRONG", outcome.gpu.device, outcome.gpu.name,
                  outcome.comparison ? describeCheck(*outcome.comparison) : "no values checked");
  for (const std::string& sentence : outcome.strayWrites)
    text += fmt::format("  {}\n", sentence);
  if (outcome.timing)
    text += fmt::format("  {:.1f} TFLOP/s, {:.0f} GB/s: {}\n", tflops(run), gbPerS(run),
                        describeTiming(*outcome.timing, outcome.library));
  for (const std::string& note : outcome.notes)
    text += fmt::format("  note: {}\n", note);
  return text;
}

std::string summarize(const Report& report) {
  std::string text =
      fmt::format("{} of {} correct\n", std::ranges::count_if(report.runs, &FolderRun::passed),
                  report.runs.size());
  for (const auto& [folder, group] : groupsOf(report)) {
    if (!group.ratios.empty())
      text += fmt::format(
          "{}: {:.2f} times {}'s throughput (geometric mean over {} of {}; lowest {:.2f})\n",
          folder, geometricMean(group.ratios), group.library, group.ratios.size(), group.count,
          std::ranges::min(group.ratios));
    if (!group.bandwidthShares.empty())
      text += fmt::format(
          "{}: {:.0f}% of a copy's measured {:.0f} GB/s (geometric mean over {} of {})\n", folder,
          100 * geometricMean(group.bandwidthShares), *report.copyGbPerS,
          group.bandwidthShares.size(), group.count);
  }
  return text;
}

Json toJson(const Report& report) {
  Json json = {{"correct", std::ranges::all_of(report.runs, &FolderRun::passed)}};
  for (const FolderRun& run : report.runs)
    json["runs"].push_back(runJson(run));
  for (const auto& [folder, group] : groupsOf(report)) {
    Json& entry = json["groups"].emplace_back(Json{{"folder", folder}, {"count", group.count}});
    if (!group.ratios.empty())
      entry.update({{"compared", group.ratios.size()},
                    {"mean_ratio", geometricMean(group.ratios)},
                    {"lowest_ratio", std::ranges::min(group.ratios)}});
    if (!group.bandwidthShares.empty())
      entry["mean_bandwidth_share"] = geometricMean(group.bandwidthShares);
  }
  if (report.copyGbPerS)
    json["copy_gb_per_s"] = *report.copyGbPerS;
  return json;
}

} // namespace gs
