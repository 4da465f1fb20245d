#include "figures/layout_figure.h"

#include "plan/teams.h"
#include "style/strings.h"

namespace gs::ui {
namespace {

constexpr std::array<std::array<Role, 2>, 3> axes = {
    {{Role::M, Role::K}, {Role::K, Role::N}, {Role::M, Role::N}}};
constexpr std::array axisNames = {"M×K", "K×N", "M×N"};
constexpr double gap = 36, titleHeight = 24, leastSlot = 130, largestCell = 44;

/// How much of the last tile along a dimension lies inside the problem.
int lastExtent(const Problem& problem, Role role, int tile) {
  std::optional<int64_t> size = problem.size(role).known();
  return size ? static_cast<int>((*size - 1) % tile) + 1 : tile;
}

} // namespace

QString LayoutFigure::whyNot(const Insight& insight, Level level) {
  if (level == Level::Instruction && !insight.config().intrinsic)
    return "This kernel uses no matrix instruction.";
  if (level == Level::Packed && !insight.layouts.packed)
    return "Operands are packed only with data_tiling=true.";
  return {};
}

LayoutFigure::Tile LayoutFigure::tileOf(int operand, const TileLayout& layout) {
  Tile tile{operand,
            layout.shape,
            layout.shape,
            layout.registerCount(),
            layout.unit.laneCount(),
            layout.unit.subgroupCount()};
  tile.holders.resize(layout.shape.row * layout.shape.col);
  // The layout is linear within its unit, so a register's part of a position is found once.
  std::vector<Coord> ofRegister;
  for (int reg = 0; reg < tile.registers; ++reg)
    ofRegister.push_back(layout.at(reg));
  for (int subgroup = 0; subgroup < tile.subgroups; ++subgroup)
    for (int lane = 0; lane < tile.lanes; ++lane) {
      Coord ofLane = layout.at(0, lane, subgroup);
      for (int reg = 0; reg < tile.registers; ++reg) {
        Coord at = ofRegister[reg] ^ ofLane;
        Holder& holder = tile.holders[at.row * tile.shape.col + at.col];
        if (holder.copies++ == 0)
          holder = {lane, reg, subgroup, 1};
      }
    }
  return tile;
}

LayoutFigure::Tile LayoutFigure::tileOf(int operand, const PackedOperand& packed) {
  Tile tile{operand, packed.shape, packed.shape, static_cast<int>(packed.order.size())};
  tile.holders.resize(packed.shape.row * packed.shape.col);
  for (int offset = 0; offset < tile.registers; ++offset) {
    Coord at = packed.order[offset];
    tile.holders[at.row * tile.shape.col + at.col] = {.lane = 0, .reg = offset, .copies = 1};
  }
  return tile;
}

void LayoutFigure::present(const Insight& insight, Level newLevel, Coloring newColoring,
                           std::optional<int> only) {
  level = newLevel;
  coloring = level == Level::Packed ? Coloring::Register : newColoring;
  tiles.clear();
  for (int operand = 0; operand < 3 && whyNot(insight, level).isEmpty(); ++operand) {
    if (only && operand != *only)
      continue;
    if (level == Level::Instruction) {
      tiles.push_back(tileOf(operand, insight.config().intrinsic->tile(operand)));
    } else if (level == Level::Packed) {
      tiles.push_back(tileOf(operand, (*insight.layouts.packed)[operand]));
    } else {
      tiles.push_back(tileOf(operand, insight.layouts.fragments[operand]));
    }
    Tile& tile = tiles.back();
    tile.staysInShared = operand < 2 && level != Level::Packed && usesTeams(insight.config());
    if (tile.staysInShared)
      std::ranges::fill(tile.holders, Holder());
    if (level == Level::LastWorkgroup)
      tile.inside = {lastExtent(insight.problem(), axes[operand][0], tile.shape.row),
                     lastExtent(insight.problem(), axes[operand][1], tile.shape.col)};
  }
  contentChanged();
}

int LayoutFigure::valueOf(const Holder& holder) const {
  return std::array{holder.lane, holder.reg, holder.subgroup}[static_cast<int>(coloring)];
}

int LayoutFigure::valueCount(const Tile& tile) const {
  return std::array{tile.lanes, tile.registers, tile.subgroups}[static_cast<int>(coloring)];
}

QImage LayoutFigure::picture(const Tile& tile) const {
  std::vector<QRgb> palette;
  for (int value = 0, count = valueCount(tile); value < count; ++value)
    palette.push_back(seriesColor(value, count).rgb());
  // All that the lane under the pointer holds stands out, in every operand.
  const Holder* chosen = pointed() && level != Level::Packed
                             ? &tiles[pointed()->grid].at(pointed()->row, pointed()->column)
                             : nullptr;
  QRgb lit = tint(Tone::Accent, 0.62).rgb(), blank = color(Tone::Raised).rgb();
  QImage image(tile.shape.col, tile.shape.row, QImage::Format_RGB32);
  auto* pixel = reinterpret_cast<QRgb*>(image.bits());
  for (const Holder& holder : tile.holders) {
    bool same = chosen && holder.lane == chosen->lane && holder.subgroup == chosen->subgroup;
    *pixel++ = !holder.copies ? blank : same ? lit : palette[valueOf(holder)];
  }
  return image;
}

void LayoutFigure::drawTile(Canvas& canvas, const Tile& tile, const Grid& grid) const {
  QRectF area = grid.area;
  canvas.cells(area, picture(tile));
  auto valueAt = [&](int row, int column) { return valueOf(tile.at(row, column)); };

  // Each block of equal values is outlined and, where there is room, named once.
  QSizeF cell = grid.cell(0, 0).size();
  int blockRows = 1, blockColumns = 1;
  while (blockRows < grid.rows && valueAt(blockRows, 0) == valueAt(0, 0))
    ++blockRows;
  while (blockColumns < grid.columns && valueAt(0, blockColumns) == valueAt(0, 0))
    ++blockColumns;
  QSizeF block(cell.width() * blockColumns, cell.height() * blockRows);
  if (std::min(block.width(), block.height()) >= 5) {
    for (int row = blockRows; row < grid.rows; row += blockRows)
      canvas.line(grid.cell(row, 0).topLeft(), grid.cell(row, grid.columns).topLeft(),
                  color(Tone::Surface));
    for (int column = blockColumns; column < grid.columns; column += blockColumns)
      canvas.line(grid.cell(0, column).topLeft(), grid.cell(grid.rows, column).topLeft(),
                  color(Tone::Surface));
  }
  int digits = QString::number(valueCount(tile) - 1).size();
  int pixels = std::min({12.0, block.height() - 1, (block.width() - 1) / (0.76 * digits)});
  if (pixels >= 6 && !tile.staysInShared) {
    canvas.painter.setFont(textFont(pixels));
    canvas.painter.setPen(color(Tone::Text));
    for (int row = 0; row < grid.rows; row += blockRows)
      for (int column = 0; column < grid.columns; column += blockColumns)
        canvas.painter.drawText(QRectF(grid.cell(row, column).topLeft() + QPointF(1, 1), block),
                                Qt::AlignCenter | Qt::TextDontClip,
                                QString::number(valueAt(row, column)));
  }

  QPointF corner = grid.cell(tile.inside.row, tile.inside.col).topLeft();
  QColor veil = color(Tone::Surface);
  veil.setAlphaF(0.75);
  for (QRectF padding :
       {QRectF(QPointF(corner.x(), area.top()), area.bottomRight()),
        QRectF(QPointF(area.left(), corner.y()), QPointF(corner.x(), area.bottom()))})
    if (padding.width() > 0.01 && padding.height() > 0.01) {
      canvas.painter.fillRect(padding, veil);
      canvas.hatch(padding, tint(Tone::Muted, 0.7));
    }
  canvas.box(area.adjusted(0, 0, 1, 1), Qt::transparent, color(Tone::Border), Qt::SolidLine, 0);
}

std::vector<Figure::Grid> LayoutFigure::draw(Canvas& canvas, QRectF area) const {
  auto slotOf = [](const Tile& tile, double cell) {
    return std::max(leastSlot, tile.shape.col * cell);
  };
  auto widthAt = [&](double cell) {
    double width = -gap;
    for (const Tile& tile : tiles)
      width += slotOf(tile, cell) + gap;
    return width;
  };
  double cell = largestCell;
  for (const Tile& tile : tiles)
    cell = std::min(cell, (area.height() - titleHeight) / tile.shape.row);
  while (cell > 0.1 && widthAt(cell) > area.width())
    cell *= 0.98;
  if (cell > 4)
    cell = std::floor(cell);

  std::vector<Grid> grids;
  double x = std::round(area.center().x() - widthAt(cell) / 2);
  for (const Tile& tile : tiles) {
    QString size = qformat("{}×{}", tile.shape.row, tile.shape.col);
    canvas.heading({x, area.top(), slotOf(tile, cell) + gap - 8, 0}, QChar("ABC"[tile.operand]),
                   tile.inside == tile.shape
                       ? qformat("{}  {}", size,
                                 tile.staysInShared ? "stays in shared" : axisNames[tile.operand])
                       : qformat("{}×{} of {} used", tile.inside.row, tile.inside.col, size),
                   operandTone(tile.operand));
    grids.push_back({{x, area.top() + titleHeight, tile.shape.col * cell, tile.shape.row * cell},
                     tile.shape.row,
                     tile.shape.col});
    drawTile(canvas, tile, grids.back());
    x += std::round(slotOf(tile, cell) + gap);
  }
  return grids;
}

QString LayoutFigure::describe(Spot spot) const {
  const Tile& tile = tiles[spot.grid];
  const Holder& holder = tile.at(spot.row, spot.column);
  QString words = qformat("{}[{}, {}]: ", "ABC"[tile.operand], spot.row, spot.column);
  if (level == Level::Packed)
    return words + qformat("element {} of the packed tile", holder.reg);
  words += tile.staysInShared ? "in shared memory"
                              : qformat("lane {}, register {}", holder.lane, holder.reg);
  if (holder.copies && (level != Level::Instruction || tile.subgroups > 1))
    words += qformat(", subgroup {}", holder.subgroup);
  if (holder.copies > 1)
    words += qformat(", and {} more", holder.copies - 1);
  if (spot.row >= tile.inside.row || spot.column >= tile.inside.col)
    words += "; padding";
  return words;
}

} // namespace gs::ui
