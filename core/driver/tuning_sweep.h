#pragma once

#include "driver/analysis.h"

namespace gs {

/// One of several equal parts of a sweep.
struct Shard {
  int index = 0, count = 1;

  /// Takes `I/N`, with I from 0. Throws Error (BadInput).
  static Shard parse(std::string_view text);
};

/// A problem to tune on one target.
struct SweepItem {
  std::vector<int> ops; ///< all that are this problem; tuning the first serves the others
  size_t setup = 0;
};

/// A shard's items. They are dealt in turn, in the order of the source, so the split depends on
/// nothing else. A problem's candidates stay together, to be timed on one GPU.
std::vector<SweepItem> sweepOf(const Program& program, std::span<const int> ops,
                               std::span<const Setup> setups, Shard shard = {});

} // namespace gs
