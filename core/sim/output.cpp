#include "sim/output.h"

#include "support/columns.h"

#include <fmt/format.h>

namespace gs::sim {
namespace {

using Json = nlohmann::ordered_json;

Json textOrNull(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

std::string sectorUse(const Counters& counters) {
  return fmt::format("{:.0f}%", 100.0 * counters.globalBytes /
                                    (counters.globalSectors * Counters::sectorBytes));
}

} // namespace

Json toJson(const Finding& finding) {
  return {{"kind", nameOf(finding.kind)},
          {"message", finding.message},
          {"line", finding.line},
          {"source", textOrNull(finding.source)},
          {"occurrences", finding.occurrences}};
}

Json toJson(const Counters& counters) {
  return {{"bank_conflicts", counters.bankConflicts()},
          {"read_conflicts", counters.readConflictCycles},
          {"write_conflicts", counters.writeConflictCycles},
          {"shared_accesses", counters.sharedAccesses},
          {"global_accesses", counters.globalAccesses},
          {"global_sectors", counters.globalSectors},
          {"global_bytes", counters.globalBytes},
          {"matrix_instructions", counters.matrixInstructions},
          {"barriers", counters.barriers}};
}

Json toJson(const Result& result, const Simulator& simulator) {
  Json object = {{"workgroups", result.workgroups}, {"findings", Json::array()}};
  for (const Finding& finding : result.findings)
    object["findings"].push_back(toJson(finding));
  object["notes"] = result.notes;
  object.update(toJson(result.total));
  object["lines"] = Json::array();
  for (const auto& [line, counters] : result.lines) {
    Json entry = {{"line", line}, {"source", textOrNull(simulator.sourceOf(line))}};
    entry.update(toJson(counters));
    object["lines"].push_back(std::move(entry));
  }
  return object;
}

std::string formatFindings(std::span<const Finding> findings) {
  constexpr int shownOfAKind = 5;
  std::string text;
  std::map<FindingKind, int> seen;
  for (const Finding& finding : findings)
    if (++seen[finding.kind] <= shownOfAKind)
      text += fmt::format("{}: {}{}{}\n", nameOf(finding.kind), finding.message,
                          finding.source.empty() ? "" : fmt::format(" [{}]", finding.source),
                          finding.occurrences > 1 ? fmt::format(" ({} times)", finding.occurrences)
                                                  : "");
  for (auto [kind, count] : seen)
    if (count > shownOfAKind)
      text += fmt::format("{}: {} more, which --json lists\n", nameOf(kind), count - shownOfAKind);
  return text;
}

std::string formatTotals(const Counters& total) {
  TextRows rows = {{"matrix instructions", std::to_string(total.matrixInstructions)},
                   {"barriers", std::to_string(total.barriers)},
                   {"shared accesses", std::to_string(total.sharedAccesses)},
                   {"bank conflicts",
                    fmt::format("{} extra cycles ({} reading, {} writing)", total.bankConflicts(),
                                total.readConflictCycles, total.writeConflictCycles)},
                   {"global accesses", std::to_string(total.globalAccesses)}};
  if (total.globalSectors)
    rows.push_back({"global sectors", fmt::format("{} of {} bytes, {} used", total.globalSectors,
                                                  Counters::sectorBytes, sectorUse(total))});
  return formatColumns(rows);
}

std::string formatLines(const Result& result, const Simulator& simulator) {
  TextRows rows = {
      {"line", "matrix", "barriers", "shared", "conflicts", "global", "sectors", "used", "source"}};
  for (const auto& [line, counters] : result.lines) {
    std::vector<std::string>& row = rows.emplace_back();
    for (int64_t count :
         {int64_t{line}, counters.matrixInstructions, counters.barriers, counters.sharedAccesses,
          counters.bankConflicts(), counters.globalAccesses, counters.globalSectors})
      row.push_back(count ? std::to_string(count) : "");
    row.push_back(counters.globalSectors ? sectorUse(counters) : "");
    row.push_back(simulator.sourceOf(line));
  }
  return formatColumns(rows, "rrrrrrrr");
}

} // namespace gs::sim
