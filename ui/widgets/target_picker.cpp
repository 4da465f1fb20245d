#include "widgets/target_picker.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>

namespace gs::ui {

TargetPicker::TargetPicker(QWidget* below, std::function<void(const Target&)> pick)
    : QFrame(below, Qt::Popup) {
  setObjectName("popup");
  setAttribute(Qt::WA_DeleteOnClose);
  setLayout(stack({query, table}, 6, {6, 6, 6, 6}));
  table->horizontalHeader()->hide();
  table->setFocusPolicy(Qt::NoFocus);
  auto choose = [this, pick = std::move(pick)](int row) {
    close();
    pick(shown.targets[row]);
  };
  connect(table, &Table::rowChosen, this, choose);
  connect(table, &Table::clicked, this, [choose](const QModelIndex& cell) { choose(cell.row()); });
  connect(query, &QLineEdit::textChanged, this, &TargetPicker::search);
  setGeometry({below->mapToGlobal(below->rect().bottomLeft()) + QPoint(0, 4), QSize(330, 420)});
  search();
  query->setFocus();
  show();
}

void TargetPicker::search() {
  shown = all.matching(query->text());
  table->table().setTable(shown.headers, shown.rows);
  table->selectRow(0);
}

void TargetPicker::keyPressEvent(QKeyEvent* event) {
  int row = table->currentIndex().row();
  if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up)
    table->selectRow(row + (event->key() == Qt::Key_Down ? 1 : -1));
  else if (row >= 0 && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
    Q_EMIT table->rowChosen(row);
  else
    QFrame::keyPressEvent(event);
}

} // namespace gs::ui
