#include "figures/figure.h"

#include "document/workspace.h"
#include "style/strings.h"
#include "widgets/file_dialogs.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QSvgGenerator>

namespace gs::ui {

QRectF Figure::Grid::cell(int row, int column) const {
  QSizeF size(area.width() / columns, area.height() / rows);
  return {area.topLeft() + QPointF(column * size.width(), row * size.height()), size};
}

Figure::Figure(const QString& name) {
  setAccessibleName(name);
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  policy.setHeightForWidth(true);
  setSizePolicy(policy);
}

void Figure::contentChanged() {
  point(std::nullopt);
  grids.clear();
  updateGeometry();
  update();
}

void Figure::drawOn(QPainter& painter) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(rect(), color(Tone::Surface));
  Canvas canvas(painter);
  grids = draw(canvas, QRectF(rect()).adjusted(margin, margin, -margin, -margin));
}

void Figure::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  drawOn(painter);
  if (spot && spot->grid < grids.size())
    Canvas(painter).box(grids[spot->grid].cell(spot->row, spot->column).adjusted(-1, -1, 1, 1),
                        Qt::transparent, color(Tone::Text), Qt::SolidLine, 1);
}

QImage Figure::image() {
  QImage picture(size() * 2, QImage::Format_RGB32);
  picture.setDevicePixelRatio(2);
  QPainter painter(&picture);
  drawOn(painter);
  return picture;
}

void Figure::save(const QString& path) {
  point(std::nullopt);
  QBuffer bytes;
  if (path.endsWith(".svg", Qt::CaseInsensitive)) {
    QSvgGenerator svg;
    svg.setOutputDevice(&bytes);
    svg.setSize(size());
    svg.setViewBox(rect());
    svg.setResolution(logicalDpiX());
    svg.setTitle(accessibleName());
    QPainter painter(&svg);
    drawOn(painter);
  } else {
    image().save(&bytes, "PNG");
  }
  writeAtomically(path, {bytes.data().constData(), static_cast<size_t>(bytes.data().size())});
}

void Figure::saveInteractively() {
  saveWithDialog(this, "Save Figure", accessibleName().toLower().replace(' ', '_'),
                 {{"SVG drawing", "svg"}, {"PNG image", "png"}},
                 [this](const QString& path) { save(path); });
}

void Figure::contextMenuEvent(QContextMenuEvent* event) {
  QMenu menu(this);
  menu.addAction("Save as SVG or PNG…", this, &Figure::saveInteractively);
  menu.addAction("Copy", this, [this] { QGuiApplication::clipboard()->setImage(image()); });
  menu.exec(event->globalPos());
}

void Figure::point(std::optional<Spot> at) {
  if (std::exchange(spot, at) == at)
    return;
  Q_EMIT pointedAt(spot ? describe(*spot) : QString());
  update();
}

void Figure::mouseMoveEvent(QMouseEvent* event) {
  for (int index = 0; index < std::ssize(grids); ++index) {
    const Grid& grid = grids[index];
    QPointF inside = event->position() - grid.area.topLeft();
    int row = std::floor(inside.y() / grid.area.height() * grid.rows);
    int column = std::floor(inside.x() / grid.area.width() * grid.columns);
    if (row >= 0 && row < grid.rows && column >= 0 && column < grid.columns)
      return point(Spot{index, row, column});
  }
  point(std::nullopt);
}

void Figure::leaveEvent(QEvent*) {
  point(std::nullopt);
}

void Figure::keyPressEvent(QKeyEvent* event) {
  int key = event->key();
  int down = (key == Qt::Key_Down) - (key == Qt::Key_Up);
  int right = (key == Qt::Key_Right) - (key == Qt::Key_Left);
  if (grids.empty() || (!down && !right && key != Qt::Key_Space))
    return QWidget::keyPressEvent(event);
  if (!spot)
    return point(Spot{});
  int index = (spot->grid + (key == Qt::Key_Space)) % grids.size();
  point(Spot{index, std::clamp(spot->row + down, 0, grids[index].rows - 1),
             std::clamp(spot->column + right, 0, grids[index].columns - 1)});
}

} // namespace gs::ui
