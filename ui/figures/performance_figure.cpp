#include "figures/performance_figure.h"

#include "figures/headline.h"
#include "style/strings.h"
#include "support/text.h"

namespace gs::ui {
namespace {

constexpr double titleHeight = 22, nameWidth = 128, numberWidth = 34, tallestBar = 32;
constexpr int occupancyBars = 3, loopBars = 9;

struct Bar {
  QString name;
  int count = 0;
  Tone tone = Tone::Muted;
};

/// A title, then a bar for each count.
void drawBars(Canvas& canvas, QRectF area, const QString& title, const QString& caption,
              const std::vector<Bar>& bars) {
  canvas.heading(area, title, caption);
  if (bars.empty())
    return;
  double pitch = std::min(tallestBar, (area.height() - titleHeight) / bars.size()),
         y = area.top() + titleHeight;
  double perCount = (area.width() - nameWidth - numberWidth) /
                    std::max(1, std::ranges::max(bars, {}, &Bar::count).count);
  for (const Bar& bar : bars) {
    canvas.text({area.left(), y, nameWidth, pitch}, bar.name, captionInk);
    double length = bar.count ? std::max(2.0, bar.count * perCount) : 0;
    QRectF shape(area.left() + nameWidth, y + pitch * 0.2, length, pitch * 0.6);
    if (bar.tone == Tone::Estimate)
      canvas.box(shape, tint(bar.tone, 0.12), color(bar.tone), Qt::DashLine, 2);
    else
      canvas.box(shape, tint(bar.tone, bar.tone == Tone::Muted ? 0.35 : 0.75), Qt::transparent,
                 Qt::SolidLine, 2);
    canvas.text({shape.right() + (length ? 6 : 0), y, numberWidth + 10, pitch},
                (bar.tone == Tone::Estimate ? "≈ " : "") + QString::number(bar.count));
    y += pitch;
  }
}

} // namespace

void PerformanceFigure::present(Content shown) {
  content = std::move(shown);
  contentChanged();
}

void PerformanceFigure::drawHeadlines(Canvas& canvas, QRectF area) const {
  const Estimate& estimate = content.insight->cell.plan->estimate;
  const Architecture& arch = content.insight->arch();
  const std::optional<KernelResources>& kernel = content.kernel;
  std::vector<Headline> headlines;
  if (content.measuredMicroseconds)
    headlines.push_back(
        {"Measured time", timeText(*content.measuredMicroseconds), "on a GPU", Tone::Good});
  headlines.push_back({estimate.assumesSizes ? "Estimate, for large sizes" : "Estimated time",
                       "≈ " + timeText(estimate.microseconds), "bound: " + qs(estimate.bottleneck),
                       Tone::Estimate});
  headlines.push_back({"Compute units busy", qformat("≈ {:.0f}%", 100 * estimate.busyFraction),
                       qformat("of {}", content.insight->column.setup.target.device->computeUnits),
                       Tone::Estimate});
  QString limit = qformat("of {} per lane", arch.registers.perLane);
  if (kernel && kernel->registers)
    headlines.push_back({"Registers", QString::number(*kernel->registers), limit});
  else
    headlines.push_back(
        {"Registers", qformat("≈ {}", estimate.registersPerLane), limit, Tone::Estimate});
  if (kernel && kernel->spills)
    headlines.push_back({"Spills", QString::number(*kernel->spills), "registers",
                         *kernel->spills ? Tone::Bad : Tone::Text});
  else
    headlines.push_back({"Spills", "–", kernel ? "needs the vendor's assembler" : "", Tone::Muted});
  headlines.push_back({"Shared memory",
                       qs(formatBytes(kernel ? kernel->sharedBytes : estimate.sharedBytes)),
                       "of " + qs(formatBytes(arch.sharedBytes))});
  ui::drawHeadlines(canvas, area, headlines);
}

void PerformanceFigure::drawOccupancy(Canvas& canvas, QRectF area) const {
  const Insight& insight = *content.insight;
  const Estimate& estimate = insight.cell.plan->estimate;
  const std::optional<KernelResources>& kernel = content.kernel;
  bool known = kernel && kernel->registers;
  int registers = known ? *kernel->registers : estimate.registersPerLane;
  int64_t shared = kernel ? kernel->sharedBytes : estimate.sharedBytes;
  const Occupancy& occupancy = kernel ? kernel->occupancy : estimate.occupancy;

  // What each resource would allow if the others cost nothing.
  auto allowed = [&](std::string_view name, int registersPerLane, int64_t sharedBytes) {
    return Bar{qs(name),
               occupancyOf(insight.arch(), insight.config(), registersPerLane, sharedBytes)
                   .workgroupsPerUnit,
               name == occupancy.limiter ? Tone::Accent : Tone::Muted};
  };
  std::vector<Bar> bars = {allowed("registers", registers, 0), allowed("shared memory", 1, shared),
                           allowed("subgroup slots", 1, 0)};
  if (!known)
    bars[0].tone = Tone::Estimate;
  // The grid has one workgroup per unit, whatever the resources would allow.
  if (insight.config().copy == CopyKind::Tma)
    bars = {{"persistent grid", occupancy.workgroupsPerUnit}};
  drawBars(canvas, area,
           qformat("Occupancy {}{:.0f}%", known ? "" : "≈ ", 100 * occupancy.fraction),
           qformat("{} per unit, limited by {}", counted(occupancy.workgroupsPerUnit, "workgroup"),
                   occupancy.limiter),
           bars);
}

void PerformanceFigure::drawMainLoop(Canvas& canvas, QRectF area) const {
  if (!content.kernel || !content.kernel->mainLoop) {
    drawBars(canvas, area, "Main loop", {}, {});
    return canvas.paragraph(
        area.adjusted(0, titleHeight, 0, 0),
        content.kernel ? "The assembly has no loop over K." : content.whyNoKernel, captionInk);
  }
  const LoopMix& mix = *content.kernel->mainLoop;
  drawBars(canvas, area, "Main loop", "instructions of one trip, counted in the assembly",
           {{"matrix", mix.matrix, Tone::Good},
            {"shared reads", mix.sharedReads, Tone::Info},
            {"shared writes", mix.sharedWrites, Tone::Info},
            {"global loads", mix.globalLoads, Tone::Warning},
            {"barriers", mix.barriers},
            {"waits", mix.waits},
            {"other", mix.other},
            {"accumulator moves", mix.accumulatorMoves, Tone::Bad},
            {"spill accesses", mix.spillAccesses, Tone::Bad}});
}

std::vector<Figure::Grid> PerformanceFigure::draw(Canvas& canvas, QRectF area) const {
  if (!content.insight)
    return {};
  constexpr double gap = 14;
  drawHeadlines(canvas, area);
  area.adjust(0, headlineHeight + gap, 0, 0);
  double half = area.width() / 2 - gap;
  drawRoofline(canvas, {area.topLeft(), QSizeF(half, area.height())},
               content.insight->cell.plan->estimate, *content.insight->column.setup.target.device,
               content.measuredMicroseconds);
  double pitch =
      std::min(tallestBar, (area.height() - 2 * titleHeight - gap) / (occupancyBars + loopBars));
  QRectF occupancy(area.right() - half, area.top(), half, titleHeight + occupancyBars * pitch);
  drawOccupancy(canvas, occupancy);
  drawMainLoop(canvas,
               {occupancy.left(), occupancy.bottom() + gap, half, titleHeight + loopBars * pitch});
  return {};
}

} // namespace gs::ui
