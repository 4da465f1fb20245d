#include "figures/promotion_figure.h"

#include "plan/teams.h"
#include "style/strings.h"
#include "support/text.h"

namespace gs::ui {
namespace {

constexpr double budgetHeight = 54, stopHeight = 42, letterWidth = 26, wayGap = 12, mostGap = 80;

QString explanation(const Promotion& operand) {
  return sentence(operand.reason) + '\n' + typeset(operand.path);
}

double wayHeight(const Promotion& operand, double width) {
  return stopHeight + 6 + heightOf(explanation(operand), captionInk, width - letterWidth);
}

/// A place where an operand's elements stay for a while.
struct Stop {
  int slot = 0; ///< of four, from global memory to the fragments
  QString name, detail;
  QString toNext; ///< what moves them
};

/// Per lane and access.
QString bits(int count) {
  return qformat("{} bits", count);
}

std::vector<Stop> stopsOf(const Promotion& operand, const Insight& insight) {
  const Problem& problem = insight.problem();
  const Config& config = insight.config();
  bool isResult = operand.operand == 2;
  const Access& stored = isResult               ? problem.result
                         : operand.operand == 0 ? problem.a.sources.front()
                                                : problem.b.sources.front();
  const TileLayout& layout = insight.layouts.fragments[operand.operand];
  bool byEngine = operand.promoted && config.copy == CopyKind::Tma;
  bool readInPlace = !isResult && usesTeams(config);
  std::vector<Stop> stops = {
      {0, "Global memory",
       qformat("{}×{} {} per tile", layout.shape.row, layout.shape.col,
               nameOf(problem.storedType(stored))),
       byEngine ? qs(insight.arch().tileCopies.mnemonic) : bits(operand.globalBits)}};
  if (operand.promoted) {
    auto [outer, inner] = isResult ? std::pair{operand.sharedReadBits, operand.sharedWriteBits}
                                   : std::pair{operand.sharedWriteBits, operand.sharedReadBits};
    if (!byEngine && (isResult || config.copy == CopyKind::Registers))
      stops.push_back({1, "Registers", "in transit", bits(outer)});
    int64_t buffers = operand.bytes / std::max<int64_t>(operand.bytesPerStage, 1);
    stops.push_back(
        {2, "Shared memory",
         qformat("{} × {}", counted(buffers, "buffer"), formatBytes(operand.bytesPerStage)),
         readInPlace ? "whole tiles" : bits(inner)});
  }
  if (isResult)
    stops.push_back({3, "Accumulators", qformat("{} per lane", layout.registerCount())});
  else if (readInPlace)
    stops.push_back({3, "Matrix unit", qs(config.intrinsic->family)});
  else
    stops.push_back({3, "Fragments", "used by " + counted(operand.reuse, "subgroup")});
  return stops;
}

} // namespace

void PromotionFigure::present(std::shared_ptr<const Insight> shown) {
  insight = std::move(shown);
  contentChanged();
}

int PromotionFigure::leastHeight(int width) const {
  double height = budgetHeight + 2 * margin - wayGap;
  if (insight)
    for (const Promotion& operand : insight->promotion)
      height += wayHeight(operand, width - 2 * margin) + wayGap;
  return height;
}

void PromotionFigure::drawBudget(Canvas& canvas, QRectF area) const {
  int64_t limit = insight->arch().sharedBytes, used = insight->cell.plan->estimate.sharedBytes;
  canvas.heading(area, "Shared memory",
                 qformat("{} of the {} that a workgroup can have on {}", formatBytes(used),
                         formatBytes(limit), insight->column.setup.target.label()));
  QRectF track(area.left(), area.top() + 22, area.width(), 18);
  canvas.box(track, color(Tone::Raised), color(Tone::Border), Qt::SolidLine, 4);
  double x = track.left(), perByte = track.width() / limit;
  for (const Promotion& operand : insight->promotion) {
    // The result takes the operands' place after the main loop, where both would not add up.
    bool reuses = x + operand.bytes * perByte > track.left() + used * perByte + 1;
    QRectF lane = reuses ? track.adjusted(0, 20, 0, 6) : track;
    double at = reuses ? track.left() : x;
    Tone tone = operandTone(operand.operand);
    for (int64_t done = 0; operand.bytesPerStage > 0 && done < operand.bytes;
         done += operand.bytesPerStage) {
      QRectF piece(at + done * perByte, lane.top(), operand.bytesPerStage * perByte - 1,
                   lane.height());
      canvas.box(piece, tint(tone, 0.25), color(tone), Qt::SolidLine, 3);
      QString name = QChar("ABC"[operand.operand]);
      QString whole = name + ' ' + qs(formatBytes(operand.bytesPerStage));
      if (!reuses)
        canvas.text(piece, widthOf(whole, smallInk) + 6 < piece.width() ? whole : name,
                    {Tone::Text, 11}, Qt::AlignHCenter);
    }
    x += operand.bytes * perByte;
  }
}

void PromotionFigure::drawWay(Canvas& canvas, const Promotion& operand, QRectF area) const {
  Tone tone = operandTone(operand.operand);
  canvas.text({area.left(), area.top(), letterWidth, stopHeight}, QChar("ABC"[operand.operand]),
              {tone, 17, QFont::DemiBold});
  area.adjust(letterWidth, 0, 0, 0);
  double width = std::min(area.width() / 5.4, 200.0), pitch = (area.width() - width) / 3;
  auto boxOf = [&](const Stop& stop) {
    return QRectF(area.left() + stop.slot * pitch, area.top(), width, stopHeight);
  };
  std::vector<Stop> stops = stopsOf(operand, *insight);
  for (size_t i = 0; i < stops.size(); ++i) {
    QRectF box = boxOf(stops[i]);
    bool shared = stops[i].slot == 2;
    canvas.box(box, shared ? tint(tone, 0.14) : color(Tone::Raised),
               color(shared ? tone : Tone::Border));
    canvas.text(box.adjusted(4, 4, -4, -20), stops[i].name, {Tone::Text, 12, QFont::DemiBold},
                Qt::AlignHCenter);
    canvas.text(box.adjusted(4, 21, -4, -4), stops[i].detail, smallInk, Qt::AlignHCenter);
    if (i + 1 == stops.size())
      break;
    QPointF near(box.right() + 4, box.center().y() + 4);
    QPointF far(boxOf(stops[i + 1]).left() - 4, near.y());
    bool isResult = operand.operand == 2;
    canvas.arrow(isResult ? far : near, isResult ? near : far, color(tone));
    canvas.text({near - QPointF(4, 20), far + QPointF(4, -3)},
                stops[i].toNext + (operand.promoted ? "" : ", not promoted"),
                {tone, 11, QFont::Medium}, Qt::AlignHCenter);
  }
  canvas.paragraph(area.adjusted(0, stopHeight + 6, 0, 0), explanation(operand), captionInk);
}

std::vector<Figure::Grid> PromotionFigure::draw(Canvas& canvas, QRectF area) const {
  if (!insight)
    return {};
  drawBudget(canvas, area);
  double spare = std::clamp((height() - leastHeight(width())) / 3.0, 0.0, mostGap);
  double y = area.top() + budgetHeight;
  for (const Promotion& operand : insight->promotion) {
    y = std::round(y + spare);
    drawWay(canvas, operand, {area.left(), y, area.width(), wayHeight(operand, area.width())});
    y += wayHeight(operand, area.width()) + wayGap;
  }
  return {};
}

} // namespace gs::ui
