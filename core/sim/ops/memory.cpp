#include "sim/ops/memory.h"

#include "sim/ops/access_parts.h"
#include "support/error.h"

namespace gs::sim {
namespace {

void readGlobal(const GlobalAccess& access, int lanes, LaneData& data) {
  std::memset(&data, 0, lanes * maxAccessBytes);
  forEachLane(access.lanes,
              [&](int lane) { copyBytes(data.of(lane), access.host[lane], access.sizes[lane]); });
}

void loadGlobal(Subgroup& s, const Piece& piece) {
  LaneData data;
  readGlobal(piece.global(s, Direction::Read), s.lanes, data);
  toRows(s, piece.bytes, [&](int lane) { return data.of(lane); });
}

void storeGlobal(Subgroup& s, const Piece& piece) {
  LaneData data;
  fromRows(s, Piece::globalInputs, piece.bytes, data);
  GlobalAccess access = piece.global(s, Direction::Write);
  forEachLane(access.lanes,
              [&](int lane) { copyBytes(access.host[lane], data.of(lane), access.sizes[lane]); });
}

void loadShared(Subgroup& s, const Piece& piece) {
  Mask lanes = perform(s, piece.shared(s, Event::Kind::Read));
  const std::byte* memory = s.workgroup.shared.data();
  const uint32_t* addresses = s.in(0);
  if (lanes == firstLanes(s.lanes))
    return toRows(s, piece.bytes, [=](int lane) { return memory + addresses[lane]; });
  static constexpr std::array<std::byte, maxAccessBytes> zeros{};
  toRows(s, piece.bytes,
         [=](int lane) { return lanes >> lane & 1 ? memory + addresses[lane] : zeros.data(); });
}

void storeShared(Subgroup& s, const Piece& piece) {
  LaneData data;
  fromRows(s, 1, piece.bytes, data);
  perform(s, piece.shared(s, Event::Kind::Write, &data));
}

std::vector<Piece> piecesOf(const Pointer& pointer, int bytes, int alignment) {
  std::vector<Piece> pieces;
  for (int offset = 0; offset < bytes; offset += pieces.back().bytes) {
    int aligned = 1 << std::countr_zero<unsigned>(alignment | offset | maxAccessBytes);
    int size = std::min(bytes - offset, maxAccessBytes);
    if (pointer.space == Pointer::Space::Shared)
      size = std::min<int>(std::bit_floor<unsigned>(size), aligned);
    else if (size % 4)
      size = std::bit_floor<unsigned>(size);
    pieces.push_back({offset, size, std::min<int>(aligned, std::bit_ceil<unsigned>(size)), 4});
  }
  return pieces;
}

} // namespace

Value load(Builder& b, const Pointer& from, Type type, int alignment) {
  if (from.space == Pointer::Space::Generic)
    return inEitherSpace(b, from, [&](const Pointer& p) { return load(b, p, type, alignment); });
  auto run = from.space == Pointer::Space::Shared ? loadShared : loadGlobal;
  Value result{type, {}};
  for (Piece piece : piecesOf(from, type.bytes(), alignment))
    result.append(b.emit(i8.times(piece.bytes), inputsOf(b, from, piece),
                         [=](Subgroup& s) { run(s, piece); }));
  return result;
}

void store(Builder& b, const Pointer& to, const Value& value, int alignment) {
  if (to.space == Pointer::Space::Generic) {
    inEitherSpace(b, to, [&](const Pointer& p) {
      store(b, p, value, alignment);
      return Value{};
    });
    return;
  }
  auto run = to.space == Pointer::Space::Shared ? storeShared : storeGlobal;
  for (Piece piece : piecesOf(to, value.bytes.size(), alignment))
    b.emit(inputsOf(b, to, piece, {value.slice(piece.offset, i8.times(piece.bytes))}),
           [=](Subgroup& s) { run(s, piece); });
}

void copyToShared(Builder& b, const Value& sharedAddress, const Pointer& from,
                  const DirectCopy& copy) {
  Piece piece{0, copy.bytes, copy.sourceAlignment, copy.maskGranule};
  int alignment = std::has_single_bit<unsigned>(copy.sharedBytes) ? copy.sharedBytes : 4;
  b.emit(inputsOf(b, from, piece, {sharedAddress.as(i32)}), [=](Subgroup& s) {
    Event event = eventOf(s, Event::Kind::Write, copy.track);
    LaneData data;
    readGlobal(piece.global(s, Direction::Read), s.lanes, data);
    perform(s,
            {s.in(Piece::globalInputs), s.active, copy.sharedBytes, alignment, event, data.of(0)});
  });
}

} // namespace gs::sim
