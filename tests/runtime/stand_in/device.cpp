#include "device.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <unistd.h>

namespace stand_in {
namespace {

constexpr double launchUs = 10, bytesPerUs = 1e6;

struct Kernel {
  std::string name;
  unsigned allowedSharedBytes = 48 << 10;
};

std::string setting(const char* name, const char* fallback = "") {
  const char* value = std::getenv(name);
  return value ? value : fallback;
}

void log(const std::string& line) {
  static std::ofstream file(setting("STAND_IN_LOG"), std::ios::app);
  file << line << '\n' << std::flush;
}

std::vector<std::pair<std::string, std::string>> gpus;
std::map<char*, size_t> allocations;
int current = -1, fault = 0, liveEvents = 0, launches = 0;
double clockUs = 0;

size_t totalBytes() {
  return std::stoul(setting("STAND_IN_MIB", "8")) << 20;
}

/// The status of a call that needs a device; a fault sticks, as on a real one.
int state() {
  return current < 0 ? invalidContext : fault;
}

int checkRange(void* pointer, size_t bytes) {
  char* start = static_cast<char*>(pointer);
  auto after = allocations.upper_bound(start);
  const bool inside = after != allocations.begin() &&
                      start + bytes <= std::prev(after)->first + std::prev(after)->second;
  return state() != 0 ? state() : inside ? 0 : invalidValue;
}

template <typename T>
T argument(void** arguments, int index) {
  return *static_cast<T*>(arguments[index]);
}

void writeNpy(const std::string& path, const char* data, size_t bytes, size_t elementBytes,
              const std::string& shape) {
  std::string header = "{'descr': '<u" + std::to_string(elementBytes) +
                       "', 'fortran_order': False, 'shape': (" + shape + ",)}";
  header.resize(117, ' ');
  std::ofstream file(path);
  file << std::string("\x93NUMPY\x01\x00\x76\x00", 10) << header << '\n';
  file.write(data, bytes);
}

/// With the outermost dimension first.
std::string listed(const size_t* values, size_t count) {
  return std::to_string(values[count - 1]) + (count > 1 ? "," + listed(values, count - 1) : "");
}

/// Runs a real kernel with `command`, a `gemmscope simulate` that has its file and chip. A launch
/// does not say what its arguments are, so NAME.arguments in the current folder does: the counts of
/// pointers and of sizes, then the bytes behind each pointer, then the count of tensor maps.
int simulate(std::string command, const std::string& name, void** arguments) {
  std::ifstream counts(name + ".arguments");
  int pointers = 0, sizes = 0, maps = 0;
  counts >> pointers >> sizes;
  std::map<int, std::pair<char*, size_t>> memory;
  auto fileOf = [](int index) { return "argument" + std::to_string(index) + ".npy"; };
  auto pass = [&](int i, const TensorMap& tensor, const std::string& prefix) {
    if (checkRange(tensor.start, tensor.bytes) != 0)
      return false;
    memory[i] = {tensor.start, tensor.bytes};
    writeNpy(fileOf(i), tensor.start, tensor.bytes, tensor.elementBytes,
             listed(tensor.shape, tensor.rank));
    command += " --arg " + prefix + fileOf(i) + " --save " + std::to_string(i) + "=" + fileOf(i);
    return true;
  };
  for (int i = 0; i < pointers; ++i) {
    size_t bytes = 0;
    counts >> bytes;
    if (!pass(i, {argument<char*>(arguments, i), bytes, 1, 0, 1, {bytes}, {}}, ""))
      return illegalAddress;
  }
  for (int i = 0; i < sizes; ++i)
    command += " --arg i32:" + std::to_string(argument<int32_t>(arguments, pointers + i));
  counts >> maps;
  for (int i = pointers + sizes; i < pointers + sizes + maps; ++i) {
    const auto map = argument<TensorMap>(arguments, i);
    if (!pass(i, map,
              "map:" + listed(map.box, map.rank) + ":" + std::to_string(map.swizzleBytes) + ":"))
      return illegalAddress;
  }
  if (std::system((command + " >&2").c_str()) != 0) // NOLINT(bugprone-command-processor)
    return illegalAddress;
  for (auto [i, range] : memory)
    std::ifstream(fileOf(i)).seekg(-range.second, std::ios::end).read(range.first, range.second);
  return 0;
}

/// The kernels take f32 matrices A (m x k), B (k x n) and C, then m, n and k.
int runBuiltIn(const std::string& name, void** arguments) {
  while (name == "hang")
    pause();
  if (name == "crash") {
    std::fputs("Memory access fault by GPU node-1\n", stderr);
    std::_Exit(134);
  }
  if (name == "fault")
    return illegalAddress;
  auto *a = argument<float*>(arguments, 0), *b = argument<float*>(arguments, 1);
  auto* c = argument<float*>(arguments, 2);
  const int m = argument<int32_t>(arguments, 3), n = argument<int32_t>(arguments, 4);
  const int k = argument<int32_t>(arguments, 5);
  for (int row = 0; row < m - (name == "skip_last_row"); ++row)
    for (int col = 0; col < n; ++col) {
      float sum = name == "accumulate" ? c[row * n + col] : 0;
      for (int i = 0; i < k; ++i)
        sum += a[row * k + i] * b[i * n + col];
      c[row * n + col] = sum;
    }
  if (name == "overrun")
    c[m * n] = 0;
  if (name == "underrun")
    c[-1] = 0;
  if (name == "write_input")
    b[0] += 1;
  if (name == "wrong_when_warm" && launches > 1)
    c[0] += 1;
  return 0;
}

} // namespace

int initialize() {
  while (!setting("STAND_IN_STUCK").empty())
    pause();
  std::puts("a driver that talks on standard output");
  std::fflush(stdout);
  gpus.clear();
  std::istringstream list(setting("STAND_IN_GPUS"));
  for (std::string arch, name; std::getline(list, arch, '=') && std::getline(list, name, ',');)
    gpus.emplace_back(arch, name);
  return gpus.empty() ? noDevice : 0;
}

int countDevices(int* count) {
  *count = static_cast<int>(gpus.size());
  return gpus.empty() ? notInitialized : 0;
}

int deviceAt(int* device, int index) {
  *device = index;
  return index >= 0 && index < gpus.size() ? 0 : invalidDevice;
}

const char* architectureOf(int device) {
  return gpus.at(device).first.c_str();
}

int nameOf(char* name, int length, int device) {
  std::snprintf(name, length, "%s", gpus.at(device).second.c_str());
  return 0;
}

int totalMemory(size_t* bytes, int) {
  *bytes = totalBytes();
  return 0;
}

const char* explain(int status) {
  return status == illegalAddress ? "an illegal memory access was encountered" : "invalid value";
}

int select(int device) {
  current = device;
  return device < static_cast<int>(gpus.size()) ? 0 : invalidDevice;
}

int selected() {
  return current;
}

int memoryInfo(size_t* free, size_t* total) {
  *free = *total = totalBytes();
  for (auto [pointer, bytes] : allocations)
    *free -= bytes;
  return state();
}

int allocate(void** pointer, size_t bytes) {
  size_t free = 0, total = 0;
  if (int status = memoryInfo(&free, &total))
    return status;
  if (bytes > free)
    return outOfMemory;
  *pointer = std::aligned_alloc(256, (bytes + 255) / 256 * 256);
  allocations[static_cast<char*>(*pointer)] = bytes;
  return 0;
}

int release(void* pointer) {
  if (allocations.erase(static_cast<char*>(pointer)) == 0)
    return invalidValue;
  std::free(pointer);
  return state();
}

int upload(void* to, const void* from, size_t bytes) {
  const int status = checkRange(to, bytes);
  if (status == 0)
    std::memcpy(to, from, bytes);
  return status;
}

int download(void* to, void* from, size_t bytes) {
  const int status = checkRange(from, bytes);
  if (status == 0)
    std::memcpy(to, from, bytes);
  return status;
}

int copy(void* to, void* from, size_t bytes, void*) {
  const int status = checkRange(from, bytes);
  return status != 0 || spend(2 * bytes / bytesPerUs) ? status : upload(to, from, bytes);
}

int fill(void* to, unsigned char value, size_t bytes, void*) {
  const int status = checkRange(to, bytes);
  if (status == 0)
    std::memset(to, value, bytes);
  return status;
}

int synchronize(void*) {
  return state();
}

int loadModule(void** module, const void* image) {
  const std::string text = static_cast<const char*>(image);
  if (text == "too new")
    return invalidImage;
  log("load " + text.substr(0, text.find('\n')) + " on " + std::to_string(current));
  *module = &gpus;
  return state();
}

int unloadModule(void*) {
  return state();
}

int getFunction(void** function, void*, const char* name) {
  static std::map<std::string, Kernel> kernels;
  *function = &(kernels[name] = {name});
  return state();
}

void allowSharedBytes(void* function, int bytes) {
  static_cast<Kernel*>(function)->allowedSharedBytes = bytes;
}

int launch(void* function, unsigned x, unsigned y, unsigned z, unsigned threads, unsigned threadsY,
           unsigned threadsZ, unsigned sharedBytes, void* stream, void** arguments, void** extra) {
  const Kernel& kernel = *static_cast<Kernel*>(function);
  if (state() != 0)
    return state();
  if (sharedBytes > kernel.allowedSharedBytes || threadsY * threadsZ != 1 || extra)
    return invalidValue;
  ++launches;
  if (spend(launchUs + threads * std::stod(setting("STAND_IN_US_PER_THREAD", "0")))) {
    log("timed on " + std::to_string(argument<uint64_t>(arguments, 0)));
    return 0;
  }
  std::ostringstream line;
  line << " --name " << kernel.name << " --grid " << x << ',' << y << ',' << z << " --block "
       << threads << " --shared " << sharedBytes;
  log("launch" + line.str() + " on stream " + std::to_string(reinterpret_cast<uint64_t>(stream)));
  const std::string simulator = setting("STAND_IN_SIMULATOR");
  fault = simulator.empty() ? runBuiltIn(kernel.name, arguments)
                            : simulate(simulator + line.str(), kernel.name, arguments);
  return 0;
}

int createEvent(void** event, unsigned) {
  *event = new double;
  ++liveEvents;
  return state();
}

int destroyEvent(void* event) {
  delete static_cast<double*>(event);
  --liveEvents;
  return state();
}

int recordEvent(void* event, void*) {
  *static_cast<double*>(event) = clockUs;
  return state();
}

int elapsedMilliseconds(float* milliseconds, void* begin, void* end) {
  *milliseconds = (*static_cast<double*>(end) - *static_cast<double*>(begin)) / 1000;
  return state();
}

bool spend(double microseconds) {
  clockUs += microseconds;
  return liveEvents > 0;
}

} // namespace stand_in
