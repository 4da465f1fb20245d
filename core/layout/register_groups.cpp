#include "layout/register_groups.h"

#include <algorithm>

namespace gs {

std::vector<int> RegisterGroups::group(int first) const {
  std::vector<int> registers = members;
  for (int& reg : registers)
    reg += first;
  return registers;
}

RegisterGroups groupByBits(const TileLayout& layout, std::span<const int> bits) {
  RegisterGroups groups{.members = {0}};
  for (int bit : bits)
    for (size_t i = 0, count = groups.members.size(); i < count; ++i)
      groups.members.push_back(groups.members[i] | 1 << bit);
  for (int reg = 0, count = layout.registerCount(); reg < count; ++reg)
    if ((reg & groups.members.back()) == 0)
      groups.firsts.push_back(reg);
  return groups;
}

RegisterGroups groupContiguous(const TileLayout& layout, std::span<const Coord> steps) {
  const std::vector<Coord>& registers = layout.unit.registers;
  std::vector<int> bits;
  for (Coord step : steps) {
    auto found = std::ranges::find(registers, step);
    if (found == registers.end())
      break;
    bits.push_back(static_cast<int>(found - registers.begin()));
  }
  return groupByBits(layout, bits);
}

std::vector<Coord> runSteps(bool alongCols, int elements) {
  std::vector<Coord> steps;
  for (int step = 1; step < elements; step *= 2)
    steps.push_back(alongCols ? Coord{0, step} : Coord{step, 0});
  return steps;
}

} // namespace gs
