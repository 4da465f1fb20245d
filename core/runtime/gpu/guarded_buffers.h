#pragma once

#include "runtime/bundle.h"
#include "runtime/gpu/gpu_driver.h"

namespace gs {

/// A plan's buffers on the device, holding a trial's data, with a guard on both sides of each.
/// Guards and workspaces start as bytes of all ones, a NaN in most types, so that a read of them
/// shows in the result.
class GuardedBuffers {
public:
  GuardedBuffers(const GpuDriver& driver, const LaunchPlan& plan, const Trial& trial);

  /// Adds copies of all buffers until they exceed any GPU's last cache, as far as memory allows.
  void addCopies();
  int copies() const { return static_cast<int>(addresses.size()); }
  int64_t bytesOfAllCopies() const;
  std::span<const DevicePointer> at(int copy) const { return addresses[copy]; }
  int64_t bytesOf(int buffer) const { return sizes[buffer]; }

  Tensor download(int buffer, int copy = 0) const;
  /// Gives the first copy's result the contents that it started with.
  void resetResult() const;
  /// A sentence for each guard, input or gap of `result` that has changed in the first copy.
  std::vector<std::string> strayWrites(const Tensor& result) const;

private:
  void addCopyAt(DevicePointer base);
  void upload(int buffer) const;
  int64_t changedGuardBytes(DevicePointer guard) const;

  const GpuDriver& driver;
  std::span<const Buffer> buffers;
  const Trial& trial;
  std::vector<int64_t> offsets, sizes;
  int64_t copyBytes = 0;
  DevicePointer firstCopy = 0;
  std::vector<std::vector<DevicePointer>> addresses; ///< by copy, then by buffer
  Cleanup memory;
};

} // namespace gs
