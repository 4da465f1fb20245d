#pragma once

#include "sim/engine/program.h"
#include "sim/simulator.h"

#include <mutex>

namespace gs::sim {

/// The kernel never sees a host address. Each pointer argument lies in the middle of its own window
/// of a 48-bit address space, so an access that misses a buffer cannot land in another.
constexpr int windowShift = 40;
constexpr uint64_t windowCount = 256;
constexpr uint64_t sharedWindow = 1, privateWindow = 2, firstArgumentWindow = 3;

constexpr uint64_t windowBase(uint64_t window) {
  return (2 * window + 1) << (windowShift - 1);
}

/// A launch's arguments, checked against the kernel's parameters.
struct Arguments {
  Arguments(const Program& program, const Launch& launch);

  std::vector<uint32_t> words;
  std::array<Bytes, windowCount> buffers{};
  std::array<const TensorMap*, windowCount> tensorMaps{};
  mutable std::mutex atomics; ///< held during an atomic operation on a buffer
};

} // namespace gs::sim
