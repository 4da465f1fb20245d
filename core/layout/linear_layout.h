#pragma once

#include <compare>
#include <span>
#include <vector>

namespace gs {

/// An element of a tile.
struct Coord {
  int row = 0;
  int col = 0;

  friend Coord operator^(Coord a, Coord b) { return {a.row ^ b.row, a.col ^ b.col}; }
  friend Coord operator+(Coord a, Coord b) { return {a.row + b.row, a.col + b.col}; }
  Coord transposed() const { return {col, row}; }
  auto operator<=>(const Coord&) const = default;
};

/// The XOR of the bases that the set bits of `index` pick.
Coord applyBases(std::span<const Coord> bases, int index);

/// Which element of a tile each register of each lane of each subgroup holds: a matrix over GF(2).
///
/// There is one basis per bit of the register, lane and subgroup number, and an element is the XOR
/// of the bases of the set bits. With registers {(0,1)} and lanes {(1,0), (2,0), (0,2)}, register 1
/// of lane 5 (binary 101) holds (0,1) ^ (1,0) ^ (0,2) = (1,3). A zero basis means that the lanes or
/// subgroups on both sides of that bit hold the same element.
struct LinearLayout {
  std::vector<Coord> registers;
  std::vector<Coord> lanes;
  std::vector<Coord> subgroups;

  int registerCount() const { return 1 << registers.size(); }
  int laneCount() const { return 1 << lanes.size(); }
  int subgroupCount() const { return 1 << subgroups.size(); }

  Coord at(int reg, int lane, int subgroup = 0) const;
  /// Rows and columns of the smallest tile that holds every element; both are powers of two.
  Coord shape() const;
  /// Whether every element of shape() is held somewhere.
  bool coversShape() const;
  LinearLayout transposed() const;

  bool operator==(const LinearLayout&) const = default;
};

/// The dimension of the space that bit vectors span over GF(2).
int rankOf(std::span<const unsigned> vectors);

} // namespace gs
