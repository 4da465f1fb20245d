#pragma once

#include "sim/engine/cluster.h"

#include <cstring>

namespace gs::sim {

/// One instruction's access to global or private memory.
struct GlobalAccess {
  int bytes = 0;
  int alignment = 1;
  Direction direction = Direction::Read;
  Mask lanes = 0;
  std::array<uint64_t, maxLanes> addresses;
  std::array<uint8_t, maxLanes> sizes; ///< less than `bytes` where the hardware masks the rest
  std::array<std::byte*, maxLanes> host;
};

/// Checks and counts an access and fills in `host`. Takes out the lanes that must not touch memory.
void locate(Subgroup& s, GlobalAccess& access);

/// One instruction's access to shared memory.
struct SharedAccess {
  const uint32_t* addresses = nullptr;
  Mask lanes = 0;
  int bytes = 0;
  int alignment = 1;
  Event event;
  /// Of a write: each lane's bytes, `maxAccessBytes` apart.
  const std::byte* data = nullptr;
  /// False for the units that fetch whole rows of banks, whatever the lanes.
  bool usesLanes = true;
  Workgroup* owner = nullptr; ///< of the memory, unless that is the subgroup's own
};

/// An access by the current op, complete at once or with the track's next group.
Event eventOf(Subgroup& s, Event::Kind kind, Track track = Track::Program);

/// Checks, records and counts an access, and carries out a write. Returns the lanes in bounds.
Mask perform(Subgroup& s, const SharedAccess& access);

/// A copy whose size is usually one of a few.
inline void copyBytes(std::byte* to, const std::byte* from, int bytes) {
  switch (bytes) {
  case 16:
    std::memcpy(to, from, 16);
    break;
  case 8:
    std::memcpy(to, from, 8);
    break;
  case 4:
    std::memcpy(to, from, 4);
    break;
  case 2:
    std::memcpy(to, from, 2);
    break;
  default:
    std::memcpy(to, from, bytes);
  }
}

} // namespace gs::sim
