#pragma once

#include "backend/backend.h"
#include "layout/tile_layout.h"

namespace gs {

/// A number that is the XOR of a part that depends on the thread and a constant, in the form
/// `varying + constant`. Registers that differ only in the constant share one computed value.
struct SplitIndex {
  Index varying;
  int64_t constant = 0;

  Index sum() const { return varying + constant; }
};

/// A linear function of the thread's number, over GF(2).
struct ThreadBits {
  Index value;
  unsigned mask = 0; ///< the bits of `value` that can be set

  SplitIndex operator^(int constant) const { return {value ^ (constant & mask), constant & ~mask}; }
};

/// What the code of one lane is emitted with.
class LaneContext {
public:
  /// Emits the thread's number at the emitter's position.
  LaneContext(Emitter& emit, const Architecture& arch, const Config& config,
              const Backend& backend);

  /// The XOR of `project(basis)` over the set bits of the lane's and the subgroup's number.
  ThreadBits combine(std::span<const Coord> lanes, std::span<const Coord> subgroups,
                     llvm::function_ref<int(Coord)> project) const;
  /// Whether this thread is the first of those that hold the same elements; absent if all differ.
  mlir::Value ownsElements(const LinearLayout& layout) const;

  Emitter& emit;
  const Architecture& arch;
  const Config& config;
  const Backend& backend;
  Index thread, lane, subgroup;
};

} // namespace gs
