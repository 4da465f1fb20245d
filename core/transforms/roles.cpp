// tile_id                          gs.roles
// for k { fetch; dot }   =>          producer  { for tile { for k { await free; fetch } } }
// store                              consumers { for tile { for k { await full; dot; arrive free }
//                                                           store } }
//
// Both roles go round the same ring of slots, and carry their place in it from tile to tile. The
// producer thus fetches the next tile's operands while the consumers store their result. In a
// cluster it also fills its neighbours' slots, so a slot is free once all their consumers say so.

#include "transforms/roles.h"

#include "backend/emitter.h"
#include "dialect/values.h"
#include "plan/teams.h"
#include "support/error.h"

#include <mlir/IR/IRMapping.h>

using namespace mlir;

namespace gs {
namespace {

class RoleSplitter {
public:
  RoleSplitter(func::FuncOp kernel, scf::ForOp loop, const Config& config)
      : kernel(kernel), loop(loop), config(config), emit(loop.getLoc(), &kernel.front()) {
    auto ids = kernel.getOps<ir::TileIdOp>();
    if (!llvm::hasSingleElement(ids) || loop.getOps<ir::FetchOp>().empty())
      badInput("copy=tma needs one gs.tile_id, and the pass gs-promote first");
    tileId = *ids.begin();
    hoistVectorLoad();
    for (Operation* op = tileId->getNextNode(); op->getNextNode(); op = op->getNextNode())
      perTile.push_back(op);
  }

  void run() {
    emit.setInsertionPoint(kernel.front().getTerminator());
    full = makeSignals(llvm::range_size(loop.getOps<ir::FetchOp>()));
    free = makeSignals(teamGrid(config).count() * config.cluster.count());
    auto roles = emit.make<ir::RolesOp>();

    emit.setInsertionPointToEnd(&roles.getProducer().emplaceBlock());
    Place end = forEachTile([&](IRMapping& values, Place place) {
      for (Operation* op : llvm::make_range(perTile.begin(), llvm::find(perTile, loop)))
        emit.clone(*op, values);
      return produce(values, place);
    });
    // The signals must outlast the neighbours' last arrivals.
    for (int i = 0; config.cluster.count() > 1 && i < config.stages; ++i, end = after(end))
      awaitFree(end);

    emit.setInsertionPointToEnd(&roles.getConsumers().emplaceBlock());
    forEachTile([&](IRMapping& values, Place place) {
      for (Operation* op : perTile)
        if (op == loop)
          place = consume(values, place);
        else
          emit.clone(*op, values);
      return place;
    });
    // Shared memory goes when the workgroup ends.
    if (config.promote[2])
      emit.make<ir::FinishSendsOp>();

    for (Operation* op : llvm::reverse(perTile))
      op->erase();
    tileId.erase();
  }

private:
  /// In the ring; the phase flips with each lap.
  struct Place {
    Value slot, phase;
  };

  /// A bias is asked for before the multiplies, if the sums leave registers for it.
  void hoistVectorLoad() {
    constexpr int mostSums = 128;
    if (sumsInSteps(config) || ir::layoutOf(loop.getResult(0).getType()).registerCount() > mostSums)
      return;
    for (ir::LoadOp load : kernel.getOps<ir::LoadOp>()) {
      auto view = load.getView().getDefiningOp<ir::ViewOp>();
      if (ir::viewOf(view).isVector() && loop->isBeforeInBlock(view)) {
        view->moveBefore(loop);
        load->moveBefore(loop);
        return;
      }
    }
  }

  Value makeSignals(size_t arrivals) {
    auto type = MemRefType::get({config.stages}, emit.getI64Type());
    return emit.make<ir::SignalsOp>(type, sharedBytesOf(kernel), arrivals);
  }

  Place after(Place place) {
    Index slot = emit.index(place.slot) + 1, phase = emit.index(place.phase);
    Value sameLap = slot.isBelow(emit.index(config.stages));
    return {emit.select(sameLap, slot, emit.index(0)).value(),
            emit.select(sameLap, phase, phase ^ 1).value()};
  }

  Value slotBefore(Place place) {
    Index slot = emit.index(place.slot);
    return emit.select(slot.isZero(), emit.index(config.stages - 1), slot - 1).value();
  }

  Place forEachTile(function_ref<Place(IRMapping&, Place)> body) {
    Value first = emit.make<ir::WorkgroupIdOp>(emit.getI32Type(), 0);
    Value step = emit.make<ir::GridSizeOp>(emit.getI32Type());
    Emitter::Values end =
        emit.loop(emit.index(first), emit.index(tileId.getCount()), emit.index(step),
                  {emit.i32(0), emit.i32(0)}, [&](Index tile, ValueRange carried) {
                    IRMapping values;
                    values.map(tileId.getResult(), tile.value());
                    Place next = body(values, {carried[0], carried[1]});
                    return Emitter::Values{next.slot, next.phase};
                  });
    return {end[0], end[1]};
  }

  /// The main loop again, carrying a place and then `sums`. `trip` returns the new sums.
  Emitter::Values forEachTrip(IRMapping& values, Place start, ValueRange sums,
                              function_ref<Emitter::Values(Place, ValueRange)> trip) {
    Emitter::Values initial{start.slot, start.phase};
    llvm::append_range(initial, sums);
    return emit.loop(mapped(values, loop.getLowerBound()), mapped(values, loop.getUpperBound()),
                     mapped(values, loop.getStep()), initial, [&](Index k, ValueRange carried) {
                       values.map(loop.getInductionVar(), k.value());
                       Place place{carried[0], carried[1]};
                       Emitter::Values next = trip(place, carried.drop_front(2));
                       place = after(place);
                       next.insert(next.begin(), {place.slot, place.phase});
                       return next;
                     });
  }

  Index mapped(const IRMapping& values, Value value) {
    return emit.index(values.lookupOrDefault(value));
  }

  /// For the consumers' lap before this one. A new signal counts as past it.
  void awaitFree(Place place) {
    emit.make<ir::AwaitOp>(free, place.slot, (emit.index(place.phase) ^ 1).value());
  }

  Place produce(IRMapping& values, Place start) {
    Emitter::Values end = forEachTrip(values, start, {}, [&](Place place, ValueRange) {
      awaitFree(place);
      for (ir::FetchOp original : loop.getOps<ir::FetchOp>()) {
        auto fetch = cast<ir::FetchOp>(emit.clone(*original, values));
        fetch.getSlotMutable().assign(place.slot);
        fetch.getSignalsMutable().assign(full);
      }
      return Emitter::Values();
    });
    return {end[0], end[1]};
  }

  Place consume(IRMapping& values, Place start) {
    int inFlight = dotsInFlight(config);
    Index first = mapped(values, loop.getLowerBound());
    Value initial = values.lookupOrDefault(loop.getInits()[0]);
    Emitter::Values end = forEachTrip(values, start, initial, [&](Place place, ValueRange sums) {
      values.map(loop.getRegionIterArgs(), sums);
      emit.make<ir::AwaitOp>(full, place.slot, place.phase);
      for (Operation& original : loop.getBody()->without_terminator()) {
        if (isa<ir::FetchOp, ir::BarrierOp>(original))
          continue;
        Operation* op = emit.clone(original, values);
        if (auto dot = dyn_cast<ir::StartDotOp>(op))
          dot.getSlotMutable().assign(place.slot);
        else if (auto finish = dyn_cast<ir::FinishDotsOp>(op))
          finish.setPending(inFlight);
      }
      if (inFlight)
        release(slotBefore(place), first.isBelow(mapped(values, loop.getInductionVar())));
      else
        release(place.slot, {});
      return Emitter::Values{values.lookup(loop.getYieldedValues()[0])};
    });
    Place place{end[0], end[1]};
    Value sums = end[2];
    if (inFlight) {
      sums = emit.make<ir::FinishDotsOp>(sums.getType(), sums, 0);
      // The last part of a split K may be empty.
      release(slotBefore(place), first.isBelow(mapped(values, loop.getUpperBound())));
    }
    values.map(loop.getResult(0), sums);
    return place;
  }

  void release(Value slot, Value condition) {
    emit.make<ir::ArriveOp>(free, slot, condition, config.cluster.count());
  }

  func::FuncOp kernel;
  scf::ForOp loop;
  const Config& config;
  Emitter emit;
  ir::TileIdOp tileId;
  SmallVector<Operation*> perTile;
  Value full, free;
};

} // namespace

void splitRoles(func::FuncOp kernel, scf::ForOp loop, const Config& config) {
  RoleSplitter(kernel, loop, config).run();
}

int64_t sharedBytesOf(func::FuncOp kernel) {
  int64_t bytes = 0;
  kernel.walk([&](ir::SharedOp op) {
    bytes = std::max(bytes, op.getOffset() +
                                op.getType().getDimSize(0) * stageBytes(ir::sharedLayoutOf(op)));
  });
  kernel.walk([&](ir::SignalsOp op) {
    bytes = std::max(bytes, op.getOffset() + op.getType().getDimSize(0) * bytesPerSignal);
  });
  return bytes;
}

} // namespace gs
