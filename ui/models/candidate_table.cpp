#include "models/candidate_table.h"

#include "driver/analysis_summary.h"
#include "driver/tuning_space.h"
#include "style/strings.h"
#include "support/text.h"

namespace gs::ui {
namespace {

/// One cell, and what it sorts by: its numbers, then its text.
struct Field {
  const char* header;
  Entry entry;
  std::vector<double> numbers;
};

Field countField(const char* header, std::optional<int> count) {
  return {header, count ? Entry{QString::number(*count)} : muted("?"), {1.0 * count.value_or(-1)}};
}

Field timeField(const TunedCandidate& one) {
  if (!one.failure.empty())
    return {"Time", {"failed", failureBadge, {}, sentence(one.failure)}, {INFINITY}};
  Entry entry =
      one.measuredUs ? Entry{timeText(*one.measuredUs)} : estimated(timeText(one.estimatedUs));
  entry.tip = qformat("{}. The model expects {}, bound by {}.",
                      one.measuredUs ? "Measured" : "Not measured", timeText(one.estimatedUs),
                      one.bottleneck);
  return {"Time", entry, {one.measuredUs.value_or(one.estimatedUs)}};
}

std::vector<Field> fieldsOf(const TunedCandidate& one, int place, bool isInUse) {
  const Config& config = one.config;
  std::map<std::string, QString> values;
  for (const auto& [key, value] : describe(config))
    values[key] = qs(value);
  auto [m, n, k] = config.workgroup;
  Entry rank{QString::number(place + 1), isInUse ? Badge{"check", Tone::Accent} : Badge(),
             one.modelRank == 0 ? "default" : "", qs(configText(config))};
  Field spills = countField("Spills", one.spills);
  if (one.spills > 0)
    spills.entry.badge = {"warning", Tone::Warning};
  return {
      {"#", rank, {1.0 * place}},
      timeField(one),
      {"Tile", {values["workgroup"]}, {1.0 * m, 1.0 * n, 1.0 * k}},
      {"Grid", {values["subgroups"]}, {1.0 * config.subgroups.count()}},
      countField("Stages", config.stages),
      countField("Split", config.splitK),
      countField("Regs", one.registers),
      spills,
      {"Shared", {qs(formatBytes(one.sharedBytes))}, {1.0 * one.sharedBytes}},
      {"Instruction", {qs(shortName(config.intrinsic))}},
      {"Staging",
       {qformat("{} by {}, {}", values["promote_operands"], values["copy"], values["swizzle"])}}};
}

} // namespace

void CandidateTable::present(std::shared_ptr<const Tuning> shown, int used) {
  tuning = std::move(shown);
  inUse = used;
  sort(sortColumn, sortOrder);
}

void CandidateTable::sort(int column, Qt::SortOrder order) {
  sortColumn = std::max(column, 0);
  sortOrder = order;
  if (!tuning)
    return;
  std::vector<std::vector<Field>> fields;
  shownOrder.clear();
  for (int place = 0; const TunedCandidate& one : tuning->candidates) {
    fields.push_back(fieldsOf(one, place, place == inUse));
    shownOrder.push_back(place++);
  }
  std::ranges::sort(shownOrder, [&](int left, int right) {
    if (order == Qt::DescendingOrder)
      std::swap(left, right);
    const Field &a = fields[left][sortColumn], &b = fields[right][sortColumn];
    if (a.numbers != b.numbers)
      return a.numbers < b.numbers;
    return a.entry.text != b.entry.text ? a.entry.text < b.entry.text : left < right;
  });

  QStringList headers;
  for (const Field& field : fields.front())
    headers << field.header;
  setTable(headers, static_cast<int>(fields.size()),
           [fields, rows = shownOrder](int row, int at) { return fields[rows[row]][at].entry; });
}

int CandidateTable::rowOf(int candidate) const {
  auto found = std::ranges::find(shownOrder, candidate);
  return found == shownOrder.end() ? -1 : static_cast<int>(found - shownOrder.begin());
}

} // namespace gs::ui
