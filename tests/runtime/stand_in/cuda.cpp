#include "device.h"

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

int cuGetErrorString(int status, const char** text) {
  *text = explain(status);
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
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

int cuCtxPushCurrent_v2(intptr_t context) {
  pushed = selected();
  return cuCtxSetCurrent(context);
}

int cuCtxPopCurrent_v2(intptr_t* context) {
  *context = selected() + 1;
  return stand_in::select(pushed);
}

int cuFuncSetAttribute(void* function, int attribute, int value) {
  allowSharedBytes(function, value);
  return attribute == 8 ? 0 : invalidValue;
}
}
