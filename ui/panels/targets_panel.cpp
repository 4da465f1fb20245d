#include "panels/targets_panel.h"

#include "style/strings.h"

namespace gs::ui {

TargetsPanel::TargetsPanel(const Context& context) : Panel(context, "Targets") {
  query->setFixedWidth(280);
  summary->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  setBody(stack({bar({kind, query, summary}), table}));
  showBody();
  setFocusProxy(query);
  connect(kind, &QComboBox::activated, this, &TargetsPanel::search);
  connect(query, &QLineEdit::textChanged, this, &TargetsPanel::search);
  connect(table, &Table::rowChosen, this, [this](int row) { document.addTarget(shown[row]); });
}

CommandLine TargetsPanel::command() const {
  return {{"targets", qs(document.selectedColumn().setup.target.name())}};
}

void TargetsPanel::refresh() {
  if (!all.front())
    search();
}

void TargetsPanel::search() {
  std::optional<TargetTable>& whole = all[kind->currentIndex()];
  if (!whole)
    whole = std::array{architectureTable, productTable, instructionTable}[kind->currentIndex()]();
  TargetTable found = whole->matching(query->text());
  shown = std::move(found.targets);
  table->table().setTable(found.headers, std::move(found.rows));
  summary->setText(qformat("{} of {}. Double-click a row to add its target. ", shown.size(),
                           whole->rows.size()));
}

} // namespace gs::ui
