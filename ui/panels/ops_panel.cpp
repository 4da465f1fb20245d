#include "panels/ops_panel.h"

#include "style/strings.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace gs::ui {

namespace {

constexpr int leastRows = 3, mostRows = 1000;
constexpr int chromeHeight = 72; ///< of the bar, the header and the frame

} // namespace

OpsPanel::OpsPanel(const Context& context) : Panel(context, "Ops") {
  for (const char* title : {"Ops", "Functions", "Notes"})
    tabs->addTab(title);
  tabs->setDrawBase(false);
  tabs->setUsesScrollButtons(false);
  filter->setMaximumWidth(190);
  filter->setToolTip("Words that an op's name, sizes, types or verdicts must all contain");
  onlyMisses->setToolTip("Only ops that get no matrix instruction on some target");
  for (Table* table : {ops, functions, notes})
    tables->addWidget(table);
  QFrame* top = bar({tabs, nullptr, summary, onlyMisses, filter});
  top->layout()->setSpacing(12);
  top->layout()->setContentsMargins(2, 0, 6, 0);
  setBody(stack({top, notice, tables}));
  showBody();
  setFocusProxy(ops);
  notice->setContentsMargins(8, 8, 8, 8);

  ops->setSelectionBehavior(Table::SelectItems);
  ops->setFirstStretched(OpsModel::FirstTarget);
  ops->horizontalHeader()->setSortIndicator(OpsModel::Number, Qt::AscendingOrder);
  ops->setSortingEnabled(true);
  functions->setFirstStretched(1);

  connect(tabs, &QTabBar::currentChanged, this, &OpsPanel::showPage);
  connect(filter, &QLineEdit::textChanged, this, &OpsPanel::applyFilter);
  connect(onlyMisses, &QCheckBox::toggled, this, &OpsPanel::applyFilter);
  connect(ops->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this,
          &OpsPanel::showSelection, Qt::QueuedConnection);
  connect(ops->selectionModel(), &QItemSelectionModel::currentChanged, this,
          [this](const QModelIndex& cell) {
            if (updating || !cell.isValid())
              return;
            int target = cell.column() - OpsModel::FirstTarget;
            document.select(model->opAt(cell.row()),
                            target < 0 ? document.view().column : verdicts->columns[target].id);
            showSelection();
          });
  connect(ops, &Table::rowChosen, this, &OpsPanel::explanationWanted);
  connect(functions, &Table::rowChosen, this, [this](int row) {
    filter->setText(qs(verdicts->analysis.functions[row].name));
    tabs->setCurrentIndex(Ops);
  });
  connect(notes, &Table::rowChosen, this,
          [this](int row) { Q_EMIT sourceLineChosen(remarkAt(row).place.line); });
}

void OpsPanel::step(int rows, int columns) {
  if (results.op() < 0 || model->rowCount() == 0)
    return;
  const Columns& all = document.columns();
  int row = std::clamp(model->rowOf(results.op()) + rows, 0, model->rowCount() - 1);
  int column = std::clamp<int>(indexOf(all, document.view().column) + columns, 0, all.size() - 1);
  document.select(model->opAt(row), all[column].id);
}

void OpsPanel::refresh() {
  const auto& [newest, error] = results.verdicts();
  if (error) {
    std::vector<Notice::Reply> replies;
    if (int line = error->place.line)
      replies.push_back({qformat("Go to line {}", line), [this, line] {
                           notice->show();
                           Q_EMIT sourceLineChosen(line);
                         }});
    notice->tell(failureBadge, sentence(error->what()), replies);
  } else if (newest && newest->program().ops.empty()) {
    notice->tell(noteBadge,
                 newest->program().skipped.empty()
                     ? "The source has no GEMM or convolution. Paste MLIR or a library's "
                       "log, drop a file here, or start from a form."
                     : "Nothing was taken as an op; Notes says why.");
  } else {
    notice->hide();
  }
  if (std::exchange(verdicts, newest) != newest)
    showVerdicts();
  showSelection();
}

const Remark& OpsPanel::remarkAt(int row) const {
  const Program& program = verdicts->program();
  return row < program.skipped.size() ? program.skipped[row]
                                      : program.notes[row - program.skipped.size()];
}

void OpsPanel::showVerdicts() {
  QScopedValueRollback guard(updating, true);
  int top = ops->verticalScrollBar()->value();
  model->setVerdicts(verdicts);
  if (verdicts) {
    const Program& program = verdicts->program();
    ops->setColumnHidden(OpsModel::Calls, std::ranges::all_of(program.ops, [](const Op& op) {
                           return op.calls == 1;
                         }));
    ops->setColumnHidden(OpsModel::Share, program.format != InputFormat::Log);
    ops->fitColumns();
    int rows = std::clamp<int64_t>(program.ops.size(), leastRows, mostRows);
    bool scrolls = ops->horizontalHeader()->length() > ops->viewport()->width();
    Q_EMIT heightWanted(chromeHeight + rows * ops->verticalHeader()->defaultSectionSize() +
                        (scrolls ? ops->horizontalScrollBar()->sizeHint().height() : 0));
    ops->doItemsLayout();
    ops->verticalScrollBar()->setValue(top);
    tabs->setTabText(Notes, program.skipped.empty() && program.notes.empty() ? "Notes"
                            : program.skipped.empty()
                                ? qformat("Notes ({})", program.notes.size())
                                : qformat("Notes ({} skipped)", program.skipped.size()));
  }
  showPage();
}

void OpsPanel::showPage() {
  int page = tabs->currentIndex();
  tables->setCurrentIndex(page);
  for (QWidget* control : std::array<QWidget*, 3>{summary, onlyMisses, filter})
    control->setVisible(page == Ops);
  functions->table().setTable({}, {});
  notes->table().setTable({}, {});
  if (verdicts && page == Functions) {
    QStringList headers = {"Function"};
    for (const Column& column : verdicts->columns)
      headers << column.label();
    functions->table().setTable(
        headers, verdicts->analysis.functions.size(), [held = verdicts](int row, int column) {
          const FunctionAnalysis& function = held->analysis.functions[row];
          return column ? entryOf(function.verdicts[column - 1]) : Entry{qs(function.name)};
        });
  } else if (verdicts && page == Notes) {
    int skipped = verdicts->program().skipped.size();
    notes->table().setTable({"Line", "", "What"}, skipped + verdicts->program().notes.size(),
                            [this, skipped](int row, int column) {
                              const Remark& remark = remarkAt(row);
                              if (column == 0)
                                return muted(QString::number(remark.place.line));
                              if (column == 2)
                                return Entry{sentence(remark.text)};
                              return row < skipped ? Entry{"skipped", {"warning", Tone::Warning}}
                                                   : Entry{"note", noteBadge};
                            });
  }
}

void OpsPanel::applyFilter() {
  model->setFilter(filter->text(), onlyMisses->isChecked());
  showSelection();
}

void OpsPanel::showSelection() {
  QScopedValueRollback guard(updating, true);
  int all = verdicts ? verdicts->program().ops.size() : 0;
  summary->setText(!verdicts ? QString()
                   : model->rowCount() == all
                       ? counted(all, "op")
                       : qformat("{} of {}", model->rowCount(), counted(all, "op")));
  if (results.op() < 0 || !verdicts)
    return;
  QModelIndex cell =
      model->index(model->rowOf(results.op()),
                   OpsModel::FirstTarget + indexOf(verdicts->columns, document.view().column));
  if (cell.isValid())
    ops->selectionModel()->setCurrentIndex(cell, QItemSelectionModel::ClearAndSelect);
}

} // namespace gs::ui
