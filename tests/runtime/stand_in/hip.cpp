#include "device.h"

#include <cstring>

using namespace stand_in;

EXPORT_AS(hipGetDeviceCount, countDevices);
EXPORT_AS(hipDeviceGet, deviceAt);
EXPORT_AS(hipDeviceGetName, nameOf);
EXPORT_AS(hipDeviceTotalMem, totalMemory);
EXPORT_AS(hipGetErrorString, explain);
EXPORT_AS(hipSetDevice, select);
EXPORT_AS(hipMalloc, allocate);
EXPORT_AS(hipFree, release);
EXPORT_AS(hipMemGetInfo, memoryInfo);
EXPORT_AS(hipMemcpyHtoD, upload);
EXPORT_AS(hipMemcpyDtoH, download);
EXPORT_AS(hipMemcpyDtoDAsync, copy);
EXPORT_AS(hipMemsetD8Async, fill);
EXPORT_AS(hipStreamSynchronize, synchronize);
EXPORT_AS(hipModuleLoadData, loadModule);
EXPORT_AS(hipModuleUnload, unloadModule);
EXPORT_AS(hipModuleLaunchKernel, launch);
EXPORT_AS(hipEventCreateWithFlags, createEvent);
EXPORT_AS(hipEventDestroy, destroyEvent);
EXPORT_AS(hipEventRecord, recordEvent);
EXPORT_AS(hipEventElapsedTime, elapsedMilliseconds);

namespace {

/// The sizes and offsets are those of hipDeviceProp_t in the headers of HIP 5.2 and 7.
int describe(char* properties, size_t bytes, size_t archName, int device) {
  int same = 0;
  if (int status = deviceAt(&same, device))
    return status;
  std::memset(properties, '?', bytes);
  std::strncpy(properties + archName, architectureOf(device), 256);
  return 0;
}

} // namespace

extern "C" {

int hipInit(unsigned) {
  return initialize() == 0 ? stand_in::select(0) : invalidDevice;
}

int hipGetDevice(int* device) {
  *device = selected();
  return 0;
}

int hipModuleGetFunction(void** function, void* module, const char* name) {
  const int status = getFunction(function, module, name);
  allowSharedBytes(*function, 320 << 10);
  return status;
}

int hipGetDeviceProperties(char* properties, int device) {
  return describe(properties, 792, 396, device);
}

#ifdef ROCM_6
int hipGetDevicePropertiesR0600(char* properties, int device) {
  return describe(properties, 1472, 1160, device);
}
#endif
}
