#include "widgets/gutter.h"

#include "style/strings.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace gs::ui {

Gutter::Gutter(CodeView* view, int width) : view(view) {
  setFixedWidth(width);
  connect(view, &CodeView::SCN_PAINTED, this, qOverload<>(&QWidget::update));
}

int Gutter::lineAt(int y) const {
  for (const auto& [line, row] : view->visibleLines())
    if (y >= row.top() && y <= row.bottom())
      return line;
  return 0;
}

void Gutter::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setClipRect(0, 0, width(), view->viewport()->height());
  for (const auto& [line, row] : view->visibleLines())
    paintLine(painter, line, {0, row.top(), width(), row.height()});
}

void Gutter::mousePressEvent(QMouseEvent* event) {
  if (int line = lineAt(event->pos().y()); line && clicked)
    clicked(line, event->pos().x());
}

bool Gutter::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip)
    return QWidget::event(event);
  auto* help = static_cast<QHelpEvent*>(event);
  QToolTip::showText(help->globalPos(), tooltip(tipOf(lineAt(help->pos().y()))), this);
  return true;
}

} // namespace gs::ui
