// for k { load(k); write; read; dot }   =>   load(0); write
//                                            for k { load(k + 1); read; dot; write }
//
// Fetches `stages - 1` tiles ahead of the one that is multiplied. Fetches past the last tile take
// that tile again, so the loop needs no peeled copy of its body and no branch.

#include "backend/emitter.h"
#include "dialect/values.h"
#include "plan/staging.h"
#include "transforms/kernels.h"
#include "transforms/passes.h"

#include <mlir/IR/IRMapping.h>

using namespace mlir;

namespace gs {
namespace {

class Pipeliner {
public:
  Pipeliner(func::FuncOp kernel, scf::ForOp loop, const Config& config)
      : loop(loop), emit(loop.getLoc(), &kernel.front()), slots(sharedStages(config)),
        step(emit.index(loop.getStep())), lastTile(step) {
    llvm::append_range(copies, loop.getOps<ir::CopyOp>());
    llvm::append_range(writes, loop.getOps<ir::WriteOp>());
    for (ir::LoadOp load : loop.getOps<ir::LoadOp>())
      (reachesWrite(load) ? stagedLoads : unstagedLoads).push_back(load);
  }

  void run() {
    emit.setInsertionPoint(loop);
    Index first = emit.index(loop.getLowerBound()), end = emit.index(loop.getUpperBound());
    lastTile = (end - 1) / step * step;
    // With one slot the next tile waits in registers; otherwise a slot is always being filled.
    int lead = std::max(1, slots - 1);
    for (int tile = 0; tile < lead; ++tile) {
      IRMapping ahead = fetch(first + step * tile, emit.index(tile));
      write(ahead, emit.index(tile));
    }

    SmallVector<Value> initial(loop.getInits());
    size_t sums = initial.size();
    llvm::append_range(initial, loadUnstaged(first));
    if (slots > 1)
      initial.append({emit.i32(0), emit.i32(slots - 1)});
    Emitter::Values results =
        emit.loop(first, end, step, initial,
                  [&](Index k, ValueRange carried) { return trip(k, carried, lead); });
    if (!copies.empty())
      emit.make<ir::WaitOp>(0);
    loop.replaceAllUsesWith(ArrayRef(results).take_front(sums));
    loop.erase();
  }

private:
  static bool reachesWrite(Operation* op) {
    return isa<ir::WriteOp>(op) || llvm::any_of(op->getUsers(), reachesWrite);
  }

  Emitter::Values trip(Index k, ValueRange carried, int lead) {
    Index readSlot = slots > 1 ? emit.index(carried[carried.size() - 2]) : emit.index(0);
    Index writeSlot = slots > 1 ? emit.index(carried.back()) : emit.index(0);
    if (!copies.empty())
      emit.make<ir::WaitOp>(lead - 1);
    if (!copies.empty() || !writes.empty())
      emit.make<ir::BarrierOp>();
    IRMapping ahead = fetch(k + step * lead, writeSlot);
    Emitter::Values nextUnstaged = loadUnstaged(k + step);

    IRMapping current;
    current.map(loop.getInductionVar(), k.value());
    current.map(loop.getRegionIterArgs(), carried.take_front(loop.getNumResults()));
    for (auto [load, tile] : llvm::zip(unstagedLoads, carried.drop_front(loop.getNumResults())))
      current.map(load.getTile(), tile);
    for (ir::ReadOp read : loop.getOps<ir::ReadOp>())
      cloneAt(read, current, readSlot);
    Emitter::Values next;
    for (Value sums : loop.getYieldedValues())
      next.push_back(materialize(sums, current));

    if (slots == 1 && !writes.empty())
      emit.make<ir::BarrierOp>();
    write(ahead, writeSlot);
    next.append(nextUnstaged);
    if (slots > 1) {
      Index following = readSlot + 1;
      next.append(
          {emit.select(following.isBelow(emit.index(slots)), following, emit.index(0)).value(),
           readSlot.value()});
    }
    return next;
  }

  IRMapping at(Index k) {
    IRMapping values;
    values.map(loop.getInductionVar(), min(k, lastTile).value());
    return values;
  }

  /// Starts the promoted operands of the tile at `k` on their way.
  IRMapping fetch(Index k, Index slot) {
    IRMapping values = at(k);
    for (ir::LoadOp load : stagedLoads)
      materialize(load, values);
    for (ir::CopyOp copy : copies)
      cloneAt(copy, values, slot);
    if (!copies.empty())
      emit.make<ir::CommitOp>();
    return values;
  }

  void write(IRMapping& fetched, Index slot) {
    for (ir::WriteOp op : writes)
      cloneAt(op, fetched, slot);
  }

  Emitter::Values loadUnstaged(Index k) {
    IRMapping values = at(k);
    return llvm::map_to_vector(unstagedLoads,
                               [&](ir::LoadOp load) { return materialize(load, values); });
  }

  /// The value in the trip that `values` stands for, with whatever of the body it needs.
  Value materialize(Value value, IRMapping& values) {
    Operation* op = value.getDefiningOp();
    if (op && op->getParentOp() == loop && !values.contains(value))
      clone(op, values);
    return values.lookupOrDefault(value);
  }

  Operation* clone(Operation* op, IRMapping& values) {
    for (Value operand : op->getOperands())
      materialize(operand, values);
    return emit.clone(*op, values);
  }

  template <typename Op>
  void cloneAt(Op op, IRMapping& values, Index slot) {
    cast<Op>(clone(op, values)).getSlotMutable().assign(slot.value());
  }

  scf::ForOp loop;
  Emitter emit;
  int slots;
  Index step, lastTile;
  SmallVector<ir::LoadOp> stagedLoads, unstagedLoads;
  SmallVector<ir::CopyOp> copies;
  SmallVector<ir::WriteOp> writes;
};

struct PipelinePass : ModulePass<PipelinePass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PipelinePass)
  static constexpr StringRef argument = "gs-pipeline";
  static constexpr StringRef description = "Fetch tiles ahead, by the config's stages";

  void transform(ModuleOp module) {
    forEachMainLoop(module, [](func::FuncOp kernel, scf::ForOp loop) {
      if (Config config = ir::configOf(kernel); config.stages > 1)
        Pipeliner(kernel, loop, config).run();
    });
  }
};

} // namespace

std::unique_ptr<Pass> createPipelinePass() {
  return std::make_unique<PipelinePass>();
}

} // namespace gs
