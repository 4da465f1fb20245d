#include "driver/run_json.h"

#include "sim/output.h"

#include <cmath>

namespace gs {
namespace {

using Json = nlohmann::ordered_json;

/// JSON has no infinity and no NaN.
Json number(double value) {
  return std::isfinite(value) ? Json(value) : Json(fmt::format("{}", value));
}

Json toJson(const Deviation& element) {
  return {{"index", element.coordinates},
          {"actual", number(element.actual)},
          {"expected", number(element.expected)},
          {"tolerance", number(element.tolerance)},
          {"unwritten", element.unwritten}};
}

} // namespace

Json toJson(const RunResult& result) {
  const Comparison& comparison = result.comparison;
  Json findings = Json::array(), sizes = Json::array(), worst = Json::array();
  for (const sim::Finding& finding : result.findings)
    findings.push_back(sim::toJson(finding));
  for (const DynamicSize& size : result.sizes)
    sizes.push_back({{"name", size.name}, {"value", size.value}});
  for (const Deviation& element : comparison.worst)
    worst.push_back(toJson(element));
  auto simulated = [&](Json value) { return result.outcome ? Json() : std::move(value); };
  Json object = {{"device", result.device},
                 {"correct", result.correct},
                 {"checked", result.sampled ? "sampled" : "all"},
                 {"findings", findings},
                 {"bank_conflicts", simulated(result.counters.bankConflicts())},
                 {"matrix_instructions", simulated(result.counters.matrixInstructions)},
                 {"time_us", result.microseconds ? Json(*result.microseconds) : Json()},
                 {"workgroups", simulated(result.workgroups)},
                 {"workgroups_run", simulated(result.workgroupsRun)},
                 {"counters", simulated(sim::toJson(result.counters))},
                 {"sizes", sizes},
                 {"shape", result.output.shape()},
                 {"elements_checked", comparison.checked},
                 {"elements_wrong", comparison.wrong},
                 {"elements_unwritten", comparison.unwritten},
                 {"max_error", comparison.maxError},
                 {"max_tolerance", comparison.maxTolerance},
                 {"worst", worst},
                 {"stray_writes", result.strayWrites},
                 {"notes", result.notes}};
  if (const std::optional<Outcome>& outcome = result.outcome) {
    object["gpu"] = toJson(outcome->gpu);
    object["timing"] = outcome->timing ? toJson(*outcome->timing) : Json();
    object["library"] = outcome->library ? toJson(*outcome->library) : Json();
  }
  return object;
}

} // namespace gs
