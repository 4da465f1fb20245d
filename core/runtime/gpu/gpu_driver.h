#pragma once

#include "runtime/bundle.h"
#include "runtime/gpu/vendor_library.h"
#include "runtime/outcome.h"

namespace gs {

/// A tensor map as a kernel takes it.
struct alignas(64) EncodedTensorMap {
  std::array<std::byte, 128> bytes;
};

/// HIP's runtime or the CUDA driver. All work goes to the default stream of the selected device.
class GpuDriver : public VendorLibrary {
public:
  /// Throws Error (Unavailable) if the driver is missing, cannot start, or sees no GPU.
  explicit GpuDriver(GpuApi api);

  const std::vector<Gpu>& gpus() const { return found; }
  void select(int index);
  /// Lets a kernel have more dynamic shared memory than the default limit.
  void allowSharedBytes(Handle function, int bytes) const;
  void launch(Handle function, const KernelLaunch& kernel, std::array<unsigned, 3> grid,
              void** arguments) const;
  /// Throws, giving the size and the free memory, if there is too little.
  DevicePointer allocate(int64_t bytes, Cleanup& owner) const;
  int64_t freeBytes() const;
  bool isRocm6OrLater() const;
  /// These two are for the CUDA driver alone.
  int computeUnits() const;
  EncodedTensorMap encode(const TensorMapPlan& map, DevicePointer buffer,
                          std::span<const int64_t> symbolValues) const;

  Function<Handle*, const void*> loadModule{this, "hipModuleLoadData", "cuModuleLoadData"};
  Function<Handle> unloadModule{this, "hipModuleUnload", "cuModuleUnload"};
  Function<Handle*, Handle, const char*> getFunction{this, "hipModuleGetFunction",
                                                     "cuModuleGetFunction"};
  Function<DevicePointer, const void*, size_t> upload{this, "hipMemcpyHtoD", "cuMemcpyHtoD_v2"};
  Function<void*, DevicePointer, size_t> download{this, "hipMemcpyDtoH", "cuMemcpyDtoH_v2"};
  Function<DevicePointer, DevicePointer, size_t, Handle> copy{this, "hipMemcpyDtoDAsync",
                                                              "cuMemcpyDtoDAsync_v2"};
  Function<DevicePointer, unsigned char, size_t, Handle> fill{this, "hipMemsetD8Async",
                                                              "cuMemsetD8Async"};
  Function<Handle> synchronize{this, "hipStreamSynchronize", "cuStreamSynchronize"};
  Function<Handle*, unsigned> createEvent{this, "hipEventCreateWithFlags", "cuEventCreate"};
  Function<Handle> destroyEvent{this, "hipEventDestroy", "cuEventDestroy_v2"};
  Function<Handle, Handle> recordEvent{this, "hipEventRecord", "cuEventRecord"};
  Function<float*, Handle, Handle> elapsedMilliseconds{this, "hipEventElapsedTime",
                                                       "cuEventElapsedTime"};

private:
  [[noreturn]] void fail(const char* function, int status) const override;
  std::string explain(int status) const;
  int deviceAt(int index) const;
  std::string architectureOf(int index) const;

  /// The function, the grid, the block, dynamic shared bytes, the stream, arguments and extras.
  Function<Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, Handle,
           void**, void**>
      launchPlainly{this, "hipModuleLaunchKernel", "cuLaunchKernel"};
  Function<unsigned> initialize{this, "hipInit", "cuInit"};
  Function<int*> countDevices{this, "hipGetDeviceCount", "cuDeviceGetCount"};
  Function<int*, int> getDevice{this, "hipDeviceGet", "cuDeviceGet"};
  Function<char*, int, int> getName{this, "hipDeviceGetName", "cuDeviceGetName"};
  Function<size_t*, int> getTotalMemory{this, "hipDeviceTotalMem", "cuDeviceTotalMem_v2"};
  Function<size_t*, size_t*> getMemoryInfo{this, "hipMemGetInfo", "cuMemGetInfo_v2"};
  Function<DevicePointer*, size_t> allocateMemory{this, "hipMalloc", "cuMemAlloc_v2"};
  Function<DevicePointer> freeMemory{this, "hipFree", "cuMemFree_v2"};

  std::vector<Gpu> found;
};

/// "hip" or "cuda".
std::string_view nameOf(GpuApi api);
/// The one that loads its binary, if any does.
std::optional<GpuApi> apiFor(const Bundle& bundle);

} // namespace gs
