#include "transforms/lanes/shared_access.h"

#include "transforms/lanes/calls.h"

using namespace mlir;

namespace gs {
namespace {

ThreadBits threadAddress(const LaneContext& lanes, const SharedLayout& layout,
                         std::span<const Coord> laneBases, std::span<const Coord> subgroupBases) {
  SharedLayout plain = layout;
  plain.padBytes = 0;
  ThreadBits bits =
      lanes.combine(laneBases, subgroupBases, [&](Coord c) { return plain.address(c); });
  if (layout.padBytes == 0)
    return bits;
  // Padding adds with carries, but a thread's and a register's coordinates share no bits.
  return {bits.value + bits.value / layout.lineBytes() * layout.padBytes};
}

} // namespace

SharedAddresses::SharedAddresses(const LaneContext& lanes, SharedSlot slot,
                                 std::span<const Coord> laneBases,
                                 std::span<const Coord> subgroupBases)
    : emit(lanes.emit), slot(std::move(slot)),
      thread(threadAddress(lanes, this->slot.layout, laneBases, subgroupBases)),
      slotStart(this->slot.slot * stageBytes(this->slot.layout)) {}

Value SharedAddresses::pointerTo(Coord element) const {
  SplitIndex address = thread ^ slot.layout.address(element);
  // Every chip's instructions can add 16 bits. The rest is added once, before the loop.
  constexpr int64_t reach = 1 << 16;
  int64_t constant = slot.offset + address.constant + slotStart.known().value_or(0);
  Index varying = address.varying + constant / reach * reach;
  if (!slotStart.known())
    varying = varying + slotStart;
  return emit.offsetPointer(emit.offsetPointer(slot.memory, varying), emit.index(constant % reach));
}

int writeShared(const LaneContext& lanes, LaneTile& tile, const TileLayout& layout,
                const SharedSlot& slot) {
  Emitter& emit = lanes.emit;
  SharedTransfer transfer = planTransfer(lanes.arch, layout, slot.layout, Direction::Write);
  SharedAddresses addresses(lanes, slot, layout.unit.lanes, layout.unit.subgroups);
  Type words = wordsOf(emit.getContext(), 8 * transfer.access.bytes);
  Value owns = lanes.ownsElements(layout.unit);
  if (owns)
    tile.forceAll();
  emit.when(owns, [&] {
    for (int first : transfer.groups.firsts) {
      Value value = tile.gatherAs(transfer.groups.group(first), words);
      emit.make<LLVM::StoreOp>(value, addresses.pointerTo(layout.at(first)), transfer.access.bytes);
    }
  });
  return static_cast<int>(transfer.groups.firsts.size());
}

LaneTilePtr readShared(const LaneContext& lanes, Type carrier, const TileLayout& layout,
                       const SharedSlot& slot) {
  SharedTransfer transfer = planTransfer(lanes.arch, layout, slot.layout, Direction::Read);
  SharedAddresses addresses(lanes, slot, transfer.access.lanes, layout.unit.subgroups);
  Type piece = vectorOf(carrier, transfer.groups.size());
  auto read = [=, &lanes, location = lanes.emit.getLoc()](int group) {
    Emitter& emit = lanes.emit;
    EmittingFor scope(emit, location);
    Value pointer = addresses.pointerTo(layout.at(transfer.groups.firsts[group]));
    if (const CollectiveRead* collective = transfer.collective)
      return callForBits(lanes, collective->callee, pointer, collective->result, piece);
    Type words = wordsOf(emit.getContext(), bitsIn(piece));
    return emit.bitcast(emit.make<LLVM::LoadOp>(words, pointer, transfer.access.bytes), piece);
  };
  return std::make_shared<LaneTile>(lanes.emit, carrier, transfer.groups, read);
}

} // namespace gs
