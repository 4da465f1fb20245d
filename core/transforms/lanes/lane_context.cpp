#include "transforms/lanes/lane_context.h"

#include <bit>

namespace gs {

LaneContext::LaneContext(Emitter& emit, const Architecture& arch, const Config& config,
                         const Backend& backend)
    : emit(emit), arch(arch), config(config), backend(backend),
      thread(emit.index(backend.threadId(emit))), lane(thread % config.subgroupSize),
      subgroup(emit.index(backend.uniform(emit, (thread / config.subgroupSize).value()))) {}

ThreadBits LaneContext::combine(std::span<const Coord> lanes, std::span<const Coord> subgroups,
                                llvm::function_ref<int(Coord)> project) const {
  ThreadBits result{emit.index(0)};
  for (auto [source, bases] : {std::pair{subgroup, subgroups}, {thread, lanes}}) {
    // Input bits that move by the same distance take one mask and one shift together.
    std::map<int, unsigned> masksByShift;
    for (int from = 0; from < bases.size(); ++from) {
      unsigned image = project(bases[from]);
      result.mask |= image;
      for (; image; image &= image - 1)
        masksByShift[std::countr_zero(image) - from] |= 1U << from;
    }
    for (auto [shift, mask] : masksByShift) {
      Index bits = source & mask;
      result.value = result.value ^ (shift >= 0 ? bits * (1 << shift) : bits / (1 << -shift));
    }
  }
  return result;
}

mlir::Value LaneContext::ownsElements(const LinearLayout& layout) const {
  int repeating = 0, bit = 1;
  for (const auto* bases : {&layout.lanes, &layout.subgroups})
    for (Coord basis : *bases) {
      repeating |= basis == Coord{} ? bit : 0;
      bit *= 2;
    }
  return repeating ? (thread & repeating).isZero() : mlir::Value();
}

} // namespace gs
