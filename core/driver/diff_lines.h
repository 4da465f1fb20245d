#pragma once

#include "driver/diff.h"

namespace gs {

/// The lines of a text, without their ends.
std::vector<std::string_view> linesOf(std::string_view text);

/// A line with single spaces, and without the numbers and names that the compiler made up for
/// values, blocks, registers and metadata.
std::string withoutNumbering(std::string_view line, const Syntax& syntax);

/// Lines that stand beside each other in a diff.
struct AlignedRow {
  static constexpr int gap = -1;
  std::vector<int> lines; ///< by text, from 0, or a gap
  bool same = false;      ///< every text has a line here, and they differ in numbering at most
};

/// Lines up texts against the first. Every line of each is in one row, in order. Equal lines are
/// paired first, then lines with the same operation.
std::vector<AlignedRow> alignLines(std::span<const Listing* const> texts);

/// One stage of the sides that have it. The lines point into their lowerings.
struct AlignedListings {
  std::vector<std::string> labels;
  std::vector<std::vector<std::string_view>> lines;
  std::vector<AlignedRow> rows;
};
AlignedListings alignListings(std::span<const Side> sides, Stage stage);

/// Whether each row is a difference or within `context` rows of one.
std::vector<bool> nearDifferences(std::span<const AlignedRow> rows, int context);

/// The pairs of positions of a longest common subsequence, in order.
std::vector<std::pair<int, int>> commonSubsequence(std::span<const int> left,
                                                   std::span<const int> right);

} // namespace gs
