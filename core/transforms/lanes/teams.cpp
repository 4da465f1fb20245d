#include "transforms/lanes/teams.h"

#include "plan/teams.h"
#include "support/error.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/IR/Matchers.h>

using namespace mlir;

namespace gs {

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

void TeamLanes::convert(ir::StartDotOp op) {
  const Intrinsic& intrinsic = *lanes.config.intrinsic;
  TileLayout layout = ir::layoutOf(op.getType());
  ArrayRef<Coord> teamBases =
      ArrayRef(layout.unit.subgroups).drop_front(intrinsic.cLayout.subgroups.size());
  std::array<SharedLayout, 2> shared;
  std::array<TeamInstructions::Operand, 2> operands;
  for (int i = 0; i < 2; ++i) {
    auto buffer = op.getOperand(i).getDefiningOp<ir::SharedOp>();
    shared[i] = ir::sharedLayoutOf(buffer);
    Index start = scalar(op.getSlot()) * stageBytes(shared[i]) + buffer.getOffset();
    for (auto [bit, basis] : llvm::enumerate(teamBases))
      start = start + (team / (1 << bit) & 1) * shared[i].address({i ? basis.col : basis.row, 0});
    Coord panel = panelOf(shared[i]);
    operands[i] = {.start = emit.offsetPointer(sharedMemory, start),
                   .lineBytes = shared[i].lineBytes(),
                   .panelBytes = panel.row * panel.col * shared[i].elementBytes,
                   .transposed = !shared[i].colsAreMinor};
  }

  bool fromZero = matchPattern(op.getSums(), m_AnyZeroFloat());
  Emitter::Values sums = registersOf(op.getSums());
  int perInstruction = intrinsic.cLayout.registerCount();
  instructions.beginDot(emit);
  for (int k = 0; k < shared[0].shape.col; k += intrinsic.k)
    for (int first = 0; first < sums.size(); first += perInstruction) {
      Coord corner = layout.at(first);
      operands[0].offset = shared[0].address({corner.row, k});
      operands[1].offset = shared[1].address({corner.col, k});
      llvm::copy(instructions.multiply(emit, intrinsic, operands[0], operands[1],
                                       ArrayRef(sums).slice(first, perInstruction),
                                       fromZero && k == 0),
                 &sums[first]);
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
  Value leads = (lanes.thread % teamThreads(lanes.config)).isZero();
  instructions.arrive(emit, signalAt(op.getSignals(), scalar(op.getSlot())),
                      emit.both(leads, scalars.lookupOrNull(op.getCondition())));
}

void TeamLanes::forEachPanel(const ir::Window& window, Value buffer, Index slot,
                             function_ref<void(ValueRange, Value)> copy) const {
  auto shared = buffer.getDefiningOp<ir::SharedOp>();
  SharedLayout layout = ir::sharedLayoutOf(shared);
  std::string why;
  std::optional<TileAddressing> addressing =
      tileAddressing(lanes.arch, ir::viewOf(window.viewOp()), &why);
  if (!addressing)
    badInput("no tensor map can describe this view, as {}", why);
  Index minor = scalar(window.col), major = scalar(window.row);
  if (!layout.colsAreMinor)
    std::swap(minor, major);
  int width = layout.lineBytes() / layout.elementBytes;
  for (int at = 0; at < (layout.colsAreMinor ? layout.shape.col : layout.shape.row); at += width) {
    Emitter::Values position{(minor + at).value(), major.value(), scalars.lookup(window.batch)};
    position.truncate(addressing->shape.size());
    int64_t start = shared.getOffset() + layout.address(layout.alongMinor(at));
    copy(position, emit.offsetPointer(sharedMemory, slot * stageBytes(layout) + start));
  }
}

void TeamLanes::convert(ir::FetchOp op) {
  if (!op.getSignals())
    badInput("a gs.fetch needs the signals that the pass gs-pipeline gives it");
  Index slot = scalar(op.getSlot());
  Value signal = signalAt(op.getSignals(), slot);
  instructions.arriveAfterBytes(
      emit, signal, ir::sharedLayoutOf(op.getBuffer().getDefiningOp<ir::SharedOp>()).bytes());
  forEachPanel(ir::Window::of(op), op.getBuffer(), slot, [&](ValueRange position, Value panel) {
    instructions.fetch(emit, scalars.lookup(op.getMap()), position, panel, signal);
  });
}

void TeamLanes::convert(ir::SendOp op) {
  emit.when(lanes.thread.isZero(), [&] {
    forEachPanel(ir::Window::of(op), op.getBuffer(), emit.index(0),
                 [&](ValueRange position, Value panel) {
                   instructions.send(emit, scalars.lookup(op.getMap()), position, panel);
                 });
    instructions.commitSends(emit);
  });
}

void TeamLanes::convert(ir::FinishSendsOp) {
  instructions.finishSends(emit);
}

void TeamLanes::convertRoles(ir::RolesOp op, ConvertBlock convertBlock) {
  RoleRegisters registers = roleRegisters(lanes.arch, lanes.config);
  instructions.barrierOfAll(emit);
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
