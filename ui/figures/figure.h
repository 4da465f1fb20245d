#pragma once

#include "figures/canvas.h"

#include <QWidget>

namespace gs::ui {

/// A drawing that can be pointed at, by the mouse or the arrow keys, and saved.
class Figure : public QWidget {
  Q_OBJECT

public:
  explicit Figure(const QString& name);

  /// As SVG if the name ends so, else as PNG at twice the size. Throws Error.
  void save(const QString& path);
  /// Asks for a file.
  void saveInteractively();

  int heightForWidth(int width) const override { return leastHeight(width); }

Q_SIGNALS:
  /// Words for what is pointed at; empty for nothing.
  void pointedAt(const QString& what);

protected:
  /// Cells that can be pointed at.
  struct Grid {
    QRectF area;
    int rows = 1, columns = 1;

    QRectF cell(int row, int column) const;
  };
  /// A cell of one of the grids.
  struct Spot {
    int grid = 0, row = 0, column = 0;
    bool operator==(const Spot&) const = default;
  };

  /// Returns the grids that it drew.
  virtual std::vector<Grid> draw(Canvas& canvas, QRectF area) const = 0;
  virtual int leastHeight(int width) const = 0;
  virtual QString describe(Spot) const { return {}; }

  /// To be called when there is something else to draw.
  void contentChanged();
  const std::optional<Spot>& pointed() const { return spot; }

  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

  static constexpr int margin = 14;

private:
  void drawOn(QPainter& painter);
  QImage image();
  void point(std::optional<Spot> at);

  std::vector<Grid> grids;
  std::optional<Spot> spot;
};

} // namespace gs::ui
