#pragma once

#include "plan/problem.h"

namespace gs {

/// (coefficients . loops + constant) / divisor
struct LoopIndex {
  std::vector<int64_t> coefficients;
  int64_t constant = 0;
  int64_t divisor = 1;

  LoopIndex times(int64_t factor) const;
  LoopIndex over(int64_t factor) const;
  LoopIndex plus(int64_t value) const;
  LoopIndex plus(const LoopIndex& other) const;
  bool operator==(const LoopIndex&) const = default;
};

/// An index into a dimension of some extent.
struct Coordinate {
  LoopIndex index;
  Size extent;
  bool operator==(const Coordinate&) const = default;
};
using Point = std::vector<Coordinate>;

struct IndexRange {
  int64_t low = 0, high = 0; ///< both included
};
/// Of the sum before any division. Unset if it depends on a dynamic loop.
std::optional<IndexRange> rangeOf(std::span<const int64_t> coefficients, int64_t constant,
                                  std::span<const Loop> loops);

/// The loops of an op, split wherever a reshape needs it, and what is known of dynamic sizes.
class LoopNest {
public:
  /// Adds one of the op's own loops. A negative size is dynamic.
  void addLoop(int64_t size, bool reduction);

  const std::vector<Loop>& loops() const { return refined; }
  /// The op's own loops in terms of loops().
  Point originalLoops() const;
  LoopIndex constant(int64_t value) const;

  struct Division {
    LoopIndex quotient, remainder;
  };
  /// Unset if the two are not linear in the loops; a split that would help is then pending.
  /// `dividesExtent` promises that the extent is a multiple of the divisor.
  std::optional<Division> divide(const Coordinate& coordinate, int64_t divisor, bool dividesExtent);
  /// Whether there was one. All indices made so far are then void.
  bool applyPendingSplit();

  /// The size if it is not negative, else a new symbol.
  Size sizeOrSymbol(int64_t size);
  void equate(const Size& left, const Size& right);
  /// In terms of the symbols that equate() has left free.
  Size resolved(const Size& size) const;

private:
  struct Split {
    size_t loop = 0;
    int64_t inner = 1;
  };

  std::vector<Loop> refined;
  std::vector<size_t> origins; ///< by refined loop
  std::optional<Split> pending;
  std::map<int, Size> bindings;
  int symbolCount = 0;
};

} // namespace gs
