#pragma once

#include "runtime/gpu/gpu_driver.h"

namespace gs {

/// Says what is about to happen, so that a hang or a crash can be named.
using Announce = std::function<void(const std::string& step)>;

struct Contender {
  std::string name;
  std::function<void(int copy)> enqueue; ///< one launch, on that copy of the buffers
};

/// Times each contender with device events. They take turns sample by sample, so that all meet the
/// same clocks and temperature, and each launch takes the next of `copies` sets of buffers.
std::vector<Timing> race(const GpuDriver& driver, std::span<const Contender> contenders, int copies,
                         const Announce& announce);

/// The bytes read and written per second by a large copy within the device, in GB/s.
double measureCopyBandwidth(const GpuDriver& driver, const Announce& announce);

} // namespace gs
