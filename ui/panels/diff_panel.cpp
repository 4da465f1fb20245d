#include "panels/diff_panel.h"

#include "style/strings.h"

#include <QScrollBar>

namespace gs::ui {
namespace {

TableModel::Row rowOf(const Aspect& aspect, std::span<const Side> sides) {
  Tone tone = aspect.differs ? Tone::Text : Tone::Muted;
  TableModel::Row row = {{qs(aspect.name), {.tone = tone}}};
  for (size_t i = 0; i < sides.size(); ++i) {
    QString value = typeset(aspect.values[i]);
    if (aspect.name == "verdict")
      row.push_back(
          {value, badgeOf(sides[i].plan ? std::optional(sides[i].plan->verdict) : std::nullopt)});
    else if (aspect.estimated && aspect.name == "time" && sides[i].plan)
      row.push_back(estimated(timeText(sides[i].plan->estimate.microseconds)));
    else
      row.push_back({value, {.tone = aspect.estimated ? Tone::Estimate : tone}});
  }
  row.push_back(muted(aspect.differs ? qs(aspect.cause).replace("; ", "\n") : "the same"));
  return row;
}

} // namespace

DiffPanel::DiffPanel(const Context& context) : Panel(context, "Diff") {
  table->setWrapping(true);
  table->setFirstStretched(1);
  failures->setContentsMargins(8, 8, 8, 8);
  QVBoxLayout* body = stack({failures, table, framed("footer", row({summary}, 0, {10, 4, 10, 4}))});
  body->setStretchFactor(table, 1);
  setBody(body);
  setFocusProxy(table);
}

CommandLine DiffPanel::command() const {
  if (document.columns().size() < 2)
    return Panel::command();
  return commandFor("diff", document, document.columns(), std::max(0, results.op()));
}

std::vector<Side> DiffPanel::gatherSides() {
  std::vector<Side> sides;
  const Verdicts& verdicts = *results.verdicts().value;
  for (const Column& column : verdicts.columns) {
    auto [lowering, error] = results.lowering(column.id);
    sides.push_back({column.label().toStdString(), column.setup,
                     verdicts.analysis.cells[results.op()][sides.size()].plan, lowering,
                     error ? error->what() : ""});
  }
  return sides;
}

void DiffPanel::refresh() {
  if (!requireOp())
    return;
  if (document.columns().size() < 2)
    return showMessage("There is nothing to compare with yet. Add a target, or pin this config "
                       "(Ctrl+P) and change it.");
  showBody();
  std::vector<Side> sides = gatherSides();
  int done = std::ranges::count_if(
      sides, [](const Side& side) { return side.lowering || !side.failure.empty(); });
  std::tuple now{results.verdicts().value, results.op(), done};
  if (std::exchange(shownFor, now) == now)
    return;

  QStringList headers = {""}, failed;
  for (const Side& side : sides) {
    headers << qs(side.label);
    if (!side.failure.empty())
      failed << qformat("{}: {}", side.label, side.failure);
  }
  failures->tell(failureBadge, failed.mid(0, 3).join('\n'));
  std::vector<Aspect> aspects =
      compare(results.verdicts().value->program().ops[results.op()], sides);
  std::vector<TableModel::Row> rows;
  for (const Aspect& aspect : aspects)
    rows.push_back(rowOf(aspect, sides));
  int top = table->verticalScrollBar()->value();
  table->table().setTable(headers << "Because", std::move(rows));
  table->doItemsLayout();
  table->verticalScrollBar()->setValue(top);
  summary->setText(
      done < std::ssize(sides)
          ? qformat("Compiled {} of {}…", done, sides.size())
          : qformat("{} of {} aspects differ. A cause lists its figures in the order of "
                    "the columns. Violet values are estimates.",
                    std::ranges::count(aspects, true, &Aspect::differs), aspects.size()));
}

} // namespace gs::ui
