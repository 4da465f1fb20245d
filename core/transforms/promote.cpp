// %a = gs.load ...          =>   %0 = gs.load ...   (coalesced)
// gs.dot %a, ...                 gs.barrier; gs.write %0 to %shared; gs.barrier
//                                gs.dot (gs.read %shared), ...
//
// Stages the operands that the config's promote_operands lists through shared memory. It analyses
// nothing: any tile that feeds a dot, or leaves the loop, is promoted in the same way.

#include "backend/emitter.h"
#include "dialect/values.h"
#include "import/mlir_types.h"
#include "plan/teams.h"
#include "support/error.h"
#include "transforms/kernels.h"
#include "transforms/passes.h"
#include "transforms/roles.h"

#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Matchers.h>

using namespace mlir;

namespace gs {
namespace {

class Promoter {
public:
  Promoter(func::FuncOp kernel, scf::ForOp loop)
      : kernel(kernel), loop(loop), arch(*ir::targetOf(kernel).arch), config(ir::configOf(kernel)),
        emit(loop.getLoc(), &kernel.front()) {}

  void promoteInputs() {
    auto dot = *loop.getOps<ir::DotOp>().begin();
    bool direct = config.copy == CopyKind::Direct, fetches = config.copy == CopyKind::Tma;
    emit.setLoc(dot.getLoc());
    struct Input {
      Value fragments, buffer, copied;
      Staging staging;
      StagedTile tile;
    };
    SmallVector<Input> inputs;
    int64_t offset = 0;
    for (int operand = 0; operand < 2; ++operand) {
      if (!config.promote[operand])
        continue;
      Value fragments = dot.getOperand(operand);
      StagedTile tile = describe(operand, fragments, mainLoad(fragments).getView());
      Staging staging = planStaging(arch, config, tile, ir::layoutOf(fragments.getType()));
      emit.setInsertionPoint(loop);
      Value buffer =
          ir::createShared(emit, emit.getLoc(), staging.shared, getElementTypeOrSelf(fragments),
                           sharedStages(config), offset);
      offset += sharedStages(config) * stageBytes(staging.shared);
      emit.setInsertionPoint(dot);
      IRMapping none;
      inputs.push_back({fragments, buffer,
                        direct || fetches ? Value() : relayout(fragments, staging.copy, none),
                        staging, tile});
    }
    if (inputs.empty())
      return;

    // The first barrier keeps this trip's tiles from overwriting those that others still read.
    emit.make<ir::BarrierOp>();
    for (const Input& input : inputs) {
      if (fetches)
        fetch(input.fragments, input.buffer, multicastOf(config, input.tile.operand));
      else if (direct)
        copy(input.fragments, input.buffer, input.staging, input.tile);
      else
        emit.make<ir::WriteOp>(input.copied, input.buffer, emit.i32(0));
    }
    if (direct) {
      emit.make<ir::CommitOp>();
      emit.make<ir::WaitOp>(0);
    }
    emit.make<ir::BarrierOp>();
    if (usesTeams(config)) {
      multiplyInPlace(dot, inputs[0].buffer, inputs.back().buffer);
      return;
    }
    for (Input& input : inputs)
      input.fragments.replaceAllUsesWith(
          emit.make<ir::ReadOp>(input.fragments.getType(), input.buffer, emit.i32(0)));
  }

  /// The sums pass through shared memory, and the epilogue runs on coalesced tiles.
  void promoteResult(ir::StoreOp store) {
    emit.setLoc(store.getLoc());
    emit.setInsertionPoint(store);
    if (config.copy == CopyKind::Tma) {
      send(store);
      return;
    }
    Value first = loop.getResult(0);
    Staging staging = planStaging(arch, config, describe(2, first, store.getView()),
                                  ir::layoutOf(first.getType()));
    Type element = getElementTypeOrSelf(first);
    Value buffer = ir::createShared(emit, emit.getLoc(), staging.shared, element, 1, 0);
    IRMapping staged;
    for (Value sums : loop.getResults()) {
      if (auto total = dyn_cast<ir::SumLanesOp>(*sums.user_begin()))
        sums = total;
      emit.make<ir::BarrierOp>();
      emit.make<ir::WriteOp>(sums, buffer, emit.i32(0));
      emit.make<ir::BarrierOp>();
      staged.map(sums,
                 emit.make<ir::ReadOp>(ir::tileType(staging.copy, element), buffer, emit.i32(0))
                     .getTile());
    }
    store.getTileMutable().assign(relayout(store.getTile(), staging.copy, staged));
  }

private:
  /// A team needs no fragments.
  void multiplyInPlace(ir::DotOp dot, Value a, Value b) {
    Type type = dot.getType();
    Value started = emit.make<ir::StartDotOp>(type, a, b, emit.i32(0), dot.getSums());
    dot.replaceAllUsesWith(emit.make<ir::FinishDotsOp>(type, started, 0).getResult());
  }

  /// A further argument of the kernel; the launch plan lists them in the same order.
  Value addTensorMap() {
    constexpr int mapBytes = 128, mapAlignment = 64;
    Type bytes = LLVM::LLVMArrayType::get(emit.getI8Type(), mapBytes);
    DictionaryAttr byValue = emit.getDictionaryAttr(
        {{LLVM::LLVMDialect::getByValAttrName(), TypeAttr::get(bytes)},
         {LLVM::LLVMDialect::getAlignAttrName(), emit.getI64IntegerAttr(mapAlignment)}});
    if (failed(kernel.insertArgument(kernel.getNumArguments(),
                                     LLVM::LLVMPointerType::get(emit.getContext()), byValue,
                                     emit.getLoc())))
      internalError("cannot add a tensor map to the kernel");
    return kernel.getArguments().back();
  }

  void fetch(Value fragments, Value buffer, int multicast) {
    ir::LoadOp load = mainLoad(fragments);
    emit.make<ir::FetchOp>(load.getView(), load.getBatch(), load.getRow(), load.getCol(),
                           load.getRowEdge(), load.getColEdge(), addTensorMap(), buffer,
                           emit.i32(0), Value(), multicast);
  }

  /// The finished result waits in a buffer of its own, while the next tile is multiplied.
  void send(ir::StoreOp store) {
    Value result = store.getTile();
    StagedTile tile = describe(2, result, store.getView());
    Staging staging = planStaging(arch, config, tile, ir::layoutOf(result.getType()));
    Value buffer =
        ir::createShared(emit, emit.getLoc(), staging.shared, getElementTypeOrSelf(result),
                         sharedSlots(arch, config, tile), sharedBytesOf(kernel));
    emit.make<ir::SendOp>(result, store.getView(), store.getBatch(), store.getRow(), store.getCol(),
                          store.getRowEdge(), store.getColEdge(), addTensorMap(), buffer);
    store.erase();
  }

  static StagedTile describe(int operand, Value tile, Value viewValue) {
    View view = ir::viewOf(viewValue.getDefiningOp<ir::ViewOp>());
    return {operand, *toElementType(getElementTypeOrSelf(tile)), contiguousRun(view),
            bytesOf(view.type)};
  }

  /// The earliest load that the tile is computed from.
  static ir::LoadOp mainLoad(Value tile) {
    ir::LoadOp earliest;
    for (SmallVector<Value> open{tile}; !open.empty();) {
      Operation* op = open.pop_back_val().getDefiningOp();
      if (auto load = dyn_cast_if_present<ir::LoadOp>(op))
        earliest = earliest && earliest->isBeforeInBlock(load) ? earliest : load;
      else if (op)
        llvm::append_range(open, op->getOperands());
    }
    if (!earliest)
      badInput("an operand to promote has to come from a gs.load");
    return earliest;
  }

  /// Computes the same tile again, in another layout.
  Value relayout(Value tile, const TileLayout& layout, IRMapping& done) {
    if (!ir::isTile(tile.getType()) || done.contains(tile))
      return done.lookupOrDefault(tile);
    RankedTensorType type = ir::tileType(layout, getElementTypeOrSelf(tile));
    if (SplatElementsAttr value; matchPattern(tile, m_Constant(&value))) {
      done.map(tile, emit.splat(type, value.getSplatValue<TypedAttr>()));
      return done.lookup(tile);
    }
    for (Value operand : tile.getDefiningOp()->getOperands())
      relayout(operand, layout, done);
    Value result = emit.clone(*tile.getDefiningOp(), done)->getResult(0);
    result.setType(type);
    return result;
  }

  void copy(Value fragments, Value buffer, const Staging& staging, const StagedTile& tile) {
    auto load = fragments.getDefiningOp<ir::LoadOp>();
    if (!load)
      badInput("copy=direct needs operands that are loaded as they are");
    emit.make<ir::CopyOp>(load.getView(), load.getBatch(), load.getRow(), load.getCol(),
                          load.getRowEdge(), load.getColEdge(), buffer, emit.i32(0),
                          ir::toAttr(staging.copy.unit, emit.getContext()),
                          directCopyBytes(arch, config, tile));
  }

  func::FuncOp kernel;
  scf::ForOp loop;
  const Architecture& arch;
  Config config;
  Emitter emit;
};

struct PromotePass : ModulePass<PromotePass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PromotePass)
  static constexpr StringRef argument = "gs-promote";
  static constexpr StringRef description =
      "Stage the config's promote_operands through shared memory";

  void transform(ModuleOp module) {
    forEachMainLoop(module, [](func::FuncOp kernel, scf::ForOp loop) {
      Promoter promoter(kernel, loop);
      promoter.promoteInputs();
      if (ir::configOf(kernel).promote[2])
        for (ir::StoreOp store : llvm::to_vector(kernel.getOps<ir::StoreOp>()))
          promoter.promoteResult(store);
    });
  }
};

} // namespace

std::unique_ptr<Pass> createPromotePass() {
  return std::make_unique<PromotePass>();
}

} // namespace gs
