// The part of TeamLanes that drives the copy engine.

#include "plan/teams.h"
#include "plan/tile_addressing.h"
#include "support/error.h"
#include "transforms/lanes/shared_access.h"
#include "transforms/lanes/teams.h"

using namespace mlir;

namespace gs {

void TeamLanes::forEachPanel(const ir::Window& window, Value buffer, const Box& box,
                             function_ref<void(ValueRange, Value)> copy) const {
  auto shared = buffer.getDefiningOp<ir::SharedOp>();
  SharedLayout layout = ir::sharedLayoutOf(shared);
  std::string why;
  std::optional<TileAddressing> addressing =
      tileAddressing(lanes.arch, ir::viewOf(window.viewOp()), &why);
  if (!addressing)
    badInput("no tensor map can describe this view, as {}", why);
  Index minor = scalar(window.col) + box.col, major = scalar(window.row) + box.row;
  if (!layout.colsAreMinor)
    std::swap(minor, major);
  Index start = box.slot * stageBytes(layout) + box.firstLine * layout.lineBytes();
  int width = layout.lineBytes() / layout.elementBytes;
  for (int at = 0; at < (layout.colsAreMinor ? layout.shape.col : layout.shape.row); at += width) {
    Emitter::Values position{(minor + at).value(), (major + box.firstLine).value(),
                             scalars.lookup(window.batch)};
    position.truncate(addressing->shape.size());
    int64_t panel = shared.getOffset() + layout.address(layout.alongMinor(at));
    copy(position, emit.offsetPointer(sharedMemory, start + panel));
  }
}

void TeamLanes::convert(ir::FetchOp op) {
  if (!op.getSignals())
    badInput("a gs.fetch needs the signals that the pass gs-pipeline gives it");
  Index slot = scalar(op.getSlot());
  Value signal = signalAt(op.getSignals(), slot);
  SharedLayout layout = ir::sharedLayoutOf(op.getBuffer().getDefiningOp<ir::SharedOp>());
  instructions.arriveAfterBytes(emit, signal, layout.bytes());
  auto parts = static_cast<int>(op.getMulticast());
  Index rank = emit.index(lanes.backend.workgroupId(emit, 0)) % parts;
  int lines = layout.colsAreMinor ? layout.shape.row : layout.shape.col;
  forEachPanel(ir::Window::of(op), op.getBuffer(),
               {emit.index(0), emit.index(0), slot, rank * (lines / parts)},
               [&](ValueRange position, Value panel) {
                 instructions.fetch(emit, scalars.lookup(op.getMap()), position, panel, signal,
                                    parts);
               });
}

void TeamLanes::writePiece(ir::SendOp op, const std::map<Coord, int>& registers, Coord corner,
                           Index slot) const {
  auto buffer = op.getBuffer().getDefiningOp<ir::SharedOp>();
  SharedLayout shared = ir::sharedLayoutOf(buffer);
  TileLayout piece{ir::layoutOf(op.getTile().getType()).unit, shared.shape};
  for (std::vector<Coord>* bases : {&piece.unit.registers, &piece.unit.subgroups})
    std::erase_if(*bases, [&](Coord basis) {
      return basis.row >= piece.shape.row || basis.col >= piece.shape.col;
    });
  SharedTransfer transfer = planPieceWrite(lanes.arch, piece, shared);
  SharedAddresses addresses(lanes, {sharedMemory, buffer.getOffset(), slot, shared},
                            transfer.access.lanes, piece.unit.subgroups);
  Type words = wordsOf(emit.getContext(), 8 * shared.elementBytes * transfer.groups.size());
  for (int first : transfer.groups.firsts) {
    std::vector<int> group = transfer.groups.group(first);
    for (int& reg : group)
      reg = registers.at(corner + piece.at(reg));
    Value value = tiles[op.getTile()]->gatherAs(group, words);
    Value to = addresses.pointerTo(piece.at(first));
    if (!transfer.collective)
      emit.make<LLVM::StoreOp>(value, to, transfer.access.bytes);
    else if (elementCount(words) == 1)
      instructions.writeCollectively(emit, *transfer.collective, to, value);
    else
      instructions.writeCollectively(
          emit, *transfer.collective, to,
          llvm::map_to_vector(llvm::seq(elementCount(words)), [&](int64_t i) -> Value {
            return emit.make<vector::ExtractOp>(value, i);
          }));
  }
}

void TeamLanes::convert(ir::SendOp op) {
  TileLayout layout = ir::layoutOf(op.getTile().getType());
  std::map<Coord, int> registers = registersByElement(layout);
  SmallVector<Coord> corners =
      cornersOf(registers, ir::sharedLayoutOf(op.getBuffer().getDefiningOp<ir::SharedOp>()).shape);
  int slots =
      static_cast<int>(op.getBuffer().getType().getDimSize(0)) / teamGrid(lanes.config).count();
  if (slots < std::min<int>(2, corners.size()))
    badInput("a gs.send needs two slots for each team, or one for each piece");
  int threads = teamThreads(lanes.config);
  Index row = teamOffset(layout, [](Coord basis) { return basis.row; });
  Index col = teamOffset(layout, [](Coord basis) { return basis.col; });

  instructions.finishSends(emit, 0);
  instructions.barrierOfTeam(emit, team, threads);
  for (int i = 0; i < corners.size(); ++i) {
    Index slot = team * slots + i % slots;
    writePiece(op, registers, corners[i], slot);
    // The same barrier tells the team that the next piece's slot is free.
    if (i + 1 >= slots && i + 1 < corners.size())
      instructions.finishSends(emit, slots - 2);
    instructions.barrierOfTeam(emit, team, threads);
    emit.when((lanes.thread % threads).isZero(), [&] {
      forEachPanel(ir::Window::of(op), op.getBuffer(),
                   {row + corners[i].row, col + corners[i].col, slot, emit.index(0)},
                   [&](ValueRange position, Value panel) {
                     instructions.send(emit, scalars.lookup(op.getMap()), position, panel);
                   });
      instructions.commitSends(emit);
    });
  }
}

void TeamLanes::convert(ir::FinishSendsOp) {
  instructions.finishSends(emit, 0);
}

} // namespace gs
