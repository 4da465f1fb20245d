#include "runtime/gpu/gpu_driver.h"

#include "support/error.h"
#include "support/text.h"

#include <bit>

namespace gs {
namespace {

// Statuses, which HIP numbers as CUDA does.
constexpr int outOfMemory = 2, noDevice = 100, invalidDevice = 101;

// From cuda.h.
constexpr int capabilityMajor = 75, capabilityMinor = 76, maxDynamicSharedBytes = 8;
constexpr int stubLibrary = 34, multiprocessorCount = 16, promoteTo128Bytes = 2;

/// CUlaunchAttribute, as programmatic stream serialization.
struct EarlyStart {
  int id = 6, padding = 0;
  std::array<int, 16> value{1};
};
struct LaunchConfig {
  std::array<unsigned, 3> grid, block;
  unsigned sharedBytes;
  Handle stream;
  EarlyStart* attributes;
  unsigned attributeCount;
};

// Where hipDeviceProp_t holds gcnArchName. ROCm 6 reordered the struct and gave the function that
// fills the new one a suffix; ROCm 7 kept that.
constexpr size_t archNameInRocm5 = 396, archNameInRocm6 = 1160;
constexpr const char* propertiesOfRocm6 = "hipGetDevicePropertiesR0600";

VendorLibrary::Search driverSearch(GpuApi api) {
  if (api == GpuApi::Cuda)
    return {"the CUDA driver", "GEMMSCOPE_CUDA_LIBRARY", {"libcuda.so.1"}, "/usr/lib/wsl/lib"};
  return {"the HIP runtime",
          "GEMMSCOPE_HIP_LIBRARY",
          {"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5", "libamdhip64.so"},
          toolkitLibraries(api)};
}

} // namespace

std::string_view nameOf(GpuApi api) {
  return api == GpuApi::Hip ? "hip" : "cuda";
}

std::optional<GpuApi> apiFor(const Bundle& bundle) {
  if (bundle.format == "hsaco")
    return GpuApi::Hip;
  if (bundle.format == "cubin" || bundle.format == "ptx")
    return GpuApi::Cuda;
  return std::nullopt;
}

GpuDriver::GpuDriver(GpuApi api) : VendorLibrary(api, driverSearch(api)) {
  int count = 0;
  int status = initialize.status(0);
  if (status == 0)
    status = countDevices.status(&count);
  if (status == noDevice || status == invalidDevice || (status == 0 && count == 0))
    throw Error(Error::Kind::Unavailable, label + " is installed but sees no GPU");
  if (status != 0)
    throw Error(Error::Kind::Unavailable, label + " cannot start: " + explain(status));
  for (int index = 0; index < count; ++index) {
    std::array<char, 256> name{};
    getName(name.data(), name.size() - 1, deviceAt(index));
    size_t bytes = 0;
    getTotalMemory(&bytes, deviceAt(index));
    found.push_back({fmt::format("{}:{}", nameOf(api), index), name.data(), architectureOf(index),
                     static_cast<int64_t>(bytes)});
  }
}

bool GpuDriver::isRocm6OrLater() const {
  return find(propertiesOfRocm6) != nullptr;
}

int GpuDriver::deviceAt(int index) const {
  int device = 0;
  getDevice(&device, index);
  return device;
}

std::string GpuDriver::architectureOf(int index) const {
  if (api == GpuApi::Cuda) {
    int major = 0, minor = 0;
    call("cuDeviceGetAttribute", &major, capabilityMajor, deviceAt(index));
    call("cuDeviceGetAttribute", &minor, capabilityMinor, deviceAt(index));
    return fmt::format("sm_{}{}", major, minor);
  }
  alignas(std::max_align_t) std::array<char, 4096> properties{};
  call(isRocm6OrLater() ? propertiesOfRocm6 : "hipGetDeviceProperties", properties.data(), index);
  const std::string name = &properties[isRocm6OrLater() ? archNameInRocm6 : archNameInRocm5];
  return name.substr(0, name.find(':'));
}

void GpuDriver::select(int index) {
  if (api == GpuApi::Hip) {
    call("hipSetDevice", index);
    return;
  }
  Handle context = nullptr;
  call("cuDevicePrimaryCtxRetain", &context, deviceAt(index));
  call("cuCtxSetCurrent", context);
}

void GpuDriver::allowSharedBytes(Handle function, int bytes) const {
  if (api == GpuApi::Cuda && bytes > 0)
    call("cuFuncSetAttribute", function, maxDynamicSharedBytes, bytes);
}

void GpuDriver::launch(Handle function, const KernelLaunch& kernel, std::array<unsigned, 3> grid,
                       void** arguments) const {
  const unsigned threads = kernel.threads, sharedBytes = kernel.dynamicSharedBytes;
  if (!kernel.startsEarly) {
    launchPlainly(function, grid[0], grid[1], grid[2], threads, 1, 1, sharedBytes, nullptr,
                  arguments, nullptr);
    return;
  }
  alignas(8) EarlyStart early;
  const LaunchConfig config{grid, {threads, 1, 1}, sharedBytes, nullptr, &early, 1};
  call("cuLaunchKernelEx", &config, function, arguments, static_cast<void**>(nullptr));
}

int GpuDriver::computeUnits() const {
  int device = 0, count = 0;
  call("cuCtxGetDevice", &device);
  call("cuDeviceGetAttribute", &count, multiprocessorCount, device);
  return count;
}

EncodedTensorMap GpuDriver::encode(const TensorMapPlan& map, DevicePointer buffer,
                                   std::span<const int64_t> symbolValues) const {
  const std::vector<int64_t> shape = TensorMapPlan::evaluate(map.shape, symbolValues),
                             strides = TensorMapPlan::evaluate(map.strideBytes, symbolValues);
  const std::vector<uint32_t> box(map.box.begin(), map.box.end()), steps(box.size(), 1);
  // cuda.h numbers the unsigned types from 0 for one byte, and the swizzles from 1 for 32 bytes.
  const int type = std::countr_zero<unsigned>(map.elementBytes);
  const int swizzle = std::countr_zero<unsigned>(map.swizzleBytes / 16);
  EncodedTensorMap encoded{};
  call("cuTensorMapEncodeTiled", &encoded, type, static_cast<uint32_t>(shape.size()),
       buffer + map.offsetBytes, shape.data(), strides.data(), box.data(), steps.data(),
       /*interleave=*/0, swizzle, promoteTo128Bytes, /*fillsWithNan=*/0);
  return encoded;
}

int64_t GpuDriver::freeBytes() const {
  size_t free = 0, total = 0;
  getMemoryInfo(&free, &total);
  return static_cast<int64_t>(free);
}

DevicePointer GpuDriver::allocate(int64_t bytes, Cleanup& owner) const {
  DevicePointer pointer = 0;
  const int status = allocateMemory.status(&pointer, bytes);
  if (status == outOfMemory)
    throw Error(Error::Kind::Unavailable,
                fmt::format("the GPU is out of memory: {} are needed and {} are free",
                            formatBytes(bytes), formatBytes(freeBytes())));
  if (status != 0)
    fail("an allocation", status);
  return owner.add(freeMemory, pointer);
}

std::string GpuDriver::explain(int status) const {
  const char* text = status == stubLibrary ? "this is the toolkit's stub, not a driver" : nullptr;
  if (api == GpuApi::Hip) {
    if (void* describe = find("hipGetErrorString"))
      text = reinterpret_cast<const char* (*)(int)>(describe)(status);
  } else if (void* describe = find("cuGetErrorString"); describe && !text) {
    reinterpret_cast<int (*)(int, const char**)>(describe)(status, &text);
  }
  return fmt::format("{} (error {})", text ? text : "unknown", status);
}

void GpuDriver::fail(const char* function, int status) const {
  throw Error(status == outOfMemory ? Error::Kind::Unavailable : Error::Kind::Internal,
              fmt::format("{} failed: {}", function, explain(status)));
}

} // namespace gs
