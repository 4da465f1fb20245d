#include "figures/run_figure.h"

#include "figures/headline.h"
#include "style/strings.h"

namespace gs::ui {
namespace {

QColor colorOf(float ratio) {
  if (ratio == ErrorMap::unchecked)
    return tint(Tone::Border, 0.6);
  return ratio > 1 ? color(Tone::Bad) : tint(Tone::Good, 0.3 + 0.5 * ratio);
}

std::vector<Headline> headlinesOf(const RunResult& result) {
  const Comparison& comparison = result.comparison;
  std::vector<Headline> headlines = {{"Largest error", qformat("{:.2g}", comparison.maxError),
                                      qformat("{:.2g} of its tolerance", comparison.maxRatio()),
                                      comparison.wrong ? Tone::Bad : Tone::Text}};
  if (result.microseconds) {
    headlines.push_back(
        {"Measured time", timeText(*result.microseconds), "on " + qs(result.device), Tone::Good});
    return headlines;
  }
  const sim::Counters& counters = result.counters;
  headlines.push_back({"Matrix instructions", grouped(counters.matrixInstructions),
                       "in " + counted(result.workgroupsRun, "workgroup")});
  headlines.push_back({"Bank conflicts", grouped(counters.bankConflicts()),
                       "extra cycles, simulated",
                       counters.bankConflicts() ? Tone::Warning : Tone::Text});
  return headlines;
}

} // namespace

void RunFigure::present(std::shared_ptr<const RunResult> shown) {
  result = std::move(shown);
  contentChanged();
}

std::vector<Figure::Grid> RunFigure::draw(Canvas& canvas, QRectF area) const {
  if (!result)
    return {};
  drawHeadlines(canvas, area, headlinesOf(*result));
  const ErrorMap& map = result->comparison.map;
  if (map.cells.empty())
    return {};
  area.adjust(0, headlineHeight + 12, 0, 0);
  canvas.heading(area, "Errors of C", qformat("{}×{}", map.elementRows, map.elementColumns));
  QPointF at(area.left(), area.bottom() - 6);
  for (auto [ratio, meaning] : {std::pair{0.0F, "exact"},
                                {1.0F, "near tolerance"},
                                {2.0F, "wrong"},
                                {ErrorMap::unchecked, "not checked"}})
    at.rx() += canvas.key(at, colorOf(ratio), meaning);

  QImage image(map.columns, map.rows, QImage::Format_RGB32);
  std::array<QRgb, 17> shades;
  for (size_t i = 0; i < shades.size(); ++i)
    shades[i] = colorOf(i / 16.0F).rgb();
  std::ranges::transform(map.cells, reinterpret_cast<QRgb*>(image.bits()), [&](float ratio) {
    return ratio >= 0 && ratio <= 1 ? shades[std::lround(ratio * 16)] : colorOf(ratio).rgb();
  });
  QRectF plot = area.adjusted(0, 22, 0, -22);
  canvas.cells(plot, image);
  Grid grid{plot, map.rows, map.columns};
  // A lone wrong cell may be smaller than a pixel.
  if (result->comparison.wrong <= ErrorMap::maxCells)
    for (int i = 0; i < std::ssize(map.cells); ++i)
      if (map.cells[i] > 1)
        canvas.box(grid.cell(i / map.columns, i % map.columns).adjusted(-3, -3, 3, 3),
                   Qt::transparent, color(Tone::Bad));
  return {grid};
}

QString RunFigure::describe(Spot spot) const {
  const ErrorMap& map = result->comparison.map;
  float ratio = map.cells[spot.row * map.columns + spot.column];
  return qformat("Near C[{}, {}]: {}", spot.row * map.elementRows / map.rows,
                 spot.column * map.elementColumns / map.columns,
                 ratio == ErrorMap::unchecked
                     ? "not checked"
                     : fmt::format("the worst error is {:.2g} of its tolerance", ratio));
}

} // namespace gs::ui
