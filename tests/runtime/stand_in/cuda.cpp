#include "device.h"

#include <array>
#include <cstdlib>

using namespace stand_in;

EXPORT_AS(cuDeviceGetCount, countDevices);
EXPORT_AS(cuDeviceGet, deviceAt);
EXPORT_AS(cuDeviceGetName, nameOf);
EXPORT_AS(cuDeviceTotalMem_v2, totalMemory);
EXPORT_AS(cuMemAlloc_v2, allocate);
EXPORT_AS(cuMemFree_v2, release);
EXPORT_AS(cuMemGetInfo_v2, memoryInfo);
EXPORT_AS(cuMemcpyHtoD_v2, upload);
EXPORT_AS(cuMemcpyDtoH_v2, download);
EXPORT_AS(cuMemcpyDtoDAsync_v2, copy);
EXPORT_AS(cuMemsetD8Async, fill);
EXPORT_AS(cuStreamSynchronize, synchronize);
EXPORT_AS(cuModuleLoadData, loadModule);
EXPORT_AS(cuModuleUnload, unloadModule);
EXPORT_AS(cuModuleGetFunction, getFunction);
EXPORT_AS(cuLaunchKernel, launch);
EXPORT_AS(cuEventCreate, createEvent);
EXPORT_AS(cuEventDestroy_v2, destroyEvent);
EXPORT_AS(cuEventRecord, recordEvent);
EXPORT_AS(cuEventElapsedTime, elapsedMilliseconds);

namespace {
int pushed = -1;
} // namespace

extern "C" {

int cuInit(unsigned) {
  return initialize();
}

struct LaunchConfig {
  std::array<unsigned, 3> grid, block;
  unsigned sharedBytes;
  void* stream;
  const int* attributes;
  unsigned attributeCount;
};

int cuLaunchKernelEx(const LaunchConfig* config, void* function, void** arguments, void** extra) {
  const auto& [grid, block, sharedBytes, stream, attributes, count] = *config;
  if (count != 1 || attributes[0] != 6 || attributes[2] != 1)
    return invalidValue;
  return launch(function, grid[0], grid[1], grid[2], block[0], block[1], block[2], sharedBytes,
                stream, arguments, extra);
}

int cuGetErrorString(int status, const char** text) {
  *text = explain(status);
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  if (attribute == 16) {
    *value = computeUnits;
    return 0;
  }
  const long capability = std::strtol(architectureOf(device) + sizeof "sm", nullptr, 10);
  *value = attribute == 75 ? capability / 10 : capability % 10;
  return attribute == 75 || attribute == 76 ? 0 : invalidValue;
}

// A context is its device's number plus one.
int cuDevicePrimaryCtxRetain(intptr_t* context, int device) {
  *context = device + 1;
  return 0;
}

int cuDevicePrimaryCtxRelease_v2(int) {
  return 0;
}

int cuCtxSetCurrent(intptr_t context) {
  return stand_in::select(context - 1);
}

int cuCtxGetDevice(int* device) {
  *device = selected();
  return *device < 0 ? invalidContext : 0;
}

int cuCtxPushCurrent_v2(intptr_t context) {
  pushed = selected();
  return cuCtxSetCurrent(context);
}

int cuCtxPopCurrent_v2(intptr_t* context) {
  *context = selected() + 1;
  return stand_in::select(pushed);
}

int cuTensorMapEncodeTiled(TensorMap* map, int type, uint32_t rank, char* start,
                           const uint64_t* shape, const uint64_t* strides, const uint32_t* box,
                           const uint32_t* steps, int interleave, int swizzle, int promotion,
                           int fill) {
  if (reinterpret_cast<uintptr_t>(map) % 64 != 0 || reinterpret_cast<uintptr_t>(start) % 16 != 0 ||
      type > 2 || rank > 3 || interleave != 0 || swizzle > 3 || promotion > 3 || fill != 0)
    return invalidValue;
  *map = {start, 1U << type, 1U << type, 16U << swizzle, rank, {}, {}};
  for (uint32_t i = 0; i < rank; ++i) {
    if (steps[i] != 1 || (i > 0 && strides[i - 1] != map->bytes))
      return invalidValue;
    map->bytes *= shape[i];
    map->shape[i] = shape[i];
    map->box[i] = box[i];
  }
  return 0;
}

int cuFuncSetAttribute(void* function, int attribute, int value) {
  allowSharedBytes(function, value);
  return attribute == 8 ? 0 : invalidValue;
}
}
