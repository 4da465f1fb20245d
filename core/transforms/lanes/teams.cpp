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

std::map<Coord, int> TeamLanes::registersByElement(const TileLayout& layout) {
  std::map<Coord, int> registers;
  for (int reg = 0; reg < layout.registerCount(); ++reg)
    registers[layout.at(reg)] = reg;
  return registers;
}

SmallVector<Coord> TeamLanes::cornersOf(const std::map<Coord, int>& registers, Coord block) {
  SmallVector<Coord> corners;
  for (Coord element : llvm::make_first_range(registers))
    if (element.row % block.row == 0 && element.col % block.col == 0)
      corners.push_back(element);
  return corners;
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
