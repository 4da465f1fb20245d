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

/// A tensor that a kernel copies tiles of. The launcher has the driver encode it, and passes the
/// result by value. Dimensions run from the innermost.
struct TensorMapPlan {
  int buffer = 0; ///< into LaunchPlan::buffers
  int64_t offsetBytes = 0;
  int elementBytes = 0;
  std::vector<Size> shape;
  std::vector<Size> strideBytes; ///< of every dimension but the first
  std::vector<int64_t> box;      ///< what one copy moves
  int swizzleBytes = 0;

  static std::vector<int64_t> evaluate(std::span<const Size> sizes,
                                       std::span<const int64_t> symbolValues) {
    std::vector<int64_t> values;
    for (const Size& size : sizes)
      values.push_back(size.evaluate(symbolValues));
    return values;
  }
};

/// A kernel takes a pointer to each of its `buffers`, then every symbol of the plan as an i32, then
/// its `tensorMaps`.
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
  std::vector<TensorMapPlan> tensorMaps;
  /// Each workgroup goes on to further tiles, so any extent along x up to the grid's is right. One
  /// workgroup for each compute unit of the device is fastest.
  bool persistent = false;
  int cluster = 1; ///< the extent along x is a multiple of this, as the binary tells the driver
  /// It touches no memory until the work ahead of it has ended, so it may be started before that.
  bool startsEarly = false;

  /// The extent along x to launch, on a device of this many compute units.
  int64_t workgroupsAcross(std::span<const int64_t> symbolValues, int64_t computeUnits) const {
    int64_t all = grid[0].evaluate(symbolValues);
    return persistent ? std::min(all, std::max<int64_t>(1, computeUnits / cluster) * cluster) : all;
  }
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
