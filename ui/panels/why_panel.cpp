#include "panels/why_panel.h"

#include "driver/analysis_summary.h"
#include "style/strings.h"

namespace gs::ui {
namespace {

Entry outcomeOf(const Candidate& candidate) {
  switch (candidate.outcome) {
  case Candidate::Outcome::Chosen:
    return {"chosen", {"check", Tone::Good}};
  case Candidate::Outcome::Usable:
    return {"usable", {"padded", Tone::Info}};
  case Candidate::Outcome::NeedsFix:
    return {"needs a fix", {"maybe", Tone::Question}};
  case Candidate::Outcome::Rejected:
    break;
  }
  return {"rejected", {"none", Tone::Muted}};
}

} // namespace

WhyPanel::WhyPanel(const Context& context) : CellPanel(context, "Why") {
  candidates->setWrapping(true);
  QVBoxLayout* body = stack({stack({verdict, recorded}, 6, {10, 10, 10, 4}),
                             bar({label("Instructions", "title"), summary, use}), candidates});
  body->setStretchFactor(candidates, 1);
  setBody(body);
  setFocusProxy(candidates);
  auto applySelected = [this] {
    if (std::optional<std::string> fix = selectedFix())
      apply({*fix});
  };
  connect(use, &QPushButton::clicked, this, applySelected);
  connect(candidates, &Table::rowChosen, this, applySelected);
  connect(candidates->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
          &WhyPanel::offerSelectedFix);
}

void WhyPanel::present() {
  presentVerdict();
  presentRecorded();
  presentCandidates();
  offerSelectedFix();
}

void WhyPanel::presentVerdict() {
  const std::optional<Plan>& plan = insight->cell.plan;
  Entry entry = entryOf(results.verdicts().value->analysis, insight->opIndex,
                        indexOf(document.columns(), insight->column.id));
  QString text = qformat("{} on {}: {}\n{}", insight->op().name, insight->column.label(),
                         entry.text, entry.tip);
  if (plan && !insight->arch().unusedMatrixUnit.empty())
    text += '\n' + sentence(insight->arch().unusedMatrixUnit);
  std::vector<Notice::Reply> replies;
  if (plan && plan->fix)
    replies.push_back({"Apply " + qs(*plan->fix), [this, fix = *plan->fix] { apply({fix}); }});
  if (!plan && insight->column.setup.settings != Settings())
    replies.push_back(
        {"Reset the config", [this] { document.resetSettings(Document::Scope::OneColumn); }});
  if (insight->column.pin)
    replies.clear();
  verdict->tell(entry.badge, text, replies);
}

void WhyPanel::presentRecorded() {
  const std::optional<Recorded>& record = insight->op().recorded;
  if (!record)
    return recorded->hide();
  std::vector<Notice::Reply> replies;
  if (!record->assignments.empty() && !insight->column.pin)
    replies.push_back({"Try its config", [this, set = record->assignments] { apply(set); }});
  recorded->tell(noteBadge, "Recorded by " + qs(describe(*record)), replies);
}

void WhyPanel::presentCandidates() {
  std::vector<TableModel::Row> rows;
  for (const Candidate& candidate : insight->candidates) {
    const Intrinsic& intrinsic = *candidate.intrinsic;
    Tone tone = candidate.outcome == Candidate::Outcome::Rejected ? Tone::Muted : Tone::Text;
    rows.push_back({outcomeOf(candidate),
                    {qs(intrinsic.name), {.tone = tone}, {}, qs(intrinsic.mnemonic)},
                    {sentence(candidate.rule), {.tone = tone}}});
  }
  candidates->table().setTable({"Outcome", "Instruction", "Rule"}, std::move(rows));
  const std::optional<Plan>& plan = insight->cell.plan;
  QString words = qformat("{} has {}", insight->arch().name, insight->arch().intrinsics.size());
  if (plan && plan->paddingWaste > 0)
    words += qformat("; {:.2g}% of the chosen one's work is padding", 100 * plan->paddingWaste);
  summary->setText(words);
}

std::optional<std::string> WhyPanel::selectedFix() const {
  int row = candidates->currentIndex().row();
  return row < 0 || insight->column.pin ? std::nullopt : insight->candidates[row].fix;
}

void WhyPanel::offerSelectedFix() {
  std::optional<std::string> fix = selectedFix();
  use->setVisible(fix.has_value());
  use->setText("Apply " + qs(fix.value_or("")));
}

} // namespace gs::ui
