#include "figures/headline.h"

namespace gs::ui {

void drawHeadlines(Canvas& canvas, QRectF area, const std::vector<Headline>& headlines) {
  constexpr double gap = 8;
  double pitch = (area.width() + gap) / headlines.size();
  QRectF box(area.left(), area.top(), pitch - gap, headlineHeight);
  for (const Headline& each : headlines) {
    if (each.tone == Tone::Estimate)
      canvas.box(box, color(Tone::Surface), tint(each.tone, 0.7), Qt::DashLine);
    else
      canvas.box(box, color(Tone::Raised), color(Tone::Border));
    QRectF inside = box.adjusted(10, 6, -6, 0);
    auto line = [&](double top, double height) {
      return QRectF(inside.left(), inside.top() + top, inside.width(), height);
    };
    canvas.text(line(0, 15), each.name, smallInk);
    canvas.text(line(15, 24), each.value, {each.tone, 18, QFont::DemiBold});
    canvas.text(line(39, 15), each.note, smallInk);
    box.translate(pitch, 0);
  }
}

} // namespace gs::ui
