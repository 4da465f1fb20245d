#include "models/entry.h"

#include "driver/analysis_summary.h"
#include "style/strings.h"

namespace gs::ui {

QVariant Entry::data(int role) const {
  switch (role) {
  case Qt::DisplayRole:
    return text;
  case DetailRole:
    return detail;
  case Qt::AccessibleTextRole:
    return (text + ' ' + detail).trimmed();
  case Qt::ToolTipRole:
    return tooltip(tip.isEmpty() ? text : tip);
  case Qt::ForegroundRole:
    return color(badge.tone);
  case Qt::DecorationRole:
    return badge.symbol ? QVariant(badge.icon()) : QVariant();
  default:
    return {};
  }
}

Entry muted(QString text) {
  return {std::move(text), {.tone = Tone::Muted}};
}

Entry estimated(const QString& text) {
  return {"≈ " + text, {.tone = Tone::Estimate}, {}, "An estimate of the cost model"};
}

Badge badgeOf(std::optional<Verdict> verdict) {
  if (!verdict)
    return {"refused", Tone::Bad};
  switch (*verdict) {
  case Verdict::Native:
    return {"native", Tone::Good};
  case Verdict::Padded:
    return {"padded", Tone::Info};
  case Verdict::Widened:
    return {"widened", Tone::Warning};
  case Verdict::Maybe:
    return {"maybe", Tone::Question};
  case Verdict::None:
    break;
  }
  return {"none", Tone::Bad};
}

Entry entryOf(const Analysis& analysis, size_t op, size_t setup) {
  std::optional<Verdict> verdict = verdictOf(analysis, op, setup);
  const std::optional<Plan>& plan = analysis.cells[op][setup].plan;
  QString detail = !plan                    ? (verdict ? "cannot run" : "")
                   : plan->config.intrinsic ? qs(shortName(plan->config.intrinsic))
                   : plan->fix              ? "with " + qs(*plan->fix)
                                            : "plain FMAs";
  return {qs(verdict ? nameOf(*verdict) : "refused"), badgeOf(verdict), detail,
          sentence(reasonOf(analysis, op, setup))};
}

Entry entryOf(const FunctionVerdict& verdict) {
  using enum FunctionVerdict::Answer;
  Verdict like = verdict.answer == Yes     ? Verdict::Native
                 : verdict.answer == Maybe ? Verdict::Maybe
                                           : Verdict::None;
  QString detail = verdict.fix            ? "with " + qs(*verdict.fix)
                   : verdict.subgroupSize ? qformat("subgroup size {}", verdict.subgroupSize)
                                          : QString();
  return {qs(nameOf(verdict.answer)), badgeOf(like), detail,
          "Whether every op of the function gets a matrix instruction"};
}

bool isMiss(const Cell& cell) {
  return !cell.plan || cell.plan->verdict >= Verdict::Maybe;
}

bool matchesWords(const QString& text, const QStringList& words) {
  return std::ranges::all_of(
      words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

} // namespace gs::ui
