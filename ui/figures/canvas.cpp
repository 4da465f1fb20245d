#include "figures/canvas.h"

#include <QPaintEngine>

namespace gs::ui {
namespace {

QFont fontOf(Ink ink) {
  return textFont(ink.pixels, ink.weight);
}

} // namespace

double widthOf(const QString& text, Ink ink) {
  return QFontMetricsF(fontOf(ink)).horizontalAdvance(text);
}

double heightOf(const QString& text, Ink ink, double width) {
  return QFontMetricsF(fontOf(ink)).boundingRect({0, 0, width, 0}, Qt::TextWordWrap, text).height();
}

double Canvas::text(QRectF box, const QString& text, Ink ink, Qt::Alignment align) {
  QFontMetricsF metrics(fontOf(ink));
  QString shown = metrics.elidedText(text, Qt::ElideRight, box.width() + 1);
  painter.setFont(fontOf(ink));
  painter.setPen(color(ink.tone));
  painter.drawText(box, align | Qt::AlignVCenter | Qt::TextDontClip | Qt::TextSingleLine, shown);
  return metrics.horizontalAdvance(shown);
}

void Canvas::heading(QRectF area, const QString& title, const QString& caption, Tone tone) {
  area.setHeight(16);
  area.adjust(text(area, title, {tone, titleInk.pixels, titleInk.weight}) + 8, 0, 0, 0);
  text(area, caption, captionInk);
}

void Canvas::paragraph(QRectF box, const QString& text, Ink ink, Qt::Alignment align) {
  painter.setFont(fontOf(ink));
  painter.setPen(color(ink.tone));
  painter.drawText(box, align | Qt::TextWordWrap | Qt::TextDontClip, text);
}

void Canvas::box(QRectF box, const QColor& fill, const QColor& outline, Qt::PenStyle style,
                 double radius) {
  painter.setBrush(fill.alpha() ? QBrush(fill) : Qt::NoBrush);
  painter.setPen(QPen(outline, 1, outline.alpha() ? style : Qt::NoPen));
  QRectF crisp = box.toRect();
  painter.drawRoundedRect(outline.alpha() ? crisp.adjusted(0.5, 0.5, -0.5, -0.5) : crisp, radius,
                          radius);
}

void Canvas::line(QPointF from, QPointF to, const QColor& color, double width, Qt::PenStyle style) {
  painter.setPen(QPen(color, width, style, Qt::FlatCap));
  QPointF half(0.5, 0.5);
  painter.drawLine(QPointF(from.toPoint()) + half, QPointF(to.toPoint()) + half);
}

void Canvas::arrow(QPointF from, QPointF to, const QColor& color) {
  QPointF along = QLineF(from, to).unitVector().p2() - from, across(along.y(), -along.x());
  QPointF tip = QPointF(to.toPoint()) + QPointF(0.5, 0.5), base = tip - 8 * along;
  line(from, to - 6 * along, color, 1.5);
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  painter.drawPolygon(QPolygonF({tip, base + 4 * across, base - 4 * across}));
}

void Canvas::hatch(QRectF box, const QColor& color) {
  constexpr double step = 7;
  painter.setPen(color);
  // Cut to the box here, since Qt's SVG writer ignores clipping.
  for (int i = std::ceil((box.left() + box.top()) / step); i * step < box.right() + box.bottom();
       ++i) {
    double sum = i * step;
    double left = std::max(box.left(), sum - box.bottom());
    double right = std::min(box.right(), sum - box.top());
    painter.drawLine(QPointF(left, sum - left), QPointF(right, sum - right));
  }
}

double Canvas::key(QPointF leftMiddle, const QColor& fill, const QString& meaning) {
  box({leftMiddle + QPointF(0, -5), QSizeF(10, 10)}, fill, Qt::transparent, Qt::SolidLine, 2);
  return 30 + text({leftMiddle + QPointF(15, -9), QSizeF(400, 18)}, meaning, captionInk);
}

void Canvas::cells(QRectF box, const QImage& image) {
  if (painter.paintEngine()->type() != QPaintEngine::SVG)
    return painter.drawImage(box, image);
  // A viewer would blur an embedded image.
  double width = box.width() / image.width(), height = box.height() / image.height();
  for (int y = 0; y < image.height(); ++y)
    for (int x = 0, end = 0; x < image.width(); x = end) {
      while (end < image.width() && image.pixel(end, y) == image.pixel(x, y))
        ++end;
      painter.fillRect(
          QRectF(box.left() + x * width, box.top() + y * height, (end - x) * width, height),
          image.pixelColor(x, y));
    }
}

} // namespace gs::ui
