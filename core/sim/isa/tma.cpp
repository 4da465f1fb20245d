#include "sim/engine/access.h"
#include "sim/isa/ptx.h"
#include "sim/ops/sync.h"
#include "support/error.h"

#include <fmt/ranges.h>

// Copies between a box of a tensor in global memory and a dense, swizzled tile in shared memory.
namespace gs::sim::ptx {
namespace {

constexpr int chunkBytes = 16, tileAlignment = 128;

/// One lane's copy. Inputs: the shared address, the barrier, the map (two words), the ranks
/// that a multicast goes to, the coordinates.
class TileCopy {
public:
  static constexpr int ranksInput = 4, firstCoordinate = 5;

  TileCopy(Subgroup& s, Workgroup& owner, int lane, bool loads)
      : s(s), owner(owner), lane(lane), loads(loads) {}

  /// A multicast reads global memory once, so only one of its copies `counts`.
  void run(bool counts) {
    const Counters before = s.counters();
    findMap();
    uint32_t base = s.in(0)[lane];
    if (base % tileAlignment)
      s.report(FindingKind::Misaligned, Mask{1} << lane, [&] {
        return fmt::format("a tile at shared address {} is not aligned to {} bytes", base,
                           tileAlignment);
      });
    PhaseBarrier* barrier = loads ? findPhaseBarrier(s, owner, s.in(1)[lane]) : nullptr;
    if (loads && !barrier)
      return;
    event = eventOf(s, loads ? Event::Kind::Write : Event::Kind::Read, Track::BulkCopies);
    event.needsPublished = true;
    if (barrier) {
      event.agent = barrier->agent;
      event.time = barrier->time + 1;
      if (&owner != &s.workgroup)
        owner.visits[event.agent] = event;
    }

    int64_t rowBytes = map->box[0] * map->elementBytes, rows = 1;
    for (size_t d = 1; d < map->box.size(); ++d)
      rows *= map->box[d];
    // A row that is shorter than the swizzle's span still takes all of it.
    int64_t pitch = std::max<int64_t>(rowBytes, map->swizzleBytes);
    for (int64_t row = 0; row < std::min<int64_t>(rows, s.workgroup.sharedBytes); ++row)
      for (int64_t byte = 0; byte < rowBytes; byte += chunkBytes)
        add(swizzled(base + row * pitch + byte, map->swizzleBytes), inTensor(row, byte));
    flush();
    ++s.counters().globalAccesses;
    if (!counts)
      s.counters() = before;
    if (barrier) {
      barrier->missingBytes -= rows * rowBytes;
      settle(*barrier);
    }
  }

private:
  /// The part of a chunk that lies inside the tensor.
  struct Part {
    std::byte* memory = nullptr;
    int skipped = 0, bytes = 0;
  };

  void findMap() {
    uint64_t address = s.in(2)[lane] | uint64_t{s.in(3)[lane]} << 32,
             window = address >> windowShift;
    if (window < windowCount && address == windowBase(window))
      map = s.workgroup.arguments.tensorMaps[window];
    size_t rank = s.op->inputs - firstCoordinate;
    if (!map || map->shape.size() != rank)
      throw Error(
          Error::Kind::BadInput,
          fmt::format("this copy needs an argument that is a tensor map of {} dimensions", rank),
          {s.op->line});
    if (coordinate(0) * map->elementBytes % chunkBytes == 0)
      return;
    s.report(FindingKind::Misaligned, Mask{1} << lane, [&] {
      return fmt::format("a box begins at element {} of a row, which is not aligned to {} bytes",
                         coordinate(0), chunkBytes);
    });
  }

  int64_t coordinate(size_t dimension) {
    return static_cast<int32_t>(s.in(firstCoordinate + dimension)[lane]);
  }

  Part inTensor(int64_t row, int64_t byte) {
    __int128 offset = 0;
    for (size_t d = 1; d < map->box.size(); row /= map->box[d++]) {
      int64_t index = coordinate(d) + row % map->box[d];
      if (index < 0 || index >= map->shape[d])
        return {};
      offset += __int128{index} * map->strideBytes[d - 1];
    }
    int64_t start = coordinate(0) * map->elementBytes + byte, first = std::max<int64_t>(start, 0);
    int64_t end = std::min(start + chunkBytes, map->shape[0] * map->elementBytes);
    if (first >= end)
      return {};
    if (offset + end > map->memory.size()) {
      s.report(FindingKind::OutOfBounds, Mask{1} << lane, [&] {
        return fmt::format("a tensor map of {} reaches offset {} of a buffer of {} bytes",
                           fmt::join(map->shape, " x "), offset + end, map->memory.size());
      });
      return {};
    }
    Counters& counters = s.counters();
    counters.globalBytes += end - first;
    int64_t at = offset + first, sector = at / Counters::sectorBytes;
    counters.globalSectors += std::exchange(lastSector, sector) != sector;
    return {map->memory.data() + at, static_cast<int>(first - start),
            static_cast<int>(end - first)};
  }

  void add(uint32_t address, Part part) {
    addresses[count] = address;
    parts[count] = part;
    if (++count == maxLanes)
      flush();
  }

  void flush() {
    std::array<std::byte, maxLanes * chunkBytes> data{};
    for (int i = 0; loads && i < count; ++i)
      if (parts[i].bytes)
        copyBytes(&data[i * chunkBytes + parts[i].skipped], parts[i].memory, parts[i].bytes);
    Mask inBounds = perform(s, {addresses.data(), firstLanes(count), chunkBytes, 1, event,
                                loads ? data.data() : nullptr, false, &owner});
    forEachLane(loads ? 0 : inBounds, [&](int i) {
      if (parts[i].bytes)
        copyBytes(parts[i].memory, &s.workgroup.shared[addresses[i] + parts[i].skipped],
                  parts[i].bytes);
    });
    count = 0;
  }

  Subgroup& s;
  Workgroup& owner; ///< of the tile
  const int lane;
  const bool loads;
  const TensorMap* map = nullptr;
  Event event;
  std::array<uint32_t, maxLanes> addresses{};
  std::array<Part, maxLanes> parts;
  int count = 0;
  int64_t lastSector = -1;
};

void multicast(Subgroup& s, int lane) {
  std::deque<Workgroup>& all = s.workgroup.cluster.workgroups;
  const Mask ranks = s.in(TileCopy::ranksInput)[lane] & 0xffff;
  if (ranks >> all.size())
    s.report(FindingKind::OutOfBounds, Mask{1} << lane, [&] {
      return fmt::format("a multicast to the mask {:#x} in a cluster of {}", ranks, all.size());
    });
  forEachLane(ranks & firstLanes(all.size()), [&](int rank) {
    TileCopy(s, all[rank], lane, true).run(rank == std::countr_zero(ranks));
  });
}

} // namespace

std::optional<Results> bulkCopy(Builder& b, const Instruction& instruction) {
  requireCapability(b, 90, "cp.async.bulk");
  if (instruction.is("cp.async.bulk.commit_group")) {
    commitGroup(b, Track::BulkCopies);
    return Results{};
  }
  if (instruction.is("cp.async.bulk.wait_group")) {
    waitForGroups(b, Track::BulkCopies, instruction.immediate(0));
    return Results{};
  }
  const std::string& opcode = instruction.opcode;
  if (!instruction.is("cp.async.bulk.tensor") || opcode.find("im2col") != opcode.npos ||
      opcode.find("tile::") != opcode.npos)
    return std::nullopt;

  bool loads = opcode.find(".shared") < opcode.find(".global");
  bool multicasts = loads && instruction.has("multicast::cluster");
  const Operand& tile = instruction[loads];
  std::vector<Value> inputs = {
      instruction.value(!loads, i32), loads ? instruction.value(2, i32) : constant(i32, 0),
      tile[0].as(i64), multicasts ? instruction.value(3, i32) : constant(i32, 0)};
  for (size_t i = 1; i < tile.size(); ++i)
    inputs.push_back(tile[i].as(i32));
  b.emit(inputs, [loads, multicasts](Subgroup& s) {
    forEachLane(s.active, [&](int lane) {
      if (multicasts)
        multicast(s, lane);
      else
        TileCopy(s, s.workgroup, lane, loads).run(true);
    });
  });
  return Results{};
}

} // namespace gs::sim::ptx
