#pragma once

#include "layout/linear_layout.h"

namespace gs {

/// A tile spread over a workgroup: a linear unit, repeated any whole number of times along the
/// rows and columns. A lane's registers count through the unit, then the columns, then the rows.
struct TileLayout {
  LinearLayout unit;
  Coord shape;

  Coord repeats() const {
    Coord size = unit.shape();
    return {shape.row / size.row, shape.col / size.col};
  }
  int registerCount() const { return unit.registerCount() * repeats().row * repeats().col; }

  Coord at(int reg, int lane = 0, int subgroup = 0) const {
    Coord size = unit.shape();
    int repeat = reg / unit.registerCount(), across = shape.col / size.col;
    return unit.at(reg % unit.registerCount(), lane, subgroup) +
           Coord{repeat / across * size.row, repeat % across * size.col};
  }

  bool operator==(const TileLayout&) const = default;
};

} // namespace gs
