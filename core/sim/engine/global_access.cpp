#include "sim/engine/access.h"
#include "support/error.h"

namespace gs::sim {
namespace {

/// The distinct sectors and bytes that an access touches.
class Footprint {
public:
  void add(uint64_t address, int bytes) {
    uint64_t bits = ((uint64_t{1} << bytes) - 1) << address % Counters::sectorBytes;
    mark(address / Counters::sectorBytes, bits);
    if (bits >> Counters::sectorBytes)
      mark(address / Counters::sectorBytes + 1, bits >> Counters::sectorBytes);
  }

  void addTo(Counters& counters) const {
    counters.globalSectors += count;
    for (int i = 0; i < count; ++i)
      counters.globalBytes += __builtin_popcount(touched[i]);
  }

private:
  void mark(uint64_t sector, uint32_t bytes) {
    if (count && sectors[count - 1] == sector) {
      touched[count - 1] |= bytes;
      return;
    }
    uint8_t slot = sector * 0x9e3779b97f4a7c15 >> 56;
    for (; slots[slot]; ++slot)
      if (sectors[slots[slot] - 1] == sector) {
        touched[slots[slot] - 1] |= bytes;
        return;
      }
    sectors[count] = sector;
    touched[count] = bytes;
    slots[slot] = ++count;
  }

  std::array<uint8_t, 256> slots{}; ///< a hash table of positions, from 1
  std::array<uint64_t, 2 * maxLanes> sectors;
  std::array<uint32_t, 2 * maxLanes> touched;
  int count = 0;
};

Bytes memoryOf(Workgroup& workgroup, uint64_t window) {
  if (window == privateWindow)
    return workgroup.privateMemory;
  return window < windowCount ? workgroup.arguments.buffers[window] : Bytes();
}

std::string describe(Subgroup& s, const GlobalAccess& access, Mask faulty) {
  int lane = std::countr_zero(faulty);
  uint64_t address = access.addresses[lane], window = address >> windowShift;
  std::string text =
      fmt::format("{} of {} bytes at ", access.direction == Direction::Read ? "read" : "write",
                  access.sizes[lane]);
  auto offset = static_cast<int64_t>(address - windowBase(window));
  if (window == privateWindow)
    return text + fmt::format("private address {}", offset);
  if (window - firstArgumentWindow >= s.workgroup.launch.arguments.size())
    return text + fmt::format("address {:#x}, which belongs to no argument", address);
  return text + fmt::format("offset {} of argument {}, which has {} bytes", offset,
                            window - firstArgumentWindow, memoryOf(s.workgroup, window).size());
}

} // namespace

void locate(Subgroup& s, GlobalAccess& access) {
  Mask outside = 0, misaligned = 0, masked = 0;
  Footprint footprint;
  uint64_t window = ~uint64_t{0};
  Bytes memory;
  forEachLane(access.lanes, [&](int lane) {
    uint64_t address = access.addresses[lane], size = access.sizes[lane];
    if (address >> windowShift != window) {
      window = address >> windowShift;
      memory = memoryOf(s.workgroup, window);
    }
    uint64_t offset = address - windowBase(window);
    if (size == 0) {
      masked |= Mask{1} << lane;
    } else if (offset > memory.size() || size > memory.size() - offset) {
      outside |= Mask{1} << lane;
    } else {
      misaligned |= Mask{(address & (access.alignment - 1)) != 0} << lane;
      access.host[lane] = memory.data() + offset;
      footprint.add(address, size);
    }
  });
  access.lanes &= ~(masked | outside);

  if (outside) {
    s.report(FindingKind::OutOfBounds, outside, [&] { return describe(s, access, outside); });
    s.strayed |= !access.lanes;
  }
  if (misaligned)
    s.report(FindingKind::Misaligned, misaligned, [&] {
      return fmt::format("{}, is not aligned to {}", describe(s, access, misaligned),
                         access.alignment);
    });
  if (window != privateWindow) {
    ++s.counters().globalAccesses;
    footprint.addTo(s.counters());
  }
  if (s.workgroup.program.accessesCountAsCopies)
    ++s.groups(Track::Copies);
}

} // namespace gs::sim
