#include "sim/ops/access_parts.h"
#include "support/error.h"

namespace gs::sim {
namespace {

/// Where the elements of a collective access lie in LaneData, by register and lane.
struct Exchange {
  Exchange(const CollectiveRead& read, int lanes)
      : elementBytes(read.elementBits / 8), registers(read.source.registerCount()) {
    if (read.source.laneCount() != lanes || read.elementBits % 8)
      badInput("{} cannot run in subgroups of {} lanes", read.mnemonic, lanes);
    piece.bytes = piece.alignment = read.source.shape().col * elementBytes;
    for (int lane = 0; lane < lanes; ++lane)
      for (int reg = 0; reg < registers; ++reg) {
        Coord source = read.source.at(reg, lane);
        suppliers |= Mask{1} << source.row;
        places.push_back(source.row * maxAccessBytes + source.col * elementBytes);
      }
    // Some move pairs of elements together.
    while (elementBytes < 4 && read.source.registers.size() > merged &&
           read.source.registers[merged] == Coord{0, 1 << merged}) {
      ++merged;
      elementBytes *= 2;
    }
  }

  /// Calls `move(in the runs, in the registers, bytes)` for every element.
  template <typename Move>
  GS_INLINE void forEachElement(int lanes, LaneData& runs, LaneData& held, Move move) const {
    auto all = [&](auto bytes) {
      for (int lane = 0; lane < lanes; ++lane)
        for (int reg = 0; reg < registers >> merged; ++reg)
          move(runs.of(0) + places[lane * registers + (reg << merged)], held.of(lane) + reg * bytes,
               bytes);
    };
    if (elementBytes == 4)
      all(std::integral_constant<int, 4>());
    else if (elementBytes == 2)
      all(std::integral_constant<int, 2>());
    else
      all(std::integral_constant<int, 1>());
  }

  int heldBytes() const { return (registers >> merged) * elementBytes; }

  Piece piece;
  Mask suppliers = 0;
  int elementBytes, registers, merged = 0;
  std::vector<uint16_t> places;
};

const Exchange* exchangeOf(Builder& b, const CollectiveRead& read) {
  return b.keepOnce(fmt::format("{} {}", read.callee, read.elementBits),
                    [&] { return Exchange(read, b.program.lanes); });
}

} // namespace

Value readCollectively(Builder& b, const CollectiveRead& read, const Value& sharedAddress) {
  const Exchange* exchange = exchangeOf(b, read);
  Type result = i8.times(exchange->heldBytes());
  return b.emit(result, {sharedAddress.as(i32)}, [exchange](Subgroup& s) {
    s.requireAllLanes("a collective read");
    SharedAccess access = exchange->piece.shared(s, Event::Kind::Read);
    access.lanes &= exchange->suppliers;
    LaneData runs{}, held;
    forEachLane(perform(s, access), [&](int lane) {
      std::memcpy(runs.of(lane), &s.workgroup.shared[access.addresses[lane]], maxAccessBytes);
    });
    exchange->forEachElement(s.lanes, runs, held, [](std::byte* run, std::byte* reg, int bytes) {
      std::memcpy(reg, run, bytes);
    });
    toRows(s, exchange->heldBytes(), [&](int lane) { return held.of(lane); });
  });
}

void writeCollectively(Builder& b, const CollectiveRead& read, const Value& sharedAddress,
                       const Value& data) {
  const Exchange* exchange = exchangeOf(b, read);
  b.emit({sharedAddress.as(i32), data.as(i8.times(exchange->heldBytes()))}, [exchange](
                                                                                Subgroup& s) {
    s.requireAllLanes("a collective write");
    LaneData runs, held;
    fromRows(s, 1, exchange->heldBytes(), held);
    exchange->forEachElement(s.lanes, runs, held, [](std::byte* run, std::byte* reg, int bytes) {
      std::memcpy(run, reg, bytes);
    });
    SharedAccess access = exchange->piece.shared(s, Event::Kind::Write, &runs);
    access.lanes &= exchange->suppliers;
    perform(s, access);
  });
}

} // namespace gs::sim
