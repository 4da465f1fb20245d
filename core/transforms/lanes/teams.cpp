#include "transforms/lanes/teams.h"

#include "plan/teams.h"
#include "support/error.h"
#include "transforms/lanes/shared_access.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/IR/Matchers.h>

using namespace mlir;

namespace gs {
namespace {

std::map<Coord, int> registersByElement(const TileLayout& layout) {
  std::map<Coord, int> registers;
  for (int reg = 0; reg < layout.registerCount(); ++reg)
    registers[layout.at(reg)] = reg;
  return registers;
}

/// Of the blocks of this shape that the first team holds.
SmallVector<Coord> cornersOf(const std::map<Coord, int>& registers, Coord block) {
  SmallVector<Coord> corners;
  for (Coord element : llvm::make_first_range(registers))
    if (element.row % block.row == 0 && element.col % block.col == 0)
      corners.push_back(element);
  return corners;
}

} // namespace

TeamLanes::TeamLanes(const LaneContext& lanes, Value sharedMemory, IRMapping& scalars,
                     llvm::DenseMap<Value, LaneTilePtr>& tiles)
    : lanes(lanes), emit(lanes.emit), instructions(*lanes.backend.teamInstructions()),
      sharedMemory(sharedMemory), scalars(scalars), tiles(tiles),
      team(instructions.uniform(emit, lanes.thread / teamThreads(lanes.config))) {}

bool TeamLanes::convert(Operation* op, ConvertBlock convertBlock) {
  return llvm::TypeSwitch<Operation*, bool>(op)
      .Case<ir::StartDotOp, ir::FinishDotsOp, ir::GridSizeOp, ir::SignalsOp, ir::AwaitOp,
            ir::ArriveOp, ir::FetchOp, ir::SendOp, ir::FinishSendsOp>([&](auto typed) {
        convert(typed);
        return true;
      })
      .Case([&](ir::RolesOp roles) {
        convertRoles(roles, convertBlock);
        return true;
      })
      .Case([](ir::TileIdOp) -> bool { badInput("copy=tma needs the pass gs-pipeline first"); })
      .Default(false);
}

Emitter::Values TeamLanes::registersOf(Value tile) const {
  return llvm::map_to_vector(llvm::seq(ir::layoutOf(tile.getType()).registerCount()),
                             [&](int reg) { return tiles[tile]->gather(reg); });
}

void TeamLanes::define(Value tile, ArrayRef<Value> registers) {
  tiles[tile] = std::make_shared<LaneTile>(
      emit, registers[0].getType(), consecutiveGroups(ir::layoutOf(tile.getType()), 1), registers);
}

Index TeamLanes::teamOffset(const TileLayout& sums, function_ref<int64_t(Coord)> project) const {
  Index offset = emit.index(0);
  for (auto [bit, basis] : llvm::enumerate(
           llvm::drop_begin(sums.unit.subgroups, lanes.config.intrinsic->cLayout.subgroups.size())))
    offset = offset + (team / (1 << bit) & 1) * project(basis);
  return offset;
}

void TeamLanes::convert(ir::StartDotOp op) {
  const Intrinsic& intrinsic = *lanes.config.intrinsic;
  TileLayout layout = ir::layoutOf(op.getType());
  std::array<SharedLayout, 2> shared;
  std::array<TeamInstructions::Operand, 2> operands;
  for (int i = 0; i < 2; ++i) {
    auto buffer = op.getOperand(i).getDefiningOp<ir::SharedOp>();
    shared[i] = ir::sharedLayoutOf(buffer);
    Index start = scalar(op.getSlot()) * stageBytes(shared[i]) + buffer.getOffset() +
                  teamOffset(layout, [&](Coord basis) {
                    return shared[i].address({i ? basis.col : basis.row, 0});
                  });
    Coord panel = panelOf(shared[i]);
    operands[i] = {.start = emit.offsetPointer(sharedMemory, start),
                   .lineBytes = shared[i].lineBytes(),
                   .panelBytes = panel.row * panel.col * shared[i].elementBytes,
                   .transposed = !shared[i].colsAreMinor};
  }

  bool fromZero = matchPattern(op.getSums(), m_AnyZeroFloat());
  Emitter::Values sums = registersOf(op.getSums());
  std::map<Coord, int> registers = registersByElement(layout);
  TileLayout one = intrinsic.tile(2);
  instructions.beginDot(emit);
  for (int k = 0; k < shared[0].shape.col; k += intrinsic.k)
    for (Coord corner : cornersOf(registers, one.shape)) {
      operands[0].offset = shared[0].address({corner.row, k});
      operands[1].offset = shared[1].address({corner.col, k});
      auto own = llvm::map_to_vector(llvm::seq(one.registerCount()), [&](int reg) {
        return &sums[registers.at(corner + one.at(reg))];
      });
      Emitter::Values next =
          instructions.multiply(emit, intrinsic, operands[0], operands[1],
                                llvm::to_vector(llvm::make_pointee_range(own)), fromZero && k == 0);
      for (auto [sum, value] : llvm::zip(own, next))
        *sum = value;
    }
  instructions.endDot(emit);
  define(op, sums);
}

void TeamLanes::convert(ir::FinishDotsOp op) {
  define(op, instructions.finishDots(emit, registersOf(op.getSums()),
                                     static_cast<int>(op.getPending())));
}

void TeamLanes::convert(ir::GridSizeOp op) {
  scalars.map(op.getResult(), instructions.gridSize(emit));
}

Value TeamLanes::signalAt(Value signals, Index slot) const {
  return emit.offsetPointer(scalars.lookup(signals), slot * bytesPerSignal);
}

void TeamLanes::convert(ir::SignalsOp op) {
  scalars.map(op.getSignals(), emit.offsetPointer(sharedMemory, emit.index(op.getOffset())));
  emit.when(lanes.thread.isZero(), [&] {
    for (int slot = 0; slot < op.getType().getDimSize(0); ++slot)
      instructions.initSignal(emit, signalAt(op, emit.index(slot)),
                              static_cast<int>(op.getArrivals()));
  });
}

void TeamLanes::convert(ir::AwaitOp op) {
  instructions.await(emit, signalAt(op.getSignals(), scalar(op.getSlot())),
                     scalars.lookup(op.getPhase()));
}

void TeamLanes::convert(ir::ArriveOp op) {
  Value signal = signalAt(op.getSignals(), scalar(op.getSlot()));
  Index thread = lanes.thread % teamThreads(lanes.config);
  Value acts = emit.both(thread.isBelow(emit.index(op.getWorkgroups())),
                         scalars.lookupOrNull(op.getCondition()));
  if (op.getWorkgroups() == 1)
    instructions.arrive(emit, signal, acts);
  else
    instructions.arriveIn(emit, signal, thread % op.getWorkgroups(), acts);
}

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

void TeamLanes::convertRoles(ir::RolesOp op, ConvertBlock convertBlock) {
  RoleRegisters registers = roleRegisters(lanes.arch, lanes.config);
  emit.when((lanes.thread - lanes.config.threads()).isZero(), [&] {
    op.walk([&](Operation* copy) {
      if (auto fetch = dyn_cast<ir::FetchOp>(copy))
        instructions.prefetchMap(emit, scalars.lookup(fetch.getMap()));
      else if (auto send = dyn_cast<ir::SendOp>(copy))
        instructions.prefetchMap(emit, scalars.lookup(send.getMap()));
    });
  });
  instructions.barrierOfAll(emit, lanes.config.cluster.count());
  lanes.backend.awaitEarlierKernels(emit);
  auto branch =
      emit.make<scf::IfOp>(team.isBelow(emit.index(teamGrid(lanes.config).count())), true);
  OpBuilder::InsertionGuard guard(emit);

  emit.setInsertionPointToStart(branch.elseBlock());
  if (registers.areTraded)
    instructions.tradeRegisters(emit, registers.producer, false);
  Index subgroup = instructions.uniform(emit, lanes.subgroup);
  emit.when((subgroup - lanes.config.subgroups.count()).isZero(), [&] {
    emit.when(instructions.elect(emit), [&] { convertBlock(op.getProducer().front()); });
  });

  emit.setInsertionPointToStart(branch.thenBlock());
  if (registers.areTraded)
    instructions.tradeRegisters(emit, registers.consumer, true);
  convertBlock(op.getConsumers().front());
}

} // namespace gs
