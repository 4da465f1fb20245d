#include "layout/shared_layout.h"

#include "support/size.h"

#include <bit>

namespace gs {
namespace {

/// With the minor axis as the columns.
Coord oriented(const SharedLayout& layout, Coord element) {
  return layout.colsAreMinor ? element : element.transposed();
}

} // namespace

int SharedLayout::lineBytes() const {
  int longest = powerOfTwoFactor(oriented(*this, shape).col) * elementBytes;
  return mostLineBytes ? std::min(longest, mostLineBytes) : longest;
}

int64_t SharedLayout::bytes() const {
  int64_t plain = int64_t{shape.row} * shape.col * elementBytes;
  return plain + plain / lineBytes() * padBytes;
}

int SharedLayout::linearBits() const {
  return std::countr_zero<unsigned>(oriented(*this, shape).row * lineBytes());
}

int SharedLayout::address(Coord element) const {
  auto [major, minor] = oriented(*this, element);
  int width = lineBytes(), minorBytes = minor * elementBytes;
  int line = minorBytes / width * oriented(*this, shape).row + major;
  unsigned plain = line * (width + padBytes) + minorBytes % width, swizzled = plain;
  for (size_t bit = 0; bit < swizzle.size(); ++bit)
    if (plain >> bit & 1)
      swizzled ^= swizzle[bit];
  return static_cast<int>(swizzled);
}

Coord SharedLayout::elementAt(unsigned address) const {
  // A bit flips only lower ones, so the plain offset comes out from the top down.
  for (size_t bit = swizzle.size(); bit-- > 0;)
    if (address >> bit & 1)
      address ^= swizzle[bit];
  int plain = static_cast<int>(address);
  return oriented(*this, {plain / lineBytes(), plain % lineBytes() / elementBytes});
}

std::vector<int64_t> laneAddresses(const SharedLayout& layout, const LaneAccess& access) {
  std::vector<int64_t> addresses(size_t{1} << access.lanes.size());
  for (int lane = 0; lane < addresses.size(); ++lane)
    addresses[lane] = layout.address(applyBases(access.lanes, lane));
  return addresses;
}

std::vector<unsigned> solveSwizzle(SharedLayout layout, std::span<const LaneAccess> accesses,
                                   const BankModel& banks) {
  unsigned step = BankModel::bankBytes, narrowestRow = ~0U, widestRow = 0;
  for (const LaneAccess& access : accesses) {
    unsigned row = banks.rule(access.bytes, access.direction).banks * BankModel::bankBytes;
    step = std::max<unsigned>(step, access.bytes);
    narrowestRow = std::min(narrowestRow, row);
    widestRow = std::max(widestRow, row);
  }
  auto conflicts = [&] {
    int cycles = 0;
    std::vector<unsigned> bases;
    for (const LaneAccess& access : accesses) {
      bases.clear();
      for (Coord lane : access.lanes)
        bases.push_back(layout.address(lane));
      cycles += linearConflictCycles(banks.rule(access.bytes, access.direction), bases);
    }
    return cycles;
  };

  // Each bit that picks a row of banks tries every way to move the bank, until none helps.
  layout.swizzle.assign(layout.linearBits(), 0);
  int least = conflicts();
  for (bool improved = true; improved && least > 0;) {
    improved = false;
    for (int bit = std::countr_zero(narrowestRow); bit < layout.swizzle.size(); ++bit) {
      unsigned best = layout.swizzle[bit];
      for (unsigned flip = 0; flip < std::min(widestRow, 1U << bit); flip += step) {
        layout.swizzle[bit] = flip;
        if (int cycles = conflicts(); cycles < least) {
          least = cycles;
          best = flip;
          improved = true;
        }
      }
      layout.swizzle[bit] = best;
    }
  }
  while (!layout.swizzle.empty() && layout.swizzle.back() == 0)
    layout.swizzle.pop_back();
  return layout.swizzle;
}

} // namespace gs
