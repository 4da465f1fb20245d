#include "runtime/gpu/guarded_buffers.h"

#include <fmt/format.h>

#include <cstring>

namespace gs {
namespace {

constexpr int64_t guardBytes = 64 << 10;
constexpr unsigned char guardValue = 0xff;
constexpr int64_t alignment = 256; // what the drivers' allocators give, and libraries assume
constexpr int64_t rotatedBytesWanted = 512 << 20; // twice an MI300X's Infinity Cache
constexpr int64_t maxCopies = 256;

/// Whether storage that holds no element differs between two tensors of one layout.
bool gapsDiffer(const Tensor& before, const Tensor& after) {
  if (before.layout().isDense())
    return false;
  const int size = bytesOf(before.type());
  const int64_t extent = before.layout().extent(), piece = 1 << 16;
  std::vector<int64_t> positions, indices;
  for (int64_t first = 0; first < extent; first += piece) {
    positions.resize(std::min(piece, extent - first));
    indices.resize(positions.size());
    std::iota(positions.begin(), positions.end(), first);
    before.layout().find(positions, indices);
    for (size_t i = 0; i < positions.size(); ++i)
      if (indices[i] < 0 && std::memcmp(&before.bytes()[positions[i] * size],
                                        &after.bytes()[positions[i] * size], size) != 0)
        return true;
  }
  return false;
}

} // namespace

GuardedBuffers::GuardedBuffers(const GpuDriver& driver, const LaunchPlan& plan, const Trial& trial)
    : driver(driver), buffers(plan.buffers), trial(trial) {
  for (int i = 0; i < std::ssize(buffers); ++i) {
    const Buffer& buffer = buffers[i];
    offsets.push_back(copyBytes + guardBytes);
    sizes.push_back(Strided::of(buffer, trial.symbolValues).extent() * gs::bytesOf(buffer.type) *
                    plan.copiesOf(i, trial.symbolValues));
    copyBytes = roundUp(offsets.back() + sizes.back() + guardBytes, alignment);
  }
  firstCopy = driver.allocate(copyBytes, memory);
  addCopyAt(firstCopy);
  driver.fill(firstCopy, guardValue, copyBytes, nullptr);
  for (size_t i = 0; i < trial.buffers.size(); ++i)
    upload(i);
}

void GuardedBuffers::addCopyAt(DevicePointer base) {
  std::vector<DevicePointer>& copy = addresses.emplace_back();
  for (int64_t offset : offsets)
    copy.push_back(base + offset);
}

void GuardedBuffers::upload(int buffer) const {
  driver.upload(at(0)[buffer], trial.buffers[buffer].bytes().data(), sizes[buffer]);
}

void GuardedBuffers::resetResult() const {
  upload(trial.result);
}

int64_t GuardedBuffers::bytesOfAllCopies() const {
  return copies() * std::reduce(sizes.begin(), sizes.end());
}

void GuardedBuffers::addCopies() {
  const int64_t wanted = std::min(ceilDiv(rotatedBytesWanted, bytesOfAllCopies()), maxCopies);
  const int64_t extra = std::min(wanted - 1, driver.freeBytes() / 2 / copyBytes);
  if (extra == 0)
    return;
  const DevicePointer base = driver.allocate(extra * copyBytes, memory);
  for (int64_t i = 0; i < extra; ++i) {
    driver.copy(base + i * copyBytes, firstCopy, copyBytes, nullptr);
    addCopyAt(base + i * copyBytes);
  }
}

Tensor GuardedBuffers::download(int buffer, int copy) const {
  Tensor tensor(buffers[buffer], trial.symbolValues);
  tensor.prepareToFill();
  driver.download(tensor.bytes().data(), at(copy)[buffer], sizes[buffer]);
  return tensor;
}

int64_t GuardedBuffers::changedGuardBytes(DevicePointer guard) const {
  std::vector<unsigned char> bytes(guardBytes);
  driver.download(bytes.data(), guard, guardBytes);
  return guardBytes - std::ranges::count(bytes, guardValue);
}

std::vector<std::string> GuardedBuffers::strayWrites(const Tensor& result) const {
  std::vector<std::string> sentences;
  for (size_t i = 0; i < buffers.size(); ++i) {
    const std::string& name = buffers[i].name;
    if (int64_t count = changedGuardBytes(at(0)[i] - guardBytes))
      sentences.push_back(fmt::format("{} bytes were written before the start of {}", count, name));
    if (int64_t count = changedGuardBytes(at(0)[i] + sizes[i]))
      sentences.push_back(fmt::format("{} bytes were written past the end of {}", count, name));
    if (i < trial.buffers.size() && buffers[i].use == Buffer::Use::Input &&
        std::memcmp(download(i).bytes().data(), trial.buffers[i].bytes().data(), sizes[i]) != 0)
      sentences.push_back(fmt::format("the input {} was written", name));
  }
  if (gapsDiffer(trial.buffers[trial.result], result))
    sentences.push_back(fmt::format("the gaps between the elements of {} were written",
                                    buffers[trial.result].name));
  return sentences;
}

} // namespace gs
