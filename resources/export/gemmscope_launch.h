/* Loads and launches exported kernels through HIP or the CUDA driver, whichever is installed.
 * C99 or C++; it needs no SDK and links only with -ldl. The kernel's own header includes it. */
#ifndef GEMMSCOPE_LAUNCH_1_H
#define GEMMSCOPE_LAUNCH_1_H

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GEMMSCOPE_MAX_ARGUMENTS = 64, GEMMSCOPE_MAX_STEPS = 16, GEMMSCOPE_MAX_MAPS = 3 };

/* One kernel of a plan. It takes its buffers, then every dynamic size, then its tensor maps. */
typedef struct {
  const char* symbol;
  unsigned threads, shared_bytes;
  int buffer_count, buffers[GEMMSCOPE_MAX_ARGUMENTS];
  int first_map, map_count;
  int persistent;   /* its workgroups loop over the tiles, and one per compute unit is enough */
  unsigned cluster; /* the grid's first extent is a multiple of this */
  int starts_early; /* it waits by itself for the work ahead of it in the stream */
} gemmscope_step;

/* The CUDA driver's CUlaunchAttribute and CUlaunchConfig. */
typedef struct {
  int id;
  uint64_t value[8];
} gemmscope_attribute;
typedef struct {
  unsigned grid[3], block[3], shared_bytes;
  void* stream;
  gemmscope_attribute* attributes;
  unsigned attribute_count;
} gemmscope_launch_config;

/* A tensor that a kernel copies tiles of. Dimensions run from the innermost. */
typedef struct {
  int buffer, rank, element_bytes, swizzle_bytes;
  uint64_t offset_bytes, shape[3], stride_bytes[2];
  uint32_t box[3];
} gemmscope_map;

/* What depends on the dynamic sizes. */
typedef struct {
  uint64_t bytes[GEMMSCOPE_MAX_ARGUMENTS];
  uint64_t grid[GEMMSCOPE_MAX_STEPS][3];
  gemmscope_map maps[GEMMSCOPE_MAX_MAPS];
} gemmscope_extents;

/* The plan for one architecture. Its buffers are the caller's arguments, then the workspaces. */
typedef struct {
  const char* arch;
  int hip;
  const unsigned char *image, *ptx;
  int argument_count, buffer_count, size_count, step_count;
  uint64_t cleared; /* a bit for each buffer that starts as zeros */
  const gemmscope_step* steps;
  void (*measure)(const int32_t* size, gemmscope_extents* extents);
} gemmscope_target;

/* A plan loaded on one device. Launches may come from several threads at once. */
typedef struct {
  const gemmscope_target* target;
  int hip, device, compute_units;
  void *library, *context, *module, *functions[GEMMSCOPE_MAX_STEPS];
  int (*launch)(void*, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void*,
                void**, void**);
  int (*launch_with)(const gemmscope_launch_config*, void*, void**, void**);
  int (*fill)(void*, unsigned char, size_t, void*);
  int (*encode_map)(void*, int, uint32_t, void*, const uint64_t*, const uint64_t*, const uint32_t*,
                    const uint32_t*, int, int, int, int);
  int (*push_context)(void*), (*pop_context)(void**), (*get_device)(int*), (*set_device)(int);
  char error[256];
} gemmscope_kernel;

/* Stores the address of the driver's function in the function pointer at `slot`. */
static inline void gemmscope_bind(const gemmscope_kernel* kernel, void* slot, const char* hip_name,
                                  const char* cuda_name) {
  const char* name = kernel->hip ? hip_name : cuda_name;
  void* address = name ? dlsym(kernel->library, name) : NULL;
  memcpy(slot, &address, sizeof address);
}

/* NULL for success, else the driver's words. */
static inline const char* gemmscope_explain(const gemmscope_kernel* kernel, int status) {
  const char* (*hip_text)(int);
  int (*cuda_text)(int, const char**);
  const char* text = NULL;
  if (status == 0)
    return NULL;
  gemmscope_bind(kernel, &hip_text, "hipGetErrorString", NULL);
  gemmscope_bind(kernel, &cuda_text, NULL, "cuGetErrorString");
  if (hip_text)
    text = hip_text(status);
  if (cuda_text)
    cuda_text(status, &text);
  return text ? text : "unknown error of the GPU driver";
}

/* Makes the kernel's device current, until gemmscope_leave gives the caller's back. */
static inline int gemmscope_enter(const gemmscope_kernel* kernel, int* previous) {
  if (!kernel->hip)
    return kernel->push_context(kernel->context);
  const int status = kernel->get_device(previous);
  return status ? status : kernel->set_device(kernel->device);
}

static inline void gemmscope_leave(const gemmscope_kernel* kernel, int previous) {
  void* context;
  if (kernel->hip)
    kernel->set_device(previous);
  else
    kernel->pop_context(&context);
}

static inline void* gemmscope_open_library(int hip) {
  static const char* const hip_files[] = {"libamdhip64.so.7",
                                          "libamdhip64.so.6",
                                          "libamdhip64.so.5",
                                          "libamdhip64.so",
                                          "/opt/rocm/lib/libamdhip64.so",
                                          NULL};
  static const char* const cuda_files[] = {"libcuda.so.1", NULL};
  const char* chosen = getenv(hip ? "GEMMSCOPE_HIP_LIBRARY" : "GEMMSCOPE_CUDA_LIBRARY");
  void* library = NULL;
  if (chosen)
    return dlopen(chosen, RTLD_NOW);
  /* The caller's streams and pointers belong to the copy that the process already has. */
  for (int loaded = 1; loaded >= 0; --loaded)
    for (const char* const* file = hip ? hip_files : cuda_files; *file && !library; ++file)
      library = dlopen(*file, RTLD_NOW | (loaded ? RTLD_NOLOAD : 0));
  return library;
}

/* Starts the driver and writes the device's architecture, such as gfx942 or sm_90. */
static inline int gemmscope_identify(gemmscope_kernel* kernel, int ordinal, char (*arch)[32]) {
  int (*init)(unsigned), (*get)(int*, int), (*attribute)(int*, int, int), (*describe)(void*, int);
  gemmscope_bind(kernel, &init, "hipInit", "cuInit");
  gemmscope_bind(kernel, &get, "hipDeviceGet", "cuDeviceGet");
  int status = init(0);
  if (status || (status = get(&kernel->device, ordinal)))
    return status;
  if (!kernel->hip) {
    int major = 0, minor = 0;
    gemmscope_bind(kernel, &attribute, NULL, "cuDeviceGetAttribute");
    status = attribute(&major, 75, kernel->device);
    attribute(&minor, 76, kernel->device);
    attribute(&kernel->compute_units, 16, kernel->device);
    snprintf(*arch, sizeof *arch, "sm_%d%d", major, minor);
    return status;
  }
  /* ROCm 6 moved gcnArchName within hipDeviceProp_t, and renamed the function. */
  uint64_t properties[512] = {0};
  gemmscope_bind(kernel, &describe, "hipGetDevicePropertiesR0600", NULL);
  const char* name = (const char*)properties + (describe ? 1160 : 396);
  if (!describe)
    gemmscope_bind(kernel, &describe, "hipGetDeviceProperties", NULL);
  status = describe(properties, ordinal);
  snprintf(*arch, sizeof *arch, "%.*s", (int)strcspn(name, ":"), name);
  return status;
}

enum { GEMMSCOPE_OWN_CHIP = 1 << 20 };

/* 0 if the target cannot run on the chip. PTX runs on later chips, unless tied to one (sm_90a). */
static inline long gemmscope_suitability(const gemmscope_target* target, const char* arch) {
  if (target->hip || arch[0] != 's')
    return strcmp(target->arch, arch) == 0 ? GEMMSCOPE_OWN_CHIP : 0;
  char* suffix;
  const long built = strtol(target->arch + 3, &suffix, 10), chip = strtol(arch + 3, NULL, 10);
  if (built == chip)
    return GEMMSCOPE_OWN_CHIP;
  return built < chip && !*suffix ? built : 0;
}

static inline int gemmscope_load_module(gemmscope_kernel* kernel, int own_chip) {
  const gemmscope_target* target = kernel->target;
  int (*load)(void**, const void*), (*find)(void**, void*, const char*), (*allow)(void*, int, int);
  gemmscope_bind(kernel, &load, "hipModuleLoadData", "cuModuleLoadData");
  gemmscope_bind(kernel, &find, "hipModuleGetFunction", "cuModuleGetFunction");
  gemmscope_bind(kernel, &allow, NULL, "cuFuncSetAttribute");
  int status = load(&kernel->module, own_chip || !target->ptx ? target->image : target->ptx);
  if (status && own_chip && target->ptx) /* the driver may be older than the cubin */
    status = load(&kernel->module, target->ptx);
  for (int i = 0; i < target->step_count && !status; ++i) {
    const int max_dynamic_shared_bytes = 8;
    status = find(&kernel->functions[i], kernel->module, target->steps[i].symbol);
    if (!status && allow && target->steps[i].shared_bytes)
      status =
          allow(kernel->functions[i], max_dynamic_shared_bytes, (int)target->steps[i].shared_bytes);
  }
  return status;
}

/* Frees what a load took, once the kernel's launches have finished. */
static inline void gemmscope_unload(gemmscope_kernel* kernel) {
  int (*unload)(void*), (*release)(int), previous = 0;
  if (kernel->module && gemmscope_enter(kernel, &previous) == 0) {
    gemmscope_bind(kernel, &unload, "hipModuleUnload", "cuModuleUnload");
    unload(kernel->module);
    gemmscope_leave(kernel, previous);
  }
  if (kernel->context) {
    gemmscope_bind(kernel, &release, NULL, "cuDevicePrimaryCtxRelease_v2");
    release(kernel->device);
  }
  kernel->module = kernel->context = NULL;
  kernel->target = NULL;
}

static inline const char* gemmscope_attach(gemmscope_kernel* kernel, int own_chip) {
  int (*retain)(void**, int), previous = 0;
  gemmscope_bind(kernel, &kernel->launch, "hipModuleLaunchKernel", "cuLaunchKernel");
  gemmscope_bind(kernel, &kernel->launch_with, NULL, "cuLaunchKernelEx");
  gemmscope_bind(kernel, &kernel->fill, "hipMemsetD8Async", "cuMemsetD8Async");
  gemmscope_bind(kernel, &kernel->encode_map, NULL, "cuTensorMapEncodeTiled");
  gemmscope_bind(kernel, &kernel->get_device, "hipGetDevice", NULL);
  gemmscope_bind(kernel, &kernel->set_device, "hipSetDevice", NULL);
  gemmscope_bind(kernel, &kernel->push_context, NULL, "cuCtxPushCurrent_v2");
  gemmscope_bind(kernel, &kernel->pop_context, NULL, "cuCtxPopCurrent_v2");
  gemmscope_bind(kernel, &retain, NULL, "cuDevicePrimaryCtxRetain");
  int status = retain ? retain(&kernel->context, kernel->device) : 0;
  if (!status && !(status = gemmscope_enter(kernel, &previous))) {
    status = gemmscope_load_module(kernel, own_chip);
    gemmscope_leave(kernel, previous);
  }
  if (status)
    gemmscope_unload(kernel);
  return gemmscope_explain(kernel, status);
}

static inline const char* gemmscope_load(gemmscope_kernel* kernel, const gemmscope_target* targets,
                                         int count, int ordinal) {
  memset(kernel, 0, sizeof *kernel);
  snprintf(kernel->error, sizeof kernel->error, "no driver is installed for these kernels' GPUs");
  for (kernel->hip = 1; kernel->hip >= 0; --kernel->hip) {
    int wanted = 0;
    for (int i = 0; i < count; ++i)
      wanted |= targets[i].hip == kernel->hip;
    if (!wanted || !(kernel->library = gemmscope_open_library(kernel->hip)))
      continue;
    char arch[32];
    const char* error = gemmscope_explain(kernel, gemmscope_identify(kernel, ordinal, &arch));
    if (error) {
      snprintf(kernel->error, sizeof kernel->error, "cannot use GPU %d: %s", ordinal, error);
      continue;
    }
    long best = 0;
    for (int i = 0; i < count; ++i)
      if (gemmscope_suitability(&targets[i], arch) > best) {
        best = gemmscope_suitability(&targets[i], arch);
        kernel->target = &targets[i];
      }
    if (best)
      return gemmscope_attach(kernel, best == GEMMSCOPE_OWN_CHIP);
    snprintf(kernel->error, sizeof kernel->error,
             "GPU %d is a %s, which this export has no kernel for", ordinal, arch);
  }
  return kernel->error;
}

/* Workspaces lie one after another in the caller's block, each at a multiple of 256 bytes. */
static inline uint64_t gemmscope_padded(uint64_t bytes) {
  return (bytes + 255) / 256 * 256;
}

static inline size_t gemmscope_workspace_bytes(const gemmscope_kernel* kernel,
                                               const int32_t* sizes) {
  gemmscope_extents extents;
  size_t total = 0;
  if (!kernel->target)
    return 0;
  kernel->target->measure(sizes, &extents);
  for (int i = kernel->target->argument_count; i < kernel->target->buffer_count; ++i)
    total += gemmscope_padded(extents.bytes[i]);
  return total;
}

static inline int gemmscope_encode(const gemmscope_kernel* kernel, const gemmscope_map* map,
                                   void** buffers, void* encoded) {
  const uint32_t steps[3] = {1, 1, 1};
  /* cuda.h numbers the unsigned types from 0 for one byte, and the swizzles from 1 for 32 bytes. */
  const int type = map->element_bytes / 2, swizzle = map->swizzle_bytes / 64 + 1;
  const int promote_to_128_bytes = 2;
  return kernel->encode_map(
      encoded, type, (uint32_t)map->rank, (char*)buffers[map->buffer] + map->offset_bytes,
      map->shape, map->stride_bytes, map->box, steps, 0, swizzle, promote_to_128_bytes, 0);
}

static inline int gemmscope_start(const gemmscope_kernel* kernel, int index, const uint64_t* grid,
                                  void* stream, void** arguments) {
  const gemmscope_step* step = &kernel->target->steps[index];
  unsigned units = (unsigned)kernel->compute_units;
  if (step->cluster > 1)
    units -= units % step->cluster;
  const unsigned x = step->persistent && units && grid[0] > units ? units : (unsigned)grid[0];
  const unsigned y = (unsigned)grid[1], z = (unsigned)grid[2];
  if (!step->starts_early)
    return kernel->launch(kernel->functions[index], x, y, z, step->threads, 1, 1,
                          step->shared_bytes, stream, arguments, NULL);
  gemmscope_attribute programmatic_serialization = {6, {1}};
  const gemmscope_launch_config config = {
      {x, y, z}, {step->threads, 1, 1}, step->shared_bytes, stream, &programmatic_serialization, 1};
  return kernel->launch_with(&config, kernel->functions[index], arguments, NULL);
}

static inline int gemmscope_enqueue(const gemmscope_kernel* kernel, void* stream, void** buffers,
                                    int32_t* sizes, const gemmscope_extents* extents) {
  const gemmscope_target* target = kernel->target;
  int status = 0;
  for (int i = 0; i < target->buffer_count && !status; ++i)
    if (target->cleared >> i & 1)
      status = kernel->fill(buffers[i], 0, extents->bytes[i], stream);
  for (int i = 0; i < target->step_count && !status; ++i) {
    const gemmscope_step* step = &target->steps[i];
    unsigned char maps[GEMMSCOPE_MAX_MAPS][128] __attribute__((aligned(64)));
    void* arguments[GEMMSCOPE_MAX_ARGUMENTS + GEMMSCOPE_MAX_MAPS];
    for (int j = 0; j < step->buffer_count; ++j)
      arguments[j] = &buffers[step->buffers[j]];
    for (int j = 0; j < target->size_count; ++j)
      arguments[step->buffer_count + j] = &sizes[j];
    for (int j = 0; j < step->map_count && !status; ++j) {
      arguments[step->buffer_count + target->size_count + j] = maps[j];
      status = gemmscope_encode(kernel, &extents->maps[step->first_map + j], buffers, maps[j]);
    }
    if (!status)
      status = gemmscope_start(kernel, i, extents->grid[i], stream, arguments);
  }
  return status;
}

static inline const char* gemmscope_launch(const gemmscope_kernel* kernel, void* stream,
                                           const void* const* arguments, int32_t* sizes,
                                           void* workspace) {
  const gemmscope_target* target = kernel->target;
  gemmscope_extents extents;
  void* buffers[GEMMSCOPE_MAX_ARGUMENTS];
  if (!target)
    return "the kernel is not loaded";
  for (int i = 0; i < target->size_count; ++i)
    if (sizes[i] < 1 || sizes[i] > 2000000000)
      return "every size must be from 1 to 2000000000";
  target->measure(sizes, &extents);
  uintptr_t next = (uintptr_t)workspace;
  for (int i = 0; i < target->buffer_count; ++i) {
    const int is_workspace = i >= target->argument_count;
    const uintptr_t address = is_workspace ? next : (uintptr_t)arguments[i];
    if (address == 0)
      return is_workspace ? "this plan needs a workspace" : "a buffer is null";
    if (address % 16 != 0)
      return "every buffer must start at a multiple of 16 bytes";
    buffers[i] = (void*)address;
    next += is_workspace ? gemmscope_padded(extents.bytes[i]) : 0;
  }
  for (int i = 0; i < target->step_count; ++i)
    if ((extents.grid[i][0] | extents.grid[i][1] | extents.grid[i][2]) > INT32_MAX)
      return "the sizes need more workgroups than a launch can have";
  int previous = 0, status = gemmscope_enter(kernel, &previous);
  if (!status) {
    status = gemmscope_enqueue(kernel, stream, buffers, sizes, &extents);
    gemmscope_leave(kernel, previous);
  }
  return gemmscope_explain(kernel, status);
}

#endif
