#pragma once

#include "support/buffer.h"

#include <array>
#include <map>

namespace gs {

/// A number of workgroups: the product of ceil(size / tile) over the factors.
struct GridExtent {
  struct Factor {
    Size size;
    int64_t tile = 1;
  };
  std::vector<Factor> factors;

  int64_t evaluate(std::span<const int64_t> symbolValues) const {
    int64_t count = 1;
    for (const Factor& factor : factors)
      count *= ceilDiv(factor.size.evaluate(symbolValues), factor.tile);
    return count;
  }
};

/// A kernel takes a pointer to each of its `buffers`, then every symbol of the plan as an i32.
struct KernelLaunch {
  enum class Job { Gemm, Finish, Pack, Unpack };

  std::string symbol;
  Job job = Job::Gemm;
  std::vector<int> buffers; ///< into LaunchPlan::buffers
  std::array<GridExtent, 3> grid;
  int threads = 0;
  int64_t sharedBytes = 0;
  int64_t dynamicSharedBytes = 0; ///< the part of `sharedBytes` that the launch must ask for
  int operand = 0;                ///< that a Pack kernel packs: 0 is A and 1 is B
};

/// All that it takes to compute one op: zero the `cleared` buffers, then run the kernels in order.
struct LaunchPlan {
  std::vector<Buffer> buffers; ///< the problem's, then any workspaces
  int symbolCount = 0;
  std::vector<int> cleared;
  std::vector<KernelLaunch> kernels;
  /// By workspace, where dynamic sizes decide its number of tiles. Its buffer is then one tile.
  std::map<int, GridExtent> copies;

  int64_t copiesOf(int buffer, std::span<const int64_t> symbolValues) const {
    return copies.contains(buffer) ? copies.at(buffer).evaluate(symbolValues) : 1;
  }
  int64_t bytes(int buffer, std::span<const int64_t> symbolValues) const {
    return buffers[buffer].bytes(symbolValues) * copiesOf(buffer, symbolValues);
  }
};

} // namespace gs
