#pragma once

#include "widgets/code_view.h"

namespace gs::ui {

/// A margin beside a CodeView that is painted line by line. Only the lines on screen cost anything,
/// and symbols stay sharp at any scale, neither of which holds for Scintilla's own markers.
class Gutter : public QWidget {
public:
  Gutter(CodeView* view, int width);

  std::function<void(QPainter&, int line, QRect row)> paintLine;
  std::function<QString(int line)> tipOf;
  std::function<void(int line, int x)> clicked;

protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  bool event(QEvent* event) override;

private:
  int lineAt(int y) const;

  CodeView* view;
};

} // namespace gs::ui
