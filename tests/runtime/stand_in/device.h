#pragma once

#include <cstddef>
#include <cstdint>

/// A pretend GPU behind the stand-in libraries. Its memory is the host's, and its clock advances by
/// a fixed time per launch. Each function returns a status as the drivers number them.
///
/// A kernel's name says what it does (see device.cpp). With STAND_IN_SIMULATOR set, that command
/// runs any kernel instead. STAND_IN_GPUS lists each GPU as ARCH=NAME, STAND_IN_MIB is the memory,
/// and STAND_IN_LOG names a file that gets a line per module and first launch.
/// STAND_IN_US_PER_THREAD makes a launch longer by the size of its workgroup.
namespace stand_in {

constexpr int invalidValue = 1, outOfMemory = 2, notInitialized = 3, noDevice = 100;
constexpr int invalidDevice = 101, invalidImage = 200, invalidContext = 201, illegalAddress = 700;

constexpr int computeUnits = 3;

/// What this driver keeps in a tensor map's 128 bytes. It takes only dense tensors.
struct TensorMap {
  char* start;
  size_t bytes, elementBytes, swizzleBytes, rank, shape[3], box[3];
};

int initialize();
int countDevices(int* count);
int deviceAt(int* device, int index);
const char* architectureOf(int device);
int nameOf(char* name, int length, int device);
int totalMemory(size_t* bytes, int device);
const char* explain(int status);
/// -1 for none.
int select(int device);
int selected();

int allocate(void** pointer, size_t bytes);
int release(void* pointer);
int memoryInfo(size_t* free, size_t* total);
int upload(void* to, const void* from, size_t bytes);
int download(void* to, void* from, size_t bytes);
int copy(void* to, void* from, size_t bytes, void* stream);
int fill(void* to, unsigned char value, size_t bytes, void* stream);
int synchronize(void* stream);

int loadModule(void** module, const void* image);
int unloadModule(void* module);
int getFunction(void** function, void* module, const char* name);
void allowSharedBytes(void* function, int bytes);
int launch(void* function, unsigned x, unsigned y, unsigned z, unsigned threads, unsigned threadsY,
           unsigned threadsZ, unsigned sharedBytes, void* stream, void** arguments, void** extra);

int createEvent(void** event, unsigned flags);
int destroyEvent(void* event);
int recordEvent(void* event, void* stream);
int elapsedMilliseconds(float* milliseconds, void* begin, void* end);
/// Advances the clock, and says whether timing has begun, after which nothing is computed.
bool spend(double microseconds);

} // namespace stand_in

/// Exports one of the functions above under a vendor's name.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names that are being declared
#define EXPORT_AS(name, function)                                                                  \
  extern "C" void* name##Resolver() {                                                              \
    return reinterpret_cast<void*>(&stand_in::function);                                           \
  }                                                                                                \
  extern "C" decltype(stand_in::function) name __attribute__((ifunc(#name "Resolver")))
// NOLINTEND(bugprone-macro-parentheses)
