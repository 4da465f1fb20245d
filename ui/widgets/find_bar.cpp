#include "widgets/find_bar.h"

#include "style/strings.h"

#include <QKeyEvent>
#include <QLineEdit>

namespace gs::ui {

FindBar::FindBar() {
  QToolButton* previous = toolButton("up", {}, "Previous match (Shift+Return)");
  QToolButton* next = toolButton("down", {}, "Next match (Return)");
  QToolButton* close = toolButton("close", {}, "Close (Esc)");
  setObjectName("footer");
  auto* all = new QPushButton("Replace all");
  replacement->setPlaceholderText("Replace with");
  replacement->setAccessibleName("Replace with");
  replacing = framed("", row({replacement, all}, 4));
  setLayout(stack({row({field, status, previous, next, close}, 4), replacing}, 4, {6, 4, 4, 4}));
  setTabOrder(field, replacement);
  connect(all, &QPushButton::clicked, this, &FindBar::replaceAll);
  connect(field, &QLineEdit::textEdited, this, [this] { search(From::Here); });
  connect(previous, &QToolButton::clicked, this, [this] { search(From::Previous); });
  connect(next, &QToolButton::clicked, this, [this] { search(From::Next); });
  connect(close, &QToolButton::clicked, this, &FindBar::hide);
  hide();
}

void FindBar::open(CodeView* searched) {
  view = searched;
  if (QString selected = view->selectedText(); !selected.isEmpty() && !selected.contains('\n'))
    field->setText(selected);
  replacing->setVisible(!view->isReadOnly());
  status->clear();
  show();
  field->setFocus();
  field->selectAll();
}

void FindBar::search(From from) {
  if (!view)
    return;
  int line = 0, index = 0;
  long position = view->SendScintilla(from == From::Next ? CodeView::SCI_GETSELECTIONEND
                                                         : CodeView::SCI_GETSELECTIONSTART);
  view->lineIndexFromPosition(position, &line, &index);
  bool found = view->findFirst(field->text(), /*re=*/false, /*cs=*/false, /*wo=*/false,
                               /*wrap=*/true, from != From::Previous, line, index);
  status->setText(found || field->text().isEmpty() ? "" : "No match");
}

void FindBar::replaceAll() {
  if (view)
    status->setText(qformat("{} replaced", view->replaceAll(field->text(), replacement->text())));
}

void FindBar::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    if (replacement->hasFocus())
      replaceAll();
    else
      search(event->modifiers() & Qt::ShiftModifier ? From::Previous : From::Next);
  } else if (event->key() == Qt::Key_Escape) {
    if (view)
      view->setFocus();
    hide();
  } else {
    QFrame::keyPressEvent(event);
  }
}

} // namespace gs::ui
