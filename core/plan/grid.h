#pragma once

#include <algorithm>
#include <cstdint>

namespace gs {

/// Which tile of the result a workgroup computes, from its number along the grid's x. The grid's y
/// is the part of a split K.
///
/// Workgroups that run together should share operands in L2, so they walk down bands of a few rows
/// of tiles, and those that land on one chiplet take neighbouring places in that walk. The
/// tiles of a cluster count as one in it.
struct TileOrder {
  int bandRows = 1;
  int chiplets = 1;
  bool wholeBands = true; ///< known not to end in a lower band, which spares a division
  int clusterRows = 1, clusterCols = 1; ///< these divide the rows and the columns

  template <typename Index>
  struct Position {
    Index batch, row, col;
  };

  /// `Index` is a number, or a value that emits the same arithmetic into a kernel.
  template <typename Index>
  Position<Index> locate(Index workgroup, Index batches, Index rows, Index cols) const {
    int size = clusterRows * clusterCols;
    auto [batch, row, col] =
        walk(workgroup / size, batches, rows / clusterRows, cols / clusterCols);
    Index rank = workgroup % size;
    return {batch, row * clusterRows + rank % clusterRows, col * clusterCols + rank / clusterRows};
  }

private:
  template <typename Index>
  Position<Index> walk(Index workgroup, Index batches, Index rows, Index cols) const {
    using std::min;
    auto constant = [&](int value) { return workgroup * 0 + value; };
    Index tiles = rows * cols, total = tiles * batches;
    Index chiplet = workgroup % chiplets;
    Index place =
        chiplet * (total / chiplets) + min(chiplet, total % chiplets) + workgroup / chiplets;
    Index inBatch = place % tiles, bandTiles = cols * bandRows;
    Index firstRow = inBatch / bandTiles * bandRows, inBand = inBatch % bandTiles;
    Index height = wholeBands ? constant(bandRows) : min(rows - firstRow, constant(bandRows));
    return {place / tiles, firstRow + inBand % height, inBand / height};
  }
};

} // namespace gs
