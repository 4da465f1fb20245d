#include "figures/performance_figure.h"

#include "style/strings.h"

namespace gs::ui {
namespace {

struct LogAxis {
  double least, most;
  double from, to; ///< in pixels

  double operator()(double value) const {
    return std::lerp(from, to, std::log(value / least) / std::log(most / least));
  }
  /// Powers of ten, and their multiples by 2 and 5 where there is room.
  std::vector<double> ticks() const {
    constexpr double roomyDecade = 130;
    bool roomy = std::abs((*this)(10 * least) - from) > roomyDecade;
    std::vector<double> values;
    for (int exponent = std::floor(std::log10(least)); exponent <= std::log10(most); ++exponent)
      for (int factor : {1, 2, 5})
        if (double value = factor * std::pow(10.0, exponent);
            (roomy || factor == 1) && value >= least && value <= most)
          values.push_back(value);
    return values;
  }
};

} // namespace

void drawRoofline(Canvas& canvas, QRectF area, const Estimate& estimate, const Device& device,
                  std::optional<double> measuredMicroseconds) {
  canvas.heading(area, "Roofline", qformat("of {}: TFLOP/s against FLOP per byte", device.label));

  auto tflopsAt = [&](double microseconds) { return estimate.flops / microseconds / 1e6; };
  double peak = estimate.peakTflops, perIntensity = device.bandwidthGbPerS / 1e3;
  double ridge = peak / perIntensity, intensity = estimate.flops / estimate.memoryBytes;
  double expected = tflopsAt(estimate.microseconds);
  double measured = tflopsAt(measuredMicroseconds.value_or(estimate.microseconds));
  if (!std::isnormal(ridge * intensity * expected * measured))
    return;
  QRectF plot = area.adjusted(40, 26, -12, -18);
  LogAxis x{std::min(intensity / 2, ridge / 20), std::max(intensity * 2, ridge * 12), plot.left(),
            plot.right()};
  LogAxis y{std::min({expected / 2.5, measured / 2.5, peak / 20}), std::max(peak, measured) * 1.8,
            plot.bottom(), plot.top()};

  double start = std::max(x.least, y.least / perIntensity);
  QPolygonF roof(
      {{x(start), y(start * perIntensity)}, {x(ridge), y(peak)}, {plot.right(), y(peak)}});
  QPainter& painter = canvas.painter;
  painter.setPen(Qt::NoPen);
  painter.setBrush(tint(Tone::Accent, 0.07));
  painter.drawPolygon(QPolygonF(roof) << plot.bottomRight() << QPointF(x(start), plot.bottom()));
  for (double tick : x.ticks()) {
    double at = x(tick);
    canvas.line({at, plot.top()}, {at, plot.bottom()}, tint(Tone::Border, 0.7));
    canvas.text({at - 30, plot.bottom() + 3, 60, 14}, qformat("{:g}", tick), smallInk,
                Qt::AlignHCenter);
  }
  for (double tick : y.ticks()) {
    double at = y(tick);
    canvas.line({plot.left(), at}, {plot.right(), at}, tint(Tone::Border, 0.7));
    canvas.text({plot.left() - 56, at - 7, 50, 14}, qformat("{:g}", tick), smallInk,
                Qt::AlignRight);
  }
  painter.setPen(QPen(color(Tone::Accent), 2));
  painter.drawPolyline(roof);
  Ink roofInk{Tone::Accent, 11, QFont::Medium};
  canvas.text({plot.left(), y(peak) - 17, plot.width() - 4, 14},
              qformat("peak {:.0f} TFLOP/s", peak), roofInk, Qt::AlignRight);
  QLineF slope(roof[0], roof[1]);
  painter.save();
  painter.translate(slope.center());
  painter.rotate(-slope.angle());
  canvas.text({-60, -18, 120, 14}, qformat("{:.0f} GB/s", device.bandwidthGbPerS), roofInk,
              Qt::AlignHCenter);
  painter.restore();

  auto mark = [&](double tflops, bool isEstimate) {
    QPointF at(x(intensity), y(tflops));
    Tone tone = isEstimate ? Tone::Estimate : Tone::Good;
    painter.setPen(QPen(color(tone), 1.6, isEstimate ? Qt::DotLine : Qt::SolidLine));
    painter.setBrush(color(isEstimate ? Tone::Surface : tone));
    painter.drawEllipse(at, 5.5, 5.5);
    QString words = qformat("{}{:.4g} TFLOP/s {}", isEstimate ? "≈ " : "",
                            tflops >= 100 ? std::round(tflops) : std::round(tflops * 100) / 100,
                            isEstimate ? "estimated" : "measured");
    Ink ink{tone, 12, QFont::Medium};
    double width = widthOf(words, ink);
    bool lower = measuredMicroseconds && isEstimate == (expected < measured) &&
                 std::abs(y(expected) - y(measured)) < 16;
    canvas.text({std::clamp(at.x() - 6, plot.left(), std::max(plot.left(), plot.right() - width)),
                 at.y() + (lower ? 22 : 8), width, 16},
                words, ink);
  };
  mark(expected, true);
  if (measuredMicroseconds)
    mark(measured, false);
}

} // namespace gs::ui
