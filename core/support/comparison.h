#pragma once

#include "support/tensor.h"

namespace gs {

/// The right values of some elements of a result.
struct Expected {
  std::vector<int64_t> indices;   ///< row-major
  Tensor values;                  ///< of the result's type, one per index
  std::vector<double> tolerances; ///< absolute, one per index; empty where all are 0
};

/// One element beside its right value.
struct Deviation {
  std::vector<int64_t> coordinates;
  double actual = 0, expected = 0, tolerance = 0;
  double ratio = 0;       ///< error over tolerance: above 1 is wrong, and it may be infinite
  bool unwritten = false; ///< it still holds the poison
};

/// The result as a picture: its last dimension across, and all the others down.
struct ErrorMap {
  static constexpr int maxCells = 256; ///< each way
  static constexpr float unchecked = -1;

  int64_t elementRows = 0, elementColumns = 0;
  int rows = 0, columns = 0;
  std::vector<float> cells; ///< row-major: the worst ratio of each cell's elements, or `unchecked`
};

/// How a result differs from the right one, gathered piece by piece.
struct Comparison {
  static constexpr size_t maxWorst = 8;

  int64_t checked = 0;
  int64_t wrong = 0;
  int64_t unwritten = 0; ///< of the wrong ones
  /// Elements that say little: the right value is not finite, or the tolerance is not.
  int64_t nonFinite = 0;
  double maxError = 0;          ///< absolute, among finite values
  double maxTolerance = 0;      ///< among finite ones
  std::vector<Deviation> worst; ///< the highest ratio first; only elements that differ
  ErrorMap map;

  /// Not for two threads at once.
  void add(const Tensor& actual, const Expected& expected);
  double maxRatio() const { return worst.empty() ? 0 : worst.front().ratio; }
};

} // namespace gs
