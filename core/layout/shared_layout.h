#pragma once

#include "layout/banks.h"
#include "layout/tile_layout.h"

namespace gs {

/// Where the elements of a tile lie in shared memory.
///
/// The tile is stored line by line along its minor axis. A minor size such as 96 is cut into panels
/// of its largest power of two, one after the other, so that a line's offset is a bit field.
struct SharedLayout {
  Coord shape;
  int elementBytes = 4;
  bool colsAreMinor = true;
  int padBytes = 0; ///< after each line
  /// For each bit of the plain byte offset, the lower bits that it flips. Never used with padding.
  std::vector<unsigned> swizzle;
  int mostLineBytes = 0; ///< a power of two at which longer lines are cut into panels too, or 0

  int lineBytes() const;
  int64_t bytes() const;
  int address(Coord element) const;
  /// The inverse of address(), for the first panel of a layout without padding.
  Coord elementAt(unsigned address) const;
  /// How many of the low address bits are linear in the element's coordinates.
  int linearBits() const;
  /// The step from an element to the one `count` further along the minor axis.
  Coord alongMinor(int count) const { return colsAreMinor ? Coord{0, count} : Coord{count, 0}; }

  bool operator==(const SharedLayout&) const = default;
};

/// One kind of access that a subgroup makes: each lane moves `bytes` starting at its element.
struct LaneAccess {
  Direction direction = Direction::Read;
  int bytes = 4;
  std::vector<Coord> lanes;
};

std::vector<int64_t> laneAddresses(const SharedLayout& layout, const LaneAccess& access);

/// The swizzle under which the accesses conflict least; it keeps each lane's bytes together.
std::vector<unsigned> solveSwizzle(SharedLayout layout, std::span<const LaneAccess> accesses,
                                   const BankModel& banks);

} // namespace gs
