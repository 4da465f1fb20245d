#include "figures/candidates_figure.h"

#include "driver/analysis_summary.h"
#include "style/strings.h"

#include <QMouseEvent>

namespace gs::ui {
namespace {

constexpr double pointPixels = 10, linePixels = 16, labelWidth = 44;

QRectF around(QPointF centre, double side) {
  return {centre - QPointF(side, side) / 2, QSizeF(side, side)};
}

} // namespace

void CandidatesFigure::Axis::fit(std::span<const TunedCandidate> candidates) {
  low = INFINITY, high = 0;
  for (const TunedCandidate& one : candidates)
    low = std::min(low, value(one)), high = std::max(high, value(one));
  // About four round steps; equal values get some room around them.
  double rough = std::max({high - low, high / 50, 1e-3}) / 3;
  double decade = std::pow(10, std::floor(std::log10(rough)));
  step = decade * (rough > 5 * decade ? 10 : rough > 2 * decade ? 5 : 2);
  low = std::max(0.0, std::floor(low / step - 0.1) * step);
  high = std::ceil(high / step + 0.1) * step;
}

void CandidatesFigure::present(std::shared_ptr<const Tuning> shown, int used) {
  tuning = std::move(shown);
  inUse = used;
  Axis estimate{"Estimated time, µs", &TunedCandidate::estimatedUs};
  if (!tuning->gpu.empty()) {
    up = {"Measured time, µs", [](const TunedCandidate& one) { return *one.measuredUs; }};
    across = estimate;
  } else if (std::ranges::all_of(usable(), [](auto& one) { return one.registers.has_value(); })) {
    up = estimate;
    across = {"Registers per lane", [](const TunedCandidate& one) { return *one.registers; }};
  } else {
    up = estimate;
    across = {"Shared memory, KiB",
              [](const TunedCandidate& one) { return one.sharedBytes / 1024.0; }};
  }
  if (!usable().empty()) {
    up.fit(usable());
    across.fit(usable());
  }
  contentChanged();
}

std::span<const TunedCandidate> CandidatesFigure::usable() const {
  if (!tuning)
    return {};
  const std::vector<TunedCandidate>& all = tuning->candidates;
  return {all.begin(), std::ranges::find_if(all, [](auto& one) { return !one.failure.empty(); })};
}

QRectF CandidatesFigure::plotArea() const {
  return QRectF(rect()).adjusted(margin + labelWidth, margin + 2 * linePixels, -2 * margin,
                                 -margin - 2.4 * linePixels);
}

QPointF CandidatesFigure::positionOf(int candidate) const {
  QRectF plot = plotArea();
  const TunedCandidate& one = usable()[candidate];
  return plot.bottomLeft() + QPointF(across.fraction(across.value(one)) * plot.width(),
                                     -up.fraction(up.value(one)) * plot.height());
}

void CandidatesFigure::drawAxes(Canvas& canvas, QRectF area) const {
  QRectF plot = plotArea();
  canvas.text({area.topLeft(), QSizeF(area.width(), linePixels)}, up.title, titleInk);
  canvas.text({plot.left(), area.bottom() - linePixels, plot.width(), linePixels}, across.title,
              captionInk, Qt::AlignHCenter);
  for (int i = 0; up.low + (i - 0.5) * up.step < up.high; ++i) {
    double value = up.low + i * up.step, y = plot.bottom() - up.fraction(value) * plot.height();
    canvas.line({plot.left(), y}, {plot.right(), y}, tint(Tone::Border, 0.7));
    canvas.text({area.left(), y - linePixels / 2, labelWidth - 6, linePixels},
                qformat("{:g}", value), smallInk, Qt::AlignRight);
  }
  for (int i = 0; across.low + (i - 0.5) * across.step < across.high; ++i) {
    double value = across.low + i * across.step;
    double x = plot.left() + across.fraction(value) * plot.width();
    canvas.line({x, plot.top()}, {x, plot.bottom()}, tint(Tone::Border, 0.7));
    canvas.text({x - labelWidth / 2, plot.bottom() + 3, labelWidth, linePixels},
                qformat("{:g}", value), smallInk, Qt::AlignHCenter);
  }
}

std::vector<Figure::Grid> CandidatesFigure::draw(Canvas& canvas, QRectF area) const {
  std::span<const TunedCandidate> candidates = usable();
  if (candidates.empty())
    return {};
  drawAxes(canvas, area);
  std::vector<Grid> grids(candidates.size());
  // The best is drawn last, on top, as it is also the first to be pointed at.
  for (int i = static_cast<int>(candidates.size()) - 1; i >= 0; --i) {
    const TunedCandidate& one = candidates[i];
    Tone tone = one.measuredUs ? Tone::Good : Tone::Estimate;
    grids[i].area = around(positionOf(i), pointPixels);
    canvas.box(grids[i].area, tint(tone, one.measuredUs ? 0.8 : 0.3), color(tone), Qt::SolidLine,
               pointPixels / 2);
  }
  if (inUse >= 0 && inUse < std::ssize(candidates)) {
    QPointF at = positionOf(inUse);
    canvas.box(around(at, 2 * pointPixels), Qt::transparent, color(Tone::Accent), Qt::SolidLine,
               pointPixels);
    canvas.text(
        {at.x() - labelWidth / 2, at.y() - pointPixels - linePixels, labelWidth, linePixels},
        "in use", {Tone::Accent, 11}, Qt::AlignHCenter);
  }
  return grids;
}

QString CandidatesFigure::describe(Spot spot) const {
  const Config& config = usable()[spot.grid].config;
  return qformat("{}. {} {}", spot.grid + 1, shortName(config.intrinsic), describeConfig(config));
}

void CandidatesFigure::mousePressEvent(QMouseEvent* event) {
  mouseMoveEvent(event);
  if (pointed() && event->button() == Qt::LeftButton)
    Q_EMIT chosen(pointed()->grid);
}

void CandidatesFigure::keyPressEvent(QKeyEvent* event) {
  if (pointed() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
    Q_EMIT chosen(pointed()->grid);
  else
    Figure::keyPressEvent(event);
}

} // namespace gs::ui
