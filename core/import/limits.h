#pragma once

#include "support/error.h"

#include <cstdint>

/// What gemmscope refuses to read. docs/inputs.md lists them.
namespace gs::limits {

/// Each of batch, M, N and K, and any one size, stride or padding of a convolution.
constexpr int64_t size = (int64_t{1} << 31) - 1;
constexpr int64_t bufferElements = int64_t{1} << 44;
constexpr int64_t mlirBytes = int64_t{1} << 30;
/// Without the contents of large constants.
constexpr int64_t mlirCodeBytes = int64_t{32} << 20;
constexpr int nesting = 200;
constexpr int64_t logLineBytes = int64_t{64} << 10;
constexpr int64_t ops = 20'000;
/// Further unreadable lines are counted, not listed.
constexpr int64_t listedLines = 1000;

[[noreturn]] inline void refuseMoreOps(Place place) {
  throw Error(Error::Kind::BadInput, fmt::format("there are more than {} ops", ops), place);
}

} // namespace gs::limits
