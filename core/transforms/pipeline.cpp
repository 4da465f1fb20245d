// for k { load(k); write; read; dot }   =>   load(0); write; load(1)
//                                            for k { read; dot; write; load(k + 2) }
//
// Keeps `stages` tiles in shared memory or on their way. Fetches past the last tile take
// that tile again, so the loop needs no peeled copy of its body and no branch.

#include "backend/emitter.h"
#include "dialect/values.h"
#include "plan/teams.h"
#include "transforms/kernels.h"
#include "transforms/passes.h"
#include "transforms/roles.h"

#include <mlir/IR/IRMapping.h>

using namespace mlir;

namespace gs {
namespace {

class Pipeliner {
public:
  Pipeliner(func::FuncOp kernel, scf::ForOp loop, const Config& config)
      : loop(loop), emit(loop.getLoc(), &kernel.front()), slots(sharedStages(config)),
        lead(tilesAhead(config)), inFlight(dotsInFlight(config)), step(emit.index(loop.getStep())),
        lastTile(step) {
    llvm::append_range(copies, loop.getOps<ir::CopyOp>());
    llvm::append_range(writes, loop.getOps<ir::WriteOp>());
    for (ir::FinishDotsOp finish : loop.getOps<ir::FinishDotsOp>())
      finish.setPending(inFlight);
    for (ir::LoadOp load : loop.getOps<ir::LoadOp>())
      (reachesWrite(load) ? stagedLoads : unstagedLoads).push_back(load);
  }

  void run() {
    emit.setInsertionPoint(loop);
    Index first = emit.index(loop.getLowerBound()), end = emit.index(loop.getUpperBound());
    lastTile = (end - 1) / step * step;
    for (int tile = 0; tile < lead; ++tile)
      fill(first + step * tile, emit.index(tile), {});

    SmallVector<Value> initial(loop.getInits());
    initial.append(load(stagedLoads, first + step * lead));
    initial.append(load(unstagedLoads, first));
    if (slots > 1)
      initial.push_back(emit.i32(0));
    if (slots > 2)
      initial.push_back(emit.i32(lead));
    // The loop counts the tile that it fetches, since most trips need no other position.
    int ahead = !copies.empty() ? lead : writes.empty() ? 0 : lead + 1;
    Emitter::Values results = emit.loop(
        first + step * ahead, end + step * ahead, step, initial,
        [&](Index counter, ValueRange carried) {
          return trip([&](int tiles) { return counter + step * (tiles - ahead); }, carried);
        });
    if (inFlight)
      results[0] = emit.make<ir::FinishDotsOp>(results[0].getType(), results[0], 0);
    if (!copies.empty())
      emit.make<ir::WaitOp>(0);
    loop.replaceAllUsesWith(ArrayRef(results).take_front(loop.getNumResults()));
    loop.erase();
  }

private:
  static bool reachesWrite(Operation* op) {
    return isa<ir::WriteOp>(op) || llvm::any_of(op->getUsers(), reachesWrite);
  }

  /// `after` gives the position along K of the tile so many after this trip's own.
  Emitter::Values trip(function_ref<Index(int)> after, ValueRange carried) {
    ValueRange sums = carried.take_front(loop.getNumResults());
    ValueRange staged = carried.slice(sums.size(), stagedLoads.size());
    ValueRange unstaged = carried.slice(sums.size() + staged.size(), unstagedLoads.size());
    ValueRange slotsInUse = carried.drop_front(sums.size() + staged.size() + unstaged.size());
    Index readSlot = slots > 1 ? emit.index(slotsInUse.front()) : emit.index(0);
    Index writeSlot = slots > 2 ? emit.index(slotsInUse.back()) : readSlot ^ (slots - 1);

    if (!copies.empty())
      emit.make<ir::WaitOp>(lead - 1);
    if (!copies.empty() || !writes.empty())
      emit.make<ir::BarrierOp>();
    if (!copies.empty())
      fill(after(lead), writeSlot, {});
    Emitter::Values nextUnstaged = load(unstagedLoads, after(1));

    IRMapping current;
    current.map(loop.getInductionVar(), after(0).value());
    current.map(loop.getRegionIterArgs(), sums);
    current.map(unstagedLoads, unstaged);
    for (ir::ReadOp read : loop.getOps<ir::ReadOp>())
      cloneAt(read, current, readSlot);
    auto started = loop.getOps<ir::StartDotOp>();
    for (ir::StartDotOp dot : started)
      cloneAt(dot, current, readSlot);
    auto newSums = [&] {
      return llvm::map_to_vector(loop.getYieldedValues(),
                                 [&](Value yielded) { return materialize(yielded, current); });
    };
    // A started dot runs on while another slot is refilled.
    if (started.empty() || slots == 1)
      newSums();
    Emitter::Values next;

    // The registers are reloaded as soon as they are written, so a load has a whole trip to land.
    if (!writes.empty()) {
      if (slots == 1)
        emit.make<ir::BarrierOp>();
      fill(after(lead), writeSlot, staged);
      next.append(load(stagedLoads, after(lead + 1)));
    }
    next.insert(next.begin(), sums.size(), Value());
    llvm::copy(newSums(), next.begin());
    next.append(nextUnstaged);
    if (slots == 2)
      next.push_back(writeSlot.value());
    else if (slots > 2)
      next.append({slotAfter(readSlot), inFlight ? slotAfter(writeSlot) : readSlot.value()});
    return next;
  }

  Value slotAfter(Index slot) {
    return emit.select(slot.isBelow(emit.index(slots - 1)), slot + 1, emit.index(0)).value();
  }

  IRMapping at(Index k) {
    IRMapping values;
    values.map(loop.getInductionVar(), min(k, lastTile).value());
    return values;
  }

  /// Brings the tile at `k` to a slot. `loaded` are its staged loads, if they were made earlier.
  void fill(Index k, Index slot, ValueRange loaded) {
    IRMapping values = at(k);
    values.map(stagedLoads, loaded);
    for (Value tile : stagedLoads)
      materialize(tile, values);
    for (ir::WriteOp write : writes)
      cloneAt(write, values, slot);
    for (ir::CopyOp copy : copies)
      cloneAt(copy, values, slot);
    if (!copies.empty())
      emit.make<ir::CommitOp>();
  }

  Emitter::Values load(ArrayRef<Value> loads, Index k) {
    IRMapping values = at(k);
    return llvm::map_to_vector(loads, [&](Value tile) { return materialize(tile, values); });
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
  int lead;     ///< how many tiles ahead a slot is filled
  int inFlight; ///< dots that run on into the next trip
  Index step, lastTile;
  SmallVector<Value> stagedLoads, unstagedLoads;
  SmallVector<ir::CopyOp> copies;
  SmallVector<ir::WriteOp> writes;
};

struct PipelinePass : ModulePass<PipelinePass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PipelinePass)
  static constexpr StringRef argument = "gs-pipeline";
  static constexpr StringRef description = "Fetch tiles ahead, by the config's stages";

  void transform(ModuleOp module) {
    forEachMainLoop(module, [](func::FuncOp kernel, scf::ForOp loop) {
      if (Config config = ir::configOf(kernel); config.copy == CopyKind::Tma)
        splitRoles(kernel, loop, config);
      else if (config.stages > 1)
        Pipeliner(kernel, loop, config).run();
    });
  }
};

} // namespace

std::unique_ptr<Pass> createPipelinePass() {
  return std::make_unique<PipelinePass>();
}

} // namespace gs
