#pragma once

#include "document/insight.h"
#include "figures/figure.h"

namespace gs::ui {

/// Who holds each element of A, B and C.
class LayoutFigure : public Figure {
public:
  enum class Level { Instruction, Workgroup, LastWorkgroup, Packed };
  enum class Coloring { Lane, Register, Subgroup };

  LayoutFigure() : Figure("Layout") {}

  /// Why there is nothing to draw at this level; empty if there is.
  static QString whyNot(const Insight& insight, Level level);
  /// All three operands unless one is given.
  void present(const Insight& insight, Level level, Coloring coloring, std::optional<int> operand);

protected:
  std::vector<Grid> draw(Canvas& canvas, QRectF area) const override;
  int leastHeight(int) const override { return 240; }
  QString describe(Spot spot) const override;

private:
  /// The first holder of an element; or, when packed, its offset.
  struct Holder {
    int lane = -1, reg = 0, subgroup = 0, copies = 0;
  };
  struct Tile {
    int operand = 0;
    Coord shape;
    Coord inside; ///< the part that is not padding
    int registers = 1, lanes = 1, subgroups = 1;
    std::vector<Holder> holders; ///< row-major
    bool staysInShared = false;  ///< the instruction reads it there, so no lane holds it

    const Holder& at(int row, int column) const { return holders[row * shape.col + column]; }
  };

  static Tile tileOf(int operand, const TileLayout& layout);
  static Tile tileOf(int operand, const PackedOperand& packed);
  int valueOf(const Holder& holder) const;
  int valueCount(const Tile& tile) const;
  QImage picture(const Tile& tile) const;
  void drawTile(Canvas& canvas, const Tile& tile, const Grid& grid) const;

  std::vector<Tile> tiles;
  Level level = Level::Instruction;
  Coloring coloring = Coloring::Lane;
};

} // namespace gs::ui
