#pragma once

#include "plan/config.h"
#include "plan/grid.h"
#include "plan/problem.h"
#include "support/tensor.h"

namespace gs {

/// The tiles of a result, by the number along the grid's x of the workgroup that computes each.
class ResultTiles {
public:
  ResultTiles(const Problem& problem, const Config& config, TileOrder order,
              std::vector<int64_t> symbolValues);

  int64_t count() const { return batches * rows * columns; }
  /// Whether simulating them all takes a second or two, or no longer than a sample.
  bool areFew() const;
  /// As many as take about a second, and a few unless each takes longer: the corners, then tiles
  /// on the last row and column and anywhere, at random. Ascending.
  std::vector<int64_t> sample(uint64_t seed) const;
  /// The row-major indices of a tile's elements in the result buffer.
  std::vector<int64_t> elements(int64_t workgroup) const;
  /// The packed tiles of A (0) or B (1) that these workgroups read. Ascending.
  std::vector<int64_t> packedTilesFor(int operand, std::span<const int64_t> workgroups) const;

private:
  double costPerTile() const;
  int64_t sampleSize() const;
  int64_t size(Role role) const { return problem.size(role).evaluate(symbolValues); }
  /// How far the points first to first + count of a role's loops move in the result's storage.
  std::vector<int64_t> steps(Role role, int64_t first, int64_t count) const;

  const Problem& problem;
  const Config& config;
  TileOrder order;
  std::vector<int64_t> symbolValues;
  int64_t batches, rows, columns;
};

/// Up to `wanted` row-major indices of an array, ascending: its corners, and small patches at its
/// edges and at random.
std::vector<int64_t> sampleElements(const Shape& shape, int64_t wanted, uint64_t seed);

} // namespace gs
