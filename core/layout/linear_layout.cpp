#include "layout/linear_layout.h"

#include <algorithm>
#include <array>
#include <bit>

namespace gs {

Coord applyBases(std::span<const Coord> bases, int index) {
  Coord element;
  for (size_t bit = 0; bit < bases.size(); ++bit)
    if (index >> bit & 1)
      element = element ^ bases[bit];
  return element;
}

Coord LinearLayout::at(int reg, int lane, int subgroup) const {
  return applyBases(registers, reg) ^ applyBases(lanes, lane) ^ applyBases(subgroups, subgroup);
}

Coord LinearLayout::shape() const {
  unsigned rows = 0, cols = 0;
  for (const auto* bases : {&registers, &lanes, &subgroups})
    for (Coord basis : *bases) {
      rows |= basis.row;
      cols |= basis.col;
    }
  return {1 << std::bit_width(rows), 1 << std::bit_width(cols)};
}

bool LinearLayout::coversShape() const {
  Coord size = shape();
  std::vector<unsigned> offsets;
  for (const auto* bases : {&registers, &lanes, &subgroups})
    for (Coord basis : *bases)
      offsets.push_back(basis.row * size.col + basis.col);
  return 1 << rankOf(offsets) == size.row * size.col;
}

LinearLayout LinearLayout::transposed() const {
  LinearLayout result = *this;
  for (auto* bases : {&result.registers, &result.lanes, &result.subgroups})
    for (Coord& basis : *bases)
      basis = basis.transposed();
  return result;
}

int rankOf(std::span<const unsigned> vectors) {
  std::array<unsigned, 32> pivots{};
  int rank = 0;
  for (unsigned vector : vectors) {
    for (int i = 0; i < rank; ++i)
      vector = std::min(vector, vector ^ pivots[i]);
    if (vector != 0)
      pivots[rank++] = vector;
  }
  return rank;
}

} // namespace gs
