#include "figures/banks_figure.h"

#include "style/strings.h"

#include <set>

namespace gs::ui {
namespace {

constexpr double labelWidth = 104, columnGap = 22, headerHeight = 24, captionHeight = 19;
constexpr double rowGap = 10, legendHeight = 20, leastRowHeight = 5, mostRowHeight = 18;

QColor heat(int words) {
  if (words <= 1)
    return words ? tint(Tone::Good, 0.3) : color(Tone::Raised);
  return tint(Tone::Bad, std::min(0.25 + 0.16 * std::log2(words), 0.8));
}

} // namespace

QString nameOf(Swizzle swizzle) {
  return qs(Settings{.swizzle = swizzle}.assignments().front());
}

BankMap::BankMap(const SharedAccess& access, const BankModel& model) {
  const BankModel::Rule& rule = model.rule(access.bytesPerLane, access.direction);
  banks = rule.banks;
  const std::vector<int64_t>& addresses = access.laneAddresses;
  for (std::vector<int>& lanes : rule.groupsOf(addresses.size())) {
    std::ranges::sort(lanes);
    Group group{std::vector<std::vector<int>>(banks), std::vector<int>(banks)};
    std::set<int64_t> touched;
    for (int lane : lanes) {
      if (addresses[lane] == inactiveLane)
        continue;
      for (int byte = 0; byte < access.bytesPerLane; byte += BankModel::bankBytes) {
        int64_t word = (addresses[lane] + byte) / BankModel::bankBytes;
        group.lanes[word % banks].push_back(lane);
        group.words[word % banks] += touched.insert(word).second;
      }
    }
    groups.push_back(std::move(group));
  }
}

void BanksFigure::present(const Insight& insight) {
  const auto& [own, other] = insight.swizzles;
  const BankModel& model = insight.arch().banks;
  titles = {nameOf(own.swizzle), nameOf(other.swizzle)};
  rows.clear();
  for (size_t i = 0; i < std::min(own.accesses.size(), other.accesses.size()); ++i)
    rows.push_back({Access{own.accesses[i], {own.accesses[i], model}},
                    Access{other.accesses[i], {other.accesses[i], model}}});
  contentChanged();
}

double BanksFigure::heightWith(double rowHeight) const {
  double height = headerHeight + legendHeight;
  for (const auto& [own, other] : rows)
    height += captionHeight + rowGap +
              rowHeight * std::max(own.map.groups.size(), other.map.groups.size());
  return height;
}

int BanksFigure::leastHeight(int) const {
  return heightWith(leastRowHeight) + 2 * margin;
}

Figure::Grid BanksFigure::drawAccess(Canvas& canvas, const Access& shown, QRectF area,
                                     double rowHeight) const {
  const BankMap& map = shown.map;
  int groups = map.groups.size(), ways = 1;
  Grid grid{{area.left(), area.top() + captionHeight,
             std::floor(area.width() / map.banks) * map.banks, rowHeight * groups},
            groups,
            map.banks};
  for (int row = 0; row < groups; ++row)
    for (int bank = 0; bank < map.banks; ++bank) {
      int words = map.groups[row].words[bank];
      QRectF cell = grid.cell(row, bank).adjusted(0, 0, -1, -1);
      ways = std::max(ways, words);
      canvas.painter.fillRect(cell, heat(words));
      if (words > 1 && std::min(cell.width(), cell.height()) >= 9)
        canvas.text(cell.adjusted(-3, 0, 3, 0), QString::number(words), {Tone::Text, 9},
                    Qt::AlignHCenter);
    }
  int extra = shown.access.conflictCycles;
  canvas.text({area.left(), area.top(), area.width(), 16},
              extra ? qformat("{}-way conflict: {} each, {} per subgroup and tile", ways,
                              counted(extra, "extra cycle"), extra * shown.access.count)
                    : "No conflict",
              {extra ? Tone::Bad : Tone::Good});
  return grid;
}

std::vector<Figure::Grid> BanksFigure::draw(Canvas& canvas, QRectF area) const {
  double rowHeight = mostRowHeight;
  while (rowHeight > leastRowHeight && heightWith(rowHeight) > area.height())
    --rowHeight;
  double width = (area.width() - labelWidth - columnGap) / 2, y = area.top();
  auto left = [&](int side) {
    return std::round(area.left() + labelWidth + side * (width + columnGap));
  };
  for (int side : {0, 1})
    canvas.heading({left(side), y, width, 0}, titles[side],
                   side ? "the same tiles, for comparison" : "this config");
  y += headerHeight;

  std::vector<Grid> grids;
  for (const std::array<Access, 2>& row : rows) {
    const SharedAccess& access = row[0].access;
    canvas.text({area.left(), y, labelWidth, 16},
                qformat("{} {}", access.direction == Direction::Read ? "Read" : "Write",
                        "ABC"[access.operand]),
                {operandTone(access.operand), 13, QFont::DemiBold});
    canvas.text({area.left(), y + captionHeight - 2, labelWidth, 14},
                qformat("{} bits per lane", 8 * access.bytesPerLane), smallInk);
    double bottom = y;
    for (int side : {0, 1}) {
      grids.push_back(drawAccess(canvas, row[side], {left(side), y, width, 0}, rowHeight));
      bottom = std::max(bottom, grids.back().area.bottom());
    }
    y = bottom + rowGap;
  }
  QPointF at(left(0), y + legendHeight / 2);
  for (auto [words, meaning] :
       {std::pair{0, "idle"}, {1, "one word"}, {2, "2 words"}, {4, "4"}, {8, "8 or more"}})
    at.rx() += canvas.key(at, heat(words), meaning);
  canvas.text({at.x(), y, area.right() - at.x(), legendHeight},
              "Across: banks. Down: the groups of lanes that are served together.", captionInk);
  return grids;
}

QString BanksFigure::describe(Spot spot) const {
  const BankMap::Group& group = rows[spot.grid / 2][spot.grid % 2].map.groups[spot.row];
  const std::vector<int>& lanes = group.lanes[spot.column];
  if (lanes.empty())
    return qformat("Bank {} is idle", spot.column);
  return qformat("Bank {}: {} for lane{} {}", spot.column,
                 counted(group.words[spot.column], "word"), lanes.size() > 1 ? "s" : "",
                 fmt::join(lanes, ", "));
}

} // namespace gs::ui
