#pragma once

#include "style/theme.h"

#include <QPainter>

namespace gs::ui {

/// How a piece of text looks.
struct Ink {
  Tone tone = Tone::Text;
  int pixels = 12;
  QFont::Weight weight = QFont::Normal;
};
constexpr Ink titleInk{Tone::Text, 13, QFont::DemiBold}, captionInk{Tone::Muted, 12},
    smallInk{Tone::Muted, 11};

/// The few marks that figures are made of, for the screen, SVG and PNG alike.
class Canvas {
public:
  explicit Canvas(QPainter& painter) : painter(painter) {}

  /// One line, vertically centred and elided. Returns its width.
  double text(QRectF box, const QString& text, Ink ink = {}, Qt::Alignment align = Qt::AlignLeft);
  /// The first line of an area, with a caption after its title.
  void heading(QRectF area, const QString& title, const QString& caption, Tone tone = Tone::Text);
  /// Wrapped, from the top of the box.
  void paragraph(QRectF box, const QString& text, Ink ink = {},
                 Qt::Alignment align = Qt::AlignLeft);
  /// A dashed outline says that the figure in it is an estimate, or that the box is not used.
  void box(QRectF box, const QColor& fill, const QColor& outline = Qt::transparent,
           Qt::PenStyle style = Qt::SolidLine, double radius = 5);
  void line(QPointF from, QPointF to, const QColor& color, double width = 1,
            Qt::PenStyle style = Qt::SolidLine);
  void arrow(QPointF from, QPointF to, const QColor& color);
  void hatch(QRectF box, const QColor& color);
  /// A swatch with its meaning. Returns the width of both.
  double key(QPointF leftMiddle, const QColor& fill, const QString& meaning);
  /// One rectangle per pixel of the image.
  void cells(QRectF box, const QImage& image);

  QPainter& painter;
};

double widthOf(const QString& text, Ink ink);
double heightOf(const QString& text, Ink ink, double width);

} // namespace gs::ui
