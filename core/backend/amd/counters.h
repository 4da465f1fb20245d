#pragma once

#include <cstdint>

namespace gs::amd {

/// The most accesses that a wait can leave in flight; these values wait for nothing.
constexpr int anyVectorMemory = 63;
constexpr int anyShared(unsigned generation) {
  return generation >= 10 ? 63 : 15;
}

/// The operand of s_waitcnt, which generations before 12 have.
constexpr int waitCounts(unsigned generation, int vectorMemory, int shared) {
  constexpr int anyExports = 7;
  if (generation == 11)
    return anyExports | shared << 4 | vectorMemory << 10;
  return (vectorMemory & 15) | (vectorMemory >> 4) << 14 | anyExports << 4 | shared << 8;
}

} // namespace gs::amd
